"""The Help menu."""

import sys
from functools import partial

from PySide6.QtGui import QAction

from qtmines.base import launcher
from qtmines.base.i18n import _
from qtmines.gui.context import Context
from qtmines.gui.session.commands import Command, Entry


def entries(context: Context) -> list[Entry]:
    window, session = context.window, context.session

    def how_to_play() -> None:
        from qtmines.gui.help.dialogs import HelpDialog

        context.dialogs.open(HelpDialog(window, session.preferences.theme, session.keys))

    def about() -> None:
        from qtmines.gui.help.dialogs import AboutDialog

        context.dialogs.open(AboutDialog(window))

    keys, role = "Ctrl+?; F1" if sys.platform == "darwin" else "F1", QAction.MenuRole.AboutRole
    found: list[Entry] = [
        Command("help", lambda: _("How to &play"), how_to_play, keys, "about"),
        Command("about", lambda: _("&About qtmines"), about, menu="about", role=role),
    ]
    if launcher.is_linux_single_file():
        from qtmines.gui.help.install_offer import InstallOffer

        offer = InstallOffer(session.preferences, session.disk, context.panel)
        session.launched.connect(offer.start)
        found += [Command("install", lambda: _("&Install qtmines"), offer.install, menu="about")]
    elif launcher.is_download():
        from qtmines.gui.help import uninstall

        if uninstall.is_possible():
            remove = partial(uninstall.start, window, session)
            found += [Command("uninstall", lambda: _("&Uninstall qtmines…"), remove, menu="about")]
    return found
