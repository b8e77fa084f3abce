"""Getting a sentence to a screen reader."""

import sys
import time

import shiboken6
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

BY_DESCRIPTION = sys.platform == "linux"
"""Orca before 45 ignores announcements, but every Orca reads out a new description of the widget
that has the focus. Linux gets that alone, so that nothing is said twice."""

GATHER_MS = 60  # What is said within this time goes as one text.
AFTER_FOCUS_MS = 500  # Orca reads a description on arriving too, and must have arrived by then.


class Speech(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._waiting: list[str] = []
        self._borrowed: tuple[QWidget, str] | None = None  # A widget and its own description.
        self._focused_at = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._flush)
        if BY_DESCRIPTION and isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow_focus)

    def say_first(self, text: str) -> None:
        """Have this read as the window opens."""
        if BY_DESCRIPTION and text and (focused := self._window.focusWidget()):
            self._describe(focused, text)

    def say(self, text: str) -> None:
        from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent  # Slow to load.

        if not (text and QAccessible.isActive()):
            return
        if BY_DESCRIPTION:
            self._waiting.append(text)
            self._timer.start(GATHER_MS)
        else:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._window, text))

    def _flush(self) -> None:
        wait_ms = AFTER_FOCUS_MS - int(1000 * (time.monotonic() - self._focused_at))
        if wait_ms > 0:
            self._timer.start(wait_ms)
            return
        text, self._waiting = "\n".join(self._waiting), []
        if focused := QApplication.focusWidget():
            self._describe(focused, text)

    def _describe(self, widget: QWidget, text: str) -> None:
        self._borrowed = self._borrowed or (widget, widget.accessibleDescription())
        repeated = text == widget.accessibleDescription()  # Only a change is read out.
        widget.setAccessibleDescription(text + " " * repeated)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        self._focused_at = time.monotonic()
        if self._borrowed and self._borrowed[0] is not new:
            (widget, description), self._borrowed = self._borrowed, None
            if shiboken6.isValid(widget):
                widget.setAccessibleDescription(description)
