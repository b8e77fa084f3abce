"""Brief animations. The true tiles are already under each, so none delays anything."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QElapsedTimer, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from qtmines.core.game import Look
from qtmines.core.grid import Cell
from qtmines.core.milestones import Milestone
from qtmines.gui.board.board_view import BoardView
from qtmines.gui.style.badges import paint_picture
from qtmines.gui.style.tiles import Tile

WAVE_WIDTH = 0.35  # As a share of a wave's whole run.


class Effect:
    duration_ms: int

    def __init__(self, view: BoardView) -> None:
        self._view = view
        self.progress = 0.0  # From 0 to 1.
        self._age = QElapsedTimer()
        self._age.start()

    def advance(self) -> bool:
        """Move on to the present, and tell whether there is still something to show."""
        self.progress = self._age.elapsed() / self.duration_ms
        return self.progress < 1

    def area(self) -> QRect:
        """Return the part of the viewport that `paint` would now touch."""
        return self._view.board_rect() & self._view.viewport().rect()

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError


class Wave(Effect):
    """A tint that runs outward from a cell, over an opening."""

    duration_ms = 240

    def __init__(self, view: BoardView, source: Cell, cells: Iterable[Cell]) -> None:
        super().__init__(view)
        centre = view.grid.place(source)
        distances = {cell: math.dist(view.grid.place(cell), centre) for cell in cells}
        farthest = max(distances.values(), default=0) or 1
        self._delays = {cell: distance / farthest for cell, distance in distances.items()}

    def area(self) -> QRect:
        area = QRect()
        for cell, _phase in self._phases(0):
            area |= self._view.rect_of(cell)
        return area

    def paint(self, painter: QPainter) -> None:
        colour = self._colour()
        for cell, phase in self._phases(0):
            colour.setAlphaF(0.35 * math.sin(phase * math.pi))
            painter.fillRect(self._view.rect_of(cell), colour)

    def _colour(self) -> QColor:
        return self._view.theme.colour("accent")

    def _phases(self, least: float) -> list[tuple[Cell, float]]:
        """Return the cells that the wave has not left: 0 as it reaches one, 1 as it leaves."""
        front = self.progress * (1 + WAVE_WIDTH)
        phases = ((cell, (front - delay) / WAVE_WIDTH) for cell, delay in self._delays.items())
        return [(cell, phase) for cell, phase in phases if least < phase < 1]


class Win(Wave):
    """A green wave over the whole board, and a spark on each flag that it passes."""

    duration_ms = 800

    def _colour(self) -> QColor:
        return QColor("#12e06e")

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        view = self._view
        for cell, phase in self._phases(0):
            if view.looks.tile(cell).look == Look.FLAG:
                inset = view.side / 2 * (1 - math.sin(phase * math.pi))
                spot = QRectF(view.rect_of(cell)).adjusted(inset, inset, -inset, -inset)
                painter.drawPixmap(spot.toRect(), view.cells.tiles.picture("spark"))


class Spread(Wave):
    """The mines of a lost game come to light one by one, outward from the fatal one."""

    duration_ms = 700

    def area(self) -> QRect:
        return Effect.area(self)

    def paint(self, painter: QPainter) -> None:
        view = self._view
        covered, flash = view.cells.tiles[Tile(Look.COVERED)], view.theme.colour("danger")
        painter.setPen(Qt.PenStyle.NoPen)
        for cell, phase in self._phases(-math.inf):
            rect = view.rect_of(cell)
            if phase < 0:
                painter.drawPixmap(rect, covered)
            else:
                flash.setAlphaF(0.7 * (1 - phase))
                painter.setBrush(flash)
                radius = view.side * (0.3 + 0.5 * phase)
                painter.drawEllipse(QRectF(rect).center(), radius, radius)


class Confetti(Effect):
    """Confetti thrown up from the middle. For a feat there is more, from behind its picture."""

    COLOURS = ("#ffc93c", "#ff6b6b", "#4dabf7", "#51cf66", "#cc5de8")

    def __init__(self, view: BoardView, picture: str | Milestone = "") -> None:
        super().__init__(view)
        self._picture, self._pieces = picture, 90 if picture else 36
        self.duration_ms = 1700 if picture else 1000

    def paint(self, painter: QPainter) -> None:
        board, time = QRectF(self.area()), self.progress
        unit, middle = min(board.width(), board.height()), board.center()
        painter.setOpacity(min((1 - time) * 4, 1))
        thrown, size = 1 - math.exp(-5 * time), max(unit / 55, 3)
        for piece in range(self._pieces):
            # The golden angle scatters the pieces evenly, with no need for chance.
            angle, reach = piece * 2.39996, thrown * 0.6 * math.sqrt((piece + 1) / self._pieces)
            x, y = math.cos(angle) * reach, math.sin(angle) * reach + time * (0.6 * time - 0.25)
            painter.save()
            painter.translate(middle + QPointF(x * board.width(), y * board.height()))
            painter.rotate(piece * 47 + time * (300 + piece % 7 * 90))
            colour = QColor(self.COLOURS[piece % len(self.COLOURS)])
            painter.fillRect(QRectF(-size, -size / 2, 2 * size, size), colour)
            painter.restore()
        if not self._picture:
            return
        radius = unit * 0.2 * (1 - math.exp(-12 * time) * math.cos(14 * time))  # It springs up.
        theme = self._view.theme
        painter.setPen(QPen(QColor(self.COLOURS[0]), radius / 12))
        painter.setBrush(theme.colour("card"))
        painter.drawEllipse(middle, radius, radius)
        half = QPointF(radius, radius) * 0.72
        paint_picture(painter, theme, self._picture, QRectF(middle - half, middle + half))


class Pulse(Effect):
    """Rings that close in on a cell, twice."""

    duration_ms = 900
    REACH = 2.5  # In cells.

    def __init__(self, view: BoardView, cell: Cell, moving: bool) -> None:
        """Without `moving`, it is one still ring."""
        super().__init__(view)
        self._cell, self._moving = cell, moving

    def advance(self) -> bool:
        return super().advance() and self._view.looks.tile(self._cell).look >= Look.COVERED

    def area(self) -> QRect:
        reach = round(self.REACH * self._view.side)
        return self._view.rect_of(self._cell).adjusted(-reach, -reach, reach, reach)

    def paint(self, painter: QPainter) -> None:
        view = self._view
        left = (1 - self.progress * 2 % 1) ** 2 if self._moving else 0.1
        radius = view.side * (0.65 + (self.REACH - 0.65) * left)
        painter.setOpacity(1 - 0.7 * left)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for colour, width in (("open", 0.26), ("accent", 0.15)):
            painter.setPen(QPen(view.theme.colour(colour), view.side * width))
            painter.drawEllipse(QRectF(view.rect_of(self._cell)).center(), radius, radius)
