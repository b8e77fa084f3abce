import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

from qtmines.core.lesson import Lesson
from qtmines.core.rating import Outcome, Rung
from qtmines.solver.coach.ladder import ladder_puzzle
from qtmines.solver.coach.puzzles import TURNS, transformed
from qtmines.storage import practice as module
from qtmines.storage.practice import Practice
from tests.shared import ROOT
from tests.storage.games import posix_only

SAMPLES = Path(__file__).parent / "samples"
SOLVED, HINTED, MISSED = Outcome
FIRST_DAY = date(2027, 3, 1)


@cache
def rated(seed=0):
    return ladder_puzzle(Rung.MINE_FIRST, seed)


@pytest.fixture
def practice():
    return Practice(pytest.fail)


@pytest.fixture
def calendar(monkeypatch):
    class Calendar(date):
        now = FIRST_DAY

        @classmethod
        def today(cls):
            return cls.now

    monkeypatch.setattr(module, "date", Calendar)
    return Calendar


def stored_as(home, fields):
    home.mkdir()
    (home / "practice.json").write_text(json.dumps(fields))


def test_each_puzzle_of_a_lesson_is_remembered_and_the_third_masters_it(practice):
    news = []
    for outcome, solved in ((SOLVED, 1), (MISSED, 1), (HINTED, 2), (SOLVED, 3), (SOLVED, 3)):
        news.append(Practice(pytest.fail).note_lesson_puzzle(Lesson.NUMBERS, outcome))
        assert practice.read().solved_in(Lesson.NUMBERS) == solved
    assert news == [False, False, False, True, False]
    assert practice.summary().next_lesson is Lesson.SAFE_CELLS
    assert practice.read().tries == {"numbers": "10011"}


@posix_only
def test_a_first_lesson_makes_a_private_folder(practice, home):
    practice.note_lesson_puzzle(Lesson.NUMBERS, SOLVED)
    assert home.stat().st_mode & 0o777 == 0o700


