"""One cell on screen."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from qtmines.core.grid import Cell

_FILL = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)


class CellButton(QAbstractButton):
    """Shows a tile and carries the cell's name. Scrolling changes which cell that is."""

    def __init__(self, parent: QWidget, tile: QPixmap) -> None:
        super().__init__(parent)
        self.cell: Cell = 0
        self.tile = tile
        self.named: tuple[Cell, int] | None = None  # The cell and look that its name gives.
        # A button would grab the mouse, and so break drags and chords: the board takes it.
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setSizePolicy(_FILL)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.drawPixmap(self.rect(), self.tile)
        painter.end()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # Keys can be remapped, so a button's own Space and arrows must not act.

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        event.ignore()
