"""Opens the window's dialogs. Each is imported and built only when it is asked for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from qtmines.base.i18n import _
from qtmines.gui.models.session import Session

if TYPE_CHECKING:
    from PySide6.QtWidgets import QDialog


class DialogOpener(QObject):
    closed = Signal()

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        session.asked.connect(self._confirm)

    def custom(self) -> None:
        from qtmines.gui.dialogs.custom_dialog import CustomDialog

        def accept() -> None:
            width, height, mines = dialog.shape
            self._session.preferences.change(custom=dialog.shape)
            self._session.change_rules(width=width, height=height, mines=mines)

        dialog = CustomDialog(self._window, self._session.preferences.settings.custom)
        dialog.accepted.connect(accept)
        self.open(dialog)

    def preferences(self) -> None:
        from qtmines.gui.dialogs.preferences_dialog import PreferencesDialog

        self.open(PreferencesDialog(self._window, self._session.preferences, self._session.keys))

    def help(self) -> None:
        from qtmines.gui.dialogs.help_dialog import HelpDialog

        self.open(HelpDialog(self._window, self._session.preferences.theme, self._session.keys))

    def about(self) -> None:
        from qtmines.gui.dialogs.about_dialog import AboutDialog

        self.open(AboutDialog(self._window))

    def open(self, dialog: QDialog) -> None:
        self._session.pause_until(dialog.finished)
        self._show(dialog)

    def confirm_quit(self, warning: str, quit_anyway: Callable[[], None]) -> None:
        advice = _("Free some space on the disk, and it is stored within seconds.")
        labels = _("Quit anyway"), _("Stay")
        self._ask(
            _("Quit and lose a game?"), f"{warning} {advice}", labels, quit_anyway, safe=False
        )

    def _confirm(self, go_on: Callable[[], None]) -> None:
        question = _("A game is under way. Give it up and start another?")
        self._ask(_("Give up this game?"), question, (_("Start another"), _("Keep playing")), go_on)

    def _ask(
        self,
        title: str,
        question: str,
        labels: tuple[str, str],
        go_on: Callable[[], None],
        safe: bool = True,
    ) -> None:
        """`labels` are for yes and no. Enter says yes only if that is `safe`."""
        from PySide6.QtWidgets import QMessageBox

        box = QMessageBox(QMessageBox.Icon.Question, title, question, parent=self._window)
        yes = box.addButton(labels[0], QMessageBox.ButtonRole.AcceptRole)
        no = box.addButton(labels[1], QMessageBox.ButtonRole.RejectRole)
        box.setDefaultButton(yes if safe else no)
        box.setEscapeButton(no)
        yes.clicked.connect(lambda: go_on())
        self._show(box)  # Without a pause: the answer may depend on the board.

    def _show(self, dialog: QDialog) -> None:
        dialog.finished.connect(dialog.deleteLater)
        dialog.finished.connect(self.closed)
        dialog.open()
