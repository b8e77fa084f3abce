from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QGuiApplication, QPainter

from qtmines.core.position import Edge, Position
from qtmines.gui.files.picture import board_picture
from qtmines.gui.style.theme import load_theme, stock_themes
from qtmines.screenshots.reader import read
from qtmines.wording.explanation import Explanation
from screenshots.scenes import game_under_way

THEMES = [name for name in stock_themes() if name != "system"]
POSITION = Position.from_rows(game_under_way(Random(4), 12, 10, 24), 24)
COVERED = [cell for cell in POSITION.covered() if cell not in POSITION.flags]
NUMBERS = [cell for cell, number in enumerate(POSITION.numbers) if 0 < number < 9]
HINT = Explanation(
    "The ringed 1 already touches its mine, so the ticked cells are safe. <b>" * 3,
    numbers=frozenset(NUMBERS[:2]),
    safe=frozenset(COVERED[:2]),
    mined=frozenset(COVERED[2:4]),
    area=frozenset(COVERED[4:7]),
)


def saved(image):
    file = QBuffer()
    image.save(file, "PNG")
    return file.data().data()


@pytest.mark.parametrize("theme", THEMES)
def test_a_picture_with_a_hint_reads_back_exactly_from_the_clipboard(qapp, theme):
    position = replace(POSITION, cut=frozenset({Edge.LEFT}))
    odds = dict.fromkeys(COVERED[7:20], 0.18)
    QGuiApplication.clipboard().setImage(board_picture(load_theme(theme), position, HINT, odds))
    reading = read(saved(QGuiApplication.clipboard().image()))
    QGuiApplication.clipboard().clear()
    assert (reading.position, reading.unsure) == (position, frozenset())


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("hint", [None, HINT], ids=["plain", "hint"])
def test_a_scaled_picture_is_read_by_sight(qapp, theme, hint):
    picture = board_picture(load_theme(theme), POSITION, hint)
    smooth = Qt.TransformationMode.SmoothTransformation
    reading = read(saved(picture.scaledToWidth(picture.width() * 4 // 5, smooth)))
    assert reading.position.settled(reading.unsure) == replace(POSITION, mines=None)
    marked = hint.numbers | hint.safe | hint.mined | hint.area if hint else set()
    assert len(reading.unsure - marked) <= 1  # A digit that has no twin may be doubted.


def test_a_scaled_picture_claims_no_more_than_its_position(qapp):
    position = replace(POSITION, cut=frozenset({Edge.LEFT}), unsure=frozenset(NUMBERS[:1]))
    picture = board_picture(load_theme("light"), position)
    reading = read(saved(picture.scaledToWidth(500, Qt.TransformationMode.SmoothTransformation)))
    assert Edge.LEFT in reading.cut
    assert list(reading.rows) == position.with_unsure_covered().rows()


def test_a_picture_that_was_drawn_on_is_read_by_sight(qapp):
    theme = load_theme("light")
    picture = board_picture(theme, POSITION)
    flagged = replace(POSITION, flags=POSITION.flags | {COVERED[0]})
    upper_part = picture.rect().adjusted(0, 0, 0, -16)
    with QPainter(picture) as painter:
        painter.drawImage(upper_part, board_picture(theme, flagged), upper_part)
    assert read(saved(picture)).position == replace(flagged, mines=None)


def test_the_sentence_is_drawn_under_the_board(qapp):
    theme = load_theme("light")
    plain, told = board_picture(theme, POSITION), board_picture(theme, POSITION, HINT)
    rows = range(plain.height(), told.height())
    inked = [y for y in rows if any(told.pixelColor(x, y).value() < 128 for x in range(200))]
    assert len(inked) > 30
    assert inked[-1] < told.height() - 8


@pytest.mark.parametrize("rows", [["H"], ["1H"], ["H" * 200] * 3], ids=["1", "2", "600"])
def test_boards_of_any_shape_read_back(qapp, rows):
    position = Position.from_rows(rows, 1)
    assert read(saved(board_picture(load_theme("dark"), position))).position == position


@pytest.mark.parametrize("theme", THEMES)
def test_a_screenshot_of_our_window_is_read(player, theme):
    player.session.preferences.change(theme=theme)
    player.start(
        "..........",
        "..........",
        "......*...",
        "........*.",
        ".*...*..*.",
        "...*..**..",
        "*.*......*",
        "....*..*..",
    )
    player.click((0, 0))
    player.click((2, 6), Qt.MouseButton.RightButton)
    reading = read(saved(player.window.grab().toImage()))
    assert list(reading.rows) == [row.replace("#", "H") for row in player.sees()]
    assert not reading.unsure


def walk(count, **marks):
    step = Explanation("Suppose cell A is a mine.", letters={COVERED[0]: "A"}, **marks)
    return replace(HINT, steps=(step,) * count)


def test_each_step_is_drawn_with_its_own_marks_under_the_answer(qapp):
    theme = load_theme("light")
    answer = board_picture(theme, POSITION, HINT)
    plain = board_picture(theme, POSITION, walk(3))
    hatched = board_picture(theme, POSITION, walk(3, area=frozenset(COVERED[:1])))
    top = answer.rect().adjusted(0, 0, 0, -8)
    steps = plain.rect().adjusted(0, answer.height(), 0, -8)
    assert plain.copy(top) == answer.copy(top)
    assert plain.copy(steps) != hatched.copy(steps)
    assert read(saved(plain)).position == POSITION
    scaled = plain.scaledToWidth(380, Qt.TransformationMode.SmoothTransformation)
    reading = read(saved(scaled))
    assert reading.position.settled(reading.unsure) == replace(POSITION, mines=None)
    assert reading.unsure <= HINT.numbers | HINT.safe | HINT.mined | HINT.area  # Drawn over.


def test_a_very_long_walk_gives_only_its_answer(qapp):
    theme = load_theme("light")
    assert board_picture(theme, POSITION, walk(60)) == board_picture(theme, POSITION, HINT)
