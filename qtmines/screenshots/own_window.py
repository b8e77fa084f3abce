"""Telling the board in our own window from the one that the player asks about."""

from collections.abc import Iterable
from itertools import product

from qtmines.core.position import COVERED, Position

_MOST_PLACES = 2000  # That are tried for a board which is scrolled in our window.


def is_ours(found: Position, shown: Iterable[Position]) -> bool:
    """Tell whether a board only repeats one that our window shows, or a part of it."""
    found = found.with_unsure_covered()
    numbers = {found.grid.place(cell): n for cell, n in enumerate(found.numbers) if n != COVERED}
    return any(_repeats(found, numbers, own) for own in shown)


def _repeats(found: Position, numbers: dict[tuple[int, int], int], own: Position) -> bool:
    if not numbers:
        return found.grid == own.grid and len(own.covered()) == own.grid.size
    spare = own.grid.height - found.grid.height, own.grid.width - found.grid.width
    if (spare[0] + 1) * (spare[1] + 1) > _MOST_PLACES:
        return False
    width = own.grid.width
    return any(
        all(own.numbers[(top + y) * width + left + x] == n for (y, x), n in numbers.items())
        for top, left in product(*(range(count + 1) for count in spare))
    )
