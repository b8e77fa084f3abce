"""One cell on screen."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from qtmines.core.grid import Cell
from qtmines.gui.style.tiles import Tile

_FILL = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
_CLICK_FOCUS = Qt.FocusPolicy.ClickFocus


class CellButton(QAbstractButton):
    """Shows a tile and carries the cell's name. Scrolling changes which cell that is."""

    cell: Cell = 0
    shown: tuple[Tile, str] | None = None  # What the cell looks like, and its name.

    def __init__(self, parent: QWidget, tile: QPixmap) -> None:
        super().__init__(parent)
        self.tile = tile
        self.setFocusPolicy(_CLICK_FOCUS)
        self.setSizePolicy(_FILL)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.drawPixmap(self.rect(), self.tile)
        painter.end()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # Keys can be remapped, so a button's own Space and arrows must not act.

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        event.ignore()
