"""The board code: a board and its start cell as one word to share. See docs/format-specs.md."""

import re
from base64 import b32decode, b32encode
from binascii import crc32
from struct import Struct

from qtmines.base.i18n import _
from qtmines.core.board import Deal
from qtmines.core.grid import Grid
from qtmines.core.rules import Grade
from qtmines.formats import binary
from qtmines.formats.errors import FormatError, newer

VERSION = 2

_HEADER = Struct(">BBHB")  # Width, height, start cell, grade.
_NO_START = 0xFFFF
_GRADES = (None, Grade.EASY, Grade.MEDIUM, Grade.HARD, Grade.FIENDISH)
_CHECKSUM_SIZE = 4
_PREFIX = re.compile(r"QM([0-9]{1,3})[-\u2010-\u2015\u2212]")  # Editors swap in other dashes.
_NOISE = re.compile(r"[^A-Z0-9]")


def encode(deal: Deal) -> str:
    grid = deal.board.grid
    start = _NO_START if deal.start is None else deal.start
    body = _HEADER.pack(grid.width, grid.height, start, _GRADES.index(deal.grade))
    body += binary.to_bitmap(deal.board)
    letters = b32encode(body + _checksum(body)).decode("ascii").rstrip("=")
    return f"QM{_version_for(deal.grade)}-{letters}"


def recognises(text: str) -> bool:
    return len(_split(text)) > 1


def decode(text: str) -> Deal:
    """Read the one code in a text, whatever its case and whatever was put in or around it."""
    parts = _split(text)
    if len(parts) == 1:
        raise FormatError(_('This is not a board code: those begin with "QM1-".'))
    if len(parts) > 3:
        raise FormatError(_("There are several board codes here. Give one at a time."))
    version, letters = int(parts[1]), _NOISE.sub("", parts[2])
    if version > VERSION:
        raise newer("QM", version)
    width, height, start, grade = _HEADER.unpack(_leading_bytes(letters, _HEADER.size))
    grid = Grid(width, height)
    data = _leading_bytes(letters, _HEADER.size + binary.bitmap_size(grid) + _CHECKSUM_SIZE)
    body = data[:-_CHECKSUM_SIZE]
    if data != body + _checksum(body) or grade >= len(_GRADES):
        raise _damaged()
    if version != _version_for(_GRADES[grade]):
        raise _damaged()
    board = binary.from_bitmap(grid, body[_HEADER.size :])
    if start != _NO_START and (start >= grid.size or start in board.mines):
        raise _damaged()
    return Deal(board, None if start == _NO_START else start, _GRADES[grade])


def _version_for(grade: Grade | None) -> int:
    """Return the oldest version that has this grade, so that older releases read what they can."""
    return 2 if grade is Grade.FIENDISH else 1


def _split(text: str) -> list[str]:
    """Return what precedes the first code, and then each code's version and what follows it."""
    return _PREFIX.split("".join(text.upper().split()), maxsplit=2)


def _checksum(body: bytes) -> bytes:
    return crc32(body).to_bytes(_CHECKSUM_SIZE)


def _leading_bytes(letters: str, count: int) -> bytes:
    needed = (count * 8 + 4) // 5
    if len(letters) < needed:
        raise _damaged()
    try:
        return b32decode(letters[:needed] + "=" * (-needed % 8))
    except ValueError:
        raise _damaged() from None


def _damaged() -> FormatError:
    return FormatError(_("The board code is truncated or mistyped. Copy all of it again."))
