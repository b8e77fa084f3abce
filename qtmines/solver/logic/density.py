"""What to assume about a position whose mine total is not known."""

from fractions import Fraction

from qtmines.core.grid import Grid
from qtmines.core.position import Position
from qtmines.core.rules import LEVELS

USUAL_DENSITY = Fraction(1, 5)  # Close to Expert's, where most players get stuck.


def level_total(position: Position) -> int | None:
    """Return the mines of the level of this size, either way up, unless it has more flags."""
    for width, height, mines in () if position.cut else LEVELS.values():
        if position.grid in (Grid(width, height), Grid(height, width)):
            return mines if len(position.flags) <= mines else None
    return None


def assumed_density(grid: Grid, likely_total: int | None) -> Fraction:
    return Fraction(likely_total, grid.size) if likely_total else USUAL_DENSITY
