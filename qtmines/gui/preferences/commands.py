"""The settings that have a place in a menu, and the way to all the others."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction

from qtmines.base.i18n import _
from qtmines.gui.context import Context
from qtmines.gui.session.commands import Command, Entry, Option, Submenu
from qtmines.gui.session.preferences import Preferences
from qtmines.gui.style.theme import theme_names
from qtmines.storage.settings import SYSTEM, USUAL_TEXT_SIZES
from qtmines.wording import terms


def entries(context: Context) -> list[Entry]:
    preferences, role = context.session.preferences, QAction.MenuRole.PreferencesRole

    def open_dialog() -> None:
        from qtmines.gui.preferences.dialog import PreferencesDialog

        context.dialogs.open(PreferencesDialog(context.window, preferences, context.session.keys))

    def switch(name: str, title: Callable[[], str], group: str, keys: str = "") -> Command:
        def is_on() -> bool:
            return bool(getattr(preferences.settings, name))

        def toggle() -> None:
            preferences.change(**{name: not is_on()})

        return Command(name, title, toggle, keys, group, checked=is_on)

    return [
        Command(
            "preferences",
            lambda: _("&Preferences…"),
            open_dialog,
            "Ctrl+,",
            "preferences",
            role=role,
        ),
        switch("compact", lambda: _("&Compact window"), "window", "Ctrl+K"),
        switch("sound", lambda: _("&Sound"), "window"),
        switch("dim_finished", lambda: _("&Dim finished numbers"), "comforts"),
        switch("outline_neighbours", lambda: _("&Outline neighbours"), "comforts"),
        switch("hide_timer", lambda: _("&Hide the timer"), "comforts"),
        Submenu("text-sizes", lambda: _("Te&xt size"), partial(_text_sizes, preferences), "look"),
        Submenu("themes", lambda: _("&Theme"), partial(_themes, preferences), "look"),
    ]


def _text_sizes(preferences: Preferences) -> list[Option]:
    chosen = preferences.settings.text_size
    return [
        Option(
            terms.percent(size / 100), partial(preferences.change, text_size=size), size == chosen
        )
        for size in sorted({*USUAL_TEXT_SIZES, chosen})
    ]


def _themes(preferences: Preferences) -> list[Option]:
    titles, chosen = {SYSTEM: _("Follow the system")} | theme_names(), preferences.settings.theme
    return [
        Option(text.replace("&", "&&"), partial(preferences.change, theme=name), name == chosen)
        for name, text in titles.items()
    ]
