import random
from dataclasses import replace

import pytest

from qtmines.core.board import Board
from qtmines.core.grid import Grid
from qtmines.core.position import COVERED, Position
from qtmines.solver.logic.component import STATE_BUDGET, Budget
from qtmines.solver.logic.deduce import Knowledge, certain_cells
from qtmines.solver.logic.layout_count import LayoutCount
from qtmines.solver.logic.probability import ImpossiblePosition, solve
from tests.shared import DATA, json_lines, needs_data
from tests.solver.brute_force import lattice, layouts, shown, small_game


@pytest.mark.parametrize("entry", json_lines("positions.jsonl"))
def test_known_positions(entry):
    odds = solve(Position.from_rows(entry["rows"], entry["mines"]))
    chances = [chance for row in entry["p"] for chance in row]
    expected = {cell: chance for cell, chance in enumerate(chances) if chance is not None}
    assert odds.exact
    assert odds.chance == pytest.approx(expected, rel=0, abs=1e-9)


def assert_matches(position, found):
    odds = solve(position)
    counts = {cell: sum(cell in layout for layout in found) for cell in position.covered()}
    assert odds.chance == {cell: count / len(found) for cell, count in counts.items()}
    assert odds.safe == {cell for cell, count in counts.items() if count == 0}
    assert odds.mined == {cell for cell, count in counts.items() if count == len(found)}
    safe, mined = certain_cells(position)
    assert safe <= odds.safe
    assert mined <= odds.mined


def test_small_positions_match_brute_force():
    for seed in range(1000):
        position = small_game(seed)[1]
        assert_matches(position, layouts(position))


def test_a_changed_number_or_total_is_refused_exactly_when_no_layout_fits():
    chance, refused = random.Random(0), 0
    for seed in range(1000):
        position = small_game(seed, most_covered=10)[1]
        numbers = bytearray(position.numbers)
        cell = chance.randrange(len(numbers))
        if numbers[cell] != COVERED:
            numbers[cell] = abs(numbers[cell] - 1)
        position = replace(position, numbers=bytes(numbers), mines=position.mines + seed % 3 - 1)
        if found := layouts(position):
            assert_matches(position, found)
        else:
            refused += 1
            with pytest.raises(ImpossiblePosition):
                solve(position)
    assert 200 < refused < 900


def test_the_count_lists_every_layout():
    for seed in range(300):
        position = small_game(seed)[1]
        known = Knowledge.of(position)
        count = LayoutCount.of(known.reduced(), Budget(STATE_BUDGET))
        listed = [sorted([*laid, *known.bits.cells(known.mined)]) for laid in count.every_layout()]
        assert sorted(listed) == sorted(map(sorted, layouts(position)))
        assert count.layouts == len(listed)


def test_flags_are_not_evidence():
    assert solve(Position.from_rows(["F1H", "HHF"], 1)) == solve(
        Position.from_rows(["H1H", "HHH"], 1)
    )


def test_the_mine_total_decides_cells():
    assert solve(Position.from_rows(["H1HHH"], 1)).safe == {3, 4}
    assert solve(Position.from_rows(["H1HHH"], 3)).mined == {3, 4}


def test_the_quick_rules_see_a_1_2_1_but_not_the_total():
    assert certain_cells(Position.from_rows(["HHHHH", "H121H"], 2)) == ({0, 2, 4, 5, 9}, {1, 3})
    assert certain_cells(Position.from_rows(["H1HHH"], 1)) == (set(), set())


@pytest.mark.parametrize(
    ("rows", "mines", "blame"),
    [
        (["HHH", "H1H", "H4H"], 3, r"at row [23], column 2 cannot agree"),
        (["1HH", "HHH", "HH4"], 5, "the 4 at row 3, column 3 has too few"),
        (["000", "010", "00H"], 1, r"at row \d, column \d cannot agree"),
        (["H1HHH"], 4, "mine total of 4"),
        (["H2H"], 1, "mine total of 1"),
    ],
)
def test_an_impossible_position_names_its_fault(rows, mines, blame):
    with pytest.raises(ImpossiblePosition, match=blame):
        solve(Position.from_rows(rows, mines))


def test_a_too_complex_position_gives_only_true_certainties():
    board, position = lattice(61, 61)
    odds = solve(position)
    assert not odds.exact
    assert odds.chance == dict.fromkeys(odds.safe, 0) | dict.fromkeys(odds.mined, 1)
    assert odds.safe
    assert odds.safe.isdisjoint(board.mines)
    assert odds.mined <= board.mines


@needs_data
def test_the_lattice_is_too_complex():
    assert not solve(Position.from_rows((DATA / "lattice.mine").read_text().split()[1:], 130)).exact


def test_the_largest_board_with_a_frontier_right_across_it():
    grid = Grid(200, 200)
    mines = frozenset(random.Random(1).sample(range(20_000, grid.size), 4000))
    odds = solve(shown(Board(grid, mines), range(20_000)))
    assert odds.exact
    assert sum(odds.chance.values()) == pytest.approx(4000)
    assert odds.mined <= mines
    assert odds.safe.isdisjoint(mines)
