"""One cell on screen."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from qtmines.core.grid import Cell
from qtmines.gui.style.tiles import Tile

_FILL = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
_CLICK_FOCUS = Qt.FocusPolicy.ClickFocus


class Shown:
    """A cell in view: what it looks like, and its name."""

    __slots__ = ("cell", "name", "pixmap", "tile")

    def __init__(self, cell: Cell, tile: Tile, pixmap: QPixmap, name: str) -> None:
        self.cell, self.tile, self.pixmap, self.name = cell, tile, pixmap, name


class CellButton(QAbstractButton):
    """Shows a tile and carries the cell's name. Scrolling changes which cell that is."""

    def __init__(self, parent: QWidget, shown: Callable[[], Shown]) -> None:
        """`shown` gives the cell that is now at this button's place in the grid."""
        super().__init__(parent)
        self._shown = shown
        self.setFocusPolicy(_CLICK_FOCUS)
        self.setSizePolicy(_FILL)

    @property
    def cell(self) -> Cell:
        return self._shown().cell

    @property
    def tile(self) -> QPixmap:
        return self._shown().pixmap

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.drawPixmap(self.rect(), self.tile)
        painter.end()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # Keys can be remapped, so a button's own Space and arrows must not act.

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        event.ignore()
