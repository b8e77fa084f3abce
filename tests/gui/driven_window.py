"""The real program in a process of its own, with a hand that plays it.

usage: python -m tests.gui.driven_window play | raise | abort
"""

import os
import random
import sys
import time

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from qtmines.gui import app
from qtmines.gui.request import Request

SHAPE = {"width": 30, "height": 16, "mines": 200}
KEPT_COVERED = 400  # No cell from here on is opened, so that the game is never won.


def click(window, cell, button=Qt.MouseButton.LeftButton):
    spot = window.view.viewport().mapTo(window, QPoint()) + window.view.rect_of(cell).center()
    QTest.mouseClick(window.windowHandle(), button, Qt.KeyboardModifier.NoModifier, spot)


def play(window):
    """Make one move that cannot end the game, and tell of it."""
    game = window.session.game
    cell = random.randrange(game.grid.size)
    board = game.record.board
    flags = board is not None and (cell in board.mines or cell >= KEPT_COVERED)
    click(window, cell, Qt.MouseButton.RightButton if flags else Qt.MouseButton.LeftButton)
    print(time.time(), len(game.record.moves), game.clock_ms, game.record.key, flush=True)


def fail(window):
    click(window, 0)
    QTimer.singleShot(200, window.close)
    raise LookupError("a bug in a slot")


def abort(window):
    click(window, 0)
    QTimer.singleShot(700, os.abort)


def main(task):
    def open_and_drive(session, request):
        window = open_window(session, request)
        timer = QTimer(window, interval=20, singleShot=task != "play")
        timer.timeout.connect(lambda: {"play": play, "raise": fail, "abort": abort}[task](window))
        timer.start()
        return window

    open_window, app.open_window = app.open_window, open_and_drive
    return app.run(Request(game=SHAPE, click_options={"click_chord": False}))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
