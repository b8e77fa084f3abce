import random
from functools import cache

import pytest

from qtmines.core.lesson import Lesson, Topic
from qtmines.core.position import Position
from qtmines.solver.coach import lessons
from qtmines.solver.coach.lessons import lesson_of
from qtmines.solver.coach.puzzles import TURNS, pose, transformed
from qtmines.solver.logic.deduce import certain_cells
from qtmines.solver.logic.probability import solve
from qtmines.solver.proofs.steps import hardest
from qtmines.wording.course import title
from qtmines.wording.lessons import introduction
from qtmines.wording.practice import feedback, hint, task, worked_example
from tests.solver.coaching import can_be, play_could_show

SEEDS = range(6)
PROOF_LESSONS = [lesson for lesson in Lesson if lesson not in Topic.GUESSING.lessons]
LATER_LESSONS = Topic.CHAINS.lessons + Topic.COUNTING.lessons
puzzle = cache(lessons.puzzle)


def open_cells(position):
    return set(range(position.grid.size)) - set(position.covered())


@pytest.mark.parametrize("lesson", PROOF_LESSONS)
def test_a_lesson_asks_for_all_that_is_provable_and_needs_just_its_idea(lesson):
    for seed in SEEDS:
        posed = puzzle(lesson, seed)
        position = posed.position
        odds = solve(position)
        assert play_could_show(position)
        assert (posed.safe, posed.mined | position.flags) == (odds.safe, odds.mined)
        assert 1 <= len(posed.to_find) <= 6
        assert play_could_show(position)
        for cell in posed.to_find:
            assert lesson_of(hardest(posed.proof(cell)), position.grid) is lesson
        one_is_enough = {
            cell
            for cell in posed.to_find
            for number in open_cells(position).intersection(position.grid.around(cell))
            if not can_be(
                position, [number], dict.fromkeys(position.flags, 1) | {cell: cell in posed.safe}
            )
        }
        basic = lesson in (Lesson.NUMBERS, Lesson.SAFE_CELLS)
        assert one_is_enough == (posed.to_find if basic else set())
        two_are_enough = set().union(*certain_cells(position)) - position.flags
        assert two_are_enough == (set() if lesson in LATER_LESSONS else posed.to_find)


@pytest.mark.parametrize("lesson", [one for one in Lesson if one.value[0] == "1"])
def test_a_pattern_lesson_shows_the_digits_of_its_name(lesson):
    for seed in SEEDS:
        posed = puzzle(lesson, seed)
        ringed = sorted(hint(posed, frozenset()).numbers)
        digits = "-".join(str(posed.position.numbers[cell]) for cell in ringed)
        assert lesson.value in (digits, digits[::-1])
        assert lesson.value in title(lesson)


@pytest.mark.parametrize("lesson", PROOF_LESSONS)
def test_puzzles_vary_with_the_seed_alone(lesson):
    assert lessons.puzzle(lesson, 1) == puzzle(lesson, 1)
    assert len({puzzle(lesson, seed) for seed in range(6)}) >= 5


@pytest.mark.parametrize("lesson", PROOF_LESSONS)
def test_a_lesson_can_be_played_through_in_any_order(lesson):
    assert 2 <= introduction(lesson).count(".") <= 3
    for seed in range(5):
        posed, found = puzzle(lesson, seed), frozenset()
        assert ("left to flag" in task(posed)) == (lesson in Topic.COUNTING.lessons)
        for cell in random.Random(seed).sample(sorted(posed.to_find), len(posed.to_find)):
            prod = hint(posed, found)
            assert prod.numbers
            assert not prod.safe | prod.mined
            mine = cell in posed.mined
            right, told = feedback(posed, cell, not mine, found)
            assert not right
            assert cell in (told.mined if mine else told.safe)
            right, told = feedback(posed, cell, mine, found)
            assert right
            assert cell in (told.mined if mine else told.safe)
            found |= {cell}
        assert hint(posed, found).text == "You have found them all."


@pytest.mark.parametrize("lesson", PROOF_LESSONS)
def test_a_worked_example_is_a_short_whole_walk_of_the_lessons_kind(lesson):
    for seed in SEEDS:
        posed = puzzle(lesson, seed)
        steps = worked_example(posed).steps
        assert 1 <= len(steps) <= (8 if lesson in LATER_LESSONS else 12)
        last, words = steps[-1].claim, " ".join(step.text for step in steps)
        assert last.depth == 0
        assert last.safe | last.mined
        assert (last.safe - posed.safe, last.mined - posed.mined) == (set(), set())
        assert ("Either way" in words) == (lesson is Lesson.CASES)
        assert ("Suppose" in words) == (lesson is Lesson.CHAINS)


def test_right_wrong_and_unprovable_answers_are_told_apart():
    posed = pose(Position.from_rows(["#####", "#####", "12F21", "01110"], 5))
    assert (posed.safe, posed.mined) == ({7}, set())
    for claimed_mine in (True, False):
        right, told = feedback(posed, 7, claimed_mine, frozenset())
        assert (right, told.guess) == (not claimed_mine, set())
        right, told = feedback(posed, 5, claimed_mine, frozenset())
        assert (right, told.guess) == (False, {5})


def test_a_right_answer_does_not_draw_the_others():
    posed = puzzle(Lesson.ONE_TWO_ONE, 0)
    cell = min(posed.mined)
    told = feedback(posed, cell, True, frozenset())[1]
    assert told.safe | told.mined == {cell}


def test_the_eight_forms_differ_and_keep_their_answers():
    posed = puzzle(Lesson.REDUCTION, 2)
    forms = [transformed(posed, turn) for turn in range(TURNS)]
    assert forms[0] == posed
    assert len(set(forms)) == TURNS
    assert all(pose(form.position) == form for form in forms)
