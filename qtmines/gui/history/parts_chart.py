"""The parts of a mean game as bars, each against its reference and with its trend."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QRadioButton, QSizePolicy, QVBoxLayout, QWidget

from qtmines.base.i18n import _
from qtmines.gui.history.widgets import LEFT, RIGHT, accent, ink
from qtmines.gui.style.theme import SLOW
from qtmines.solver.coach.pace.across_games import PartTime, Trend
from qtmines.solver.coach.pace.findings import Part
from qtmines.wording import pace_parts as words
from qtmines.wording.pace import tenths

_ARROWS = {Trend.FASTER: "↘", Trend.SLOWER: "↗", Trend.STEADY: "→", None: ""}
_GAP = 10


def _columns(widget: QWidget) -> list[QRectF]:
    """Return the room for the name, the bar, the time, the reference, the gap and the trend."""
    metrics = widget.fontMetrics()
    name = max(metrics.horizontalAdvance(words.part_name(part)) for part in Part)
    figure = max(map(metrics.horizontalAdvance, [words.signed(88_800), *_headings()[2:5]]))
    fixed = [min(name, widget.width() / 3), figure, figure, figure, 5 * metrics.height()]
    fixed.insert(1, max(widget.width() - sum(fixed) - 7 * _GAP, 0))
    columns, left = [], float(_GAP)
    for width in fixed:
        columns.append(QRectF(left, 0, width, widget.height()))
        left += width + _GAP
    return columns


def _headings() -> list[str]:
    return ["", "", _("Time"), _("Against"), _("Gap"), _("Trend")]


class _Headings(QWidget):
    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        columns, metrics = _columns(self), self.fontMetrics()
        with QPainter(self) as painter:
            painter.setPen(ink(self.palette(), 0.7))
            for text, column in zip(_headings(), columns, strict=True):
                painter.drawText(column, RIGHT, text)
            left, side = columns[1].left(), metrics.height() / 2
            keys = (QColor(SLOW), _("slower")), (ink(self.palette(), 0.2), _("faster"))
            for colour, text in keys:
                right = left + side + 4 + metrics.horizontalAdvance(text)
                if right <= columns[1].right():
                    painter.fillRect(QRectF(left, (self.height() - side) / 2, side, side), colour)
                    painter.drawText(QRectF(left, 0, right - left, self.height()), RIGHT, text)
                left = right + _GAP


class PartRow(QRadioButton):
    """The arrow keys go from one to the next, as in any group of radio buttons."""

    def __init__(self) -> None:
        super().__init__()
        self.part: PartTime | None = None
        self._longest_ms = 1
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMaximumHeight(3 * self.fontMetrics().height())

    def present(self, part: PartTime, longest_ms: int) -> None:
        self.part, self._longest_ms = part, max(longest_ms, 1)
        self.setAccessibleName(words.part_line(part))
        periods = " → ".join(map(tenths, part.periods_ms))
        self.setToolTip(f"{words.trend_name(part.trend)}: {periods}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, round(1.5 * self.fontMetrics().height()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hitButton(self, _point: object) -> bool:
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (part := self.part):
            return
        name, bar, own, against, gap, trend = _columns(self)
        palette, lit = self.palette(), accent(self.palette())
        lit.setAlphaF(0.16 if self.isChecked() else 0.07 * self.underMouse())
        title = self.fontMetrics().elidedText(
            words.part_name(part.part), Qt.TextElideMode.ElideRight, round(name.width()) + 1
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(accent(palette), 1.5) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(lit)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 4, 4)
            self._paint_bar(painter, part, bar)
            self._paint_trend(painter, part, trend.adjusted(_GAP, 0, -1.8 * _GAP, 0))
            painter.setPen(palette.color(QPalette.ColorRole.Text))
            painter.drawText(name, LEFT, title)
            painter.drawText(own, RIGHT, tenths(part.ms))
            painter.drawText(against, RIGHT, tenths(part.against_ms or 0))
            painter.drawText(gap, RIGHT, words.signed(part.gap_ms))
            painter.drawText(trend, RIGHT, _ARROWS[part.trend])

    def _paint_bar(self, painter: QPainter, part: PartTime, room: QRectF) -> None:
        """A line marks the reference, and the gap lies between it and the end of the time."""
        height = 0.8 * self.fontMetrics().height()
        own, against = (
            room.width() * ms / self._longest_ms for ms in (part.ms, part.ms - part.gap_ms)
        )
        bar = QRectF(room.left(), (room.height() - height) / 2, max(own, against), height)
        painter.fillRect(bar, QColor(SLOW) if own > against else ink(self.palette(), 0.2))
        bar.setWidth(min(own, against))
        painter.fillRect(bar, accent(self.palette()))
        painter.setPen(QPen(ink(self.palette(), 1), 1.5))
        x = room.left() + against
        painter.drawLine(QLineF(x, bar.top() - 2, x, bar.bottom() + 2))

    def _paint_trend(self, painter: QPainter, part: PartTime, room: QRectF) -> None:
        """From the earliest games to the latest, on a scale from zero."""
        values, height = part.periods_ms, 1.1 * self.fontMetrics().height()
        step, top = room.width() / max(len(values) - 1, 1), max(*values, 1000)
        bottom = room.center().y() + height / 2
        points = [
            QPointF(room.left() + step * at, bottom - height * value / top)
            for at, value in enumerate(values)
        ]
        painter.setPen(QPen(accent(self.palette()), 1.6))
        painter.drawPolyline(points)


class PartsChart(QWidget):
    chosen = Signal(object)  # The PartTime that the player picked.

    def __init__(self) -> None:
        super().__init__()
        self.rows = [PartRow() for _part in Part]
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(_Headings())
        for row in self.rows:
            column.addWidget(row, 1)
            row.toggled.connect(self._follow_choice)
        column.addStretch()

    def show_parts(self, parts: Sequence[PartTime], chosen: PartTime) -> None:
        longest_ms = max(max(part.ms, part.against_ms or 0) for part in parts)
        for row, part in zip(self.rows, parts, strict=True):
            row.present(part, longest_ms)
        with QSignalBlocker(self):
            self.rows[parts.index(chosen)].setChecked(True)

    def _follow_choice(self, checked: bool) -> None:
        if checked:
            self.chosen.emit(next(row.part for row in self.rows if row.isChecked()))
