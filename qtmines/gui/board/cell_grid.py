"""The QGridLayout of buttons. It holds only the cells in view: 40,000 buttons would be too slow."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import chain
from typing import cast

import shiboken6
from PySide6.QtCore import QCoreApplication, QEvent, QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QWidget

from qtmines.base.i18n import _
from qtmines.core.grid import Cell, Grid
from qtmines.gui.board.cell_button import CellButton, Shown
from qtmines.gui.style.tiles import Accent, Tile, TileSet
from qtmines.wording import terms

MANY_BUTTONS = 120  # Updating buttons one by one is quadratic; past this, update the grid.
BUTTONS_AT_ONCE = 40  # A few milliseconds' work.
LARGE_BOARD = 1000  # Past this many cells the grid paints its buttons' tiles, all in one pass.
_PENCILLED = (Accent.PENCIL_MINE, Accent.PENCIL_SAFE)


class CellGrid(QWidget):
    clicked = Signal(object)  # Cell; only assistive technology presses a button itself.

    def __init__(self, parent: QWidget, tile_of: Callable[[Cell], Tile], tiles: TileSet) -> None:
        super().__init__(parent)
        self._tile_of = tile_of
        self.tiles = tiles
        self.buttons: list[CellButton] = []  # Those in use, row by row.
        # Kept here, because an attribute of a Qt object is slow to read and to set.
        self._shown: list[Shown] = []  # What each of those shows.
        self._made: list[list[CellButton]] = []  # With those that zooming in has hidden.
        self._board = Grid(0, 0)
        self._rows = self._columns = self._top = self._left = self._side = 0
        self._look_names: dict[int, str] = {}
        self._layout = self._new_layout()
        self._group = QButtonGroup(self, exclusive=False)  # One connection serves every button.
        self._group.buttonClicked.connect(self._relay_click)
        # A button would grab the mouse, and so break drags and chords: the board takes it.
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # So Qt scrolls it by copying.
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)

    def arrange(self, board: Grid, rows: int, columns: int, side: int) -> None:
        """Hold this many buttons, reusing those that exist. Call `show_from` next."""
        self._side = side
        if (board, rows, columns) == (self._board, self._rows, self._columns):
            self.resize(columns * side, rows * side)
            return
        focused = self.window().focusWidget()
        had_focus = focused is None or self.isAncestorOf(focused)
        before = self._rows, self._columns
        self._rows = self._columns = 0  # The focus moves meanwhile, and must find no button.
        if focused and had_focus:
            focused.clearFocus()  # Or Qt would hand it on from each button that goes to the next.
        if board != self._board:
            self._board, before = board, (0, 0)
            self._discard_buttons()
        self._layout.setEnabled(False)  # Or each new button would lay out the others again.
        self.hide()  # Or showing each button would ask the window system where the pointer is.
        self._use_buttons(rows, columns, before)
        self._rows, self._columns = rows, columns
        self.resize(columns * side, rows * side)
        self._layout.setEnabled(True)
        self.show()
        if had_focus:
            self.buttons[0].setFocus()

    def make_ahead(self, rows: int, columns: int) -> bool:
        """Make a few of the hidden buttons that zooming out would need. Tell if more are lacking.

        Making its buttons is most of what a step out costs.
        """
        made = 0
        self._layout.setEnabled(False)
        for row in range(rows if self._board.size > LARGE_BOARD else 0):
            for button in self._extend_row(row, columns):
                button.ensurePolished()
                made += 1
            if made >= BUTTONS_AT_ONCE:
                break
        QCoreApplication.removePostedEvents(self, QEvent.Type.LayoutRequest)  # Nothing moved.
        self._layout.setEnabled(True)
        return made >= BUTTONS_AT_ONCE

    def show_from(self, top: int, left: int, force: bool = False) -> None:
        """Give the first button the cell at this row and column, and the others theirs."""
        down, across = top - self._top, left - self._left
        if not (down or across or force):
            return
        self._top, self._left = top, left
        width, tiles = self._board.width, self.tiles
        first = top * width + left
        starts = range(first, first + self._rows * width, width)
        cells = chain.from_iterable(range(start, start + self._columns) for start in starts)
        known = {each.cell: each for each in self._shown}
        shown = [known.get(cell) or self._describe(cell, self._tile_of(cell)) for cell in cells]
        if shown != self._shown:
            self._shown = shown
            for button, each in zip(self.buttons, shown, strict=True):
                QWidget.setAccessibleName(button, each.name)  # Sooner than through the button.
        if force:
            for each in shown:
                each.pixmap = tiles[each.tile]
            self.update()
        else:  # The pixels move as the cells did, and only the strip that came in is painted.
            self.scroll(-across * self._side, -down * self._side, self.rect())

    def refresh(self, cells: Collection[Cell] | None = None) -> None:
        """Bring these cells, or all, up to date, and repaint those whose tile changed."""
        places: Iterable[int] = range(len(self._shown))
        if cells is not None and len(cells) <= len(self._shown):
            places = [place for cell in cells if (place := self._place_of(cell)) is not None]
        stale = [place for place in places if self._update_button(place)]
        if len(stale) > MANY_BUTTONS:
            self.update()
        else:
            for place in stale:
                self.update(self.buttons[place].geometry())

    def start_afresh(self) -> None:
        """Draw and name every cell again, for another theme or language."""
        self._look_names.clear()
        if self._rows:
            self._shown = []
            self.show_from(self._top, self._left, force=True)

    def button_for(self, cell: Cell) -> CellButton | None:
        place = self._place_of(cell)
        return None if place is None else self.buttons[place]

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._board.size <= LARGE_BOARD:
            return
        side, columns = self._side, self._columns
        target = QRect(0, 0, side, side)
        with QPainter(self) as painter:
            for area in cast("Iterable[QRect]", event.region()):
                across = range(area.left() // side, min(area.right() // side + 1, columns))
                for row in range(area.top() // side, min(area.bottom() // side + 1, self._rows)):
                    for column in across:
                        target.moveTo(column * side, row * side)
                        painter.drawPixmap(target, self._shown[row * columns + column].pixmap)

    def _place_of(self, cell: Cell) -> int | None:
        """Return the index of a cell's button, if it has one."""
        if not self._rows:  # Nothing is laid out before the window first shows.
            return None
        row, column = self._board.place(cell)
        row, column = row - self._top, column - self._left
        inside = 0 <= row < self._rows and 0 <= column < self._columns
        return row * self._columns + column if inside else None

    def _shown_at(self, row: int, column: int) -> Shown:
        return self._shown[row * self._columns + column]

    def _new_layout(self) -> QGridLayout:
        layout = QGridLayout(self)
        layout.setSpacing(0)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        return layout

    def _discard_buttons(self) -> None:
        shiboken6.delete(self._layout)  # A QGridLayout never gives up a row or a column.
        for line in self._made:
            for button in line:
                shiboken6.delete(button)
        self._made, self.buttons, self._shown = [], [], []
        self._layout = self._new_layout()

    def _use_buttons(self, rows: int, columns: int, before: tuple[int, int]) -> None:
        """Show this many and hide the others. Those that stay keep their place in the layout."""
        for row in range(rows):
            self._extend_row(row, columns)
        for row, line in enumerate(self._made):
            wanted = columns if row < rows else 0
            showing = before[1] if row < before[0] else 0
            for button in line[showing:wanted]:
                button.show()
            for button in line[wanted:showing]:
                button.hide()
        self.buttons = [button for line in self._made[:rows] for button in line[:columns]]

    def _extend_row(self, row: int, columns: int) -> list[CellButton]:
        """Make the buttons that a row lacks, and return them."""
        if row == len(self._made):
            self._made.append([])
        line = self._made[row]
        had = len(line)
        for column in range(had, columns):
            line.append(button := CellButton(self, partial(self._shown_at, row, column)))
            button.hide()
            if self._board.size > LARGE_BOARD:
                button.setUpdatesEnabled(False)
            self._group.addButton(button, 0)  # Without an id, Qt would search for a free one.
            self._layout.addWidget(button, row, column)
        return line[had:]

    def _describe(self, cell: Cell, tile: Tile) -> Shown:
        if (state := self._look_names.get(tile.look)) is None:
            state = self._look_names[tile.look] = terms.look_name(tile.look)
        if tile.warning is Accent.UNSURE:
            state = _("{state}, unsure").format(state=state)
        elif tile.warning:
            state = _("{state}, in conflict").format(state=state)
        elif tile.accent is Accent.SAFE:
            state = _("{state}, ticked as safe").format(state=state)
        elif tile.accent in _PENCILLED:
            state = terms.pencil_name(tile.accent is Accent.PENCIL_MINE)
        return Shown(cell, tile, self.tiles[tile], terms.cell_name(self._board, cell, state))

    def _update_button(self, place: int) -> bool:
        shown = self._shown[place]
        tile = self._tile_of(shown.cell)
        if tile == shown.tile:
            return False
        now = self._shown[place] = self._describe(shown.cell, tile)
        if now.name != shown.name:
            self.buttons[place].setAccessibleName(now.name)
        return True

    def _relay_click(self, button: CellButton) -> None:
        if button.isVisible():
            self.clicked.emit(button.cell)
