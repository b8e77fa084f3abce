"""Links that hold a whole board or position. They are read as text, never fetched.

In a link to a ZiNi calculator, `b` is the size: 1, 2 or 3 for a level, or else the width and then
the height. `m` has a base-32 digit for every five cells, row by row, high bit first.

JSMinesweeper's `analysis` is in base 62: two digits each for the width and the height, four for the
mines, and then runs of equal cells. Each kind of cell has a range of digits to itself, in which the
run's length is written. Numbers are stored less the flags and evident mines around them.
"""

import re
from collections.abc import Iterable
from functools import reduce
from itertools import groupby
from operator import itemgetter
from string import ascii_letters, digits
from urllib.parse import unquote

from qtmines.base.i18n import _
from qtmines.core.board import Board, Deal
from qtmines.core.position import Position
from qtmines.core.rules import LEVELS
from qtmines.formats.errors import FormatError
from qtmines.formats.limits import checked_grid

_SIZE = re.compile(r"(?:^|[?&;\s])b=(\d{1,6})(?!\w)", re.ASCII)
_MINES = re.compile(r"[?&;]m=([0-9a-z]*)")
_LEVEL_SIZES = {str(number): shape[:2] for number, shape in enumerate(LEVELS.values(), 1)}

_ANALYSIS = re.compile(r"[?&;]analysis=([0-9A-Za-z]*)")
_BASE_62 = ascii_letters + digits
# I is an evident mine without a flag, and O a flag that was not taken off its numbers.
_RADIX = dict(zip("012345678IHFO", (10, 7, 5, 5, 4, 3, 3, 1, 1, 4, 10, 8, 1), strict=True))
_RUN_DIGITS = dict(
    zip(_BASE_62, ((cell, n) for cell, radix in _RADIX.items() for n in range(radix)), strict=True)
)


def recognises(text: str) -> bool:
    bare = unquote(text).lower()
    return bool(_ANALYSIS.search(text)) or bool(_SIZE.search(bare) and _MINES.search(bare))


def read(text: str) -> Deal | Position:
    bare = unquote(text).lower()
    if positions := _ANALYSIS.findall(text):
        return _position(_only(positions))
    size, layout = _only(_SIZE.findall(bare)), _only(_MINES.findall(bare))
    for width, height in _sizes(size):
        if len(layout) == -(-width * height // 5) and max(layout, default="z") <= "v":
            bits = "".join(f"{int(digit, 32):05b}" for digit in layout)
            mines = frozenset(cell for cell in range(width * height) if bits[cell] == "1")
            return Deal(Board(checked_grid(width, height, len(mines)), mines))
    raise _damaged()


def _only(found: list[str]) -> str:
    if len(set(found)) > 1:
        raise FormatError(_("There are several links here. Give one at a time."))
    return found[0]


def _sizes(size: str) -> list[tuple[int, int]]:
    """The height is padded to the width's length, but may be longer."""
    if size in _LEVEL_SIZES:
        return [_LEVEL_SIZES[size]]
    return [(int(size[:at]), int(size[at:])) for at in range(len(size) // 2, 0, -1)]


def _position(packed: str) -> Position:
    if len(packed) <= 8:
        raise _damaged()
    parts = packed[:2], packed[2:4], packed[4:8]
    width, height, mines = (_number(map(_BASE_62.index, part), 62) for part in parts)
    grid, cells = checked_grid(width, height, mines), ""
    for cell, group in groupby(map(_RUN_DIGITS.__getitem__, packed[8:]), key=itemgetter(0)):
        run = [digit for _cell, digit in group]
        length = len(run) if _RADIX[cell] == 1 else _number(run[:20], _RADIX[cell])
        if len(cells) + length > grid.size:
            raise _damaged()
        cells += cell * length
    if len(cells) < grid.size:
        raise _damaged()
    shown = [
        str(int(cell) + sum(cells[near] in "IF" for near in grid.around(at)))
        if cell.isdigit()
        else ("F" if cell in "FO" else "H")
        for at, cell in enumerate(cells)
    ]
    if not set(shown) <= set("012345678HF"):
        raise _damaged()
    return Position.from_rows(grid.rows(shown), mines)


def _number(places: Iterable[int], radix: int) -> int:
    return reduce(lambda number, digit: number * radix + digit, places, 0)


def _damaged() -> FormatError:
    return FormatError(_("The link is truncated or damaged. Copy all of it again."))
