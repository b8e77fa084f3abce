"""`qtmines --self-test`: proves that this copy is whole, by playing through the real window."""

import os
import tempfile
import time
from collections.abc import Callable

from PIL import Image
from PySide6.QtCore import QEvent, QPointF, Qt, qInstallMessageHandler
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from qtmines import documents
from qtmines.base import i18n
from qtmines.base.assets import resource
from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.game import Look, Status
from qtmines.core.grid import Cell
from qtmines.core.rules import Mode
from qtmines.formats import files
from qtmines.gui import app
from qtmines.gui.request import Request
from qtmines.gui.style.theme import load_theme, stock_themes
from qtmines.gui.window.main_window import MainWindow
from qtmines.gui.workers import speaker
from qtmines.storage.paths import data_folder

PATIENCE_S = 60


def run() -> int:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ.update(QTMINES_HOME=home, QT_QPA_PLATFORM="offscreen")
        app.make_application()
        qInstallMessageHandler(lambda kind, context, text: None)  # Off screen, Qt lacks fonts.
        _check_resources()
        _check_bindings()
        _require("sound", speaker.can_play())
        session = app.make_session()
        window = app.open_window(session, Request(game={"mode": Mode.NO_GUESS}, seed=1))
        try:
            _play(window)
        finally:
            window.quit_now()
    print(_("The self-test passed."))
    return 0


def _require(part: str, works: object) -> None:
    if not works:
        raise UserError(_("The self-test failed at: {part}").format(part=part))


def _check_resources() -> None:
    for name in ("icons/qtmines.png", "notices/NOTICES.txt", "art/mine.svg"):
        _require(name, resource(name).is_file())
    for name in stock_themes():
        _require(f"themes/{name}", resource("themes", name, "theme.json").is_file())
        load_theme(name).check_pictures()
    chosen = i18n.language()
    for code in i18n.LANGUAGES.keys() - {"en"}:
        _require(f"translations/{code}.mo", resource("translations", f"{code}.mo").is_file())
        i18n.set_language(code)
        translated = _("You won!") != "You won!"
        i18n.set_language(chosen)
        _require(f"translations/{code}.mo", translated)


def _check_bindings() -> None:
    """The bundle loads PySide's own helpers late, and only a wrong call needs them."""
    try:
        QPointF("x", "y")  # type: ignore[call-overload]
    except TypeError as error:
        _require("PySide", "Supported signatures" in str(error))


def _wait(part: str, done: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not done() and time.monotonic() < deadline:
        QApplication.processEvents()
        time.sleep(0.005)
    _require(part, done())


def _click(window: MainWindow, cell: Cell) -> None:
    viewport, left = window.view.viewport(), Qt.MouseButton.LeftButton
    point = QPointF(window.view.rect_of(cell).center())
    for kind, held in (
        (QEvent.Type.MouseButtonPress, left),
        (QEvent.Type.MouseButtonRelease, Qt.MouseButton.NoButton),
    ):
        place, keys = viewport.mapToGlobal(point), Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(viewport, QMouseEvent(kind, point, place, left, held, keys))


def _check_screenshot(window: MainWindow) -> None:
    window.overlay.settle()
    png, jpeg = data_folder() / "window.png", data_folder() / "window.jpg"
    window.grab().save(str(png))
    Image.open(png).convert("RGB").save(jpeg, quality=95)
    for path in (png, jpeg):
        seen = files.as_position(documents.read(path).document)
        _require(path.name, seen.numbers == window.session.current.game.position().numbers)


def _play(window: MainWindow) -> None:
    session, game = window.session, window.session.game
    _wait("window", lambda: window.windowHandle().isExposed())
    covered = window.view.grab().toImage()
    _click(window, game.grid.size // 2)
    _wait("worker", lambda: game.status is not Status.READY)
    _require("painting", window.view.grab().toImage() != covered)
    window.commands.named["hint"].trigger()
    _wait("hint", lambda: game.advice and game.advice.explanation)
    session.adviser.dismiss()
    _check_screenshot(window)
    for cell in range(game.grid.size):
        if game.look(cell) == Look.COVERED and cell not in session.current.game.board.mines:
            _click(window, cell)
    _require("game", game.status is Status.WON)
    _wait("history", lambda: session.idle)
    _require("history", session.history.count() == 1)
    replay = files.parse(files.serialise(session.current.record, ".evf"))
    _require("formats", files.as_deal(replay).board == session.current.game.board)
    session.run("review")
    _wait("review", lambda: session.coach.idle)
    _require("review", window.bar)
