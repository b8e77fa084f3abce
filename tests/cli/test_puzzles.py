import json

import pytest

from tests.cli.program import run
from tests.solver.coach.puzzle_checker import check


def test_a_seed_repeats_its_puzzles_and_a_checker_agrees_with_them():
    printed = run("puzzles", "--rung", 7, "--count", 3, "--seed", 5, "--json").stdout
    puzzles = list(map(json.loads, printed.splitlines()))
    assert [puzzle["rung"] for puzzle in puzzles] == [7, 7, 7]
    assert len({str(puzzle["rows"]) for puzzle in puzzles}) == 3
    for puzzle in puzzles:
        check(puzzle)
    title, *rows, mines, safe = run("puzzles", "--rung", 7, "--seed", 5).stdout.splitlines()
    assert (title, rows) == ("Rung 7: Three numbers", puzzles[0]["rows"])
    assert mines == f"Mines in all: {puzzles[0]['mines']}"
    assert "row {}, column {}".format(*puzzles[0]["safe"][0]) in safe


@pytest.mark.parametrize("rung", ["0", "11", "hard"])
def test_a_rung_that_does_not_exist_is_refused(rung):
    result = run("puzzles", "--rung", rung)
    assert result.returncode == 2
    assert f"“{rung}” is not a rung from 1 to 10" in result.stderr
