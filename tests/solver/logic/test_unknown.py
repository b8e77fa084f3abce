"""Positions with no mine total or with cut edges, against brute force."""

import pickle
import random
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from qtmines.core.board import Board
from qtmines.core.grid import Grid
from qtmines.core.position import COVERED, Edge, Position
from qtmines.solver.logic.conflict import conflicting_numbers
from qtmines.solver.logic.deduce import certain_cells
from qtmines.solver.logic.probability import ImpossiblePosition, solve, standard_total
from tests.solver.brute_force import lattice, shown, small_game


def reach(position, cell):
    """The places where a number's mines may lie, those beyond a cut edge too."""
    grid, (row, column) = position.grid, position.grid.place(cell)
    for r, c in product((row - 1, row, row + 1), (column - 1, column, column + 1)):
        outside = {
            "top": r < 0,
            "bottom": r >= grid.height,
            "left": c < 0,
            "right": c >= grid.width,
        }
        crossed = {edge for edge in outside if outside[edge]}
        if crossed <= position.cut and (crossed or position.numbers[grid.at(r, c)] == COVERED):
            yield r, c


def every_layout(position, numbers=None):
    """Return the places that the numbers touch, and each way to mine them, for any total."""
    if numbers is None:
        numbers = set(range(position.grid.size)) - set(position.covered())
    places, found = set(), [frozenset()]
    for cell in numbers:
        around = set(reach(position, cell))
        for place in around - places:
            found += [laid | {place} for laid in found]
        places |= around
        found = [laid for laid in found if len(laid & around) == position.numbers[cell]]
    return places, found


def cropped(seed):
    """Return part of a larger position, and its cells that are really mined."""
    chance, grid = random.Random(seed), Grid(5, 4)
    board = Board(grid, frozenset(chance.sample(range(grid.size), chance.randint(2, 6))))
    opened = {cell for cell in range(grid.size) if chance.random() < 0.6} - board.mines
    cut = [edge for edge in Edge if chance.random() < 0.5]
    top, right, bottom, left = (edge in cut for edge in Edge)

    def crop(rows):
        return [row[left : 5 - right] for row in rows[top : 4 - bottom]]

    position = Position.from_rows(crop(shown(board, opened).rows()), None, cut)
    return position, Board.from_rows(crop(board.rows())).mines


def assert_matches(position):
    odds, (places, found) = solve(position), every_layout(position)
    weights = {laid: Fraction(1, 4) ** len(laid) for laid in found}
    expected = {}
    for cell in position.covered():
        place = position.grid.place(cell)
        mined = sum(weight for laid, weight in weights.items() if place in laid)
        expected[cell] = float(mined / sum(weights.values())) if place in places else 0.2
    assert (odds.chance, odds.density, odds.exact) == (expected, 0.2, True)
    assert odds.safe == {cell for cell, chance in expected.items() if chance == 0}
    assert odds.mined == {cell for cell, chance in expected.items() if chance == 1}
    safe, mined = certain_cells(position)
    assert safe <= odds.safe
    assert mined <= odds.mined
    return odds


def test_without_a_total_the_odds_match_brute_force():
    for seed in range(300):
        assert_matches(replace(small_game(seed, most_covered=9)[1], mines=None))


def test_part_of_a_board_matches_brute_force_and_the_real_mines():
    certain = 0
    for seed in range(150):
        position, mines = cropped(seed)
        odds = assert_matches(position)
        assert odds.safe.isdisjoint(mines)
        assert odds.mined <= mines
        certain += len(odds.safe | odds.mined)
    assert certain > 200


def test_the_total_of_a_cut_board_proves_nothing():
    assert solve(Position.from_rows(["H1HHH"], 1)).safe == {3, 4}
    assert not solve(Position.from_rows(["H1HHH"], 1, [Edge.RIGHT])).safe


def test_a_standard_size_lends_its_density_but_not_its_total():
    position = Position.from_rows(["H" * 16] * 30, None)
    assert standard_total(position) == 99
    assert solve(position).density == solve(position).chance[0] == 99 / 480
    assert standard_total(replace(position, cut=frozenset([Edge.TOP]))) is None
    assert solve(replace(position, mines=99)).density is None


def test_a_too_complex_position_without_a_total_gives_only_true_certainties():
    board, position = lattice(61, 61)
    odds = solve(replace(position, mines=None))
    assert not odds.exact
    assert odds.safe
    assert odds.safe.isdisjoint(board.mines)


def test_a_conflict_is_impossible_and_needs_each_of_its_numbers():
    chance, groups = random.Random(0), 0
    for seed in range(300):
        position = cropped(seed)[0]
        numbers = bytearray(position.numbers)
        cell = chance.randrange(len(numbers))
        if numbers[cell] != COVERED:
            numbers[cell] = abs(numbers[cell] + chance.choice([-2, -1, 1]))
        position = replace(position, numbers=bytes(numbers))
        ringed = conflicting_numbers(position)
        assert bool(ringed) != bool(every_layout(position)[1])
        if not ringed:
            continue
        with pytest.raises(ImpossiblePosition):
            solve(position)
        assert cell in ringed
        assert not every_layout(position, ringed)[1]
        assert all(every_layout(position, ringed - {one})[1] for one in ringed)
        groups += len(ringed) > 1
    assert groups > 20


def test_a_wrong_total_rings_no_number():
    assert not conflicting_numbers(Position.from_rows(["H1HHH"], 4))


def test_the_blamed_number_is_named_as_shown_and_survives_a_worker():
    with pytest.raises(ImpossiblePosition, match="the 8 at row 2, column 2") as caught:
        solve(Position.from_rows(["HH", "H8"], None, [Edge.TOP, Edge.LEFT]))
    assert pickle.loads(pickle.dumps(caught.value)).args == caught.value.args
