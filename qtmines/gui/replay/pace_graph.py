"""The share of the board solved over time, against another run. It lines up with the timeline."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from qtmines.base.i18n import _
from qtmines.gui.replay.pace_model import PaceModel, rival_name
from qtmines.gui.replay.timeline import ms_at, span, x_of
from qtmines.gui.style.theme import SLOW, Theme
from qtmines.gui.style.widgets import growth, scaled
from qtmines.solver.coach.pace.runs import Run
from qtmines.wording import pace as words
from qtmines.wording import terms

_USUAL_LINES, _LEAST_LINES = 7, 4  # Its height.
_TICKS_S = (1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1800, 3600)
_LEGEND_LINES = 24  # The width that both entries need, in heights of a line.
_TICK_ROOM, _SAMPLE = 56, 16


class PaceGraph(QWidget):
    moment_chosen = Signal(int)

    def __init__(self, theme: Theme, pace: PaceModel, end_ms: int) -> None:
        super().__init__()
        self.theme, self._pace, self._end_ms = theme, pace, end_ms
        self.ms = 0
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(0, _USUAL_LINES * self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, _LEAST_LINES * self.fontMetrics().height())

    def legend(self) -> list[str]:
        """Return how far this game is at the present moment, and how that compares."""
        pace = self._pace
        if not pace.study:
            return []
        run, other, name = pace.study.run, pace.other, rival_name(pace.rival)
        own = _("{share} solved").format(share=terms.percent(run.share_at(self.ms)))
        if other is None:
            return [own]
        if other.curve == run.curve:
            return [f"{own} · {name}"]
        lead = words.lead(run.behind_ms(other, self.ms))
        return [own, f"{lead} · {name}, {terms.seconds(other.record.time_ms)}"]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.moment_chosen.emit(ms_at(event.position().x(), self, self._end_ms))

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, line, pace = self.theme.colour, self.fontMetrics().height(), self._pace
        grown, (start, end) = growth(self), map(round, span(self))
        top = line + round(4 * grown) + 0.5
        area = QRectF(QPointF(start, top), QPointF(end, self.height() + 1.5 - line))
        dashed = QPen(colour("muted"), 1.5 * grown, Qt.PenStyle.DashLine)
        pens = QPen(colour("accent"), 2 * grown), dashed
        with QPainter(self) as painter:
            self._paint_legend(painter, pens)
            self._paint_axes(painter, area)
            if not pace.study:
                return
            painter.setClipRect(area.adjusted(0, -1, 1, 1))
            warm = QColor(SLOW)
            warm.setAlphaF(0.28)
            for act in (act for spot in pace.slow_spots for act in spot.pauses):
                left, right = self._x(act.since_ms), self._x(act.ms)
                painter.fillRect(QRectF(left, 0, max(right - left - 1, 2), self.height()), warm)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for run, pen in ((pace.other, pens[1]), (pace.study.run, pens[0])):
                painter.setPen(pen)
                painter.drawPolyline(self._points(run, area) if run else [])
            painter.setPen(QPen(colour("text"), grown))
            painter.drawLine(QLineF(self._x(self.ms), 0, self._x(self.ms), self.height()))

    def _paint_legend(self, painter: QPainter, pens: tuple[QPen, QPen]) -> None:
        metrics, left, sample = self.fontMetrics(), 2, round(_SAMPLE * growth(self))
        entries = list(zip(self.legend(), pens, strict=False))
        is_narrow = self.width() < _LEGEND_LINES * metrics.height()
        for text, pen in entries[-1:] if is_narrow else entries:  # The curve shows the first.
            painter.setPen(pen)
            painter.drawLine(left, metrics.height() // 2, left + sample, metrics.height() // 2)
            left += sample + sample // 3
            painter.setPen(self.theme.colour("text"))
            fitted = metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width() - left)
            painter.drawText(left, metrics.ascent(), fitted)
            # As wide as it gets, so that the second stands still.
            left += metrics.horizontalAdvance(_("{share} solved").format(share=terms.percent(1)))
            left += sample

    def _paint_axes(self, painter: QPainter, area: QRectF) -> None:
        gap = 3 * growth(self)
        room = (area.left() - gap) / self.fontMetrics().horizontalAdvance(terms.percent(1))
        colour, font = self.theme.colour, scaled(self.font(), min(0.8, room))
        painter.setFont(font)
        metrics = QFontMetricsF(font)
        painter.setPen(colour("line"))
        painter.setBrush(colour("card"))
        painter.drawRect(area)
        painter.drawLine(QLineF(area.left(), area.center().y(), area.right(), area.center().y()))
        painter.setPen(colour("muted"))
        for share in (0.5, 1):
            text, y = terms.percent(share), area.bottom() - share * area.height()
            x = area.left() - metrics.horizontalAdvance(text) - gap
            painter.drawText(QPointF(max(x, 0), y + metrics.ascent() / 2), text)
        least_s = _TICK_ROOM * growth(self) * self._end_ms / 1000 / max(area.width(), 1)
        step = next((tick for tick in _TICKS_S if tick >= least_s), int(least_s) + 1)
        for second in range(0, self._end_ms // 1000 + 1, step):
            text, x = _("{seconds} s").format(seconds=second), self._x(second * 1000)
            width = metrics.horizontalAdvance(text)
            painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + 2))
            left = min(x - width / 2, self.width() - width)
            painter.drawText(QPointF(left, area.bottom() + metrics.ascent() + 2), text)

    def _x(self, ms: int) -> float:
        return x_of(ms, self, self._end_ms)

    def _points(self, run: Run, area: QRectF) -> list[QPointF]:
        """Return the curve as steps, as far as the graph reaches."""
        points: list[QPointF] = []
        per_ms = area.width() / max(self._end_ms, 1)
        for ms, solved in run.curve:
            x = min(area.left() + ms * per_ms, self.width())
            y = area.bottom() - area.height() * solved / run.bbbv
            points += [QPointF(x, points[-1].y() if points else y), QPointF(x, y)]
            if ms > self._end_ms:
                break
        return points
