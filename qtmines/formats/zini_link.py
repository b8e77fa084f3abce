"""Links to the ZiNi calculators, which hold a whole board. They are read as text, never fetched.

`b` is the size: 1, 2 or 3 for a level, or else the width and then the height. `m` has a base-32
digit for every five cells, row by row, high bit first.
"""

import re
from urllib.parse import unquote

from qtmines.base.i18n import _
from qtmines.core.board import Board, Deal
from qtmines.core.rules import LEVELS
from qtmines.formats.errors import FormatError
from qtmines.formats.limits import checked_grid

_SIZE = re.compile(r"(?:^|[?&;\s])b=(\d{1,6})(?!\w)", re.ASCII)
_MINES = re.compile(r"[?&;]m=([0-9a-z]*)")
_LEVEL_SIZES = {str(number): shape[:2] for number, shape in enumerate(LEVELS.values(), 1)}


def recognises(text: str) -> bool:
    bare = unquote(text).lower()
    return bool(_SIZE.search(bare) and _MINES.search(bare))


def read(text: str) -> Deal:
    bare = unquote(text).lower()
    sizes, layouts = set(_SIZE.findall(bare)), set(_MINES.findall(bare))
    if len(sizes) > 1 or len(layouts) > 1:
        raise FormatError(_("There are several links here. Give one at a time."))
    size, digits = sizes.pop(), layouts.pop()
    for width, height in _sizes(size):
        if len(digits) == -(-width * height // 5) and max(digits, default="z") <= "v":
            bits = "".join(f"{int(digit, 32):05b}" for digit in digits)
            mines = frozenset(cell for cell in range(width * height) if bits[cell] == "1")
            return Deal(Board(checked_grid(width, height, len(mines)), mines))
    raise FormatError(_("The link is truncated or damaged. Copy all of it again."))


def _sizes(digits: str) -> list[tuple[int, int]]:
    """The height is padded to the width's length, but may be longer."""
    if digits in _LEVEL_SIZES:
        return [_LEVEL_SIZES[digits]]
    return [(int(digits[:at]), int(digits[at:])) for at in range(len(digits) // 2, 0, -1)]
