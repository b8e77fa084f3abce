"""The settings that have a place in a menu, and the way to all the others."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction

from qtmines.base.i18n import _
from qtmines.gui.context import Context
from qtmines.gui.session.commands import Command, Entry, Option, Submenu
from qtmines.gui.session.preferences import Preferences
from qtmines.gui.style.theme import theme_names
from qtmines.storage.settings import SYSTEM


def entries(context: Context) -> list[Entry]:
    preferences, role = context.session.preferences, QAction.MenuRole.PreferencesRole

    def open_dialog() -> None:
        from qtmines.gui.preferences.dialog import PreferencesDialog

        context.dialogs.open(PreferencesDialog(context.window, preferences, context.session.keys))

    def switch(name: str, title: Callable[[], str], keys: str) -> Command:
        def is_on() -> bool:
            return bool(getattr(preferences.settings, name))

        def toggle() -> None:
            preferences.change(**{name: not is_on()})

        return Command(name, title, toggle, keys, "window", checked=is_on)

    return [
        Command(
            "preferences",
            lambda: _("Pre&ferences…"),
            open_dialog,
            "Ctrl+,",
            "preferences",
            role=role,
        ),
        switch("compact", lambda: _("&Compact window"), "Ctrl+K"),
        switch("sound", lambda: _("&Sound"), ""),
        Submenu("themes", lambda: _("&Theme"), partial(_themes, preferences), "look"),
    ]


def _themes(preferences: Preferences) -> list[Option]:
    titles, chosen = {SYSTEM: _("Follow the system")} | theme_names(), preferences.settings.theme
    return [
        Option(text.replace("&", "&&"), partial(preferences.change, theme=name), name == chosen)
        for name, text in titles.items()
    ]
