"""Removing an installed copy from inside it."""

import sys
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.desktop import installation
from qtmines.gui.session.notice import Choice, Question
from qtmines.gui.session.session import Session


def is_possible() -> bool:
    return _uninstaller().exists() if sys.platform == "win32" else installation.is_this_copy()


def start(window: QWidget, session: Session) -> None:
    if sys.platform == "win32":
        import os

        os.startfile(_uninstaller())  # It asks, and closes the game.
    else:
        text = _("qtmines will close and be removed. Your games and settings are kept.")
        yes = Choice(_("Uninstall"), partial(_remove, window, session))
        session.asked.emit(Question(_("Uninstall qtmines?"), text, yes, _("Cancel")))


def _uninstaller() -> Path:
    return Path(sys.executable).with_name("uninstall.exe")


def _remove(window: QWidget, session: Session) -> None:
    """The window closes first, because saving the game may need the program's files."""
    from PySide6.QtWidgets import QMessageBox

    try:
        installation.require_no_other_window()
        if window.close():
            installation.uninstall()
    except UserError as error:
        if window.isVisible():
            session.report(str(error))
        else:
            QMessageBox.warning(None, "qtmines", str(error))
