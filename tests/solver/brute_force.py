"""Small random positions, and every layout of one found by trying them all."""

import random
from itertools import combinations

from qtmines.core.board import Board
from qtmines.core.grid import Grid
from qtmines.core.position import COVERED, Position


def shown(board, opened):
    numbers = bytes(n if cell in opened else COVERED for cell, n in enumerate(board.numbers))
    return Position(board.grid, len(board.mines), numbers)


def small_game(seed, most_covered=12):
    """Return a board and a position of it, with any safe cells open."""
    chance = random.Random(seed)
    grid = Grid(chance.randint(1, 6), chance.randint(2, 5))
    covered = chance.sample(range(grid.size), min(grid.size, chance.randint(5, most_covered)))
    board = Board(grid, frozenset(covered[: chance.randint(1, len(covered) * 2 // 3)]))
    if len(covered) == grid.size and seed % 4:
        covered.pop()
    return board, shown(board, set(range(grid.size)) - set(covered))


def layouts(position):
    numbers = [
        (set(position.grid.around(cell)), number)
        for cell, number in enumerate(position.numbers)
        if number != COVERED
    ]
    return [
        frozenset(mines)
        for mines in combinations(position.covered(), position.mines)
        if all(len(around.intersection(mines)) == number for around, number in numbers)
    ]


def lattice(width, height, seed=0):
    """Return a board, and a position of it with every fourth cell open: too complex to count."""
    chance, grid = random.Random(seed), Grid(width, height)
    opened = {r * width + c for r in range(1, height - 1, 2) for c in range(1, width - 1, 2)}
    mines = {cell for cell in range(grid.size) if cell not in opened and chance.random() < 0.45}
    board = Board(grid, frozenset(mines))
    return board, shown(board, opened)
