from itertools import combinations

import pytest

from qtmines.core.lesson import Lesson
from qtmines.solver.coach.lessons import exercise
from qtmines.solver.logic.probability import solve
from qtmines.wording.guess_puzzles import feedback, hint, worked_example
from tests.solver.coaching import play_could_show

SEEDS = range(4)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_safest_cells_are_clearly_so_and_each_figure_told_is_exact(seed):
    posed = exercise(Lesson.SAFEST_GUESS, seed)
    odds = solve(posed.position)
    assert play_could_show(posed.position)
    assert (odds.safe, odds.mined) == (set(), posed.position.flags)
    lowest = min(odds.chance.values())
    assert posed.best.cells == {cell for cell, risk in odds.chance.items() if risk < lowest + 0.05}
    for step in worked_example(posed).steps[:-1]:
        assert all(f"{odds.chance[cell] * 100:.0f}% for each" in step.text for cell in step.area)
    assert {cell for cell in posed.chance if feedback(posed, cell)[0]} == posed.best.cells
    assert not hint(posed).area


@pytest.mark.parametrize("seed", SEEDS)
def test_one_pair_is_a_fifty_fifty_that_no_cell_could_tell_apart(seed):
    posed = exercise(Lesson.FIFTY_FIFTY, seed)
    position, odds = posed.position, solve(posed.position)
    assert not odds.safe
    assert play_could_show(position)
    around, could_show = position.grid.around, set(range(position.grid.size)) - odds.mined
    alike = [
        {one, other}
        for one, other in combinations(posed.chance, 2)
        if not (set(around(one)) ^ set(around(other))) - {one, other} & could_show
    ]
    assert posed.best.cells in alike
    assert [odds.chance[cell] for cell in posed.best.cells] == [0.5, 0.5]
    assert worked_example(posed).steps[1].area <= position.flags
    assert {cell for cell in posed.chance if feedback(posed, cell)[0]} == posed.best.cells
