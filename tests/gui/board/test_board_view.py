import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qtmines.core.game import Status
from tests.gui.player import LEFT, NO_KEY, RIGHT
from tests.shared import ROOT

HUGE = {"width": 200, "height": 200, "mines": 8000}


def wheel(player, point, notches, keys=NO_KEY):
    handle = player.window.windowHandle()
    QTest.wheelEvent(handle, QPointF(point), QPoint(0, 120 * notches), QPoint(), keys)


def assert_buttons_tile_the_view(view):
    QApplication.processEvents()
    for button in view.cells.buttons:
        assert button.geometry().translated(view.cells.pos()) == view.rect_of(button.cell)
    assert view.cells.geometry().contains(view.board_rect() & view.viewport().rect())


@pytest.mark.parametrize("size", [(700, 500), (1500, 900), (900, 300), (613, 877)])
def test_cells_stay_square_at_any_window_size(player, size):
    player.keys("Ctrl+3")
    player.window.resize(*size)
    player.wait(lambda: player.window.size().toTuple() == size)
    assert_buttons_tile_the_view(player.view)


def test_nothing_in_a_game_changes_the_size_of_a_cell(player):
    before = player.view.board_rect(), player.window.size()
    player.click((4, 4))
    player.keys("H", "P", "M")
    player.settle()
    player.keys("M")
    player.click(player.view.grid.place(min(player.game.record.board.mines)))
    player.wait_for("Solved")
    player.session.report("A long message. " * 50 + "x" * 300)
    player.settle()
    assert (player.view.board_rect(), player.window.size()) == before


def test_a_huge_board_fits_the_screen_with_buttons_only_for_the_view(launch):
    player = launch(game=HUGE)
    screen = player.window.screen().availableGeometry()
    assert screen.contains(player.window.frameGeometry())
    assert len(player.view.cells.buttons) < 2500
    assert_buttons_tile_the_view(player.view)


def test_a_scrolled_board_takes_clicks_on_the_right_cell(launch):
    player = launch(game=HUGE)
    wheel(player, player.point((3, 3)), -20)
    player.view.scroll_by(1013, 7)
    assert_buttons_tile_the_view(player.view)
    rows, columns = player.view.in_view()
    assert rows[0] > 30
    player.click((rows[0], columns[-1]), RIGHT)
    assert f"Row {rows[0] + 1}, column {columns[-1] + 1}: flag" in player.names()
    player.view.scroll_by(10**6, 10**6)
    assert_buttons_tile_the_view(player.view)
    assert player.names()[-1] == "Row 200, column 200: covered"


def test_a_release_past_the_edge_of_a_scrolled_view_opens_nothing(launch):
    player = launch(game=HUGE)
    player.view.scroll_by(500, 500)
    player.press(LEFT, (30, 30))
    player.release(LEFT, None)
    assert player.game.status is Status.READY


def test_zoom_keeps_the_cell_under_the_pointer(launch):
    player = launch(game=HUGE)
    player.view.scroll_by(2000, 2000)
    rows, columns = player.view.in_view()
    at, side = (rows[5], columns[20]), player.view.side
    point = player.point(at)
    for notches in (3, -4):
        wheel(player, point, notches, Qt.KeyboardModifier.ControlModifier)
        assert (player.view.side > side) == (notches > 0)
        assert (player.point(at) - point).manhattanLength() <= 4
        assert_buttons_tile_the_view(player.view)
    player.keys("Ctrl+0")
    assert player.view.side == side


def test_the_cursor_stays_in_view_and_is_always_spoken(launch):
    player = launch(game=HUGE)
    player.keys("End", "PgDown", "PgDown", "Down", "Down")
    row = player.view.grid.label(player.window.cursor_keys.cell)[0]
    name = f"Row {row}, column 200: covered"
    assert row > 50
    assert QApplication.focusWidget().accessibleName() == name
    assert player.heard[-1] == name  # The board moved under the focus, so it was announced.
    player.view.scroll_by(-3000, 1500)
    ((row, column),) = (at for at, tile in player.tiles().items() if tile.cursor)
    rows, columns = player.view.in_view()
    assert row in rows
    assert column in columns


def test_a_finger_drags_a_huge_board_without_opening_it(touch_screen, launch):
    player = launch(game=HUGE)
    screen, handle = touch_screen, player.window.windowHandle()
    start = player.point((20, 20))
    QTest.touchEvent(handle, screen, False).press(0, start, handle).commit()
    for step in range(1, 6):
        QTest.touchEvent(handle, screen, False).move(0, start - QPoint(0, 40 * step)).commit()
    QTest.touchEvent(handle, screen, False).release(0, start - QPoint(0, 200), handle).commit()
    assert player.view.origin.y() == -200
    assert not player.game.record.moves


def test_full_screen_comes_and_goes(player):
    side = player.view.side
    player.keys("F11")
    player.wait(lambda: player.window.isFullScreen() and player.view.side > side)
    player.keys("Esc")
    player.wait(lambda: player.view.side == side)
    assert not player.window.commands.named["full-screen"].isChecked()


CRISP = """
from PySide6.QtCore import QPoint, QRect
from qtmines.gui import app
application = app.make_application()
window = app.open_window(app.make_session(), app.Request(game={"width": 30, "height": 16}))
view, ratio, wrong = window.view, window.devicePixelRatioF(), 0
for width, height, scroll in ((1203, 611, 0), (777, 433, 0), (777, 433, 37)):
    window.resize(width, height)
    application.processEvents()
    view.scroll_by(scroll, scroll)
    application.processEvents()
    shot = window.grab().toImage()
    tile = view.cells.buttons[0].tile.toImage().convertToFormat(shot.format())
    shot.setDevicePixelRatio(1)
    for row in view.in_view()[0]:
        for column in view.in_view()[1]:
            corner = view.viewport().mapTo(window, view.rect_of(row * 30 + column).topLeft())
            wrong += shot.copy(QRect(corner * ratio, tile.size())) != tile
window.close()
print(ratio, wrong)
"""


@pytest.mark.parametrize("scale", ["1.0", "1.25", "1.5", "2.0"])
def test_every_cell_is_its_tile_pixel_for_pixel_at_any_scale(scale):
    env = os.environ | {"QT_SCALE_FACTOR": scale}
    done = subprocess.run(
        [sys.executable, "-c", CRISP], env=env, cwd=ROOT, capture_output=True, text=True
    )
    assert done.stdout.split() == [scale, "0"], done.stderr


def test_the_focus_survives_a_view_that_grows_under_a_far_cursor(launch):
    player = launch(game={"width": 60, "height": 60, "mines": 99})
    player.window.resize(600, 400)
    player.keys("End", "PgDown", "PgDown", "PgDown", "PgDown", "PgDown")
    name = QApplication.focusWidget().accessibleName()
    player.window.resize(1500, 900)
    QApplication.processEvents()
    assert QApplication.focusWidget().accessibleName() == name
