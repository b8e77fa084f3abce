"""What is drawn over the cells: the pause cover, a replay's pointer and brief animations."""

import math
from typing import NamedTuple

from PySide6.QtCore import QElapsedTimer, QPointF, QRect, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from qtmines.core.game import Status
from qtmines.core.grid import Cell
from qtmines.core.i18n import _
from qtmines.core.record import PATH_UNIT
from qtmines.gui.board.board_view import BoardView
from qtmines.gui.models.board_model import ActiveBoard

POINTER_SIZE = QSizeF(24, 24)
FRAME_MS = 25
SMALLEST_OPENING = 9  # More than a chord opens by itself.
WAVE_WIDTH = 0.35  # As a share of the wave's whole run.


class Wave(NamedTuple):
    """A tint that runs outward from a cell. The true tiles are already under it."""

    colour: QColor
    duration_ms: int
    delays: dict[Cell, float]  # From 0 at the source to 1 at the farthest cell.


class Overlay(QWidget):
    def __init__(self, view: BoardView, active: ActiveBoard) -> None:
        super().__init__(view.viewport())
        self._view, self._active = view, active
        self.animated = True
        self._wave: Wave | None = None
        self._age = QElapsedTimer()
        self._frames = QTimer(self, interval=FRAME_MS)
        self._frames.timeout.connect(self._next_frame)
        self._tinted: list[tuple[QRect, float]] = []
        self._trail: list[QPointF] = []
        self._drawn = QRect()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        view.moved.connect(self.settle)
        active.board_reset.connect(self.settle)
        active.played.connect(self._animate)
        active.state_changed.connect(self._redraw)

    @property
    def animating(self) -> bool:
        return self._frames.isActive()

    def settle(self) -> None:
        """End any animation: the player has moved on."""
        self._frames.stop()
        self._wave, self._tinted = None, []
        self._redraw()

    def _animate(self, source: Cell, changed: set[Cell]) -> None:
        status, view = self._active.model.status, self._view
        if not self.animated or not (status.is_over or len(changed) >= SMALLEST_OPENING):
            return
        cells = [button.cell for button in view.cells.buttons]
        if status.is_over:
            colour, duration = "good" if status is Status.WON else "danger", 550
        else:
            colour, duration = "accent", 240
            cells = [cell for cell in cells if cell in changed]
        centre = view.grid.place(source)
        distances = {cell: math.dist(view.grid.place(cell), centre) for cell in cells}
        farthest = max(distances.values(), default=0) or 1
        delays = {cell: distance / farthest for cell, distance in distances.items()}
        self._wave = Wave(view.theme.colour(colour), duration, delays)
        self._age.start()
        self._frames.start()

    def _next_frame(self) -> None:
        if self._wave is None or self._age.elapsed() >= self._wave.duration_ms:
            self.settle()
            return
        front = self._age.elapsed() / self._wave.duration_ms * (1 + WAVE_WIDTH)
        self._tinted = [
            (self._view.rect_of(cell), math.sin((front - delay) / WAVE_WIDTH * math.pi))
            for cell, delay in self._wave.delays.items()
            if 0 < front - delay < WAVE_WIDTH
        ]
        self._redraw()

    def _redraw(self) -> None:
        view, model = self._view, self._active.model
        scale, origin = view.side / PATH_UNIT, QPointF(view.origin)
        self._trail = [origin + QPointF(point.x, point.y) * scale for point in model.trail()]
        area = view.viewport().rect() if model.paused else QRect()
        for rect, _strength in self._tinted:
            area |= rect
        for point in self._trail:
            area |= QRect(point.toPoint(), point.toPoint()).adjusted(-4, -4, 24, 24)
        before, self._drawn = self._drawn, area
        if not area.isEmpty() and self.isHidden():
            self.show()
        if area or before:
            # The cells under whatever this covers are repainted with it, so cover little.
            self.setGeometry(area)
            self.update()
        if area.isEmpty():
            self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-self.pos())
            if self._active.model.paused:
                self._paint_pause(painter)
            if self._wave:
                self._paint_wave(painter, QColor(self._wave.colour))
            if self._trail:
                self._paint_pointer(painter)

    def _paint_wave(self, painter: QPainter, colour: QColor) -> None:
        for rect, strength in self._tinted:
            colour.setAlphaF(0.35 * strength)
            painter.fillRect(rect, colour)

    def _paint_pointer(self, painter: QPainter) -> None:
        theme = self._view.theme
        colour = theme.colour("accent")
        for index in range(1, len(self._trail)):
            colour.setAlphaF(index / len(self._trail))
            painter.setPen(QPen(colour, 2.5, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(self._trail[index - 1], self._trail[index])
        theme.draw(painter, "pointer", QRectF(self._trail[-1] - QPointF(2, 2), POINTER_SIZE))

    def _paint_pause(self, painter: QPainter) -> None:
        theme = self._view.theme
        board = QRectF(self._view.board_rect() & self.geometry())
        veil = theme.colour("window")
        veil.setAlphaF(0.86)
        painter.fillRect(board, veil)
        middle, whole = board.center(), QRectF(self.geometry())
        theme.draw(painter, "pause", QRectF(middle.x() - 36, middle.y() - 84, 72, 72))
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        title = QFont(self.font())
        title.setPointSizeF(title.pointSizeF() * 1.8)
        title.setBold(True)
        painter.setPen(theme.colour("text"))
        whole.setTop(middle.y() + 34)
        painter.drawText(whole, flags, _("Click the board to go on"))
        painter.setFont(title)
        whole.setTop(middle.y() - 10)
        painter.drawText(whole, flags, _("Paused"))
