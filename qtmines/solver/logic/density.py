"""What to assume about a position whose mine total is not known."""

from fractions import Fraction

from qtmines.core.grid import Grid
from qtmines.core.position import Position
from qtmines.core.rules import LEVELS

USUAL_DENSITY = Fraction(1, 5)  # Close to Expert's, where most players get stuck.


def standard_total(position: Position) -> int | None:
    """Return the mines of the standard level that has this size, upright or on its side."""
    for width, height, mines in () if position.cut else LEVELS.values():
        if position.grid in (Grid(width, height), Grid(height, width)):
            return mines
    return None


def assumed_density(position: Position) -> Fraction:
    mines = standard_total(position)
    return Fraction(mines, position.grid.size) if mines else USUAL_DENSITY
