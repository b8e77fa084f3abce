"""A replay's slider, with the marks of its review and its pace above it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSlider, QToolTip

from qtmines.gui.models import replay_marks
from qtmines.gui.models.replay_marks import ReplayMark
from qtmines.gui.style.theme import Theme
from qtmines.solver.coach.pace.findings import SlowSpot, Waste
from qtmines.solver.coach.review import Mark, MarkKind
from qtmines.wording import terms

HEIGHT, MARK_SIDE, MARGIN, GROOVE_Y = 44, 20, 12, 33
SIGN_Y, SIGN_REACH = 17, 3  # The middle and the half width of the pace's small signs.
PICTURES = {
    MarkKind.FORCED_GUESS: "review-forced-guess",
    MarkKind.NEEDLESS_GUESS: "review-needless-guess",
    MarkKind.MISTAKE: "hint-mine",
    MarkKind.WRONG_FLAG: "review-wrong-flag",
    MarkKind.HESITATION: "clock",
}


def x_of(ms: int, width: int, end_ms: int) -> float:
    return MARGIN + (width - 2 * MARGIN) * ms / max(end_ms, 1)


def ms_at(x: float, width: int, end_ms: int) -> int:
    return round(min(max((x - MARGIN) / max(width - 2 * MARGIN, 1), 0), 1) * end_ms)


class Timeline(QSlider):
    mark_chosen = Signal(object)  # ReplayMark

    def __init__(self, theme: Theme) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.theme = theme
        self.marks: Sequence[ReplayMark] = ()
        self._dragging = False
        self.setFixedHeight(HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSingleStep(1000)
        self.setPageStep(5000)

    def x_of(self, ms: int) -> float:
        return x_of(ms, self.width(), self.maximum())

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
            self.setValue(ms_at(event.position().x(), self.width(), self.maximum()))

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
            self._paint_marks(painter)
            painter.setPen(QPen(colour("text" if self.hasFocus() else "card"), 2))
            painter.setBrush(colour("accent"))
            painter.drawEllipse(now, 8, 8)

    def _paint_marks(self, painter: QPainter) -> None:
        colour, reach = self.theme.colour, SIGN_REACH
        painter.setBrush(Qt.BrushStyle.NoBrush)
        drawn = set()
        for waste in (mark for mark in self.marks if isinstance(mark, Waste)):
            pixel = round(self.x_of(waste.ms))
            if (pixel, waste.kind.is_flag) in drawn:
                continue  # A long game has many to a pixel.
            drawn.add((pixel, waste.kind.is_flag))
            painter.setPen(QPen(colour("muted" if waste.kind.is_flag else "danger"), 1.4))
            if waste.kind.is_flag:
                painter.drawEllipse(QPointF(pixel, SIGN_Y - 3 * reach), reach, reach)
            else:
                for down in (-reach, reach):
                    painter.drawLine(pixel - reach, SIGN_Y - down, pixel + reach, SIGN_Y + down)
        for mark in self.marks:
            x = self.x_of(mark.ms)
            if isinstance(mark, SlowSpot):
                painter.setPen(QPen(colour("danger"), 2.5, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(QPointF(self.x_of(mark.act.since_ms), 1.5), QPointF(x, 1.5))
            elif isinstance(mark, Mark):
                painter.setPen(QPen(colour("muted"), 1))
                painter.drawLine(QPointF(x, MARK_SIDE), QPointF(x, GROOVE_Y))
                area = QRectF(x - MARK_SIDE / 2, 1, MARK_SIDE, MARK_SIDE)
                self.theme.draw(painter, PICTURES[mark.kind], area)

    def _mark_at(self, point: QPointF) -> ReplayMark | None:
        if point.y() > MARK_SIDE + 2 or not self.marks:
            return None
        nearest = min(self.marks, key=lambda mark: abs(self.x_of(mark.ms) - point.x()))
        return nearest if abs(self.x_of(nearest.ms) - point.x()) <= MARK_SIDE / 2 else None
