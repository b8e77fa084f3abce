"""Getting a sentence to a screen reader."""

import sys
import time

import shiboken6
from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

BY_DESCRIPTION = sys.platform == "linux"
"""Orca before 45 ignores announcements, but every Orca reads out a new description of the widget
that has the focus. Linux gets that alone, so that nothing is said twice."""

GATHER_MS = 60  # What is said within this time goes as one text.
QUIET_MS = 400  # A screen reader that has asked nothing for this long has caught up.
LONGEST_WAIT_MS = 4000  # While a replay plays, it never stops asking.


class Arrival(QObject):
    """Tells when the screen reader has followed the focus.

    Orca reads a description on arriving too, so one that is set sooner is read twice. After a
    new screen it can be a second behind, and all that shows of that is its stream of questions.
    """

    def __init__(self, parent: QObject, application: QCoreApplication) -> None:
        super().__init__(parent)
        self._application = application
        self._bridge: QObject | None = None  # Qt's receiver of those questions.
        self._focused_at = self._asked_at = 0.0

    def expect(self) -> None:
        self._focused_at = self._asked_at = time.monotonic()

    def wait_ms(self) -> int:
        """Return how long to wait before asking again, or 0 once it has arrived."""
        until_ms = min(1000 * self._asked_at + QUIET_MS, 1000 * self._focused_at + LONGEST_WAIT_MS)
        wait_ms = max(int(until_ms - 1000 * time.monotonic()), 0)
        if not wait_ms:
            self._focused_at = 0.0
            self._application.removeEventFilter(self)
        return wait_ms

    def listen(self) -> None:
        """Qt does not name its receiver, so every event is looked at until that is found."""
        if not self._bridge:
            self._application.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MetaCall and watched.inherits("QDBusVirtualObject"):
            self._asked_at = time.monotonic()
            if not self._bridge:
                self._bridge = watched
                self._application.removeEventFilter(self)
                watched.installEventFilter(self)
        return False


class Speech(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._waiting: list[str] = []
        self._borrowed: tuple[QWidget, str] | None = None  # A widget and its own description.
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        self._arrival = Arrival(self, application)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._flush)
        if BY_DESCRIPTION:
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
            self._arrival.listen()
            self._timer.start(GATHER_MS)
        else:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._window, text))

    def _flush(self) -> None:
        if wait_ms := self._arrival.wait_ms():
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
        self._arrival.expect()
        if self._borrowed and self._borrowed[0] is not new:
            (widget, description), self._borrowed = self._borrowed, None
            if shiboken6.isValid(widget):
                widget.setAccessibleDescription(description)
