"""Metasweeper's sets of replays (`.evfs`): named `.evf` files, one after the other."""

from collections import deque
from collections.abc import Iterator
from io import BytesIO
from typing import BinaryIO

from qtmines.core.record import Record
from qtmines.formats import limits
from qtmines.formats.errors import FormatError, damaged, newer, truncated
from qtmines.formats.replays import evf

VERSION = 0
_LONGEST_NAME = 4096
_ENOUGH_TO_RECOGNISE = 16  # Bytes of a replay.


def recognises(data: bytes) -> bool:
    """There is no signature, so go by whether a name and the start of a replay come first."""
    file = BytesIO(data)
    try:
        _checksum_size(file)
        size = _next_size(file)
    except FormatError:
        return False
    return bool(size) and evf.recognises(file.read(_ENOUGH_TO_RECOGNISE))


def read(data: bytes) -> Record:
    """Return the last game. `replays` gives them all."""
    if not (last := deque(replays(BytesIO(data)), maxlen=1)):
        raise truncated()
    return evf.read(last[0])


def replays(file: BinaryIO) -> Iterator[bytes]:
    """Yield each replay's bytes. Only one is held at a time, so a set may have any length."""
    checksum_size = _checksum_size(file)
    while (size := _next_size(file)) is not None:
        yield _exactly(file, size)
        _exactly(file, checksum_size)


def _checksum_size(file: BinaryIO) -> int:
    if (version := _exactly(file, 1)[0]) > VERSION:
        raise newer(".evfs", version)
    return int.from_bytes(_exactly(file, 2))


def _next_size(file: BinaryIO) -> int | None:
    """Pass over a replay's name, and return its size. None is the end of the set."""
    if not (letter := file.read(1)):
        return None
    for _count in range(_LONGEST_NAME):
        if letter == b"\0":
            break
        letter = _exactly(file, 1)
    if letter != b"\0" or not 0 < (size := int.from_bytes(_exactly(file, 4))) <= limits.MAX_BYTES:
        raise damaged()
    return size


def _exactly(file: BinaryIO, count: int) -> bytes:
    if len(data := file.read(count)) < count:
        raise truncated()
    return data