def test_the_summary_loads_neither_the_solver_nor_the_scheduler(practice):
    practice.add_mistake(rated().puzzle)
    script = (
        "import sys, qtmines.wording.course; from qtmines.storage.practice import Practice;"
        "print(Practice(print).summary().mistakes_due);"
        "print(any(name.startswith(('qtmines.solver', 'fsrs')) for name in sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert printed.split() == ["1", "False"]


def test_a_puzzle_is_rated_once_even_from_two_windows(practice):
    assert practice.summary().rating is None
    seed = practice.begin_ladder().seed_for(Rung.MINE_FIRST)
    assert Practice(pytest.fail).begin_ladder().seed_for(Rung.MINE_FIRST) == seed
    before, after = practice.rate(rated(), seed, SOLVED)
    assert after.rating.points > before.points
    assert after.seed_for(Rung.MINE_FIRST) != seed
    Practice(pytest.fail).rate(rated(), seed, MISSED)
    assert practice.read() == after


def test_a_mistake_comes_back_turned_after_growing_intervals_until_it_is_learnt(practice, calendar):
    puzzle = rated().puzzle
    practice.rate(rated(), 1, MISSED)
    forms, shown, days = [transformed(puzzle, turn) for turn in range(TURNS)], puzzle, [0]
    for day in range(200):
        calendar.now = FIRST_DAY + timedelta(day)
        if due := practice.next_mistake():
            assert due.puzzle in forms
            assert due.puzzle != shown
            shown, days = due.puzzle, [*days, day]
            practice.review(due, Lesson.SAFE_CELLS, SOLVED)
            assert practice.summary().mistakes_due == 0
    gaps = [later - day for day, later in pairwise(days)]
    assert gaps[0] == 1
    assert gaps == sorted(set(gaps))
    assert 3 <= len(gaps) <= 6
    assert practice.read().mistakes == []


@pytest.mark.parametrize("outcome", Outcome)
def test_a_lost_games_mistake_is_due_at_once_and_again_within_days(practice, calendar, outcome):
    practice.add_mistake(rated().puzzle)
    due = practice.next_mistake()
    assert due.puzzle == rated().puzzle
    later = practice.review(due, Lesson.SAFE_CELLS, outcome)
    assert (later.due - FIRST_DAY).days == (2 if outcome is SOLVED else 1)
    Practice(pytest.fail).review(due, Lesson.SAFE_CELLS, MISSED)  # It was on show there too.
    assert practice.read().mistakes == [later]


def test_a_mistake_tried_under_a_clock_set_ahead_does_not_wait_for_that_day(practice, calendar):
    calendar.now = date(2099, 1, 1)
    practice.rate(rated(), 1, MISSED)
    calendar.now = FIRST_DAY
    later = practice.review(practice.next_mistake(), Lesson.SAFE_CELLS, SOLVED)
    assert later.due - FIRST_DAY < timedelta(5)


def test_the_same_mistake_is_kept_once_in_any_form(practice):
    for turn in range(TURNS):
        practice.add_mistake(transformed(rated().puzzle, turn))
    assert practice.summary().mistakes_due == 1


def test_room_is_made_among_the_mistakes_never_tried(practice, monkeypatch):
    monkeypatch.setattr(module, "MOST_MISTAKES", 3)
    practice.rate(rated(0), 1, MISSED)
    for seed in (1, 2, 3):
        practice.add_mistake(rated(seed).puzzle)
    tried, *untried = practice.read().mistakes
    assert tried.tries == 1
    assert [one.position for one in untried] == [rated(seed).puzzle.position for seed in (2, 3)]


def test_two_windows_keep_each_others_changes(practice):
    def change(seed):
        Practice(pytest.fail).add_mistake(puzzles[seed])
        Practice(pytest.fail).note_hint("a game")

    puzzles = [rated(seed).puzzle for seed in range(8)]
    with ThreadPoolExecutor(2) as windows:
        list(windows.map(change, range(8)))
    assert (practice.summary().mistakes_due, practice.read().hints) == (8, {"a game": 8})


def test_the_best_rush_stays(practice):
    for score in (7, 9, 4):
        practice.note_rush(score)
    assert practice.summary().best_rush == 9


def test_version_1_opens_with_its_drills_due_and_unknown_lessons_kept(practice, home):
    home.mkdir()
    shutil.copy(SAMPLES / "practice-1.json", home / "practice.json")
    for _before_and_after_a_change in range(2):
        summary = practice.summary()
        assert (summary.mastered, summary.mistakes_due) == ({Lesson.NUMBERS, Lesson.ONE_ONE}, 1)
        assert practice.next_mistake().puzzle.to_find == {7}
        practice.note_rush(1)
    fields = json.loads((home / "practice.json").read_text())
    assert (fields["version"], "drills" in fields) == (2, False)
    assert "from-a-later-release" in fields["lessons"]


def test_version_1s_queue_keeps_its_order(practice, home):
    positions = [rated(seed).puzzle.position for seed in range(3)]
    drills = [{"rows": one.rows(), "mines": one.mines, "failures": 0} for one in positions]
    stored_as(home, {"version": 1, "drills": drills})
    assert [mistake.position for mistake in practice.read().mistakes_due()] == positions


def test_version_2_opens(practice, home, calendar):
    home.mkdir()
    shutil.copy(SAMPLES / "practice-2.json", home / "practice.json")
    stored = practice.read()
    assert stored.summary() == (1, 200, 1, {Lesson.NUMBERS}, Lesson.SAFE_CELLS, 12)
    assert (stored.solved_in(Lesson.ONE_ONE), stored.hints) == (1, {"0123456789abcdef": 2})
    calendar.now += timedelta(1)
    assert practice.next_mistake().stored.memory.tried_on == FIRST_DAY


@pytest.mark.parametrize(
    "fields",
    [
        {"lessons": "1-1"},
        {"drills": [None]},
        {"drills": [{"rows": [], "mines": 1, "failures": 0}]},
        {"drills": [{"rows": ["1H", "H"], "mines": 1, "failures": 0}]},
        {"drills": [{"rows": ["1H"], "mines": "1", "failures": 0}]},
        {"drills": [{"rows": ["H" * 999], "mines": 1, "failures": 0}]},
        {"mistakes": [{"rows": 5}]},
        {"rating": {"points": 10**400}},
        {"ratings": ["yesterday 900"]},
        {"ratings": ["2027-03-01 " + "9" * 400]},
        {"hints": {"a game": "many"}},
    ],
)
def test_a_damaged_field_is_reported_and_the_others_stay(home, fields):
    stored_as(home, {"version": 1, "best_rush": 3, **fields})
    reports = []
    assert Practice(reports.append).summary().best_rush == 3
    assert len(reports) == 1
    assert (home / "practice.json.damaged-1").exists()


def test_an_impossible_mistake_is_dropped(practice, home):
    stored_as(home, {"version": 1, "drills": [{"rows": ["8H"], "mines": 1, "failures": 0}]})
    assert (practice.next_mistake(), practice.summary().mistakes_due) == (None, 0)
