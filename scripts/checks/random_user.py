"""A seeded random user at the real window. Any exception or Qt warning fails the run.

It clicks, drags, types, picks from menus, resizes, drops files, and quits to start again from one.
It reports memory as it goes.
The seed fixes its choices, but not the boards or when a worker answers.
"""

import argparse
import faulthandler
import gc
import os
import random
import sys
import tempfile
import traceback
from collections import deque
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from checks.random_files import sample_files
from checks.random_hand import Hand
from qtmines.core.rules import Mode
from qtmines.gui import app
from qtmines.gui.request import Request
from qtmines.gui.window.main_window import MainWindow

REPORTS = 10
STARTS = range(250, 5000, 250)  # It then keeps one window, so that a leak can show.
OFF_SCREEN = "This plugin does not support"  # Said of ordinary things, such as raising a window.


def close_dialogs() -> None:
    while shown := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        shown.close()
        QApplication.processEvents()  # An import closes only once its work has stopped.


def memory(window: MainWindow) -> str:
    """Measure with a new beginner's game on show, so that one report compares with the next."""
    close_dialogs()
    window.session.preferences.change_rules(width=9, height=9, mines=10, mode=Mode.CLASSIC)
    window.session.steps.new_game()
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    counts = f"{len(gc.get_objects())} Python and {len(window.findChildren(QObject))} Qt objects"
    if sys.platform != "linux":
        return counts
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return f"{pages * os.sysconf('SC_PAGE_SIZE') / 2**20:.0f} MiB, {counts}"


def start(file: Path | None) -> MainWindow:
    window = app.open_window(app.make_session(), Request(file=file))
    while not window.launched:
        QApplication.processEvents()
    return window


def stop(window: MainWindow) -> None:
    close_dialogs()
    window.quit_now()
    for part in (window, window.session, window.session.preferences):
        part.deleteLater()


def run(actions: int, seed: int, folder: Path) -> int:
    os.environ["QTMINES_HOME"] = str(folder / "home")
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    faults: list[str] = []
    app.make_application()
    sys.excepthook = lambda *fault: faults.append("".join(traceback.format_exception(*fault)))
    qInstallMessageHandler(
        lambda kind, context, text: None if text.startswith(OFF_SCREEN) else faults.append(text)
    )
    chance, recent = random.Random(seed), deque[str](maxlen=12)
    paths = sample_files(folder)
    window = start(None)
    hand = Hand(window, chance, paths)
    for done in range(1, actions + 1):
        if done in STARTS:
            stop(window)
            window = start(path := chance.choice([None, *paths]))
            hand = Hand(window, chance, paths)
            recent.append(f"start with {path}")
        recent.append(hand.act())
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if faults:
            print(f"Action {done} failed, after:", *recent, *faults, sep="\n", file=sys.stderr)
            break
        if done % max(actions // REPORTS, 1) == 0:
            games = window.session.history.count()
            print(f"{done} actions, {games} games in the history: {memory(window)}", flush=True)
    window.quit_now()
    return 1 if faults else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    faulthandler.enable()  # A crash in Qt would otherwise end it without a word.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return run(args.actions, args.seed, Path(folder))


if __name__ == "__main__":
    sys.exit(main())
