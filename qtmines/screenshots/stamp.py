"""The position itself, carried by the pictures that qtmines makes.

Hint marks can hide what a cell shows, a board does not show its mine total, and the clipboard
drops a file's metadata. So the position goes into the lowest bit of the picture's last colour
values, where it cannot be seen. A checksum covers the whole picture: once that is scaled,
compressed or drawn on, the stamp no longer counts and the picture is read like any other.
"""

import json
import re
import struct
import zlib
from collections.abc import Sequence

from qtmines.core.position import Edge, Position
from qtmines.core.rules import MAX_SIDE
from qtmines.screenshots.reading import Box, Reading

_NAME_AND_VERSION = b"qtmines\1"
_HEADER = struct.Struct(">8sII")  # The above, the length of the content, and the checksum.
HEADER_VALUES = 8 * _HEADER.size
_MAX_CONTENT = 10 * MAX_SIDE**2
_LOWEST_BIT = bytes(b"01"[value & 1] for value in range(256))


def stamped(pixels: bytes, position: Position, box: Box) -> bytes:
    """Return RGB values with a stamp. It holds only what the player sees: never the mines."""
    fields = {
        "rows": position.rows(),
        "mines": position.mines,
        "cut": position.cut_edges(),
        "unsure": sorted(position.unsure),
        "unsure_edges": sorted(position.unsure_edges),
    }
    content = zlib.compress(json.dumps({**fields, "box": box}).encode())
    start = len(pixels) - HEADER_VALUES - 8 * len(content)
    checksum = zlib.crc32(pixels[:start])
    message = content + _HEADER.pack(_NAME_AND_VERSION, len(content), checksum)
    bits = f"{int.from_bytes(message):0{8 * len(message)}b}"
    end = bytes(value & ~1 | int(bit) for value, bit in zip(pixels[start:], bits, strict=True))
    return pixels[:start] + end


def has_stamp(last_pixels: bytes) -> bool:
    return _hidden(last_pixels[-HEADER_VALUES:]).startswith(_NAME_AND_VERSION)


def stamp_in(pixels: bytes) -> Reading | None:
    """Return what the stamp in RGB values says, if the picture is as it was made."""
    try:
        name, length, checksum = _HEADER.unpack(_hidden(pixels[-HEADER_VALUES:]))
        start = len(pixels) - HEADER_VALUES - 8 * length
        if name != _NAME_AND_VERSION or start < 0 or length > _MAX_CONTENT:
            return None
        if zlib.crc32(memoryview(pixels)[:start]) != checksum:
            return None
        content = _hidden(pixels[start:-HEADER_VALUES])
        return _reading(**json.loads(zlib.decompressobj().decompress(content, _MAX_CONTENT)))
    except (struct.error, zlib.error, ValueError, TypeError, RecursionError):
        return None


def _hidden(values: bytes) -> bytes:
    return int(b"0" + values.translate(_LOWEST_BIT), 2).to_bytes(-(-len(values) // 8))


def _reading(
    rows: list[str],
    mines: int | None,
    cut: list[str],
    box: list[int],
    unsure: Sequence[int] = (),
    unsure_edges: Sequence[str] = (),
) -> Reading | None:
    left, top, right, bottom = box
    marks = "".join(rows)
    if not (
        re.fullmatch("[0-8HF]+", marks)
        and len(set(map(len, rows))) == 1
        and max(len(rows), len(rows[0])) <= MAX_SIDE
        and (mines is None or (type(mines) is int and 0 <= mines <= MAX_SIDE**2))
        and all(type(side) is int for side in box)
        and all(type(cell) is int and 0 <= cell < len(marks) for cell in unsure)
        and set(unsure_edges) <= set(cut)
        and 0 <= left < right < 2**16
        and 0 <= top < bottom < 2**16
    ):
        return None
    doubted = frozenset(unsure)
    groups = [
        frozenset(cell for cell, own in enumerate(marks) if own == mark) - doubted
        for mark in sorted(set(marks))
    ]
    return Reading(
        tuple(rows),
        (left, top, right, bottom),
        doubted,
        tuple(filter(None, groups)),
        frozenset(map(Edge, cut)),
        mines,
        frozenset(map(Edge, unsure_edges)),
    )
