from functools import cache

import pytest

from qtmines.core.rating import Rung
from qtmines.solver.coach.ladder import ladder_puzzle
from qtmines.solver.proofs.steps import Idea
from qtmines.wording.practice import hint, miss, solution
from tests.solver.coach.puzzle_checker import Looker, check, could_be_shown

NONE = frozenset()


@cache
def made(rung):
    return [ladder_puzzle(rung, seed) for seed in range(4 if rung is Rung.LONG_PROOFS else 5)]


def test_the_checker_itself():
    assert Looker(["HHH", "HHH", "111"], 2).using(1) == set()
    assert Looker(["HHH", "HHH", "111"], 2).using(2) == {(1, 0), (1, 2)}
    assert len(Looker(["HHH", "HHH", "111"], 1).using(None)) == 5
    assert not could_be_shown(["HHH", "110"])


@pytest.mark.parametrize("rung", Rung)
def test_a_checker_agrees_with_the_safe_cells_and_the_rung(rung):
    for rated in made(rung):
        position = rated.puzzle.position
        safe = [position.grid.label(cell) for cell in sorted(rated.puzzle.to_find)]
        check({"rung": rung, "rows": position.rows(), "mines": position.mines, "safe": safe})
        assert Rung.at(rated.difficulty) is rung
        assert not position.flags or rung is Rung.ONE_NUMBER or rated.idea >= Idea.COUNT_SAFE
    assert len({rated.puzzle for rated in made(rung)}) == len(made(rung))


def test_chains_cases_and_counts_all_occur():
    ideas = {rated.idea for rung in Rung if rung >= 7 for rated in made(rung)}
    assert {Idea.SUPPOSE, Idea.CASES, Idea.COUNT_SAFE} <= ideas


@pytest.mark.parametrize("rung", Rung)
def test_a_hint_keeps_the_answer_back_and_a_miss_proves_all_of_it(rung):
    for rated in made(rung)[:2]:
        puzzle = rated.puzzle
        prod = hint(puzzle, NONE)
        assert prod.numbers
        assert not prod.safe | prod.mined
        unproved = set(puzzle.position.covered()) - puzzle.provable - puzzle.position.flags
        for cell in [min(unproved), *sorted(puzzle.mined)[:1]]:
            told = miss(puzzle, cell, NONE)
            assert told.safe == puzzle.safe
            assert cell in (told.guess if cell in unproved else told.mined)
            outright = [step.claim for step in told.steps if not step.claim.depth]
            assert NONE.union(*(claim.safe for claim in outright)) == puzzle.safe
            assert cell in unproved or any(cell in claim.mined for claim in outright)
        assert len(solution(puzzle, NONE).steps) <= 40
