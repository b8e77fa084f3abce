"""The chart of ranked wins: a dot for each, and their rolling average.

Wins are spaced evenly, in the order played, so that one long evening has as much room as it needs.
"""

import math
import statistics
from bisect import bisect_left
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QLocale, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from qtmines.base.i18n import _, language, ngettext, pgettext
from qtmines.core.metrics import Measure
from qtmines.gui.history.widgets import RIGHT, accent, ink
from qtmines.storage.history.trend import Wins, rolling_average
from qtmines.wording import terms
from qtmines.wording.finished_games import measure_text

_GAP = 8
_FAINT_TEXT = 0.75
_SMALLEST_STEP = {Measure.TIME: 1000, Measure.SPEED: 0.1, Measure.EFFICIENCY: 0.01}
_AVERAGED = (5, 10, 20, 50, 100, 200, 500, 1000)
_OUTLIER = 3  # Times the median. The highest tenth of the games may be off the scale beyond it.
_ARROW = 5  # Half the width of the mark for a game that is off the scale.
_MOST_CORNERS = 300  # Of the average's line.


def ticks(least: float, most: float, smallest_step: float) -> list[float]:
    """Return three to eight round values that span these."""
    rough = max((most - least) / 5, smallest_step)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first, last = max(0, math.ceil(least / step) - 1), math.floor(most / step) + 1
    return [step * number for number in range(first, max(last, first + 2) + 1)]


def _day_name(moment: datetime, year: bool) -> str:
    month = QLocale(language()).monthName(moment.month, QLocale.FormatType.ShortFormat)
    form = pgettext("date", "{day} {month} {year}") if year else pgettext("date", "{day} {month}")
    return form.format(day=moment.day, month=month, year=moment.year)


