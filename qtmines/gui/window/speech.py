"""Getting a sentence to a screen reader."""

import sys

import shiboken6
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

BY_DESCRIPTION = sys.platform == "linux"
"""Orca before 45 ignores announcements, but every Orca reads out a new description of the widget
that has the focus. Linux gets that alone, so that nothing is said twice."""

GATHER_MS = 60  # Long enough for the focus to settle after a card or a board has changed.


class Speech(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._waiting: list[str] = []
        self._borrowed: tuple[QWidget, str] | None = None  # A widget and its own description.
        self._listening = False
        self._timer = QTimer(self, singleShot=True, interval=GATHER_MS)
        self._timer.timeout.connect(self._describe)

    def say(self, text: str) -> None:
        from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent  # Slow to load.

        if not (text and QAccessible.isActive()):
            return
        if BY_DESCRIPTION:
            self._waiting.append(text)
            self._timer.start()
        else:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._window, text))

    def _describe(self) -> None:
        text, self._waiting = "\n".join(self._waiting), []
        if not (focused := QApplication.focusWidget()):
            return
        if not self._listening and isinstance(application := QApplication.instance(), QApplication):
            self._listening = True
            application.focusChanged.connect(self._give_back)
        self._borrowed = self._borrowed or (focused, focused.accessibleDescription())
        repeated = text == focused.accessibleDescription()  # Only a change is read out.
        focused.setAccessibleDescription(text + " " * repeated)

    def _give_back(self) -> None:
        if self._borrowed and shiboken6.isValid(self._borrowed[0]):
            self._borrowed[0].setAccessibleDescription(self._borrowed[1])
        self._borrowed = None
