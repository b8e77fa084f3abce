"""What there is to say about a board that was just dealt."""

from qtmines.base.i18n import _
from qtmines.core.bbbv import bbbv
from qtmines.core.board import Deal
from qtmines.core.record import Action, Record
from qtmines.core.rules import Grade
from qtmines.solver.deal.stalls import stalls_early
from qtmines.solver.logic.bits import bit_grid
from qtmines.wording.terms import grade_name

_NARROW = 2


def one_click_note(deal: Deal) -> str:
    """Warn of a no-guess board that its first click clears. For any other board, return "".

    On a board one or two cells wide, an opening can only end at a wall of mines or at a 50/50.
    So once there are more mines than two walls hold, no other no-guess board exists.
    """
    if not deal.grade or bbbv(deal.board) > 1:
        return ""
    narrow_side = min(deal.board.grid.width, deal.board.grid.height)
    if narrow_side <= _NARROW and len(deal.board.mines) > 2 * narrow_side:
        return _(
            "This shape has no real no-guess board: the first click clears it. "
            "Try a wider board or a classic one."
        )
    return _("The first click clears this no-guess board. Try another size or mine count.")


def grade_in_words(record: Record) -> str:
    """Name a no-guess board's grade. One that only ends with a count is not called hard.

    Its stored grade stays, being part of the board code that a seed or a day gives.
    """
    assert record.grade
    board, opens = record.board, (move for move in record.moves if move.action is Action.OPEN)
    if record.grade is Grade.HARD and board and (first := next(opens, None)):
        bits = bit_grid(board.grid)
        if not stalls_early(bits, bits.of(board.mines), first.cell):
            return _("Medium, with a count at the end")
    return grade_name(record.grade)
