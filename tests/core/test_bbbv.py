import random

import pytest

from qtmines.core.bbbv import bbbv
from qtmines.core.board import Board
from qtmines.core.game import Game
from qtmines.core.grid import Grid
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Rules


def clicks_to_clear(board):
    """Play it: the zeros first, and then whatever is still covered."""
    game = Game(Record(Rules(board.grid.width, board.grid.height, len(board.mines)), board))
    for cell in sorted(set(range(board.grid.size)) - board.mines, key=board.numbers.__getitem__):
        if game.cells[cell] == COVERED:
            game.play(Move(0, Action.OPEN, cell))
    return len(game.record.moves)


@pytest.mark.parametrize(
    ("rows", "clicks"),
    [(["*."], 1), (["..*.."], 2), (["...", ".*.", "..."], 8), (["..*", "...", "*.."], 2)],
)
def test_small_boards(rows, clicks):
    assert bbbv(Board.from_rows(rows)) == clicks


def test_it_is_the_clicks_that_clear_a_board_of_any_shape():
    chance = random.Random(3)
    for _board in range(400):
        grid = Grid(chance.randint(1, 14), chance.randint(2, 14))
        mines = chance.sample(range(grid.size), chance.randint(1, max(grid.size // 4, 1)))
        board = Board(grid, frozenset(mines))
        assert bbbv(board) == clicks_to_clear(board)
