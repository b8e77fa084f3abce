"""Board files (`.mbf`, `.abf`): a size and a list of mines, in binary or as hex text."""

import re

from qtmines.base.i18n import _
from qtmines.core.board import Board, Deal
from qtmines.formats.binary import ByteReader
from qtmines.formats.errors import FormatError, truncated

_HEADER = 4
_HEX_NOISE = re.compile(r"0x|[\s,]", re.IGNORECASE)
_HEX = re.compile(r"[0-9a-f]{8,}", re.IGNORECASE)


def recognises(data: bytes) -> bool:
    """Accept a file of the right length, and the sound beginning of one."""
    if len(data) < _HEADER:
        return False
    width, height, count = data[0], data[1], int.from_bytes(data[2:_HEADER])
    missing = _HEADER + 2 * count - len(data)
    if missing <= 0:
        return missing == 0
    columns, rows = data[_HEADER::2], data[_HEADER + 1 :: 2]
    inside = all(column < width for column in columns) and all(row < height for row in rows)
    return inside and count < width * height


def read(data: bytes) -> Deal:
    reader = ByteReader(data)
    board = reader.board()
    if reader.offset < len(data):
        raise FormatError(_("The board is damaged: it lists more mines than it says it has."))
    return Deal(board)


def write(board: Board) -> bytes:
    grid = board.grid
    places = (bytes(reversed(grid.place(cell))) for cell in sorted(board.mines))
    return bytes([grid.width, grid.height]) + len(board.mines).to_bytes(2) + b"".join(places)


def recognises_hex(text: str) -> bool:
    """Rows of digits and flags are hex too, so several lines must come in pairs or add up."""
    digits = _HEX_NOISE.sub("", text)
    if not _HEX.fullmatch(digits):
        return False
    in_pairs = all(len(word) in (0, 2) for word in _HEX_NOISE.split(text))
    adds_up = len(digits) == 2 * _HEADER + 4 * int(digits[_HEADER : 2 * _HEADER], 16)
    return in_pairs or adds_up or len(text.splitlines()) == 1


def read_hex(text: str) -> Deal:
    digits = _HEX_NOISE.sub("", text)
    if len(digits) % 2:
        raise truncated()
    return read(bytes.fromhex(digits))
