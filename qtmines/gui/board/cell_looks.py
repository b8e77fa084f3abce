"""Which tile each cell shows: the model's look, under marks, presses and the cursor."""

from PySide6.QtCore import QObject, Signal

from qtmines.core.game import Look
from qtmines.core.grid import Cell
from qtmines.gui.board.comforts import FinishedNumbers, Pencil
from qtmines.gui.session.board_model import ActiveBoard
from qtmines.gui.style.marks import PLAIN_TILES, Marks
from qtmines.gui.style.tiles import Accent, Tile

_PRESSABLE = (Look.COVERED, Look.QUESTION)


class CellLooks(QObject):
    changed = Signal(object)  # set[Cell], or None for any.
    key_changed = Signal(str)

    def __init__(self, active: ActiveBoard) -> None:
        super().__init__()
        self._active = active
        self._marks = Marks(active.model.grid, active.model.look, None, {})
        self._warnings: dict[Cell, Accent] = {}
        self._start: Cell | None = None
        self.pressed: set[Cell] = set()
        self.cursor: Cell | None = None
        self.key = ""  # The odds of the cells that have no label, in words.
        self.pencil = Pencil(active)
        self.pencil.changed.connect(self.changed)
        self._finished, self._dims = FinishedNumbers(active), False
        self._finished.changed.connect(self.changed)
        self.read_marks()
        active.cells_changed.connect(self.changed)
        active.advice_changed.connect(self.read_marks)
        active.state_changed.connect(self._follow_start)

    def tile(self, cell: Cell) -> Tile:
        model = self._active.model
        look = model.look(cell)
        if model.paused:
            return PLAIN_TILES[look]
        tile = self._marks.tile(cell, look)
        if cell in self.pressed and look in _PRESSABLE:
            tile = tile._replace(pressed=True)
        if look >= Look.COVERED and not tile.accent:
            if cell in model.markup.ticked:
                tile = tile._replace(accent=Accent.SAFE, odds=None)
            elif cell == model.start and look != Look.FLAG:
                tile = tile._replace(accent=Accent.START, odds=None)
            elif cell in self.pencil.marks and look in _PRESSABLE:
                tile = tile._replace(look=Look.COVERED, accent=self.pencil.marks[cell], odds=None)
        elif self._dims and look and tile == PLAIN_TILES[look] and self._finished.has(cell, look):
            tile = tile._replace(dim=True)
        if cell in self._warnings:
            tile = tile._replace(warning=self._warnings[cell])
        return tile._replace(cursor=True) if cell == self.cursor else tile

    def set_dimming(self, dims: bool) -> None:
        if dims != self._dims:
            self._dims = dims
            self.changed.emit(None)

    def press(self, cells: set[Cell]) -> None:
        before, self.pressed = self.pressed, cells
        if before != cells:
            self.changed.emit(before ^ cells)

    def set_cursor(self, cell: Cell | None) -> None:
        before, self.cursor = self.cursor, cell
        if before != cell:
            self.changed.emit({before, cell} - {None})

    def read_marks(self) -> None:
        model = self._active.model
        told = model.advice.explanation if model.advice else None
        self._marks = Marks(model.grid, model.look, told, model.odds, self._marks)
        self._warnings = dict.fromkeys(model.markup.unsure, Accent.UNSURE)
        self._warnings |= dict.fromkeys(model.markup.conflicts, Accent.CONFLICT)
        self.changed.emit(None)
        if (key := self._marks.key) != self.key:
            self.key = key
            self.key_changed.emit(key)

    def _follow_start(self) -> None:
        before, self._start = self._start, self._active.model.start
        if before != self._start:
            self.changed.emit({before, self._start} - {None})
