"""The position editor, worked by mouse, wheel and keys."""

import os
import random
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image
from PySide6.QtCore import QBuffer, QEvent, QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from qtmines.core.grid import Grid
from qtmines.core.position import Edge, Position
from qtmines.formats import files
from qtmines.gui.editor.activity import EditorActivity
from qtmines.gui.files.exporter import Exporter, png_of
from qtmines.gui.files.picture import board_picture
from qtmines.gui.style.tiles import Accent
from qtmines.play.draft import FLAG, Draft
from tests.gui.player import LEFT, NO_KEY, RIGHT

ROWS = ["0001HHHH", "0112HHHH", "01HHHHHH", "0112HHHH", "0001HHHH", "1101HHHH", "H101HHHH"]
POSITION = Position.from_rows(ROWS, None)


def editors(player):
    player.pick("Learn", "Analyse")
    player.keys("Esc", "Esc", "Esc")
    return player.window.findChild(EditorActivity)


def paste(player, text):
    QApplication.clipboard().setText(text)
    player.keys("Ctrl+V")
    player.settle()


def rows(player):
    grid, tiles = player.view.grid, player.tiles()
    looks = [
        [tiles[row, column].look for column in range(grid.width)] for row in range(grid.height)
    ]
    return ["".join("012345678HF"[look] for look in row) for row in looks]


def warned(player, accent):
    return {at for at, tile in player.tiles().items() if tile.warning is accent}


def turn_wheel(player, at, notches):
    spot = QPointF(player.point(at))
    for _ in range(abs(notches)):
        turn = QPoint(0, 120 if notches > 0 else -120)
        rest = Qt.MouseButton.NoButton, NO_KEY, Qt.ScrollPhase.NoScrollPhase, False
        event = QWheelEvent(spot, player.window.mapToGlobal(spot), QPoint(), turn, *rest)
        QApplication.sendEvent(player.window.windowHandle(), event)
    QApplication.processEvents()


def screenshot(player, position=POSITION):
    """A picture of a board on a page, with nothing in it but pixels."""
    drawn = board_picture(player.session.preferences.theme, position)
    return drawn.copy(-40, -30, drawn.width() + 100, drawn.height() + 70).scaledToWidth(500)


def test_a_blank_board_is_filled_by_keys_buttons_and_wheel_and_undone(player):
    player.pick("Learn", "Analyse a position", "From a blank board")
    player.click((0, 0))
    player.keys("1", "Right", "2", "Down", "3", "Delete")
    player.click((0, 2))
    player.click_on(player.window.bar.buttons[1])
    player.click((1, 0), RIGHT)
    turn_wheel(player, (0, 3), 3)
    assert [row[:4] for row in rows(player)[:2]] == ["1212", "FHHH"]
    player.keys("Ctrl+Z")
    player.choose("Undo")
    assert [row[:4] for row in rows(player)[:2]] == ["121H", "HHHH"]
    player.click_on(player.window.bar.buttons[FLAG])
    assert rows(player)[0][:4] == "121F"


def test_after_a_safe_cell_the_player_types_its_number_and_goes_on(player):
    paste(player, "1HHH\n1HHH\n1HHH\nHHHH")
    assert min(player.marked(Accent.SAFE)) == (2, 1)
    player.move((0, 3))  # A resting pointer does not take the key.
    player.keys("1")
    player.settle()
    assert rows(player) == ["1HHH", "1HHH", "11HH", "HHHH"]
    following = player.marked(Accent.SAFE)
    assert player.model.grid.place(player.model.selected) in following


def test_a_contradiction_is_marked_until_it_is_mended(player):
    paste(player, "1HH\n1HH\n1HH")
    player.keys("P")
    player.click((1, 0))
    player.keys("3")
    player.settle()
    assert "impossible" in player.reads()
    assert (1, 0) in warned(player, Accent.CONFLICT)
    assert not player.model.odds
    player.keys("Ctrl+Z")
    player.settle()
    assert not warned(player, Accent.CONFLICT)
    assert player.model.odds[4] == 1


