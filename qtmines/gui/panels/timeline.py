"""A replay's slider, with the marks of its review above it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSlider, QToolTip

from qtmines.gui.style.theme import Theme
from qtmines.solver.coach.review import Mark, MarkKind
from qtmines.wording import terms
from qtmines.wording.review import mark_name

HEIGHT, MARK_SIDE, MARGIN, GROOVE_Y = 44, 20, 12, 33
PICTURES = {
    MarkKind.FORCED_GUESS: "review-forced-guess",
    MarkKind.NEEDLESS_GUESS: "review-needless-guess",
    MarkKind.MISTAKE: "hint-mine",
    MarkKind.WRONG_FLAG: "review-wrong-flag",
    MarkKind.HESITATION: "clock",
}


class Timeline(QSlider):
    mark_chosen = Signal(object)  # Mark

    def __init__(self, theme: Theme) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.theme = theme
        self.marks: Sequence[Mark] = ()
        self._dragging = False
        self.setFixedHeight(HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSingleStep(1000)
        self.setPageStep(5000)

    def x_of(self, ms: int) -> float:
        return MARGIN + (self.width() - 2 * MARGIN) * ms / max(self.maximum(), 1)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            mark = self._mark_at(QPointF(event.pos()))
            text = f"{mark_name(mark.kind)} · {terms.seconds(mark.ms)}" if mark else ""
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
            share = (event.position().x() - MARGIN) / max(self.width() - 2 * MARGIN, 1)
            self.setValue(round(min(max(share, 0), 1) * self.maximum()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging = False

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = self.theme.colour
        start, now, end = (
            QPointF(self.x_of(ms), GROOVE_Y) for ms in (0, self.value(), self.maximum())
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for name, until in (("line", end), ("accent", now)):
                painter.setPen(QPen(colour(name), 5, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(start, until)
            painter.setPen(QPen(colour("muted"), 1))
            for mark in self.marks:
                x = self.x_of(mark.ms)
                painter.drawLine(QPointF(x, MARK_SIDE), QPointF(x, GROOVE_Y))
                area = QRectF(x - MARK_SIDE / 2, 1, MARK_SIDE, MARK_SIDE)
                self.theme.draw(painter, PICTURES[mark.kind], area)
            painter.setPen(QPen(colour("text" if self.hasFocus() else "card"), 2))
            painter.setBrush(colour("accent"))
            painter.drawEllipse(now, 8, 8)

    def _mark_at(self, point: QPointF) -> Mark | None:
        if point.y() > MARK_SIDE + 2 or not self.marks:
            return None
        nearest = min(self.marks, key=lambda mark: abs(self.x_of(mark.ms) - point.x()))
        return nearest if abs(self.x_of(nearest.ms) - point.x()) <= MARK_SIDE / 2 else None
