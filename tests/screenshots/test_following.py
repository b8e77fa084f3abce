from dataclasses import replace
from random import Random

import pytest
from PIL import Image, ImageDraw

from qtmines.core.loss import Loss
from qtmines.core.position import Edge
from qtmines.screenshots.following import (
    Earlier,
    Sighting,
    _last_known,
    first_look,
    locate,
    next_look,
    watched,
)
from qtmines.screenshots.grabs import Frame, Grab, without_window
from screenshots.skins import Skin

SKIN, CELL = Skin(Random("ruled"), "ruled"), 24
ROWS = ["0001HHHH", "0112HHHH", "01HHHHHH", "0112HHHH", "0001HHHH", "1101HHHH", "H101HHHH"]


def grab(picture):
    return Grab(*picture.size, picture.tobytes("raw", "BGRX"))


def screen(rows, at=(40, 40)):
    picture = Image.new("RGB", (500, 340), "#305070")
    picture.paste(SKIN.board(rows, CELL), at)
    return picture


def seen(rows):
    frame = Frame(grab(screen(rows)))
    sighting = first_look(frame, (40, 40, 40 + 8 * CELL, 40 + 7 * CELL), (8, 7), None)
    return Earlier(sighting, sighting.reading.position)


@pytest.mark.parametrize(("row", "is_news"), [("01H0HHHH", False), ("01H2HHHH", True)])
def test_a_cell_that_is_held_down_is_not_an_open_blank(row, is_news):
    earlier = seen(ROWS)
    later = next_look(Frame(grab(screen([*ROWS[:2], row, *ROWS[3:]]))), earlier)
    assert later.reading.rows[2] == (row if is_news else ROWS[2])


def test_a_larger_board_in_the_same_corner_is_not_read_as_the_old_one():
    larger = [row + "HHHH" for row in ROWS] + ["H" * 12] * 3
    assert next_look(Frame(grab(screen(larger))), seen(["H" * 8] * 7)) is None


@pytest.mark.parametrize("ours_in_front", [True, False])
def test_our_window_is_left_out_only_where_it_is_in_sight(ours_in_front):
    ours = screen([row[::-1] for row in ROWS], (51, 47))
    found = locate([Frame(grab(ours if ours_in_front else screen(ROWS)), grab(ours))])
    assert (found and list(found[1].rows)) == (None if ours_in_front else ROWS)


def test_a_loss_under_a_dialog_is_judged_on_the_position_before_it():
    last = seen(ROWS).sighting.reading
    hidden = replace(last, rows=("H" * 8,) * 7, unsure=frozenset(range(24)))
    lost = _last_known(replace(hidden, loss=Loss(frozenset({18, 48}), 18)), last)
    assert (list(lost.rows), lost.loss.hit) == (ROWS, 18)
    assert _last_known(replace(hidden, loss=Loss(frozenset({0, 1, 18}), None)), last).loss is None


def test_mines_that_appear_together_end_the_game_although_a_dialog_hides_the_rest():
    lost = screen([*ROWS[:2], "01*HHHHH", *ROWS[3:5], "1101*HHH", "*101HHHH"])
    ImageDraw.Draw(lost).rectangle((40 + 4 * CELL, 40, 40 + 7 * CELL, 40 + 3 * CELL), "#804020")
    assert next_look(Frame(grab(lost)), seen(ROWS)).reading.loss.mines == {18, 44, 48}


def test_an_edge_that_comes_into_view_is_no_longer_cut():
    (reading, border), _position = seen(ROWS)
    cut = replace(reading, cut=frozenset({Edge.BOTTOM}))
    earlier = Earlier(Sighting(cut, border), replace(cut.position, mines=9))
    later = first_look(Frame(grab(screen(ROWS))), reading.box, (8, 7), earlier).reading
    assert (later.cut, later.mines) == (set(), 9)


def test_a_board_that_was_partly_hidden_is_searched_for_again_when_more_of_it_shows():
    wider = [row + "HHHH" for row in ROWS]
    hidden = screen(wider)
    ImageDraw.Draw(hidden).rectangle((40 + 8 * CELL + 14, 0, 500, 340), "#804020")
    sighting = first_look(Frame(grab(hidden)), (40, 40, 40 + 8 * CELL, 40 + 7 * CELL), (8, 7), None)
    assert Edge.RIGHT in sighting.reading.cut and watched(sighting.reading)[2] > 40 + 9 * CELL
    earlier = Earlier(sighting, sighting.reading.position)
    assert next_look(Frame(grab(hidden)), earlier) is not None
    assert next_look(Frame(grab(screen(wider))), earlier) is None


def test_cells_behind_our_window_are_in_doubt_and_show_what_they_last_did():
    ours, picture = screen([row[::-1] for row in ROWS], (0, 0)).crop((0, 0, 144, 96)), screen(ROWS)
    corner = 40 + 5 * CELL, 40 + 2 * CELL
    picture.paste(ours, corner)
    picture.paste(SKIN.board(["FFF"], CELL), (corner[0], corner[1] - CELL))  # The title bar.
    later = next_look(Frame(grab(picture), grab(ours), corner, CELL), seen(ROWS)).reading
    assert list(later.rows) == ROWS
    assert later.unsure >= {8 * row + column for row in range(1, 6) for column in range(5, 8)}


def test_cells_stay_in_doubt_while_a_window_moves_over_them():
    earlier = seen(ROWS)
    for left, top, right, bottom in ((5, 0, 7, 2), (2, 5, 5, 7), (2, 5, 6, 7)):
        picture = screen(ROWS)
        box = [40 + CELL * at for at in (left, top, right, bottom)]
        ImageDraw.Draw(picture).rectangle(box, "#804020")
        sighting = next_look(Frame(grab(picture)), earlier)
        earlier = Earlier(sighting, sighting.reading.position)
    assert sighting.reading.unsure >= {42, 43, 50, 51}


def test_a_screenshot_that_does_not_show_our_window_is_left_as_it_is():
    ours = Image.effect_noise((200, 150), 80).convert("RGB")
    picture = screen(ROWS)
    assert without_window(picture, grab(ours)) == screen(ROWS)
    picture.paste(ours, (277, 61))
    painted = without_window(picture, grab(ours))
    assert len(painted.crop((277, 61, 477, 211)).getcolors()) == 1
    assert painted.crop((0, 0, 277, 340)) == picture.crop((0, 0, 277, 340))
