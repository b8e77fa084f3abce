"""The chart of winning times, week by week."""

import math
from datetime import date
from typing import NamedTuple

from PySide6.QtCore import QLocale, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from qtmines.core.i18n import _, language, ngettext, pgettext
from qtmines.gui.statistics.widgets import RIGHT, accent, ink
from qtmines.storage.history.tallies import Week
from qtmines.wording import terms

WEEKS_SHOWN = 52
_GAP = 8
_MARKER = 3.0
_FAINT_TEXT = 0.75


def time_ticks(least_ms: int, most_ms: int) -> list[int]:
    """Return three to eight round times, in ms, that span these."""
    rough = max((most_ms - least_ms) / 6, 1000)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first, last = max(0, (least_ms - 1) // step), most_ms // step + 1
    return [step * number for number in range(first, max(last, first + 2) + 1)]


def _day_name(day: date, year: bool) -> str:
    month = QLocale(language()).monthName(day.month, QLocale.FormatType.ShortFormat)
    form = pgettext("date", "{day} {month} {year}") if year else pgettext("date", "{day} {month}")
    return form.format(day=day.day, month=month, year=day.year)


class _Frame(NamedTuple):
    """Where days and times fall in the widget."""

    plot: QRectF
    days: tuple[int, int]
    ticks: list[int]

    def x(self, day: date) -> float:
        first, last = self.days
        share = (day.toordinal() - first) / (last - first) if last > first else 0.5
        return self.plot.left() + 2 * _GAP + share * (self.plot.width() - 4 * _GAP)

    def y(self, ms: int) -> float:
        share = (ms - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return self.plot.bottom() - share * self.plot.height()


class WeeksChart(QWidget):
    """The pointer or the arrow keys pick a week, whose figures are given in words."""

    described = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._weeks: list[Week] = []
        self._picked = 0
        self.setMouseTracking(True)
        self.setAccessibleName(_("Chart of winning times. The arrow keys pick a week."))

    def show_weeks(self, weeks: list[Week]) -> None:
        self._weeks = weeks
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if weeks else Qt.FocusPolicy.NoFocus)
        self._pick(len(weeks) - 1)

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(18 * line, 8 * line)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Home: -len(self._weeks),
            Qt.Key.Key_End: len(self._weeks),
        }
        if step := steps.get(event.key()):
            self._pick(max(0, min(self._picked + step, len(self._weeks) - 1)))
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._weeks:
            frame = self._frame()
            distances = [abs(frame.x(week.monday) - event.position().x()) for week in self._weeks]
            self._pick(distances.index(min(distances)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)  # A finger does not hover.

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self._weeks:
                painter.setPen(ink(self.palette(), _FAINT_TEXT))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect(), flags, self.accessibleDescription())
                return
            frame = self._frame()
            self._paint_times(painter, frame)
            self._paint_dates(painter, frame)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_pick(painter, frame)
            for best in (False, True):
                points = [
                    QPointF(frame.x(week.monday), frame.y(week.best_ms if best else week.mean_ms))
                    for week in self._weeks
                ]
                self._paint_series(painter, points, points, best)
            self._paint_legend(painter)

    def _pick(self, index: int) -> None:
        self._picked, text = index, ""
        if self._weeks:
            week = self._weeks[index]
            text = ngettext(
                "Week of {date}: {count} win, best {best}, average {average}",
                "Week of {date}: {count} wins, best {best}, average {average}",
                week.wins,
            ).format(
                date=_day_name(week.monday, year=True),
                count=week.wins,
                best=terms.seconds(week.best_ms),
                average=terms.seconds(week.mean_ms),
            )
        self.setAccessibleDescription(text or _("Win a ranked game, and its time appears here."))
        self.described.emit(text)
        self.update()

    def _frame(self) -> _Frame:
        weeks, metrics = self._weeks, self.fontMetrics()
        ticks = time_ticks(min(w.best_ms for w in weeks), max(w.mean_ms for w in weeks))
        left = metrics.horizontalAdvance(_tick_name(ticks[-1])) + _GAP
        line = metrics.height()
        plot = QRectF(self.rect()).adjusted(left, line + _GAP, -1, -line - _GAP / 2)
        return _Frame(plot, (weeks[0].monday.toordinal(), weeks[-1].monday.toordinal()), ticks)

    def _paint_times(self, painter: QPainter, frame: _Frame) -> None:
        plot, line = frame.plot, self.fontMetrics().height()
        for ms in frame.ticks:
            y = frame.y(ms)
            painter.setPen(ink(self.palette(), 0.4 if ms == frame.ticks[0] else 0.12))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.setPen(ink(self.palette(), _FAINT_TEXT))
            place = QRectF(-_GAP, y - line, plot.left(), 2 * line)
            painter.drawText(place, RIGHT, _tick_name(ms))

    def _paint_dates(self, painter: QPainter, frame: _Frame) -> None:
        """Name weeks at even steps back from the latest, as many as have room."""
        metrics, (first, last) = self.fontMetrics(), frame.days
        year = last - first > 365
        # Half as much again, because a name at the edge cannot be centred on its day.
        room = 1.5 * metrics.horizontalAdvance(_day_name(date(2000, 12, 28), year)) + 2 * _GAP
        step = 7 * max(1, math.ceil((last - first) / 7 / max(1, frame.plot.width() // room)))
        painter.setPen(ink(self.palette(), _FAINT_TEXT))
        for day in map(date.fromordinal, range(last, first - 1, -step)):
            name, x, bottom = _day_name(day, year), frame.x(day), frame.plot.bottom()
            width = metrics.horizontalAdvance(name)
            left = max(0, min(x - width / 2, self.width() - width - 1))
            painter.drawLine(QPointF(x, bottom), QPointF(x, bottom + 3))
            painter.drawText(QPointF(left, self.height() - metrics.descent()), name)

    def _paint_pick(self, painter: QPainter, frame: _Frame) -> None:
        x = frame.x(self._weeks[self._picked].monday)
        band = QRectF(x - _GAP, frame.plot.top(), 2 * _GAP, frame.plot.height())
        painter.setPen(QPen(accent(self.palette()), 1.5) if self.hasFocus() else Qt.PenStyle.NoPen)
        painter.setBrush(ink(self.palette(), 0.08))
        painter.drawRoundedRect(band, 3, 3)

    def _paint_series(
        self, painter: QPainter, line: list[QPointF], markers: list[QPointF], best: bool
    ) -> None:
        """Best times are solid with full dots, and averages dashed with hollow ones."""
        colour = accent(self.palette()) if best else ink(self.palette(), 0.6)
        pen = QPen(colour, 2) if best else QPen(colour, 1.25, Qt.PenStyle.DashLine)
        painter.setPen(pen)
        painter.drawPolyline(QPolygonF(line))
        painter.setPen(QPen(colour, 1.25))
        painter.setBrush(colour if best else self.palette().base().color())
        radius = _MARKER if len(markers) < WEEKS_SHOWN / 2 else _MARKER * 0.7
        for point in markers:
            painter.drawEllipse(point, radius, radius)

    def _paint_legend(self, painter: QPainter) -> None:
        metrics, right = self.fontMetrics(), float(self.width() - 1)
        y = metrics.height() / 2
        for best, name in ((False, _("Average")), (True, pgettext("time", "Best"))):
            right -= metrics.horizontalAdvance(name)
            painter.setPen(ink(self.palette(), 1))
            painter.drawText(QPointF(right, metrics.ascent()), name)
            ends = [QPointF(right - 5 * _GAP, y), QPointF(right - _GAP, y)]
            self._paint_series(painter, ends, [QPointF(right - 3 * _GAP, y)], best)
            right -= 7 * _GAP


def _tick_name(ms: int) -> str:
    return _("{seconds} s").format(seconds=ms // 1000)
