"""The window's own commands: zoom, full screen, going back and quitting."""

import sys
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from qtmines.base.i18n import _
from qtmines.gui.context import Context
from qtmines.gui.session.commands import Command, Entry


def entries(context: Context) -> list[Entry]:
    window, session, view = context.window, context.session, context.view
    cursor, pointer, pencil = context.cursor, context.pointer, view.looks.pencil

    def toggle_flag_mode() -> None:
        pointer.flag_mode = not pointer.flag_mode

    def toggle_full_screen() -> None:
        window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def back() -> None:
        session.coach.cancel("open")
        context.panel.dismiss_alerts()
        if session.adviser.is_showing:
            session.adviser.dismiss()
        elif session.page:
            session.close_page()
        elif pencil.in_hand or pencil.marks:
            pencil.clear()
        elif session.model.go_back:
            session.model.go_back()
        elif not session.at_game:
            session.back_to_game()
        elif window.isFullScreen():
            toggle_full_screen()

    return [
        Command(
            "zoom-in",
            lambda: _("Zoom &in"),
            partial(cursor.zoom, 1),
            "Ctrl++; Ctrl+=",
            "zoom",
            repeats=True,
        ),
        Command(
            "zoom-out",
            lambda: _("Zoom &out"),
            partial(cursor.zoom, -1),
            "Ctrl+-",
            "zoom",
            repeats=True,
        ),
        Command("zoom-fit", lambda: _("Fit to &window"), view.zoom_to_fit, "Ctrl+0", "zoom"),
        Command(
            "flag-mode",
            lambda: _("Flag &mode"),
            toggle_flag_mode,
            "M",
            "flag-mode",
            checked=lambda: pointer.flag_mode,
        ),
        Command(
            "pencil",
            lambda: _("&Pencil"),
            pencil.toggle,
            "E",
            "pencil",
            enabled=lambda: pencil.is_usable,
            checked=lambda: pencil.in_hand,
        ),
        Command(
            "clear-pencil",
            lambda: _("&Clear the pencil marks"),
            pencil.clear,
            "X",
            "pencil",
            enabled=lambda: pencil.in_hand or bool(pencil.marks),
        ),
        Command(
            "full-screen",
            lambda: _("&Full screen"),
            toggle_full_screen,
            "Ctrl+Meta+F; F11" if sys.platform == "darwin" else "F11",
            "window",
            checked=window.isFullScreen,
        ),
        Command("back", lambda: _("Close the hint, or go back to the game"), back, "Esc"),
        Command(
            "quit",
            lambda: _("E&xit") if sys.platform == "win32" else _("&Quit"),
            window.close,
            "Ctrl+Q",
            "quit",
            role=QAction.MenuRole.QuitRole,
        ),
    ]
