from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageFont

from qtmines.core.loss import Loss
from qtmines.core.position import Edge, Position
from qtmines.core.verdict import Verdict
from qtmines.screenshots.reader import read
from qtmines.solver.logic.probability import solve
from qtmines.wording.loss import explain_loss
from screenshots.scenes import encoded
from screenshots.skins import Skin
from screenshots.symbols import mine

LOST = ["001*1HHH*", "001222HHH", "0001*2*HH", "111112HHH", "H*1001HH*", "HH2112*HH"]
LOST += ["H*HH*HHHH", "HHHHHHH*H", "*HHHHHHHH"]
MINES = frozenset(cell for cell, mark in enumerate("".join(LOST)) if mark == "*")
UNDER_WAY = [row.replace("*", "H") for row in LOST]


def picture(rows, marked=None, face=None):
    """Draw a board, and one more mine on a tile of some colour or on the tile that is there."""
    skin = Skin(Random("bevel"), "bevel")
    board = skin.board(rows, 32)
    if marked is not None:
        x, y = marked % 9 * 32, marked // 9 * 32
        if face:
            ImageDraw.Draw(board).rectangle((x + 1, y + 1, x + 31, y + 31), face)
        symbol = mine(Random(1), (0, 0, 0)).resize((32, 32))
        board.paste(symbol, (x, y), symbol)
    window = Image.new("RGB", (368, 368), "navy")
    window.paste(board, (40, 40))
    return encoded(window)


def test_mines_on_show_end_the_game_and_the_red_one_was_hit():
    assert read(picture(LOST)).loss == Loss(MINES)
    assert read(picture(LOST, 22, "red")).loss == Loss(MINES, 22)


def test_some_games_show_only_the_mine_that_was_hit():
    assert read(picture(UNDER_WAY, 22, "red")).loss == Loss(frozenset([22]), 22)


def test_a_mine_drawn_as_a_hint_ends_no_game():
    assert read(picture(UNDER_WAY, 22)).loss is None
    assert read(picture(UNDER_WAY)).loss is None


def test_a_red_button_that_floats_over_the_board_ends_no_game():
    shot = Image.open(BytesIO(picture(UNDER_WAY)))
    pen = ImageDraw.Draw(shot)
    pen.ellipse((292, 292, 332, 332), "orangered")
    pen.text((312, 312), "?", "black", ImageFont.load_default(22), "mm")
    assert read(encoded(shot)).loss is None


@pytest.mark.parametrize(
    ("cell", "is_over"), [(3, False), (15, True)], ids=["proven", "not proven"]
)
def test_a_lone_strange_sign_on_red_may_be_the_first_flag_if_it_is_on_a_proven_mine(cell, is_over):
    shot = Image.open(BytesIO(picture(UNDER_WAY)))
    pen, x, y = ImageDraw.Draw(shot), 40 + cell % 9 * 32, 40 + cell // 9 * 32
    pen.rectangle((x + 1, y + 1, x + 31, y + 31), "red")
    pen.text((x + 16, y + 16), "M", "white", ImageFont.load_default(20), "mm")
    assert (read(encoded(shot)).loss is not None) == is_over


def test_one_flag_that_looks_like_a_mine_ends_no_game_whose_flags_satisfy_the_numbers():
    rows = [row.replace("*", "F")[:6] + "H" * 3 for row in LOST[:6]]
    assert read(picture([rows[0].replace("F", "*"), *rows[1:]])).loss is None


def test_a_mine_under_a_lit_tile_is_the_pointer_and_ends_no_game():
    assert read(picture(UNDER_WAY, 22, "lightskyblue")).loss is None


def test_signs_in_a_straight_line_are_no_mines():
    assert read(picture([*UNDER_WAY[:7], "HH******H", UNDER_WAY[8]])).loss is None


def judged(rows, total, loss, **more):
    position = replace(Position.from_rows(rows, total), **more)
    return explain_loss(position, loss, solve(position))


def test_opening_a_mine_that_the_numbers_showed_is_a_mistake_with_its_proof():
    verdict, told = judged(UNDER_WAY, None, Loss(MINES, 3))
    assert (verdict, told.mined) == (Verdict.MISTAKE, {3})
    assert "could have been avoided" in told.text
    assert told.steps


@pytest.mark.parametrize("hit", [None, 72])
@pytest.mark.parametrize("cut", [frozenset(), frozenset([Edge.LEFT])])
def test_a_guess_beside_a_safe_cell_was_needless_and_nothing_is_to_be_opened(hit, cut):
    verdict, told = judged(UNDER_WAY, None, Loss(MINES, hit), cut=cut)
    assert verdict is Verdict.NEEDLESS_GUESS
    assert told.safe
    assert told.safe <= solve(Position.from_rows(UNDER_WAY, None)).safe
    assert "open" not in told.text.lower()


def test_a_guess_is_called_forced_only_if_the_total_is_known():
    rows, loss = ["1HH", "HHH"], Loss(frozenset([1, 2]), 1)
    verdict, told = judged(rows, 2, loss)
    assert verdict is Verdict.FORCED_GUESS
    assert "33%" in told.text
    assert judged(rows, None, loss)[0] is None
    assert judged(rows, 1, Loss(frozenset([1]), 1))[0] is Verdict.NEEDLESS_GUESS


def test_numbers_that_the_loss_itself_opened_prove_no_mistake():
    verdict, told = judged(["1H", "11"], 1, Loss(frozenset([1]), 1))
    assert (verdict, told.mined) == (None, frozenset())
    assert judged(["1H", "1F"], 1, Loss(frozenset([1]), 1))[0] is Verdict.FORCED_GUESS
