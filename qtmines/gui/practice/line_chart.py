"""A small chart of one figure, from the oldest value to the newest."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from qtmines.gui.style.theme import Theme

_MOST_LINES = 5
ALIGN = Qt.AlignmentFlag


class LineChart(QWidget):
    def __init__(
        self, theme: Theme, values: Sequence[float], least: int, unit: int, ends: tuple[str, str]
    ) -> None:
        """The lines across it are at multiples of `unit`, from `least`. `ends` go under it."""
        super().__init__()
        self._theme, self.values, self._ends = theme, values, ends
        low, high = least // unit, int(max(values, default=0) // unit)
        step = (high - low) // (_MOST_LINES - 1) + 1
        self._levels = range(low * unit, (high + step + 1) * unit, step * unit)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(14 * line, 6 * line)

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(24 * line, 10 * line)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, line, levels = self._theme.colour, self.fontMetrics().height(), self._levels
        margin = self.fontMetrics().horizontalAdvance(str(levels[-1])) + line / 2
        plot = QRectF(self.rect()).adjusted(margin, line / 2, -line / 2, -1.3 * line)

        def height(value: float) -> float:
            return plot.bottom() - plot.height() * (value - levels[0]) / (levels[-1] - levels[0])

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for level in levels:
                y = round(height(level)) + 0.5
                painter.setPen(colour("line"))
                painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
                painter.setPen(colour("muted"))
                label = QRectF(0, y - line / 2, margin - line / 3, line)
                painter.drawText(label, ALIGN.AlignRight, str(level))
            below = QRectF(plot.left(), self.height() - line, plot.width(), line)
            for text, side in zip(self._ends, (ALIGN.AlignLeft, ALIGN.AlignRight), strict=True):
                painter.drawText(below, side, text)
            step = plot.width() / max(len(self.values) - 1, 1)
            points = [
                QPointF(plot.right() - back * step, height(value))
                for back, value in enumerate(reversed(self.values))
            ]
            self._paint_line(painter, points, plot.bottom())

    def _paint_line(self, painter: QPainter, points: list[QPointF], bottom: float) -> None:
        accent = self._theme.colour("accent")
        shade = self._theme.colour("accent")
        shade.setAlphaF(0.15)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(shade)
        painter.drawPolygon([*points, *(QPointF(points[at].x(), bottom) for at in (-1, 0))])
        painter.setPen(QPen(accent, 2, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(points)
        painter.setBrush(accent)
        painter.drawEllipse(points[0], 3, 3)
