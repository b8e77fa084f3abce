"""How the window and the board look."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from qtmines.base.i18n import _
from qtmines.gui.board.board_cursor import BoardCursor
from qtmines.gui.board.board_pointer import BoardPointer
from qtmines.gui.board.board_view import BoardView
from qtmines.gui.models.key_bindings import Command
from qtmines.gui.models.panel_model import PanelModel
from qtmines.gui.models.preferences import Preferences
from qtmines.gui.style.theme import theme_names
from qtmines.gui.window.commands.context import Context, Entry, Option, Submenu
from qtmines.storage.settings import SYSTEM


def entries(
    context: Context, view: BoardView, cursor: BoardCursor, pointer: BoardPointer, panel: PanelModel
) -> list[Entry]:
    window, session, preferences = context.window, context.session, context.session.preferences

    def toggle_flag_mode() -> None:
        pointer.flag_mode = not pointer.flag_mode

    def toggle_full_screen() -> None:
        window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def switch(name: str, title: Callable[[], str], keys: str, setting: str) -> Command:
        def is_on() -> bool:
            return bool(getattr(preferences.settings, setting))

        def toggle() -> None:
            preferences.change(**{setting: not is_on()})

        return Command(name, title, toggle, keys, "view/2", checked=is_on)

    def back() -> None:
        panel.dismiss_alerts()
        if session.adviser.is_speaking:
            session.adviser.dismiss()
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
            "view/1",
            repeats=True,
        ),
        Command(
            "zoom-out",
            lambda: _("Zoom &out"),
            partial(cursor.zoom, -1),
            "Ctrl+-",
            "view/1",
            repeats=True,
        ),
        Command("zoom-fit", lambda: _("Fit to &window"), view.zoom_to_fit, "Ctrl+0", "view/1"),
        switch("compact", lambda: _("&Compact window"), "Ctrl+K", "compact"),
        switch("sound", lambda: _("&Sound"), "", "sound"),
        Command(
            "flag-mode",
            lambda: _("Flag &mode"),
            toggle_flag_mode,
            "M",
            "view/2",
            checked=lambda: pointer.flag_mode,
        ),
        Submenu("themes", lambda: _("&Theme"), partial(_themes, preferences), "view/3"),
        Command(
            "full-screen",
            lambda: _("&Full screen"),
            toggle_full_screen,
            "Ctrl+Meta+F; F11" if sys.platform == "darwin" else "F11",
            "view/3",
            checked=window.isFullScreen,
        ),
        Command("back", lambda: _("Close the hint, or go back to the game"), back, "Esc"),
    ]


def _themes(preferences: Preferences) -> list[Option]:
    titles, chosen = {SYSTEM: _("Follow the system")} | theme_names(), preferences.settings.theme
    return [
        Option(text.replace("&", "&&"), partial(preferences.change, theme=name), name == chosen)
        for name, text in titles.items()
    ]
