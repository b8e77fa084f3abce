"""Opening dialogs over the window: an activity's own, a question, and the choice of a file."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from qtmines.base.i18n import _
from qtmines.gui.session.notice import Question
from qtmines.gui.session.preferences import Preferences
from qtmines.gui.session.session import Session

if TYPE_CHECKING:  # PySide builds each class as it is imported, so these wait until they are used.
    from PySide6.QtWidgets import QDialog, QFileDialog


class Dialogs(QObject):
    closed = Signal()

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        session.asked.connect(self.ask)

    def open(self, dialog: QDialog) -> None:
        self._session.pause_until(dialog.finished)
        dialog.finished.connect(dialog.deleteLater)
        dialog.finished.connect(self.closed)
        dialog.open()

    def ask(self, question: Question) -> None:
        from PySide6.QtWidgets import QMessageBox

        title, text, choice, refusal = question
        box = QMessageBox(QMessageBox.Icon.Question, title, text, parent=self._window)
        yes = box.addButton(choice.label, QMessageBox.ButtonRole.AcceptRole)
        no = box.addButton(refusal, QMessageBox.ButtonRole.RejectRole)
        box.setDefaultButton(yes if choice.main else no)
        box.setEscapeButton(no)
        yes.clicked.connect(lambda: choice.choose())
        self.open(box)


def file_dialog(parent: QWidget, preferences: Preferences, title: str) -> QFileDialog:
    """Return a dialog that opens where the player last chose a file."""
    from PySide6.QtWidgets import QFileDialog

    def remember(names: list[str]) -> None:
        if names:
            preferences.change(last_folder=str(Path(names[0]).parent))

    dialog = QFileDialog(parent, title, _first_folder(preferences.settings.last_folder))
    dialog.filesSelected.connect(remember)
    dialog.finished.connect(dialog.deleteLater)
    return dialog


def offer_kinds(dialog: QFileDialog, kinds: Mapping[str, Sequence[str]]) -> None:
    """Filter by each kind's suffixes, in either case, or by none."""
    filters = [
        f"{name} ({' '.join(f'*{suffix} *{suffix.upper()}' for suffix in suffixes)})"
        for name, suffixes in kinds.items()
    ]
    dialog.setNameFilters([*filters, f"{_('All files')} (*)"])
    dialog.setOption(dialog.Option.HideNameFilterDetails)


def _first_folder(last: str) -> str:
    """Never the working folder: from Windows' Start menu that is the program's own."""
    from PySide6.QtCore import QStandardPaths

    places = QStandardPaths.StandardLocation
    usual = map(QStandardPaths.writableLocation, (places.DocumentsLocation, places.HomeLocation))
    return next(filter(os.path.isdir, (last, *usual)), "")
