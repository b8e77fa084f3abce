"""How the window scales with the board and the history: ratios, in turns in one run."""

import os
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from bench.bench_history import MANY, Trial, compare, stocked
from desktop.virtual_desktop import desktop
from qtmines.core.game import Look
from qtmines.core.grid import Cell
from qtmines.gui import app
from qtmines.gui.request import Request
from qtmines.gui.window.main_window import MainWindow

SIZE = 1240, 560  # An expert board fills it.
EXPERT, HUGE = (30, 16, 99), (200, 200, 8250)  # Of one density.


def wait(ms: int) -> None:
    """Unlike QTest.qWait, this lets Python's other threads run."""
    loop = QEventLoop()
    QTimer.singleShot(ms, loop.quit)
    loop.exec()


def opened(home: Path, width: int, height: int, mines: int) -> MainWindow:
    os.environ["QTMINES_HOME"] = str(home)
    shape = {"width": width, "height": height, "mines": mines}
    window = app.open_window(app.make_session(), Request(game=shape))
    window.session.preferences.change(animations=False)
    window.resize(*SIZE)
    wait(300)
    return window


def front(window: MainWindow) -> None:
    window.raise_()
    wait(10)


def click(window: MainWindow, cell: Cell) -> None:
    spot = window.view.viewport().mapTo(window, window.view.rect_of(cell).center())
    QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
    QApplication.processEvents()  # It paints.


def in_view(window: MainWindow) -> list[Cell]:
    rows, columns = window.view.in_view()
    return [row * window.view.grid.width + column for row in rows for column in columns]


def covered_and_safe(window: MainWindow) -> list[Cell]:
    game = window.session.current.game
    covered = (cell for cell in in_view(window) if game.look(cell) == Look.COVERED)
    return [cell for cell in covered if cell not in game.board.mines]


def begin(window: MainWindow) -> None:
    window.session.steps.new_game()
    front(window)
    click(window, random.choice(in_view(window)))


def clicking(window: MainWindow) -> Trial:
    def ready() -> Callable[[], object]:
        game = window.session.current
        if game.record.board is None or len(covered_and_safe(window)) < 100:
            begin(window)
        front(window)
        cell = random.choice([c for c in covered_and_safe(window) if game.game.board.numbers[c]])
        return lambda: click(window, cell)

    return ready


def renewing(window: MainWindow) -> Trial:
    def renew() -> None:
        window.session.steps.new_game()
        QApplication.processEvents()

    def ready() -> Callable[[], object]:
        begin(window)
        for cell in covered_and_safe(window)[:60]:
            click(window, cell)
        return renew

    return ready


def scrolling(window: MainWindow) -> Trial:
    """Scroll by a row, or repaint a board that has nowhere to go."""
    view = window.view

    def step() -> None:
        view.scroll_by(0, view.side)
        view.cells.update()
        QApplication.processEvents()

    def ready() -> Callable[[], object]:
        front(window)
        return step

    return ready


def opening(window: MainWindow) -> Trial:
    def ready() -> Callable[[], object]:
        window.session.steps.new_game()
        front(window)
        while not window.session.idle:
            wait(10)
        return lambda: click(window, 0)

    return ready


def ending(window: MainWindow, home: Path) -> Trial:
    """From the winning click to the painted figures, which wait for the history."""

    def win(last: Cell) -> None:
        click(window, last)
        while not window.session.idle:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()

    def ready() -> Callable[[], object]:
        os.environ["QTMINES_HOME"] = str(home)
        while True:
            begin(window)
            numbers = window.session.current.game.board.numbers
            for cell in covered_and_safe(window):
                if not numbers[cell]:
                    click(window, cell)
            if left := covered_and_safe(window):
                for cell in left[1:]:
                    click(window, cell)
                return lambda: win(left[0])

    return ready


def measure(folder: Path) -> list[bool]:
    pair = [opened(folder / "boards", *shape) for shape in (EXPERT, HUGE)]
    met = [
        compare("click, expert and 200x200", list(map(clicking, pair)), 400, 2),
        compare("new game, expert and 200x200", list(map(renewing, pair)), 30, 5),
        compare("repaint expert, and scroll 200x200", list(map(scrolling, pair)), 50),
    ]
    sparse = [opened(folder / "boards", side, side, side // 10) for side in (100, 200)]
    met.append(compare("opening 10,000 and 40,000 cells", list(map(opening, sparse)), 11, 5))
    homes = [folder / "none", folder / "many"]
    stocked(homes[1], MANY)
    ends = [(opened(home, 9, 9, 10), home) for home in homes]
    trials = [ending(*each) for each in ends]
    met.append(compare(f"end of a game, a new history and {MANY} games", trials, 100, 1.1))
    for window in (*pair, *sparse, *(window for window, _home in ends)):
        window.close()
    return met


def main() -> int:
    random.seed(1)
    with tempfile.TemporaryDirectory() as folder, desktop(Path(folder)) as screen:
        os.environ.update(DISPLAY=screen.display, QT_QPA_PLATFORM="xcb")
        application = app.make_application()
        met = measure(Path(folder))
        application.shutdown()  # Before its screen goes.
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
