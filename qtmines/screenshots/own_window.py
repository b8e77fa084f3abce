"""Telling the board in our own window from the one that the player asks about."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from qtmines.core.position import COVERED, Position
from qtmines.screenshots.reading import Reading

_MOST_PLACES = 2000  # That are tried for a board which is scrolled in our window.


class OwnWindow(NamedTuple):
    shown: Sequence[Position]  # The position on its board, then any in its small picture.
    last: Reading | None = None  # Of the other game.

    def may_show(self, reading: Reading) -> bool:
        """Tell whether a board only repeats one of ours, or a part of it."""
        found = reading.position.with_unsure_covered()
        numbers = {found.grid.place(at): n for at, n in enumerate(found.numbers) if n != COVERED}
        return any(_repeats(found, numbers, own) for own in self.shown)

    def likeness(self, reading: Reading) -> tuple[bool, bool]:
        """Of boards that all repeat ours, the other game has the least: it keeps its cell size."""
        is_resized = not self.last or abs(_width(reading) - _width(self.last)) > 3
        return is_resized, reading.grid == self.shown[0].grid

    def with_its_doubts(self, reading: Reading) -> Reading:
        """Our window puts a margin round cut edges too, so a picture of it settles nothing."""
        own = self.shown[0]
        if reading.grid != own.grid:
            return reading
        return replace(
            reading,
            unsure=reading.unsure | own.unsure,
            cut=reading.cut | own.cut,
            unsure_edges=reading.unsure_edges | (own.unsure_edges - reading.cut),
        )


def _width(reading: Reading) -> int:
    return reading.box[2] - reading.box[0]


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
