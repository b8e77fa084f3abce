"""The grade under which a game counts, for its card, its records and its milestones."""

from qtmines.core.record import Record
from qtmines.core.rules import Grade


def played_grade(record: Record) -> Grade | None:
    """A board that is hard only by a count in its endgame is medium, unless hard was asked for.

    The record keeps the dealer's grade, which is part of the code that a seed or a day gives.
    """
    board, start = record.board, record.start
    is_hard_by_chance = record.grade is Grade.HARD and record.rules.grade is None
    if not (is_hard_by_chance and board and start is not None):
        return record.grade
    # Imported here, so that a classic game never loads the solver.
    from qtmines.solver.deal.stalls import stalls_early
    from qtmines.solver.logic.bits import bit_grid

    bits = bit_grid(board.grid)
    return Grade.HARD if stalls_early(bits, bits.of(board.mines), start) else Grade.MEDIUM
