"""Starting and ending the application."""

from __future__ import annotations

import gc
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import (
    QEvent,
    QMessageLogContext,
    QObject,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtWidgets import QApplication

from qtmines import __version__
from qtmines.base.i18n import _
from qtmines.base.text import printable
from qtmines.gui.crashes import CrashLog
from qtmines.gui.fonts import loading_fonts
from qtmines.gui.request import Request, no_window

if TYPE_CHECKING:
    from qtmines.gui.session.session import Session
    from qtmines.gui.window.main_window import MainWindow


_DESKTOPS_KNOWN_TO_QT = {"KDE", "GNOME", "UNITY", "X-CINNAMON", "MATE", "XFCE", "LXDE", "PANTHEON"}


def _look() -> list[str]:
    """Return Qt's options for its style, and for learning whether the desktop is dark.

    On sway and the like, Qt asks nobody. Its GNOME theme asks the desktop's portal, and does not
    wait for the answer. Its portal plugin would wait, 25 s if the portal is stuck.
    """
    options = ["-style", "fusion"]  # Fusion obeys our palettes.
    desktop = os.environ.get("XDG_CURRENT_DESKTOP", "").upper()
    if sys.platform == "linux" and desktop and _DESKTOPS_KNOWN_TO_QT.isdisjoint(desktop.split(":")):
        options += ["-platformtheme", "gnome"]
    return options


def make_application() -> QApplication:
    """Start Qt, or leave with a message where Qt would abort."""
    complaints: list[str] = []

    def note(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            cause = complaints[0] if complaints else _("there is no display.")
            print(f"qtmines: {no_window(cause)}", file=sys.stderr, flush=True)
            os._exit(1)
        complaints.append(text)

    qInstallMessageHandler(note)
    # macOS sends the arguments again as FileOpen events, unless Qt has been given them.
    arguments = sys.argv if sys.platform == "darwin" else ["qtmines"]
    application = QApplication([*arguments, *_look()])
    qInstallMessageHandler(None)
    application.setApplicationName("qtmines")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("qtmines")
    return application


def make_session() -> Session:
    from qtmines.gui.game.model import GameModel
    from qtmines.gui.session.session import Session

    return Session(GameModel)


def open_window(session: Session, request: Request) -> MainWindow:
    from qtmines.gui.game.activity import GameActivity
    from qtmines.gui.window.main_window import MainWindow

    game = GameActivity(session)
    session.preferences.override_rules(**request.game, **request.click_options)
    session.preferences.override(**request.settings)
    if request.game or request.seed is not None:
        game.new_game(request.seed)  # A saved game stays on disk, and the panel offers it.
    else:
        game.resume_or_begin()
    window = MainWindow(session)
    if request.file:
        window.steps.open_path(request.file)
    window.show()
    return window


class _FinderOpens(QObject):
    """macOS hands over a file as an event, not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        from PySide6.QtGui import QFileOpenEvent

        if isinstance(event, QFileOpenEvent):
            self._window.steps.open_path(Path(event.file()))
        return False


def run(request: Request) -> int:
    # Python's own handler would wait for the next event. The game is saved move by move.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = make_application()
    with loading_fonts():
        import qtmines.gui.game.activity
        import qtmines.gui.window.main_window  # noqa: F401 (most of the game's modules)
    session = make_session()
    session.alerted.connect(
        lambda message: print(f"qtmines: {printable(message)}", file=sys.stderr)
    )
    crashes = CrashLog(session.report)
    crashes.install()
    window = open_window(session, request)
    if sys.platform == "darwin":
        application.installEventFilter(_FinderOpens(window))
    gc.freeze()  # What is here by now stays, so no collection need pause a click to look at it.
    gc.enable()
    status = application.exec()
    window.quit_now()
    crashes.close()
    return status
