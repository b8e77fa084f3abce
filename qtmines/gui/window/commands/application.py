"""Preferences, help, installing and quitting."""

import sys

from PySide6.QtGui import QAction

from qtmines.base import launcher
from qtmines.base.i18n import _
from qtmines.gui.models.install_offer import InstallOffer
from qtmines.gui.models.key_bindings import Command
from qtmines.gui.window.commands.context import Context, Entry


def entries(context: Context, offer: InstallOffer) -> list[Entry]:
    dialogs, role = context.dialogs, QAction.MenuRole
    install = Command("install", lambda: _("&Install qtmines"), offer.install, menu="help/2")
    return [
        Command(
            "quit",
            lambda: _("E&xit") if sys.platform == "win32" else _("&Quit"),
            context.window.close,
            "Ctrl+Q",
            "game/4",
            role=role.QuitRole,
        ),
        Command(
            "preferences",
            lambda: _("Pre&ferences…"),
            dialogs.preferences,
            "Ctrl+,",
            "edit/3",
            role=role.PreferencesRole,
        ),
        Command(
            "help",
            lambda: _("&How to play"),
            dialogs.help,
            "Ctrl+?; F1" if sys.platform == "darwin" else "F1",
            "help/1",
        ),
        Command(
            "about", lambda: _("&About qtmines"), dialogs.about, menu="help/1", role=role.AboutRole
        ),
        *([install] if launcher.is_linux_single_file() else []),
    ]
