"""Brings a fresh window into each of its states, for the contact sheets."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from qtmines.core.game import Intent, Look
from qtmines.core.grid import Cell
from qtmines.gui.window.main_window import MainWindow

PATIENCE_S = 60


def wait(ms: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(ms, loop.quit)
    loop.exec()


class Driver:
    def __init__(self, window: MainWindow) -> None:
        self.window, self.model = window, window.session.game

    def settle(self) -> None:
        deadline = time.monotonic() + PATIENCE_S
        wait(30)
        while not self.window.session.idle:
            if time.monotonic() > deadline:
                raise SystemExit("The window never came to rest.")
            wait(30)
        wait(30)

    def run(self, command: str) -> None:
        self.window.commands.named[command].trigger()
        self.settle()

    def covered(self, mined: bool) -> list[Cell]:
        """Return the mines or the safe cells that are still covered, those by a number first."""
        board, look = self.window.session.current.record.board, self.model.look
        assert board
        cells = [c for c in range(board.grid.size) if (c in board.mines) == mined]
        cells = [cell for cell in cells if look(cell) == Look.COVERED]
        return sorted(cells, key=lambda c: min(map(look, board.grid.around(c))) >= Look.COVERED)

    def play(self) -> None:
        grid, start = self.model.grid, self.model.start
        middle = grid.height // 2 * grid.width + grid.width // 2
        self.model.act(Intent.OPEN, middle if start is None else start)
        self.settle()
        for cell in self.covered(mined=True)[:2]:
            self.model.act(Intent.MARK, cell)
        wait(300)

    def win(self) -> None:
        self.play()
        while safe := self.covered(mined=False):
            self.model.act(Intent.OPEN, safe[0])

    def lose(self) -> None:
        self.play()
        self.model.act(Intent.OPEN, self.covered(mined=True)[0])

    def front(self) -> QWidget:
        """Return the dialog that is open, or else the window."""
        shown = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        return shown[-1] if shown else self.window

    def tabs(self) -> QTabWidget | None:
        front = self.front()
        return None if front is self.window else front.findChild(QTabWidget)


Step = str | Callable[[Driver], None]
"""A command's name, or something that the player does."""

SCENES: dict[str, tuple[Step, ...]] = {
    "first start": (),
    "in play": (Driver.play,),
    "hint": (Driver.play, "hint"),
    "odds": (Driver.play, "odds"),
    "paused": (Driver.play, "pause"),
    "win": (Driver.win,),
    "between games": (Driver.win, "new"),
    "loss": (Driver.lose,),
    "review": (Driver.lose, "review", "mark-on"),
    "pace": (Driver.win, "review", "pace"),
    "pencil": (Driver.play, "pencil"),
    "today": (Driver.win, "today"),
    "puzzle": ("puzzles",),
    "lesson": ("next-lesson",),
}
DIALOGS: dict[str, tuple[Step, ...]] = {
    "statistics": (Driver.lose, "new", Driver.win, "statistics"),
    "progress": ("progress",),
    "custom board": ("custom",),
    "preferences": ("preferences",),
    "how to play": ("help",),
    "about": ("about",),
}
