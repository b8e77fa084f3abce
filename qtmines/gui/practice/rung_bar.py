"""The ten rungs in a row, filled as far as the player's rating."""

from PySide6.QtCore import QEasingCurve, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from qtmines.core.rating import RUNG_POINTS, Rung
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.widgets import ThemedWidget
from qtmines.wording import ladder as words

_MOVE_MS = 500
_GAP = 3
ALIGN = Qt.AlignmentFlag


class RungBar(ThemedWidget):
    def __init__(self, theme: Theme, points: int) -> None:
        super().__init__()
        self._before = self._shown = self.points = points
        self._move = QVariantAnimation(self, duration=_MOVE_MS)
        self._move.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._move.valueChanged.connect(self._show)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        self._theme = theme
        self.setAccessibleName(f"{words.rating(self.points)}, {words.to_next_rung(self.points)}")
        self.update()

    def move_to(self, points: int, animated: bool) -> None:
        """Show a new rating, with the gain or the loss in its own colour."""
        self.points = points
        self.restyle(self._theme)
        if animated:
            self._move.setStartValue(self._before)
            self._move.setEndValue(points)
            self._move.start()
        else:
            self._show(points)

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(12 * line, 3 * line)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, line = self._theme.colour, self.fontMetrics().height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("muted"))
            painter.drawText(self.rect(), ALIGN.AlignRight, words.to_next_rung(self._shown))
            step = (self.width() + _GAP) / len(Rung)
            for rung in Rung:
                area = QRectF((rung - 1) * step, 1.3 * line, step - _GAP, 0.6 * line)
                self._paint_rung(painter, rung, area)
                painter.setPen(colour("text" if rung is Rung.at(self._shown) else "muted"))
                below = area.adjusted(-_GAP, 0.7 * line, _GAP, 1.1 * line)
                painter.drawText(below, ALIGN.AlignHCenter, str(rung))
            font = self.font()
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(colour("text"))
            painter.drawText(self.rect(), ALIGN.AlignLeft, words.rating(self._shown))

    def _paint_rung(self, painter: QPainter, rung: Rung, area: QRectF) -> None:
        low, high = sorted((self._before, self._shown))
        change = "good" if self._shown > self._before else "danger"
        radius = 0 if self._theme.bevelled else area.height() / 3
        painter.setPen(Qt.PenStyle.NoPen)
        for name, points in (("line", rung.floor + RUNG_POINTS), (change, high), ("accent", low)):
            if name != change or high > low:
                share = min(max((points - rung.floor) / RUNG_POINTS, 0), 1)
                painter.setClipRect(area.adjusted(0, -1, (share - 1) * area.width(), 1))
                painter.setBrush(self._theme.colour(name))
                painter.drawRoundedRect(area, radius, radius)
        painter.setClipping(False)

    def _show(self, points: int) -> None:
        self._shown = points
        self.update()
