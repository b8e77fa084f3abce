from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from qtmines.core.rules import Grade, Level, Mode
from qtmines.play.calendar import Calendar, Stage
from qtmines.play.dailies import Daily
from qtmines.storage.history.achievements import daily_games
from qtmines.storage.history.store import History
from tests.storage.games import finished

TODAY = date(2025, 3, 2)


class Days:
    def __init__(self):
        self.history, self.seed = History(pytest.fail), 0

    def play(self, days_ago, late_by=0, hour=12, **details):
        day, self.seed = TODAY - timedelta(days_ago), self.seed + 1
        at = int(datetime(day.year, day.month, day.day, hour).timestamp()) + late_by * 86_400
        game = finished(self.seed, mode=Mode.NO_GUESS, daily=str(day), started_at=at, **details)
        self.history.add(game)
        return game

    def calendar(self, waiting=()):
        return Calendar(TODAY, self.history.database.read(daily_games), dict(waiting))


@pytest.fixture
def days():
    return Days()


@pytest.mark.parametrize(
    ("days_ago", "streak", "longest"),
    [([], 0, 0), ([0], 1, 1), ([1, 2], 2, 2), ([0, 1, 3, 4, 5], 2, 3), ([2, 3], 0, 2)],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days, days_ago, streak, longest):
    for each in days_ago:
        days.play(each)
    assert (days.calendar().streak, days.calendar().longest_streak) == (streak, longest)


def test_any_board_keeps_the_one_streak_even_just_before_midnight(days):
    days.play(2, hour=23)
    days.play(1, level=Level.EXPERT, grade=Grade.FIENDISH)
    days.play(0, level=Level.INTERMEDIATE, assisted=True)
    calendar = days.calendar()
    assert calendar.streak == 3
    assert calendar.solved(TODAY - timedelta(1)) == [Daily.FIENDISH]


def test_a_late_win_a_loss_and_an_import_keep_no_streak(days):
    days.play(1, late_by=1)
    days.play(0, won=False)
    days.play(0, level=Level.EXPERT, imported=True)
    calendar = days.calendar()
    late = calendar.state(TODAY - timedelta(1), Daily.BEGINNER)
    assert (calendar.streak, late.stage, late.late) == (0, Stage.SOLVED, True)
    assert [calendar.state(TODAY, each).stage for each in Daily] == [Stage.LOST, *[Stage.NEW] * 3]


def test_the_first_win_stands_whatever_is_played_after_it(days):
    days.play(1, won=False)
    first = days.play(1, ms=50_000)
    days.play(1, ms=9_000, late_by=1)
    days.history.add(replace(first.until(1), moves=finished(2, won=False).moves, key="again"))
    board = TODAY - timedelta(1), Daily.BEGINNER
    calendar = days.calendar({board: 3000})
    assert calendar.state(*board) == (Stage.SOLVED, 50_000, False, False, first.key)
    assert calendar.streak == 1


def test_the_next_board_is_one_that_waits_or_else_the_easiest_left(days):
    days.play(0)
    assert days.calendar().next_board(TODAY) is Daily.INTERMEDIATE
    assert days.calendar({(TODAY, Daily.EXPERT): 1}).next_board(TODAY) is Daily.EXPERT
