"""Times steps of the board view in whichever checkout is the working directory, for bench_view.

It prints one JSON object, of the window thread's processor time in ms.
"""

import gc
import importlib
import json
import random
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEventLoop, QPointF, QSize, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

VIEW = QSize(1368, 816)  # 2,000 cells of 24 px, with those that show in part.


def wait(ms: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(ms, loop.quit)
    loop.exec()


def timed(step: Callable[..., object], *arguments: object) -> float:
    start = time.thread_time()
    step(*arguments)
    QApplication.processEvents()  # It paints.
    return (time.thread_time() - start) * 1000


def scroll_and_zoom(window: Any, hurried: bool) -> dict[str, float]:
    view, corner = window.view, QPointF()
    for _attempt in range(3):  # The window's other parts may change with its size.
        window.resize(window.size() + VIEW - view.size())
        wait(100)
    scrolls = [timed(view.scroll_by, 0, view.side) for _step in range(21)]
    wait(1500)
    times = {"scroll": statistics.median(scrolls)}
    timed(view.zoom, -1, corner)
    if hurried:
        return {"first zoom, right after another": timed(view.zoom, -1, corner)}
    wait(1500)
    times["first zoom"] = timed(view.zoom, -1, corner)
    assert view.side == 16
    timed(view.zoom, 1, corner)
    return times | {"zoom again": timed(view.zoom, -1, corner)}


def clicks(window: Any) -> dict[str, float]:
    """Time a release up to the point at which the view has painted its result."""
    view, model, handle = window.view, window.session.game, window.windowHandle()
    times, painted = [], []
    model.cells_changed.connect(lambda: painted.append(time.thread_time()))

    def click(cell: int) -> float:
        spot = view.viewport().mapTo(window, view.rect_of(cell).center())
        QTest.mousePress(handle, Qt.MouseButton.LeftButton, pos=spot)
        wait(10)
        start = time.thread_time()
        QTest.mouseRelease(handle, Qt.MouseButton.LeftButton, pos=spot)
        wait(10)
        return (painted[-1] - start) * 1000

    click(255 if model.start is None else model.start)
    wait(1500)
    board = model.record.board
    numbers = [c for c in range(480) if c not in board.mines and board.numbers[c]]
    covered = [cell for cell in numbers if model.look(cell) > 8]
    for cell in random.Random(1).sample(covered, 80):
        times.append(click(cell))
    return {"click": statistics.median(times)}


def late_undo(window: Any) -> dict[str, float]:
    from qtmines.core.game import Intent, Look
    from qtmines.core.record import Action, Move

    model = window.session.game
    model.act(Intent.OPEN, 20_100)
    game = model.game
    for cell in range(38_000):
        if game.look(cell) == Look.COVERED:
            game.play(Move(0, Action.FLAG if cell in game.board.mines else Action.OPEN, cell))
    times = []
    for _step in range(7):
        wait(300)
        times.append(timed(model.undo))
    return {"after 25,000 moves": statistics.median(times)}


def main() -> None:
    sys.path.insert(0, str(Path.cwd()))
    app = importlib.import_module("qtmines.gui.app")
    task = sys.argv[1]
    of_view = task in ("view", "hurried")
    application = app.make_application()
    shape = (200, 200, 8250) if of_view or task == "undo" else (30, 16, 99)
    game: Any = dict(zip(("width", "height", "mines"), shape, strict=True))
    if hasattr(app, "make_session"):
        session = app.make_session()
    else:  # The baseline, 1.1.0.
        session = importlib.import_module("qtmines.gui.models.session").Session()
    window = app.open_window(session, app.Request(game=game, seed=1))
    if task == "sound":
        session.preferences.change(sound=True)
    if task == "comforts" and hasattr(session.preferences.settings, "dim_finished"):
        session.preferences.change(dim_finished=True, outline_neighbours=True, hide_timer=True)
    gc.freeze()  # As the game does.
    wait(400)
    if of_view:
        print(json.dumps(scroll_and_zoom(window, task == "hurried")))
    else:
        print(json.dumps(late_undo(window) if task == "undo" else clicks(window)))
    window.close()
    application.shutdown()


if __name__ == "__main__":
    main()
