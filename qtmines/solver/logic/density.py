"""What to assume about a position whose mine total is not known."""

from math import gcd
from typing import NamedTuple

from qtmines.core.grid import Grid
from qtmines.core.position import Position
from qtmines.core.rules import LEVELS


class Density(NamedTuple):
    """So many mines in so many cells. A Fraction would load `decimal` into every worker."""

    mines: int
    cells: int

    def __float__(self) -> float:
        return self.mines / self.cells


USUAL_DENSITY = Density(1, 5)  # Close to Expert's, where most players get stuck.


def level_total(position: Position) -> int | None:
    """Return the mines of the level of this size, either way up, unless it has more flags."""
    for width, height, mines in () if position.cut else LEVELS.values():
        if position.grid in (Grid(width, height), Grid(height, width)):
            return mines if len(position.flags) <= mines else None
    return None


def assumed_density(grid: Grid, likely_total: int | None) -> Density:
    if not likely_total:
        return USUAL_DENSITY
    common = gcd(likely_total, grid.size)  # Its parts are raised to high powers.
    return Density(likely_total // common, grid.size // common)
