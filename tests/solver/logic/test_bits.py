import random

import pytest

from qtmines.core.board import Board
from qtmines.core.grid import Grid
from qtmines.solver.logic.bits import bit_grid, nth_cell


@pytest.mark.parametrize("grid", [Grid(1, 7), Grid(7, 1), Grid(2, 2), Grid(9, 5), Grid(30, 16)])
@pytest.mark.parametrize("density", [0, 0.03, 0.5, 0.9, 1])
def test_bits_agree_with_plain_sets(grid, density):
    chance, geometry = random.Random(1), bit_grid(grid)
    cells = [cell for cell in range(grid.size) if chance.random() < density]
    bits, numbers = geometry.of(cells), Board(grid, frozenset(cells)).numbers
    assert geometry.cells(bits) == cells
    assert [nth_cell(bits, index) for index in range(len(cells))] == cells
    assert geometry.cells(geometry.grow(bits)) == sorted(set(cells).union(*map(grid.around, cells)))
    assert geometry.touching(bits) == numbers
    claimed = bytes(chance.choice([number, chance.randrange(10)]) for number in numbers)
    wrong = [cell for cell in range(grid.size) if claimed[cell] != numbers[cell]]
    assert geometry.cells(geometry.miscounted(bits, geometry.counts(claimed))) == wrong
