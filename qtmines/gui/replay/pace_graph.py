"""The 3BV solved over time, against the player's best game. It lines up with the timeline."""

from bisect import bisect_right

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from qtmines.base.i18n import _
from qtmines.gui.replay.jobs import GameStudy
from qtmines.gui.replay.timeline import MARGIN, ms_at, x_of
from qtmines.gui.style.theme import SLOW, Theme
from qtmines.solver.coach.pace.findings import Curve
from qtmines.wording import terms

HEIGHT_IN_LINES = 6
_PADDING = 4


class PaceGraph(QWidget):
    moment_chosen = Signal(int)

    def __init__(self, theme: Theme, end_ms: int) -> None:
        super().__init__()
        self.theme, self._end_ms = theme, end_ms
        self.study: GameStudy | None = None
        self.ms = 0
        self.setFixedHeight(HEIGHT_IN_LINES * self.fontMetrics().height())
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def legend(self) -> list[str]:
        """Return what the curves read at the present moment: this game's, then the best's."""
        if not self.study:
            return []
        own, best = self.study.pace.curve, self.study.best
        if best is None:
            return [_("3BV solved: {count}").format(count=_solved(own, self.ms))]
        if best == own:
            return [_("3BV solved in your best game: {count}").format(count=_solved(own, self.ms))]
        return [
            _("3BV solved: {count}").format(count=_solved(own, self.ms)),
            _("In your best game ({time}): {count}").format(
                time=terms.seconds(best[-1][0]), count=_solved(best, self.ms)
            ),
        ]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.moment_chosen.emit(ms_at(event.position().x(), self.width(), self._end_ms))

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = self.theme.colour
        area = QRectF(self.rect()).adjusted(MARGIN, 0.5, -MARGIN, -0.5)
        with QPainter(self) as painter:
            painter.setPen(colour("line"))
            painter.setBrush(colour("card"))
            painter.drawRect(area)
            if not self.study:
                return
            painter.setClipRect(area)
            own, best = self.study.pace.curve, self.study.best or ((0, 0),)
            warm = QColor(SLOW)
            warm.setAlphaF(0.28)
            for spot in self.study.pace.slow_spots:
                left, right = self._x(spot.act.since_ms), self._x(spot.act.ms)
                painter.fillRect(QRectF(left, 0, max(right - left - 1, 2), self.height()), warm)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            top = max(own[-1][1], _solved(best, self._end_ms), 1)
            pens = QPen(colour("accent"), 2), QPen(colour("muted"), 1.5, Qt.PenStyle.DashLine)
            for curve, pen in ((best, pens[1]), (own, pens[0])):
                painter.setPen(pen)
                painter.drawPolyline(self._points(curve, top))
            painter.setPen(QPen(colour("text"), 1))
            x = self._x(self.ms)
            painter.drawLine(QPointF(x, 0), QPointF(x, self.height()))
            self._paint_legend(painter, pens)

    def _paint_legend(self, painter: QPainter, pens: tuple[QPen, QPen]) -> None:
        metrics = self.fontMetrics()
        for row, (text, pen) in enumerate(zip(self.legend(), pens, strict=False)):
            top, left = _PADDING + row * metrics.height(), MARGIN + 6
            painter.setPen(pen)
            middle = top + metrics.height() / 2
            painter.drawLine(QPointF(left, middle), QPointF(left + 16, middle))
            painter.setPen(self.theme.colour("text"))
            painter.drawText(QPointF(left + 22, top + metrics.ascent()), text)

    def _x(self, ms: int) -> float:
        return x_of(ms, self.width(), self._end_ms)

    def _points(self, curve: Curve, top: int) -> list[QPointF]:
        """Return the curve as steps, as far as the graph reaches."""
        points: list[QPointF] = []
        for ms, solved in curve[: bisect_right(curve, (self._end_ms, top)) + 1]:
            y = _PADDING + (self.height() - 2 * _PADDING) * (1 - solved / top)
            x = min(self._x(ms), self.width())
            points += [QPointF(x, points[-1].y() if points else y), QPointF(x, y)]
        return points


def _solved(curve: Curve, ms: int) -> int:
    return curve[bisect_right(curve, ms, key=lambda point: point[0]) - 1][1]
