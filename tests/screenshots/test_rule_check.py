from random import Random

import pytest

from qtmines.core.grid import Grid
from qtmines.core.position import Edge
from qtmines.screenshots.rule_check import RuleCheck
from screenshots.scenes import game_under_way


def faults(rows, cut=()):
    grid = Grid(len(rows[0]), len(rows))
    check = RuleCheck(grid, [[cell] for cell in range(grid.size)], cut)
    found = check.faults("".join(rows))._asdict()
    return {kind: check.cells(cells) for kind, cells in found.items() if cells}


def test_real_games_break_no_rule():
    assert [faults(game_under_way(Random(seed), 15, 12, 35)) for seed in range(60)] == [{}] * 60


@pytest.mark.parametrize(
    ("rows", "cut", "expected"),
    [
        (["H20"], (), {"no_room": {1}}),
        (["H20"], [Edge.TOP], {}),
        (["H20"], [Edge.RIGHT], {"no_room": {1}}),
        (["1H1H1"], (), {"contradicted": {2}}),
        (["0H"], (), {"unopened": {0}}),
        (["01", "1H"], (), {"at_corners": {0}}),
        (["1H1F"], (), {"wrong_flags": {3}}),
    ],
)
def test_each_fault_is_found_where_it_is(rows, cut, expected):
    assert faults(rows, cut) == expected
