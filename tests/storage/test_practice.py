import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from qtmines.core.lesson import Lesson
from qtmines.solver.coach.lessons import puzzle
from qtmines.solver.coach.puzzles import TURNS, transformed
from qtmines.storage.practice import MOST_DRILLS, Practice
from tests.shared import ROOT
from tests.storage.games import posix_only

SAMPLE = Path(__file__).parent / "samples" / "practice-1.json"


def drills(count):
    return [puzzle(Lesson.REDUCTION, seed) for seed in range(count)]


@pytest.fixture
def practice():
    return Practice(pytest.fail)


def test_passed_lessons_are_remembered(practice):
    assert practice.lessons_passed() == set()
    practice.pass_lesson(Lesson.ONE_TWO)
    assert Practice(pytest.fail).lessons_passed() == {Lesson.ONE_TWO}
    practice.pass_lesson(Lesson.NUMBERS)
    assert practice.next_lesson() is Lesson.SAFE_CELLS


@posix_only
def test_a_first_lesson_makes_a_private_folder(practice, home):
    practice.pass_lesson(Lesson.NUMBERS)
    assert home.stat().st_mode & 0o777 == 0o700


def test_the_start_panels_counts_do_not_load_the_solver(practice):
    practice.add_drill(puzzle(Lesson.REDUCTION, 0))
    script = (
        "import sys, qtmines.wording.course; from qtmines.storage.practice import Practice;"
        "it = Practice(print); print(it.next_lesson(), it.drills_waiting());"
        "print(any(name.startswith('qtmines.solver') for name in sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert printed.split() == ["numbers", "1", "False"]


def test_a_passed_drill_goes_and_a_failed_one_returns_last_in_another_form(practice):
    first, second = drills(2)
    practice.add_drill(first)
    practice.add_drill(second)
    assert practice.next_drill() == first
    practice.fail_drill(first)
    assert practice.next_drill() == second
    practice.pass_drill(second)
    shown = first
    for _ in range(10):
        previous, shown = shown, practice.next_drill()
        assert shown != previous
        assert shown in [transformed(first, turn) for turn in range(TURNS)]
        practice.fail_drill(shown)
    practice.pass_drill(practice.next_drill())
    assert practice.next_drill() is None


def test_the_same_drill_is_queued_once_in_any_form(practice):
    for turn in range(TURNS):
        practice.add_drill(transformed(drills(1)[0], turn))
    assert practice.drills_waiting() == 1


def test_the_queue_is_bounded(practice):
    many = drills(MOST_DRILLS + 2)
    for one in many:
        practice.add_drill(one)
    assert (practice.drills_waiting(), practice.next_drill()) == (MOST_DRILLS, many[2])


def test_two_windows_keep_each_others_changes(practice):
    with ThreadPoolExecutor(2) as windows:
        list(windows.map(lambda one: Practice(pytest.fail).add_drill(one), drills(20)))
    assert practice.drills_waiting() == 20


def test_a_drill_that_another_window_passed_does_not_come_back(practice):
    (only,) = drills(1)
    practice.add_drill(only)
    Practice(pytest.fail).pass_drill(only)
    practice.fail_drill(only)
    assert practice.next_drill() is None


def test_version_1_still_opens_and_unknown_lessons_are_kept(practice, home):
    home.mkdir()
    shutil.copy(SAMPLE, home / "practice.json")
    assert practice.lessons_passed() == {Lesson.NUMBERS, Lesson.ONE_ONE}
    assert practice.next_drill().safe == {7}
    practice.pass_lesson(Lesson.COUNTING)
    assert "from-a-later-release" in (home / "practice.json").read_text()


@pytest.mark.parametrize(
    "fields",
    [
        {"lessons": "1-1"},
        {"drills": [None]},
        {"drills": [{"rows": [], "mines": 1, "failures": 0}]},
        {"drills": [{"rows": ["1H", "H"], "mines": 1, "failures": 0}]},
        {"drills": [{"rows": ["1H"], "mines": "1", "failures": 0}]},
        {"drills": [{"rows": ["H" * 999], "mines": 1, "failures": 0}]},
    ],
)
def test_a_damaged_file_is_set_aside_and_reported(home, fields):
    home.mkdir()
    (home / "practice.json").write_text(json.dumps({"version": 1, **fields}))
    reports = []
    assert Practice(reports.append).next_drill() is None
    assert len(reports) == 1
    assert (home / "practice.json.damaged-1").exists()


def test_an_impossible_drill_is_dropped(practice, home):
    home.mkdir()
    impossible = {"rows": ["8H"], "mines": 1, "failures": 0}
    (home / "practice.json").write_text(json.dumps({"version": 1, "drills": [impossible]}))
    assert (practice.next_drill(), practice.drills_waiting()) == (None, 0)
