"""What there is to say about a board that was just dealt."""

from qtmines.base.i18n import _
from qtmines.core.bbbv import bbbv
from qtmines.core.board import Deal
from qtmines.core.record import Record
from qtmines.solver.deal.played_grade import played_grade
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
    assert record.grade
    if played_grade(record) is record.grade:
        return grade_name(record.grade)
    return _("Medium, with a count at the end")
