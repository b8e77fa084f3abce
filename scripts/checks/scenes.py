"""Brings a fresh window into each of its states, for the contact sheets."""

import os
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from PySide6.QtCore import QBuffer, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QDialog, QLabel, QTabWidget, QWidget

from qtmines.core.game import Intent, Look
from qtmines.core.grid import Cell
from qtmines.core.lesson import PUZZLES_TO_MASTER
from qtmines.formats import files
from qtmines.gui.editor.model import EditorModel
from qtmines.gui.game.activity import GameActivity
from qtmines.gui.help.dialogs import AboutDialog
from qtmines.gui.practice.model import PuzzleModel
from qtmines.gui.replay.model import ReplayModel
from qtmines.gui.session.board_model import shown_position
from qtmines.gui.window.main_window import MainWindow
from qtmines.play.attempt import ProofAttempt
from qtmines.play.dailies import Daily

PATIENCE_S = 60


def wait(ms: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(ms, loop.quit)
    loop.exec()


class Driver:
    def __init__(self, window: MainWindow) -> None:
        self.window, self.session, self.model = window, window.session, window.session.game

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

    def choose(self, index: int) -> None:
        """Take one of the choices on the topmost card."""
        model = self.session.model
        notice = (
            model.advice.notice if model.advice and model.advice.notice.choices else model.notice
        )
        assert notice
        notice.choices[index].choose()
        self.settle()

    def guided(self) -> None:
        for activity in self.session.findChildren(GameActivity):
            activity.resume_or_begin()

    def daily(self, daily: Daily = Daily.BEGINNER, days_ago: int = 0) -> None:
        self.session.steps.play_daily(daily, (date.today() - timedelta(days_ago)).isoformat())
        self.settle()

    def past_days(self) -> None:
        """Solve one board late, and leave another half played."""
        for days_ago, play in ((2, self.win), (1, self.play), (0, self.win)):
            self.daily(days_ago=days_ago)
            play()
            self.settle()

    def master(self) -> None:
        self.choose(1)
        for left in reversed(range(PUZZLES_TO_MASTER)):
            model = self.session.model
            assert isinstance(model, PuzzleModel) and isinstance(model.attempt, ProofAttempt)
            puzzle = model.attempt.puzzle
            for cell in sorted(puzzle.to_find):
                model.act(Intent.MARK if cell in puzzle.mined else Intent.OPEN, cell)
            if left:
                self.choose(0)

    def analyse(self) -> None:
        self.session.steps.analyse(shown_position(self.model), "")

    def paste_picture(self) -> None:
        buffer = QBuffer()
        self.window.frame.grab().save(buffer, "PNG")
        self.session.steps.analyse_picture(bytes(buffer.data().data()))

    def follow(self) -> None:
        """Show our own board behind the window, as another program's, and follow that."""
        other = QLabel(
            None, Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowDoesNotAcceptFocus
        )
        other.setPixmap(self.window.frame.grab())
        other.setAlignment(Qt.AlignmentFlag.AlignRight)
        other.setGeometry(self.window.screen().geometry())
        self.window.destroyed.connect(lambda: other.close())
        other.show()
        self.window.move(0, 0)
        self.window.raise_()
        self.run("follow")
        wait(1000)

    def licences(self) -> None:
        for dialog in self.window.findChildren(AboutDialog):
            dialog.licences.click()

    def editor(self) -> EditorModel:
        assert isinstance(self.session.model, EditorModel)
        return self.session.model

    def saved_game(self) -> Path:
        record = replace(self.session.current.record, player="Ada")
        (path := Path(os.environ["QTMINES_HOME"], "game.evf")).write_bytes(
            files.serialise(record, ".evf")
        )
        return path

    def compare(self) -> None:
        assert isinstance(self.session.model, ReplayModel)
        self.session.model.pace.compare(self.saved_game())

    def import_game(self) -> None:
        self.session.history.delete([self.session.current.record.key])
        self.session.steps.import_replays([self.saved_game()])
        wait(2000)  # It has a thread of its own.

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
    "first start": (Driver.guided,),
    "guide": (Driver.guided, Driver.play),
    "first win": (Driver.guided, Driver.win),
    "in play": (Driver.play,),
    "hint": (Driver.play, "hint"),
    "odds": (Driver.play, "odds"),
    "paused": (Driver.play, "pause"),
    "win": (Driver.win,),
    "between games": (Driver.win, "new"),
    "loss": (Driver.lose,),
    "review": (Driver.lose, "review", "mark-on"),
    "pace": (Driver.win, "review", "pace"),
    "side by side": (Driver.win, "review", "pace", Driver.compare, "side-by-side"),
    "pencil": (Driver.play, "pencil"),
    "flag mode": (Driver.play, "flag-mode"),
    "daily": (Driver.daily,),
    "daily solved": (Driver.daily, Driver.win),
    "today": (Driver.past_days, "today"),
    "puzzle": ("puzzles",),
    "rush": ("rush",),
    "mistakes": (Driver.lose, "mistakes"),
    "lesson": ("next-lesson",),
    "mastered": ("next-lesson", Driver.master),
    "editor": (Driver.play, Driver.analyse),
    "screenshot": (Driver.play, Driver.paste_picture),
    "following": (Driver.play, Driver.follow),
    "fault": (lambda driver: driver.session.steps.open_path(Path("missing.mbf")),),
}
DIALOGS: dict[str, tuple[Step, ...]] = {
    "statistics": (Driver.lose, "new", Driver.win, "statistics"),
    "progress": ("progress",),
    "import": ("import",),
    "imported": (Driver.win, Driver.import_game),
    "import again": (
        Driver.win,
        Driver.import_game,
        lambda driver: driver.front().hide(),
        "import",
    ),
    "editor's shape": (Driver.analyse, lambda driver: driver.editor().shape_wanted.emit()),
    "picture's box": (
        Driver.play,
        Driver.paste_picture,
        lambda driver: driver.editor().box_wanted.emit(),
    ),
    "question": (Driver.play, lambda driver: driver.session.steps.change_rules(mines=12)),
    "custom board": ("custom",),
    "preferences": ("preferences",),
    "how to play": ("help",),
    "about": ("about",),
    "licences": ("about", Driver.licences),
}
