"""One cell on screen."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from qtmines.core.grid import Cell
from qtmines.gui.style.tiles import Tile

_FILL = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
_CLICK_FOCUS = Qt.FocusPolicy.ClickFocus


class Shown:
    """What a cell looks like, and its name. Scrolling hands it from button to button."""

    __slots__ = ("name", "pixmap", "tile")

    def __init__(self, tile: Tile, pixmap: QPixmap, name: str) -> None:
        self.tile, self.pixmap, self.name = tile, pixmap, name


class CellButton(QAbstractButton):
    """Shows a tile and carries the cell's name. Scrolling changes which cell that is."""

    cell: Cell = 0
    shown: Shown | None = None

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setFocusPolicy(_CLICK_FOCUS)
        self.setSizePolicy(_FILL)

    @property
    def tile(self) -> QPixmap:
        return self.shown.pixmap if self.shown else QPixmap()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.drawPixmap(self.rect(), self.tile)
        painter.end()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # Keys can be remapped, so a button's own Space and arrows must not act.

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        event.ignore()
