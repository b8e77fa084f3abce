"""The format of a saved game: a header, then one checksummed line for each change."""

import json
from binascii import crc32
from dataclasses import replace
from typing import Any, NamedTuple

from qtmines.core.record import Move, Point, Record
from qtmines.formats import limits
from qtmines.formats import record as record_format
from qtmines.formats.errors import FormatError, NewerVersion, newer

NAME = "qtmines-journal"
VERSION = 1
HEADER = f"{NAME} {VERSION}\n".encode("ascii")


class Change(NamedTuple):
    """What happened between two saves."""

    clock_ms: int
    head: Record | None  # All but the moves and the path, if any of it changed.
    moves: list[Move]
    path: list[Point]


class Contents(NamedTuple):
    record: Record | None  # As far as it could be read.
    clock_ms: int
    damaged: bool


def head_of(record: Record) -> Record:
    return replace(record, moves=[], path=[])


def line(change: Change) -> bytes:
    entry: dict[str, Any] = {"clock": change.clock_ms}
    if change.head:
        entry["head"] = record_format.to_dict(change.head)
    if change.moves:
        entry["moves"] = record_format.encode_moves(change.moves)
    if change.path:
        entry["path"] = record_format.encode_path(change.path)
    text = json.dumps(entry, separators=(",", ":")).encode("ascii")
    return b"%08x %s\n" % (crc32(text), text)


def read(data: bytes) -> Contents:
    """Return the game up to the first bad line. Raises only `NewerVersion`."""
    # What follows the last newline is a write that was cut short, which is no damage.
    lines = data.split(b"\n")[:-1]
    if not lines or not _is_header(lines[0]):
        return Contents(None, 0, damaged=True)
    texts = []
    for stored in lines[1:]:
        text = stored[9:]
        if stored[:9] != b"%08x " % crc32(text):
            break
        texts.append(text)
    try:
        record, clock_ms = _join(json.loads(b"[%s]" % b",".join(texts)))
    except NewerVersion:
        raise
    except (FormatError, ValueError, LookupError, TypeError, RecursionError):
        return Contents(None, 0, damaged=True)
    return Contents(record, clock_ms, damaged=len(texts) < len(lines) - 1)


def _is_header(text: bytes) -> bool:
    name, _space, digits = text[:40].partition(b" ")
    if name != NAME.encode("ascii") or not digits.isdigit():
        return False
    if int(digits) > VERSION:
        raise newer(NAME, int(digits))
    return int(digits) == VERSION


def _join(entries: list[dict[str, Any]]) -> tuple[Record, int]:
    record = record_format.from_dict([entry["head"] for entry in entries if "head" in entry][-1])
    for entry in entries:
        if "moves" in entry:
            record.moves += record_format.decode_moves(entry["moves"])
        if "path" in entry:
            record.path += record_format.decode_path(entry["path"])
    record_format.check(record)
    clock_ms = entries[-1]["clock"]
    if type(clock_ms) is not int or not 0 <= clock_ms <= limits.MAX_MS:
        raise ValueError(clock_ms)
    return record, max(clock_ms, record.time_ms)  # Or later moves would go back in time.
