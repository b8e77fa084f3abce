import json
import random

import pytest

from qtmines.core.board import Board
from qtmines.core.game import Game, Status
from qtmines.core.grid import Grid
from qtmines.core.metrics import board_figures, work
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Rules
from qtmines.core.zini import zini
from tests.shared import DATA, needs_data


def any_game(seed):
    chance = random.Random(seed)
    grid = Grid(chance.randint(2, 11), chance.randint(1, 9))
    count = chance.randint(1, max(1, grid.size // chance.choice([2, 5, 8])))
    board = Board(grid, frozenset(chance.sample(range(grid.size), count)))
    return Record(Rules(grid.width, grid.height, count), board)


def by_the_definition(record):
    """Work out every gain afresh at each step, in a real game."""
    game, board, grid = Game(record.until(0)), record.board, record.board.grid
    needed = work(board)
    units = [*map(set, needed.openings), *({cell} for cell in needed.lone_numbers)]
    safe = sorted(set(range(grid.size)) - board.mines, key=lambda cell: grid.place(cell)[::-1])

    def gain(cell):
        block = {cell, *grid.around(cell)}
        unsolved = sum(game.cells[min(unit)] == COVERED for unit in units if unit & block)
        return unsolved - len(block & board.mines - game.flags) - 1 - (game.cells[cell] == COVERED)

    while game.status is not Status.WON:
        best = max(safe, key=gain)
        if gain(best) < 0:
            cell = next(c for c in safe if game.cells[c] == COVERED and any(c in u for u in units))
            game.play(Move(0, Action.OPEN, cell))
            continue
        if game.cells[best] == COVERED:
            game.play(Move(0, Action.OPEN, best))
        for mine in board.mines.intersection(grid.around(best)) - game.flags:
            game.play(Move(0, Action.FLAG, mine))
        game.play(Move(0, Action.CHORD, best))
    return len(game.record.moves)


@pytest.mark.parametrize(("picture", "clicks"), [("*.. ... ...", 1), ("... .*. ...", 5)])
def test_small_boards(picture, clicks):
    assert zini(Board.from_rows(picture.split())) == clicks


def test_zini_follows_its_definition():
    for record in map(any_game, range(80)):
        assert zini(record.board) == by_the_definition(record), record.board.rows()


@needs_data
def test_real_boards_have_the_communitys_figures():
    games, values = (
        map(json.loads, (DATA / name).read_text().splitlines())
        for name in ("games.jsonl", "zini.jsonl")
    )
    for game, value in zip(games, values, strict=True):
        expected = game["bbbv"], game["openings"], game["islands"], value["zini"]
        assert board_figures(Board.from_rows(game["layout"])) == expected, game["name"]
