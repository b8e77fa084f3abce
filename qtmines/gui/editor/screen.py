"""Looking at a part of the screen, and telling when its pixels have changed and settled."""

import os
import time

from PySide6.QtCore import QObject, QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCursor, QGuiApplication, QImage, QScreen
from PySide6.QtWidgets import QWidget

from qtmines.core.grid import Grid
from qtmines.screenshots.grabs import Frame, Grab

TICK_MS = 70
STILL_S = 1  # Once the pointer and the pixels have rested this long, we look half as often.
SETTLE_MS = 25
# A grab costs about 7 ms for a million pixels, so this keeps whole grabs under 1% of a core.
PIXELS_A_SECOND = 1_000_000
NEAR = 24  # Pixels around the pointer that are looked at on every tick.
LEAST_WINDOW = QSize(340, 280)
AROUND_CELLS = QSize(40, 230)  # Roughly what our window needs beside the board.


def is_refused() -> bool:
    """Wayland shows no program the screen. Through XWayland a grab is merely black."""
    if os.environ.get("XDG_SESSION_TYPE") == "wayland":
        return True
    return grab(QGuiApplication.primaryScreen(), QRect(0, 0, 1, 1)).isNull()


def grab(screen: QScreen, area: QRect) -> QImage:
    """`area` is counted from the screen's corner. The picture is in the screen's real pixels."""
    return screen.grabWindow(0, area.x(), area.y(), area.width(), area.height()).toImage()


def frame_of(screen: QScreen, area: QRect, window: QWidget) -> Frame:
    """Grab an area, with what our window draws there so that the reader can leave that out."""
    seen = _pixels(grab(screen, area))
    origin = window.mapToGlobal(QPoint()) - screen.geometry().topLeft()
    shared = QRect(origin, window.size()) & area
    if shared.isEmpty() or window.isMinimized():
        return Frame(seen)
    ours = window.grab(shared.translated(-origin)).toImage()
    ratio = screen.devicePixelRatio()
    corner = (shared.topLeft() - area.topLeft()) * ratio
    title = window.windowHandle().frameMargins().top() if shared.top() == origin.y() else 0
    return Frame(seen, _pixels(ours), (corner.x(), corner.y()), round(title * ratio))


def drawn_by(window: QWidget) -> Grab:
    return _pixels(window.grab().toImage())


def whole(screen: QScreen) -> QRect:
    return QRect(QPoint(), screen.size())


def is_covered_by(window: QWidget, screen: QScreen, area: QRect) -> bool:
    return window.frameGeometry().intersects(area.translated(screen.geometry().topLeft()))


def step_aside(window: QWidget, screen: QScreen, grid: Grid, *areas: QRect) -> None:
    """Move our window off the first of these areas that leaves it room, to where cells fit best."""

    def cell_side(place: QRect) -> float:
        inner = place.size() - AROUND_CELLS
        return min(inner.width() / grid.width, inner.height() / grid.height)

    size, room = window.frameGeometry().size(), screen.availableGeometry()
    least = LEAST_WINDOW.boundedTo(size)
    for area in () if window.isMaximized() or window.isFullScreen() else areas:
        theirs = area.translated(screen.geometry().topLeft())
        sides = (
            QRect(QPoint(theirs.right() + 1, room.top()), room.bottomRight()),
            QRect(room.topLeft(), QPoint(theirs.left() - 1, room.bottom())),
            QRect(QPoint(room.left(), theirs.bottom() + 1), room.bottomRight()),
            QRect(room.topLeft(), QPoint(room.right(), theirs.top() - 1)),
        )
        places = [QRect(side.topLeft(), size) & side for side in sides if side.isValid()]
        if places := [place for place in places if place.size().expandedTo(least) == place.size()]:
            best = max(places, key=cell_side)
            window.setGeometry(best.marginsRemoved(window.windowHandle().frameMargins()))
            return


def _pixels(image: QImage) -> Grab:
    plain = image.convertToFormat(QImage.Format.Format_RGB32)
    return Grab(plain.width(), plain.height(), bytes(plain.constBits()))


class ScreenWatch(QObject):
    """A click changes the pixels under the pointer, so those are looked at far more often."""

    settled = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._screen, self._area = QGuiApplication.primaryScreen(), QRect()
        self._seen = QImage()
        self._changing = False
        self._grabbed_at = self._stirred_at = 0.0
        self._patch: tuple[QRect, QImage] | None = None
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    def watch(self, screen: QScreen, area: QRect, after_ms: int) -> None:
        """Whatever is there at first counts as a change."""
        self._screen, self._area, self._changing = screen, area, True
        self._timer.start(after_ms)

    def stop(self) -> None:
        self._timer.stop()
        self._seen, self._patch = QImage(), None

    def _tick(self) -> None:
        has_settled = False
        if self._changing or self._is_worth_a_grab():
            before, self._seen = self._seen, grab(self._screen, self._area)
            self._grabbed_at = time.monotonic()
            was_changing, self._changing = self._changing, self._seen != before
            has_settled = was_changing and not self._changing
        if self._changing:
            self._stirred_at = time.monotonic()
        self._timer.start(SETTLE_MS if self._changing else TICK_MS * self._slowness())
        if has_settled:
            self.settled.emit()

    def _slowness(self) -> int:
        return 2 if time.monotonic() - self._stirred_at > STILL_S else 1

    def _is_worth_a_grab(self) -> bool:
        pointer = QCursor.pos() - self._screen.geometry().topLeft()
        period_s = self._seen.width() * self._seen.height() / PIXELS_A_SECOND
        waited_s = time.monotonic() - self._grabbed_at
        if not self._area.contains(pointer):
            return waited_s >= period_s / 2
        near = QRect(pointer - QPoint(NEAR, NEAR), pointer + QPoint(NEAR, NEAR)) & self._area
        before, self._patch = self._patch, (near, grab(self._screen, near))
        if self._patch != before:
            self._stirred_at = time.monotonic()
        return self._patch != before or waited_s >= period_s * self._slowness()
