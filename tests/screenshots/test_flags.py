from random import Random

import pytest
from PIL import ImageDraw, ImageFont

from qtmines.core.position import Position
from qtmines.screenshots.reader import read
from qtmines.solver.logic.probability import solve
from screenshots.scenes import game_under_way, in_window
from screenshots.skins import Skin

ROWS = [row.replace("F", "H") for row in game_under_way(Random(4), 12, 10, 24)]
ODDS = solve(Position.from_rows(ROWS, None))
MINED, SAFE = sorted(ODDS.mined), sorted(ODDS.safe)


def tile(colour):
    return lambda pen, x, y: pen.rectangle((x - 13, y - 13, x + 14, y + 14), colour)


def letter(sign):
    return lambda pen, x, y: pen.text((x, y), sign, "red", ImageFont.load_default(24), "mm")


def ball(pen, x, y):
    pen.circle((x, y), 8, "black")


def marked(cells, draw, family="ruled"):
    skin = Skin(Random(family), family)
    board = skin.board(ROWS, 32)
    for cell in cells:
        draw(ImageDraw.Draw(board), cell % 12 * 32 + 16, cell // 12 * 32 + 16)
    return read(in_window(Random(0), skin, ROWS, board).picture)


@pytest.mark.parametrize("family", ["ruled", "chequered"])
@pytest.mark.parametrize(
    "draw",
    [tile("gold"), tile("red"), letter("M"), letter("X"), letter("!"), ball],
    ids=["gold", "red", "M", "X", "!", "ball"],
)
def test_any_look_that_stands_on_mines_is_a_flag(draw, family):
    reading = marked(MINED[:5], draw, family)
    assert reading.position.flags == set(MINED[:5])
    assert (reading.unsure, reading.loss) == (frozenset(), None)


@pytest.mark.parametrize("draw", [tile("gold"), letter("X")], ids=["gold", "X"])
def test_a_look_that_stands_on_safe_cells_too_is_no_flag(draw):
    assert not marked(MINED[:3] + SAFE[:2], draw).position.flags


def test_a_sign_on_every_covered_cell_is_the_pattern_of_their_tile():
    skin = Skin(Random("ruled"), "ruled")
    board = skin.board([row.replace("H", "F") for row in ROWS], 32)
    assert list(read(in_window(Random(0), skin, ROWS, board).picture).rows) == ROWS


def test_one_tile_of_quite_another_colour_is_a_flag_and_ends_no_game():
    reading = marked(MINED[:1], tile("red"))
    assert (reading.position.flags, reading.loss) == ({MINED[0]}, None)
