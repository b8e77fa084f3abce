"""A replay's slider, with the marks of its review and its pace above it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSlider, QToolTip, QWidget

from qtmines.gui.replay import marks as replay_marks
from qtmines.gui.replay.marks import ReplayMark
from qtmines.gui.style import tiles
from qtmines.gui.style.theme import SLOW, Theme
from qtmines.gui.style.widgets import growth
from qtmines.solver.coach.pace.findings import SlowSpot, Waste
from qtmines.solver.coach.review import Mark, MarkKind
from qtmines.wording import terms

# In pixels beside text of the usual size. They grow with it.
HEIGHT, MARK_SIDE, GROOVE_Y = 44, 20, 33
LEFT_MARGIN, RIGHT_MARGIN = 34, 12  # The graph below has its scale on the left.
SIGN_SIDE, FLAG_Y, CLICK_Y, SLOW_Y = 10, 6, 17, 26  # The pace has three rows of small signs.
_WIDTH_FOR_SIGNS = 300  # On a shorter line they would pile up.
WASTE_PICTURES = "wasted-click", "needless-flag"
PICTURES = {
    MarkKind.FORCED_GUESS: "review-forced-guess",
    MarkKind.NEEDLESS_GUESS: "review-needless-guess",
    MarkKind.SEEKING_OPENING: "review-forced-guess",
    MarkKind.TOO_COMPLEX: "review-forced-guess",
    MarkKind.MISTAKE: "hint-mine",
    MarkKind.WRONG_FLAG: "review-wrong-flag",
    MarkKind.HESITATION: "clock",
}


def span(widget: QWidget) -> tuple[float, float]:
    """Return where the line of time begins and ends."""
    grown = growth(widget)
    return LEFT_MARGIN * grown, widget.width() - RIGHT_MARGIN * grown


def x_of(ms: int, widget: QWidget, end_ms: int) -> float:
    left, right = span(widget)
    return left + (right - left) * ms / max(end_ms, 1)


def ms_at(x: float, widget: QWidget, end_ms: int) -> int:
    left, right = span(widget)
    share = (x - left) / max(right - left, 1)
    return round(min(max(share, 0), 1) * end_ms)


class Timeline(QSlider):
    mark_chosen = Signal(object)  # ReplayMark

    def __init__(self, theme: Theme) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.theme = theme
        self.marks: Sequence[ReplayMark] = ()
        self._dragging = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSingleStep(1000)
        self.setPageStep(5000)

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), round(HEIGHT * growth(self)))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def x_of(self, ms: int) -> float:
        return x_of(ms, self, self.maximum())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            mark = self._mark_at(QPointF(event.pos()))
            text = f"{replay_marks.name(mark)} · {terms.seconds(mark.ms)}" if mark else ""
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        mark = self._mark_at(event.position())
        self._dragging = mark is None
        if mark:
            self.mark_chosen.emit(mark)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            self.setValue(ms_at(event.position().x(), self, self.maximum()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging = False

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, grown = self.theme.colour, growth(self)
        start, now, end = (
            QPointF(self.x_of(ms) / grown, GROOVE_Y) for ms in (0, self.value(), self.maximum())
        )
        with QPainter(self) as painter:
            painter.scale(grown, grown)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for name, until in (("line", end), ("accent", now)):
                painter.setPen(QPen(colour(name), 5, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(start, until)
            self._paint_marks(painter)
            painter.setPen(QPen(colour("text" if self.hasFocus() else "card"), 2))
            painter.setBrush(colour("accent"))
            painter.drawEllipse(now, 8, 8)

    def _paint_marks(self, painter: QPainter) -> None:
        """The pace's small signs go under the review's marks."""
        grown = growth(self)
        ratio, has_room = self.devicePixelRatioF() * grown, self.width() >= _WIDTH_FOR_SIGNS * grown
        signs = [tiles.pixmap(self.theme, name, SIGN_SIDE, ratio) for name in WASTE_PICTURES]
        for mark in self.marks:
            if isinstance(mark, Waste) and has_room:
                corner = self._middle(mark) - QPointF(SIGN_SIDE, SIGN_SIDE) / 2
                painter.drawPixmap(corner.toPoint(), signs[mark.kind.is_flag])
        for mark in self.marks:
            middle = self._middle(mark)
            if isinstance(mark, SlowSpot):
                painter.setPen(QPen(QColor(SLOW), 3, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(QPointF(self.x_of(mark.act.since_ms) / grown, middle.y()), middle)
            elif not isinstance(mark, Waste):
                x = middle.x()
                painter.setPen(QPen(self.theme.colour("muted"), 1))
                painter.drawLine(QPointF(x, MARK_SIDE), QPointF(x, GROOVE_Y))
                area = QRectF(x - MARK_SIDE / 2, 1, MARK_SIDE, MARK_SIDE)
                picture = PICTURES[mark.kind] if isinstance(mark, Mark) else "flag"
                self.theme.draw(painter, picture, area)

    def _middle(self, mark: ReplayMark) -> QPointF:
        """As it is painted, before the painter's scale."""
        x = self.x_of(mark.ms) / growth(self)
        if isinstance(mark, Waste):
            return QPointF(x, FLAG_Y if mark.kind.is_flag else CLICK_Y)
        return QPointF(x, SLOW_Y if isinstance(mark, SlowSpot) else MARK_SIDE / 2)

    def _mark_at(self, point: QPointF) -> ReplayMark | None:
        def distance(mark: ReplayMark) -> float:
            """From its edge, so that a large mark wins where it hides a small one."""
            side = SIGN_SIDE if isinstance(mark, SlowSpot | Waste) else MARK_SIDE
            return QLineF(self._middle(mark), point).length() - side / 2

        point = point / growth(self)
        if point.y() > SLOW_Y + 2 or not self.marks:
            return None
        nearest = min(self.marks, key=distance)
        return nearest if distance(nearest) <= 4 else None
