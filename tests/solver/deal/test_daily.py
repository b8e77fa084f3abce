from dataclasses import replace
from datetime import date, timedelta
from hashlib import sha256

import pytest

from qtmines.core.rules import LEVELS, Grade, Level, Mode
from qtmines.solver.deal.daily import daily_deal, streak
from qtmines.wording.daily import result_line
from tests.solver.checker import check
from tests.solver.coaching import played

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


@pytest.mark.parametrize(
    ("days_ago", "length"),
    [([], 0), ([0], 1), ([1, 2], 2), ([0, 1, 2, 4], 3), ([2, 3], 0), ([-1, 0], 1)],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, length):
    assert streak([DAY - timedelta(days) for days in days_ago], DAY) == length


def test_the_result_line():
    rows, daily = ["*.", "..", "..", ".."], DAY.isoformat()
    won = played(rows, "open 3 0", "open 0 1 2500", daily=daily)
    assert result_line(won, 3) == (
        "qtmines daily 2027-03-01 · 2×4, 1 mine · won in 2.50 s · 0.80 3BV/s · 3 days in a row"
    )
    lost = played(rows, "open 3 0", "open 0 0 2500", daily=daily, assisted=True)
    assert result_line(lost, 0).endswith("1 mine · 50% cleared · with help")


def test_the_result_line_of_a_game_that_is_no_daily():
    won = played(["*.", "..", "..", ".."], "open 3 0", "open 0 1 2500")
    assert result_line(won) == "qtmines · 2×4, 1 mine · won in 2.50 s · 0.80 3BV/s"
    won.rules, won.grade = replace(won.rules, mode=Mode.NO_GUESS), Grade.FIENDISH
    assert " · No guessing · Fiendish · won" in result_line(won)