def test_the_total_and_the_edges_change_the_odds_and_are_saved(player, tmp_path):
    paste(player, "H1HHH\nHHHHH")
    player.keys("P")
    player.settle()
    assert "assume that 20%" in player.reads()
    player.choose("Size, mines and edges…")
    player.wait(player.dialog.isActiveWindow)
    player.keys("1", "Return")
    player.activate()
    player.settle()
    assert (player.model.odds[4], "assume" in player.reads()) == (0, False)
    player.choose("Size, mines and edges…")
    player.dialog.columns.setValue(4)
    check = player.dialog.edges[Edge.TOP]
    player.click_on(check, QPoint(6, check.height() // 2))
    player.choose("OK")
    player.settle()
    assert player.model.odds[0] == pytest.approx(1 / 8)
    Exporter(player.window, player.session).save(tmp_path / "a.mine")
    assert files.read(tmp_path / "a.mine") == Position.from_rows(["H1HH", "HHHH"], 1, [Edge.TOP])


def test_a_standard_size_offers_its_total(player):
    paste(player, "\n".join(["1" + "H" * 8] + ["H" * 9] * 8))
    player.choose("Use the standard 10 mines")
    assert player.model.mines_left == 10
    player.choose("Size, mines and edges…")
    player.wait(player.dialog.isActiveWindow)
    player.keys("Delete", "Return")
    assert player.model.mines_left is None


@pytest.mark.parametrize("way", ["menu", "text"])
def test_analysing_the_game_under_way_makes_it_assisted_and_leaves_it_waiting(player, way):
    player.start("*...", "....", "...*", "**.*")
    player.click((1, 1))
    before = player.sees()
    if way == "text":
        player.pick("Game", "Copy and paste", "Copy as text")
        assert player.game.record.rankable
        player.keys("Ctrl+V")
    else:
        player.pick("Learn", "Analyse a position", "From this game")
    player.settle()
    assert (player.sees(), player.game.record.assisted) == (before, True)
    player.click((0, 3))
    player.keys("0")
    player.choose("Back to game")
    player.keys("Ctrl+P")
    assert player.sees() == before
    player.pick("Learn", "Analyse a position", "Back to the last one")
    assert player.sees()[0] == "###0"


def test_another_position_leaves_the_game_ranked(player):
    player.start("*...", "....", "...*", "**.*")
    player.click((1, 1))
    paste(player, "1HH\n1HH")
    assert not player.game.record.assisted


def test_a_pasted_screenshot_gets_its_hint_and_one_correction_fixes_its_look_alikes(player):
    QApplication.clipboard().setImage(screenshot(player))
    player.keys("Ctrl+V")
    player.settle()
    assert rows(player) == ROWS
    assert player.window.tools.picture.isVisible()
    row, column = min(player.marked(Accent.SAFE))
    player.keys("3")  # A move: the other covered cells stay.
    assert "".join(rows(player)).count("3") == 1 == rows(player)[row][column].count("3")
    player.keys("Ctrl+Z")
    player.click((1, 3))
    player.keys("3")
    assert rows(player) == [row.replace("2", "3") for row in ROWS]
    player.choose("Change only this one")
    assert rows(player) == [ROWS[0], "0113HHHH", *ROWS[2:]]


def test_unsure_cells_are_marked_until_they_are_checked(player):
    unsure = frozenset([3, 11, 27])
    editors(player).edit(Draft(replace(POSITION, unsure=unsure), [frozenset([11, 27])]))
    player.settle()
    assert warned(player, Accent.UNSURE) == {(0, 3), (1, 3), (3, 3)}
    player.click((1, 0))
    player.choose("Show next")
    player.keys("2")
    assert warned(player, Accent.UNSURE) == {(0, 3)}
    player.choose("All correct")
    assert (warned(player, Accent.UNSURE), rows(player)) == (set(), ROWS)


@pytest.mark.parametrize("answer", ["Y", "Yes (Y)", "N"])
def test_an_edge_without_a_frame_is_asked_about_and_answered_at_once(player, answer):
    position = Position.from_rows(["H5H2H", "HHHHH", "HHHHH"], None, Edge)
    editors(player).edit(Draft(replace(position, unsure_edges=position.cut)))
    player.settle()
    assert "Does the board end at the top edge?" in player.reads()
    assert not player.marked(Accent.SAFE)
    (player.keys if len(answer) == 1 else player.choose)(answer)
    player.settle()
    assert "Does the board end" not in player.reads()
    assert bool(player.marked(Accent.SAFE)) == (answer != "N")


@pytest.mark.parametrize(("key", "first_row"), [("Y", "121HH"), ("1", "111HH")])
def test_a_doubtful_cell_is_asked_about_and_proves_nothing_till_then(player, key, first_row):
    position = Position.from_rows(["121HH", "HHHHH"], None)
    editors(player).edit(Draft(replace(position, unsure=frozenset([1]))))
    player.keys("P")
    player.settle()
    assert "row 1, column 2 really 2?" in player.reads()
    assert 0 not in player.model.odds.values()
    player.keys(key)
    player.settle()
    assert rows(player)[0] == first_row
    assert player.marked(Accent.SAFE)
    assert 0 in player.model.odds.values()


def test_the_next_picture_of_a_game_keeps_its_total(player):
    after = Position.from_rows([*ROWS[:2], "01H2HHHH", *ROWS[3:]], None)
    for position in (POSITION, after):
        QApplication.clipboard().setImage(screenshot(player, position))
        player.keys("Ctrl+V")
        player.settle()
        if position is POSITION:
            player.model.reshape(POSITION.grid, 9, frozenset())
    assert player.model.document() == replace(after, mines=9)


def test_a_pasted_picture_of_any_kind_is_read_or_named(player):
    QApplication.clipboard().clear()
    player.keys("Ctrl+V")
    assert "clipboard is empty" in player.reads()
    picture, file = screenshot(player), QBuffer()
    picture.save(file, "PNG")
    Image.open(BytesIO(file.data().data())).save(webp := BytesIO(), "WEBP", quality=90)
    for kind, content in (("webp", webp.getvalue()), ("avif", b"\0\0\0\x1cftypavif")):
        data = QMimeData()
        data.setData(f"image/{kind}", content)
        QApplication.clipboard().setMimeData(data)
        player.keys("Ctrl+V")
        player.settle()
        assert rows(player) == ROWS
        assert "clipboard is empty" not in player.reads()
    QApplication.clipboard().clear()
    assert "cannot read AVIF pictures" in player.reads()


def test_escape_cancels_a_reading(player):
    QApplication.clipboard().setImage(screenshot(player))
    player.keys("Ctrl+V", "Esc")
    player.settle()
    assert player.session.at_game


def test_where_no_board_is_found_the_player_drags_a_box_and_gives_the_size(player):
    blank = QImage(400, 300, QImage.Format.Format_RGB888)
    blank.fill(QColor("grey"))
    data = QMimeData()
    data.setData("image/png", png_of(blank))
    player.window.steps.open_data(data)
    player.wait(lambda: player.dialog)
    dialog, canvas = player.dialog, player.dialog.canvas
    assert "No Minesweeper board" in dialog.failure.text()
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    assert dialog.isVisible()  # There is nothing to read yet.
    for send, corner in ((QTest.mousePress, (300, 200)), (QTest.mouseRelease, (100, 80))):
        spot = canvas.mapTo(dialog, canvas.on_screen(QPointF(*corner)).toPoint())
        send(dialog.windowHandle(), LEFT, NO_KEY, spot)
    assert dialog.box == pytest.approx((100, 80, 300, 200), abs=1)
    dialog.columns.setValue(5)
    dialog.rows.setValue(3)
    player.choose("OK")
    player.settle()
    assert (player.model.grid.width, player.model.grid.height) == (5, 3)


def test_a_copied_picture_shows_the_hint_and_pastes_back(player):
    paste(player, "\n".join(ROWS))
    ticked = player.marked(Accent.SAFE)
    player.keys("Ctrl+Shift+C")
    assert "copied" in player.reads()
    assert player.marked(Accent.SAFE) == ticked
    plain = board_picture(player.session.preferences.theme, POSITION)
    assert QApplication.clipboard().image().height() > plain.height()
    first = player.model
    player.keys("Ctrl+V")
    player.settle()
    assert player.model is not first
    assert player.model.document() == POSITION


def test_cells_from_a_spreadsheet_are_read_as_text_though_a_picture_comes_with_them(player):
    data = QMimeData()
    data.setText("1\tH\n1\tH")
    data.setImageData(screenshot(player))
    player.window.steps.open_data(data)
    assert rows(player) == ["1H", "1H"]


def test_the_board_shows_the_draft_whatever_is_done_in_whatever_order(player):
    chance, groups = random.Random(2), [frozenset([3, 9, 10]), frozenset(range(12, 16))]
    editors(player).edit(Draft(replace(POSITION, unsure=frozenset(range(9, 16))), groups))
    editor = player.model
    player.keys("P")

    def somewhere():
        return editor.grid.place(chance.randrange(editor.grid.size))

    def resize():
        grid, cut = Grid(chance.randint(2, 9), chance.randint(2, 9)), chance.sample([*Edge], 1)
        editor.reshape(grid, chance.choice([None, 3]), frozenset(cut * chance.randint(0, 1)))

    steps = [
        lambda: player.click(somewhere(), chance.choice([LEFT, RIGHT])),
        lambda: player.keys(chance.choice(["0", "1", "2", "Delete", "F", "Left", "Down", "H"])),
        lambda: turn_wheel(player, somewhere(), chance.choice([-2, 1, 11])),
        lambda: player.keys("Ctrl+Z"),
        editor.redo,
        editor.switch_correction,
        resize,
        player.settle,
    ]
    for _ in range(int(os.environ.get("QTMINES_FUZZ_ROUNDS", 30))):
        chance.choices(steps, [4, 6, 2, 4, 1, 2, 1, 3])[0]()
        QApplication.processEvents()
        assert rows(player) == editor.draft.position.rows()
        assert player.window.cursor_keys.cell == editor.selected
    while editor.can_undo:
        editor.undo()
    assert rows(player) == ROWS


@pytest.mark.parametrize(
    "top",
    [["1HHHHHHHH", "HHHHHHHHH", "FFFFFFFFF", "FFHHHHHHH"], ["HHHHHHHHH", "H8HH8HHHH"]],
    ids=["flags", "numbers"],
)
def test_a_standard_total_that_cannot_be_is_neither_offered_nor_assumed(player, top):
    paste(player, "\n".join(top + ["H" * 9] * (9 - len(top))))
    player.keys("P")
    player.settle()
    assert "Use the standard 10 mines" not in player.offers()
    assert "assume that 20%" in player.reads()
    assert player.model.odds[80] == pytest.approx(0.2)


def test_undo_brings_back_the_analysis_that_a_paste_replaced(player):
    paste(player, "1HH\n1HH")
    player.click((0, 2))
    player.keys("1")
    paste(player, "2HHH\nHHHH")
    player.choose("Undo")
    assert rows(player) == ["1H1", "1HH"]
    player.keys("Ctrl+Z")
    assert (rows(player), player.model.can_undo) == (["1HH", "1HH"], False)
    player.model.redo()
    player.model.redo()
    assert rows(player) == ["2HHH", "HHHH"]


def test_a_reading_that_is_all_in_doubt_says_so_and_gives_no_hint(player):
    editors(player).edit(Draft(replace(POSITION, unsure=frozenset(range(56)))))
    player.settle()
    assert "cannot be read" in player.reads()
    assert not player.marked(Accent.SAFE)
    player.choose("All correct")
    player.settle()
    assert player.marked(Accent.SAFE)


def test_another_board_is_preferred_to_our_own_window_in_a_screenshot(player):
    paste(player, "\n".join(row + row[::-1] for row in ROWS))
    ours, other = player.window.grab().toImage(), screenshot(player).scaledToWidth(300)
    desktop = ours.copy(0, 0, ours.width() + 340, ours.height())
    with QPainter(desktop) as painter:
        painter.drawImage(ours.width() + 20, 20, other)
    QApplication.clipboard().setImage(desktop)
    player.keys("Ctrl+V")
    player.settle()
    assert rows(player) == ROWS


def test_a_click_on_the_picture_opens_it_large_where_cells_can_be_corrected(player):
    QApplication.clipboard().setImage(screenshot(player))
    player.keys("Ctrl+V")
    player.settle()
    small = player.window.tools.picture
    QTest.mouseClick(small, LEFT)
    large = player.window.tools.findChild(QDialog)
    player.wait(large.isActiveWindow)
    assert large.picture.height() > 1.3 * small.height()
    corner = large.picture.board_area().bottomRight().toPoint()
    QTest.mouseClick(large.picture, LEFT, NO_KEY, corner - QPoint(20, 20))
    QTest.keyClick(large, "4")
    assert rows(player)[-1] == "H101HHH4"
    QTest.keyClick(large, Qt.Key.Key_Escape)
    assert not large.isVisible()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QTest.mouseClick(small, LEFT)
    assert player.dialog
    player.session.back_to_game()
    player.wait(lambda: not player.dialog)


def test_the_last_analysis_is_there_after_a_restart(launch):
    player = launch()
    paste(player, "\n".join(ROWS))
    player.click((0, 4))
    player.keys("2")
    edited = player.model.document()
    player.quit()
    player = launch()
    player.pick("Learn", "Analyse a position", "Back to the last one")
    assert player.model.document() == edited != POSITION
