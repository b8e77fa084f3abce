import re

import pytest

from qtmines.cli.board_text import draw
from qtmines.core.dealing import Dice, random_board
from qtmines.core.game import Game
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Rules


def lost(width, height):
    rules = Rules(width, height, width * height // 4)
    game = Game(Record(rules, random_board(rules, 0, Dice(1))))
    game.play(Move(0, Action.OPEN, min(game.board.mines)))
    return game


def read_by_eye(text):
    """Return each sign by the number at its left and the digits above it."""
    signs = {}
    for strip in text.split("\n\n"):
        heading, rows = (part.splitlines() for part in re.split(r"\n-+\+-+\n", strip))
        for row in rows:
            for sign in re.finditer(r"(?<= )[^ |](?=[^|]*$)", row):
                above = "".join(line[: sign.end()].split(" ")[-1] for line in heading)
                signs[int(row.split("|")[0]), int(above)] = sign[0]
    return signs


@pytest.mark.parametrize("room", [None, 10, 40, 80, 94, 500])
@pytest.mark.parametrize(("width", "height"), [(9, 9), (1, 120), (30, 16), (39, 3), (200, 10)])
def test_every_cell_is_under_its_column_number_and_no_line_is_too_long(width, height, room):
    game = lost(width, height)
    text, board = draw(game, room), game.board
    field = {board.grid.label(cell): str(count or ".") for cell, count in enumerate(board.numbers)}
    field |= {board.grid.label(mine): "*" for mine in board.mines}
    assert read_by_eye(text) == field | {board.grid.label(min(board.mines)): "X"}
    assert room is None or max(map(len, text.splitlines())) <= room


def test_colour_changes_nothing_else():
    game = lost(30, 16)
    coloured = draw(game, 80, coloured=True)
    assert coloured != re.sub(r"\x1b\[[\d;]*m", "", coloured) == draw(game, 80)
