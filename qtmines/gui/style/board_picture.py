"""A board with its marks, painted into an image."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from PySide6.QtGui import QImage, QPainter

from qtmines.core.grid import Cell, Grid
from qtmines.gui.style.marks import Marks
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.tiles import TileSet

if TYPE_CHECKING:
    from qtmines.wording.explanation import Explanation


def board_image(
    theme: Theme,
    grid: Grid,
    look: Callable[[Cell], int],
    side: int,
    explanation: Explanation | None = None,
    odds: Mapping[Cell, float] | None = None,
) -> QImage:
    """Paint the cells alone, as the window would. It needs a QGuiApplication."""
    marks, tiles = Marks(grid, look, explanation, odds or {}), TileSet(theme, side)
    image = QImage(grid.width * side, grid.height * side, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        for cell in range(grid.size):
            row, column = grid.place(cell)
            painter.drawPixmap(column * side, row * side, tiles[marks.tile(cell, look(cell))])
    return image
