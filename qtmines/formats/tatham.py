"""Game IDs from Mines, in Simon Tatham's Portable Puzzle Collection."""

import re
from hashlib import sha1
from urllib.parse import unquote

from qtmines.base.i18n import _
from qtmines.core.board import Deal
from qtmines.core.grid import Grid
from qtmines.formats import binary
from qtmines.formats.errors import FormatError
from qtmines.formats.limits import checked_grid

_LINK = "mines.html#"  # The web version shares an ID as the end of its address.
_SETTINGS = re.compile(r"(\d{1,9})x(\d{1,9})(?:n(\d{1,9}))?(?:[a-z]\w{0,20})?([:#])", re.ASCII)
_LAYOUT = re.compile(r"(?:(\d{1,9}),(\d{1,9}),)?([mu]?)([0-9a-f]+)", re.ASCII)


def recognises(text: str) -> bool:
    # Joined up, the lines of a position such as "3x2x1", "11#" would look like an ID.
    first_line = text.strip("\"'`").lstrip().splitlines()[:1]
    return (
        _SETTINGS.match(_bare(text if _LINK in text.lower() else "".join(first_line))) is not None
    )


def read(text: str) -> Deal:
    bare = _bare(text)
    settings = _SETTINGS.match(bare)
    if not settings:
        raise _damaged()
    width, height, stated_mines, separator = settings.groups()
    if separator == "#" or bare.startswith("r", settings.end()):
        message = _(
            "This game ID holds a random seed and no layout. "
            'In Mines, open a cell and then copy the ID under "Specific".'
        )
        raise FormatError(message)
    grid = checked_grid(int(width), int(height), 1)
    layout = _LAYOUT.fullmatch(bare, settings.end())
    if not layout or len(layout[4]) != (grid.size + 3) // 4:
        raise _damaged()
    x, y, kind, digits = layout.groups()
    bits = bytes.fromhex(digits + "0" * (len(digits) % 2))
    board = binary.from_bitmap(grid, _unmask(bits, grid) if kind == "m" else bits)
    start = grid.at(int(y), int(x)) if x else None
    if x and (start is None or start in board.mines):
        raise _damaged()
    if stated_mines and int(stated_mines) != len(board.mines):
        raise _damaged()
    return Deal(board, start)


def _bare(text: str) -> str:
    return unquote("".join(text.lower().split()).rpartition(_LINK)[2]).strip("\"'`")


def _damaged() -> FormatError:
    return FormatError(_("The game ID is truncated or damaged."))


def _unmask(bits: bytes, grid: Grid) -> bytes:
    """Each half of the bitmap is masked by a stream that is made from the other."""
    half = len(bits) // 2
    second = _xor(bits[half:], seed=bits[:half])
    second[-1] &= 0xFF << -grid.size % 8
    return bytes(_xor(bits[:half], seed=bytes(second)) + second)


def _xor(masked: bytes, seed: bytes) -> bytearray:
    stream = b""
    block = 0
    while len(stream) < len(masked):
        stream += sha1(seed + b"%d" % block, usedforsecurity=False).digest()
        block += 1
    return bytearray(byte ^ mask for byte, mask in zip(masked, stream, strict=False))