class _Series(NamedTuple):
    wins: list[Wins]
    measure: Measure
    shares: list[float]  # How far along each point is, from 0 to 1.
    averaged: int  # Games in the rolling average.
    averages: list[float]
    ticks: list[float]

    @classmethod
    def of(cls, wins: list[Wins], measure: Measure) -> "_Series":
        ends = list(accumulate(point.games for point in wins))
        shares = [(end - p.games / 2) / ends[-1] for end, p in zip(ends, wins, strict=True)]
        averaged = max(count for count in _AVERAGED if count <= max(_AVERAGED[0], ends[-1] // 10))
        averaged = min(averaged, ends[-1])
        means = [point.mean for point in wins]
        usual = sorted(means)[(len(means) - 1) * 9 // 10]
        top = min(max(means), max(usual, _OUTLIER * statistics.median(means)))
        marks = ticks(min(means), top, _SMALLEST_STEP[measure])
        return cls(wins, measure, shares, averaged, rolling_average(wins, averaged), marks)

    def place(self, plot: QRectF, index: int, value: float) -> QPointF:
        return QPointF(plot.left() + self.shares[index] * plot.width(), self.y(plot, value))

    def dot(self, plot: QRectF, index: int) -> QPointF:
        """A game that is off the scale is marked just above the plot."""
        point = self.place(plot, index, self.wins[index].mean)
        return QPointF(point.x(), plot.top() - _ARROW) if self.is_off_scale(index) else point

    def is_off_scale(self, index: int) -> bool:
        return self.wins[index].mean > self.ticks[-1]

    def y(self, plot: QRectF, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return plot.bottom() - share * plot.height()

    def tick_name(self, value: float) -> str:
        if self.measure is Measure.TIME:
            return _("{seconds} s").format(seconds=round(value / 1000))
        return terms.decimal(value, 1) if self.measure is Measure.SPEED else terms.percent(value)


class WinsChart(QWidget):
    """The pointer or the arrow keys pick a win, whose figures are given in words."""

    described = Signal(str)
    chosen = Signal(str)  # A game's key.

    def __init__(self) -> None:
        super().__init__()
        self._series: _Series | None = None
        self._picked, self._has_games = 0, False
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(_("Chart of wins. The arrow keys pick one, and Enter replays it."))

    def show_wins(self, wins: list[Wins], measure: Measure, has_games: bool) -> None:
        self._has_games = has_games
        if self._series and (self._series.wins, self._series.measure) == (wins, measure):
            return  # The player keeps the pick.
        self._series = _Series.of(wins, measure) if wins else None
        self._pick(len(wins) - 1)

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(18 * line, 8 * line)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        count = len(self._series.wins) if self._series else 0
        steps: dict[int, int] = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_PageUp: -count // 10,
            Qt.Key.Key_PageDown: count // 10 + 1,
            Qt.Key.Key_Home: -count,
            Qt.Key.Key_End: count,
        }
        if step := steps.get(event.key()):
            self._pick(max(0, min(self._picked + step, count - 1)))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose()
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Pick the nearest dot among those about as far along as the pointer."""
        if series := self._series:
            plot, pointer = self._plot(series), event.position()
            first, last = (
                bisect_left(series.shares, (pointer.x() + reach - plot.left()) / plot.width())
                for reach in (-_GAP, _GAP)
            )

            def distance(index: int) -> float:
                offset = series.dot(plot, index) - pointer
                return math.hypot(offset.x(), offset.y() * (last - first > 1))

            self._pick(min(range(len(series.wins))[max(first - 1, 0) : last + 1], key=distance))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)  # A finger does not hover.

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._choose()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not (series := self._series):
                painter.setPen(ink(self.palette(), _FAINT_TEXT))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect(), flags, self.accessibleDescription())
                return
            plot = self._plot(series)
            self._paint_values(painter, series, plot)
            self._paint_dates(painter, series, plot)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_wins(painter, series, plot)
            self._paint_legend(painter, series)

    def _choose(self) -> None:
        if self._series and (key := self._series.wins[self._picked].key):
            self.chosen.emit(key)

    def _pick(self, index: int) -> None:
        self._picked, text = index, ""
        absence = _("Win a ranked game, and its time appears here.")
        if series := self._series:
            point = series.wins[index]
            moment = datetime.fromtimestamp(point.played_at)
            form = _("{date}, {clock}: {best} (average {rolling})")
            if not point.key:
                form = ngettext(
                    "{date}: {count} win, best {best}, average {average}",
                    "{date}: {count} wins, best {best}, average {average}",
                    point.games,
                )
            text = form.format(
                date=_day_name(moment, year=True),
                clock=f"{moment:%H:%M}",
                count=point.games,
                best=measure_text(series.measure, point.best),
                average=measure_text(series.measure, point.mean),
                rolling=measure_text(series.measure, series.averages[index]),
            )
        elif not self._has_games:
            absence = _("No games match these filters.")
        self.setAccessibleDescription(text or absence)
        self.described.emit(text)
        self.update()

    def _plot(self, series: _Series) -> QRectF:
        metrics = self.fontMetrics()
        left = metrics.horizontalAdvance(series.tick_name(series.ticks[-1])) + _GAP
        line = metrics.height()
        return QRectF(self.rect()).adjusted(left, line + _GAP, -_GAP, -line - _GAP / 2)

    def _paint_values(self, painter: QPainter, series: _Series, plot: QRectF) -> None:
        line = self.fontMetrics().height()
        every = 1 if plot.height() / len(series.ticks) >= line else 2
        for value in series.ticks[::every]:
            y = series.y(plot, value)
            painter.setPen(ink(self.palette(), 0.4 if value == series.ticks[0] else 0.12))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.setPen(ink(self.palette(), _FAINT_TEXT))
            place = QRectF(-_GAP, y - line, plot.left(), 2 * line)
            painter.drawText(place, RIGHT, series.tick_name(value))

    def _paint_dates(self, painter: QPainter, series: _Series, plot: QRectF) -> None:
        """Going from the left, name each new date that has room; or, within a day, the time."""
        metrics, wins = self.fontMetrics(), series.wins
        days = (wins[-1].played_at - wins[0].played_at) / 86_400
        painter.setPen(ink(self.palette(), _FAINT_TEXT))
        free, named = 0.0, ""
        for index in range(0, len(wins), len(wins) // 60 + 1):
            moment = datetime.fromtimestamp(wins[index].played_at)
            name = f"{moment:%H:%M}" if days < 1 else _day_name(moment, year=days > 300)
            x, width = series.place(plot, index, 0).x(), metrics.horizontalAdvance(name)
            left = max(0, x - width / 2)
            if name != named and left >= free and left + width < self.width():
                painter.drawLine(QPointF(x, plot.bottom()), QPointF(x, plot.bottom() + 3))
                painter.drawText(QPointF(left, self.height() - metrics.descent()), name)
                free, named = left + width + 3 * _GAP, name

    def _paint_wins(self, painter: QPainter, series: _Series, plot: QRectF) -> None:
        count = len(series.wins)
        dots = [series.dot(plot, index) for index in range(count)]
        painter.setPen(self._dot_pen(count))
        painter.drawPoints(
            QPolygonF([d for at, d in enumerate(dots) if not series.is_off_scale(at)])
        )
        painter.setPen(QPen(ink(self.palette(), _FAINT_TEXT), 2))
        arrow = QPointF(-_ARROW, 2), QPointF(0, 2 - _ARROW), QPointF(_ARROW, 2)
        for index in filter(series.is_off_scale, range(count)):
            painter.drawPolyline([dots[index] + corner for corner in arrow])
        corners = range(count - 1, -1, -(count // _MOST_CORNERS + 1))
        painter.setPen(self._line_pen())
        painter.setClipRect(plot.adjusted(-_GAP, 0, _GAP, _GAP))  # The line may leave the scale.
        painter.drawPolyline([series.place(plot, at, series.averages[at]) for at in corners])
        painter.setClipping(False)
        painter.setPen(QPen(ink(self.palette(), 1), 2.5 if self.hasFocus() else 1.25))
        painter.drawEllipse(dots[self._picked], 7, 7)

    def _dot_pen(self, count: int) -> QPen:
        """Many dots are smaller, and square, which is much quicker to draw."""
        if count > 400:
            return QPen(ink(self.palette(), 0.35), 2)
        pen = QPen(ink(self.palette(), 0.55), 6 if count < 80 else 4)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        return pen

    def _line_pen(self) -> QPen:
        return QPen(accent(self.palette()), 2)

    def _paint_legend(self, painter: QPainter, series: _Series) -> None:
        metrics, count = self.fontMetrics(), series.averaged
        average = ngettext("Average of {count} win", "Average of {count} wins", count)
        dots = _("Each win") if series.wins[0].key else _("Each day")
        right, y = float(self.width() - 1), metrics.height() / 2
        for name in (average.format(count=count), dots):
            right -= metrics.horizontalAdvance(name)
            painter.setPen(ink(self.palette(), 1))
            painter.drawText(QPointF(right, metrics.ascent()), name)
            if name is dots:
                painter.setPen(self._dot_pen(0))
                painter.drawPoint(QPointF(right - _GAP, y))
            else:
                painter.setPen(self._line_pen())
                painter.drawLine(QPointF(right - 3 * _GAP, y), QPointF(right - _GAP, y))
            right -= 5 * _GAP
