"""The second picture of a game, and pictures that show our own window too."""

import pickle
from dataclasses import replace
from random import Random

import pytest
from PIL import Image, ImageDraw

from qtmines.core.position import Edge, Position
from qtmines.play.draft import Draft
from qtmines.screenshots.reader import read, read_next
from qtmines.screenshots.reading import NoBoardFound
from screenshots.counters import printed
from screenshots.skins import Skin

SKIN = Skin(Random("ruled"), "ruled")
FIRST = ["0001HHHH", "0112HHHH", "01HHHHHH", "0112HHHH", "0001HHHH", "1101HHHH", "H101HHHH"]
NEXT = [*FIRST[:2], "01F2HHHH", *FIRST[3:]]
OTHER = [row[::-1] for row in FIRST]


def screen(*boards):
    picture = Image.new("RGB", (640, 300), "#305070")
    for rows, x, cell in boards:
        picture.paste(SKIN.board(rows, cell), (x, 40))
    return picture


def shown(rows, x=30):
    return screen((rows, x, 24))


@pytest.mark.parametrize("x", [30, 54, 301], ids=["in place", "a cell further", "moved"])
def test_the_same_game_keeps_its_total_and_the_answers_about_its_edges(x):
    first = pickle.loads(pickle.dumps(read(shown(FIRST))))
    corrected = replace(first.position, mines=9, cut=frozenset({Edge.RIGHT}))
    reading = read_next(shown(NEXT, x), first, corrected)
    assert reading.continues
    assert reading.position == Position.from_rows(NEXT, 9, [Edge.RIGHT])


def test_a_digit_that_the_board_has_not_shown_yet_is_not_taken_for_one_that_it_has():
    first = read(shown(FIRST))
    for digit in "2345":
        rows = [*FIRST[:2], f"01H{digit}HHHH", *FIRST[3:]]
        reading = read_next(shown(rows), first, first.position, search=False)
        assert list(reading.rows) == rows or 19 in reading.unsure


def test_another_game_keeps_neither():
    first = read(shown(FIRST))
    corrected = replace(first.position, mines=9, cut=frozenset({Edge.RIGHT}))
    reading = read_next(shown(OTHER), first, corrected)
    assert (reading.continues, reading.position) == (False, Position.from_rows(OTHER, None))
    assert reading.offered_mines == 9


@pytest.mark.parametrize(("counter", "total"), [("9", 9), ("14", None)])
def test_an_untouched_board_keeps_its_total_only_while_its_counter_stays(counter, total):
    def with_counter(rows, digits):
        picture = shown(rows)
        words = printed(digits, None, 20)
        picture.paste("white", (34, 12), words)
        return picture

    first = read(with_counter(["H" * 8] * 7, "9"), (30, 40, 222, 208), (8, 7))
    assert [one.value for one in first.numbers] == [9]
    later = read_next(with_counter(FIRST, counter), first, replace(first.position, mines=9))
    assert later.mines == total


def test_without_a_search_a_board_that_moved_is_not_found():
    first = read(shown(FIRST))
    assert list(read_next(shown(NEXT), first, first.position, search=False).rows) == NEXT
    with pytest.raises(NoBoardFound):
        read_next(shown(NEXT, 301), first, first.position, search=False)


def test_a_correction_lasts_for_later_pictures_and_games():
    def with_threes(rows):
        return shown([row.replace("2", "3") for row in rows])

    reading = read(with_threes(FIRST))
    assert reading.position != Position.from_rows(FIRST, None)
    draft = Draft(reading.position, reading.groups)
    draft.set(frozenset({11, 27}), 2)
    position = draft.position
    for rows in (NEXT, OTHER):
        reading = read_next(with_threes(rows), reading, position)
        position = reading.position
        assert position == Position.from_rows(rows, None)


def test_a_move_that_was_typed_in_teaches_nothing_about_covered_cells():
    first = read(shown(FIRST))
    typed = Position.from_rows(NEXT, None)
    assert list(read_next(shown(FIRST), first, typed).rows) == FIRST


def test_a_move_that_was_taken_back_leaves_no_doubt():
    later = read(shown(NEXT))
    reading = read_next(shown(FIRST), later, replace(later.position, mines=9))
    assert reading.position == Position.from_rows(FIRST, 9)


def test_cells_behind_another_window_are_in_doubt():
    first, picture = read(shown(FIRST)), shown(FIRST)
    ImageDraw.Draw(picture).rectangle((0, 0, 125, 87), "white")
    reading = read_next(picture, first, first.position, search=False)
    assert reading.unsure >= {3, 9, 10, 11}


@pytest.mark.parametrize("ours", [FIRST, [row[:6] for row in FIRST]], ids=["whole", "scrolled"])
def test_our_own_window_and_its_small_picture_are_passed_over(ours):
    picture = screen((ours, 10, 30), (FIRST, 270, 18), (NEXT, 470, 14))
    assert list(read(picture, on_show=Position.from_rows(FIRST, None)).rows) == NEXT


def test_a_game_that_has_only_a_new_flag_is_told_from_our_window_by_its_cell_size():
    first, flagged = read(screen((FIRST, 350, 18))), [*FIRST[:2], "01FHHHHH", *FIRST[3:]]
    reading = read_next(screen((FIRST, 10, 30), (flagged, 440, 18)), first, first.position)
    assert list(reading.rows) == flagged


def test_a_picture_of_our_window_alone_keeps_the_cut_edges_that_it_shows():
    assert read(shown(FIRST), on_show=Position.from_rows(FIRST, None, [Edge.TOP])).cut == {Edge.TOP}
