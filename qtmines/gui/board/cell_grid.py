"""The QGridLayout of buttons. It holds only the cells in view: 40,000 buttons would be too slow."""

from collections.abc import Callable, Collection

import shiboken6
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QGridLayout, QWidget

from qtmines.core.grid import Cell, Grid
from qtmines.gui.board.cell_button import CellButton
from qtmines.gui.style.tiles import Tile, TileSet
from qtmines.wording import terms

MANY_BUTTONS = 120  # Updating buttons one by one is quadratic; past this, update the grid.


class CellGrid(QWidget):
    clicked = Signal(object)  # Cell; only assistive technology presses a button itself.

    def __init__(self, parent: QWidget, tile_of: Callable[[Cell], Tile], tiles: TileSet) -> None:
        super().__init__(parent)
        self._tile_of = tile_of
        self.tiles = tiles
        self.buttons: list[CellButton] = []
        self._board = Grid(0, 0)
        self._rows = self._columns = self._top = self._left = 0
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)

    def arrange(self, board: Grid, rows: int, columns: int, side: int) -> None:
        """Hold this many buttons, reusing those that exist. Call `show_from` next."""
        if board != self._board:
            self._board = board
            self.forget_names()
        if (rows, columns) == (self._rows, self._columns):
            self.resize(columns * side, rows * side)
            return
        self._rows = self._columns = 0  # The focus moves meanwhile, and must find no button.
        focused = self.window().focusWidget()
        had_focus = focused is None or self.isAncestorOf(focused)
        self.hide()  # Or each new button would lay out the others again.
        layout = self._empty_layout()
        while len(self.buttons) > rows * columns:
            spare = self.buttons.pop()
            spare.setParent(None)
        blank = QPixmap()
        while len(self.buttons) < rows * columns:
            button = CellButton(self, blank)
            button.clicked.connect(self._relay_click)
            self.buttons.append(button)
        for index, button in enumerate(self.buttons):
            layout.addWidget(button, *divmod(index, columns))
        self._rows, self._columns = rows, columns
        self.resize(columns * side, rows * side)
        self.show()
        if had_focus:
            self.buttons[0].setFocus()

    def show_from(self, top: int, left: int, force: bool = False) -> None:
        """Give the first button the cell at this row and column, and the others theirs."""
        if (top, left) == (self._top, self._left) and not force:
            return
        self._top, self._left = top, left
        width, columns = self._board.width, self._columns
        stale = []
        for index, button in enumerate(self.buttons):
            button.cell = (top + index // columns) * width + left + index % columns
            if self._update_button(button):
                stale.append(button)
        self._repaint(stale)

    def refresh(self, cells: Collection[Cell] | None = None) -> None:
        """Bring these cells, or all, up to date, and repaint those whose tile changed."""
        if cells is None or len(cells) > len(self.buttons):
            buttons = self.buttons
        else:
            buttons = [button for cell in cells if (button := self.button_for(cell))]
        self._repaint([button for button in buttons if self._update_button(button)])

    def forget_names(self) -> None:
        for button in self.buttons:
            button.named = None

    def button_for(self, cell: Cell) -> CellButton | None:
        if not self._rows:  # Nothing is laid out before the window first shows.
            return None
        row, column = self._board.place(cell)
        row, column = row - self._top, column - self._left
        if 0 <= row < self._rows and 0 <= column < self._columns:
            return self.buttons[row * self._columns + column]
        return None

    def _empty_layout(self) -> QGridLayout:
        if (old := self.layout()) is not None:
            shiboken6.delete(old)  # PySide would leak each item that takeAt returns.
        layout = QGridLayout(self)
        layout.setSpacing(0)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        return layout

    def _update_button(self, button: CellButton) -> bool:
        tile = self._tile_of(button.cell)
        if button.named != (button.cell, tile.look):
            button.named = button.cell, tile.look
            name = terms.cell_name(self._board, button.cell, terms.look_name(tile.look))
            button.setAccessibleName(name)
        before, button.tile = button.tile, self.tiles[tile]
        return button.tile is not before

    def _repaint(self, buttons: list[CellButton]) -> None:
        if len(buttons) <= MANY_BUTTONS:
            for button in buttons:
                button.update()
        else:
            self.update()

    def _relay_click(self) -> None:
        button = self.sender()
        if isinstance(button, CellButton):
            self.clicked.emit(button.cell)
