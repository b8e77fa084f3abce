from datetime import date, timedelta
from hashlib import sha256

import pytest

from qtmines.core.rules import LEVELS, Level
from qtmines.solver.deal.daily import daily_deal
from tests.solver.checker import check

DAY = date(2027, 3, 1)


@pytest.mark.parametrize("level", Level)
def test_each_day_has_its_own_no_guess_board(level):
    deals = [daily_deal(DAY + timedelta(days), level) for days in range(4)]
    assert len({dealt.board for dealt in deals}) == 4
    assert daily_deal(DAY, level) == deals[0]
    for dealt in deals:
        grid = dealt.board.grid
        assert (grid.width, grid.height, len(dealt.board.mines)) == LEVELS[level]
        assert check(dealt) == dealt.grade


# Players on different releases compare results. A failure means the dealer must change back.
@pytest.mark.parametrize(
    ("day", "level", "start", "digest"),
    [
        ("2026-12-25", Level.BEGINNER, (3, 4), "d371fe9bd7ab"),
        ("2026-12-25", Level.INTERMEDIATE, (15, 13), "3978629879df"),
        ("2026-12-25", Level.EXPERT, (14, 16), "7b0e121afb10"),
        ("2028-02-29", Level.BEGINNER, (7, 3), "3c1e85640cad"),
        ("2028-02-29", Level.INTERMEDIATE, (5, 13), "1549cbf122a7"),
        ("2028-02-29", Level.EXPERT, (5, 6), "1c9626c98c2a"),
    ],
)
def test_a_day_keeps_its_board(day, level, start, digest):
    board, first_cell, _grade = daily_deal(date.fromisoformat(day), level)
    assert board.grid.label(first_cell) == start
    assert sha256("".join(board.rows()).encode()).hexdigest()[:12] == digest
