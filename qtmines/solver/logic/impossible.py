"""Saying what is wrong with a position that no layout fits."""

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Position
from qtmines.solver.logic.bits import bit_grid
from qtmines.solver.logic.frontier import ContradictionError


class ImpossiblePosition(UserError):
    """No layout of mines agrees with the position."""


def impossible(position: Position, contradiction: ContradictionError) -> ImpossiblePosition:
    """Put a contradiction into words, blaming a number that is wrong by itself if one is.

    The contradiction's cell is one of the padded position.
    """
    if contradiction.cell is None:
        message = _("This position is impossible: no layout fits a mine total of {mines}.")
        return ImpossiblePosition(message.format(mines=position.mines))
    padded = position.padded()
    if too_high := numbers_without_room(padded.position):
        message = _(
            "This position is impossible: the {number} at row {row}, column {column} "
            "has too few covered neighbours."
        )
    else:
        message = _(
            "This position is impossible: the {number} at row {row}, column {column} "
            "cannot agree with the numbers near it."
        )
    cell = min(padded.inners(too_high or [contradiction.cell]))
    row, column = position.grid.label(cell)
    text = message.format(number=position.numbers[cell], row=row, column=column)
    return ImpossiblePosition(text)


def numbers_without_room(position: Position) -> list[Cell]:
    """Return the numbers that are higher than their count of covered neighbours."""
    bits = bit_grid(position.grid)
    room = bits.touching(bits.of(position.covered()))
    return [cell for cell, number in enumerate(position.numbers) if room[cell] < number < COVERED]
