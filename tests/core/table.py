"""A game played by short phrases, and read back as a picture."""

from qtmines.core.board import Board
from qtmines.core.game import Game, Intent
from qtmines.core.record import Move, Record
from qtmines.core.rules import Rules

SIGNS = "012345678#F?X*!"  # By look.


def begin(picture, **click_options):
    """Start a game on rows of `*` and `.`, separated by spaces."""
    board = Board.from_rows(picture.split())
    return Game(
        Record(Rules(board.grid.width, board.grid.height, len(board.mines), **click_options), board)
    )


def act(game, intent, cell, ms=None):
    ms = game.record.time_ms if ms is None else ms
    return game.play(Move(ms, game.action_for(intent, cell), cell))


def play(game, *phrases):
    """Play such as `"open 0 2"` or `"chord 1 1 1500"`: an intent, a row, a column and a time."""
    for phrase in phrases:
        name, row, column, *ms = phrase.split()
        act(game, Intent[name.upper()], game.grid.at(int(row), int(column)), *map(int, ms))
    return game


def looks(game):
    return [game.look(cell) for cell in range(game.grid.size)]


def shown(game):
    signs, width = "".join(SIGNS[look] for look in looks(game)), game.grid.width
    return " ".join(signs[first : first + width] for first in range(0, len(signs), width))
