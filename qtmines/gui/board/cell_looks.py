"""Which tile each cell shows: the model's look, under presses, advice, odds and the cursor."""

from PySide6.QtCore import QObject, Signal

from qtmines.core.game import Look
from qtmines.core.grid import Cell
from qtmines.gui.models.board_model import ActiveBoard
from qtmines.gui.style.tiles import Accent, Tile

_SINKS = (Look.COVERED, Look.QUESTION)
_ON_UNFLAGGED = (Accent.MINE, Accent.KNOWN_MINE, Accent.START)


def whole_percent(chance: float) -> int:
    """Round so that only a certainty reads 0 or 100."""
    return round(chance * 100) if chance in (0, 1) else min(max(round(chance * 100), 1), 99)


class CellLooks(QObject):
    changed = Signal(object)  # set[Cell], or None for any.

    def __init__(self, active: ActiveBoard) -> None:
        super().__init__()
        self._active = active
        self._accents: dict[Cell, Accent] = {}
        self._hatched: frozenset[Cell] = frozenset()
        self._start: Cell | None = None
        self.pressed: set[Cell] = set()
        self.cursor: Cell | None = None
        active.cells_changed.connect(self.changed)
        active.advice_changed.connect(self._read_advice)
        active.state_changed.connect(self._follow_start)

    def tile(self, cell: Cell) -> Tile:
        model = self._active.model
        look = model.look(cell)
        if model.paused:
            return Tile(look)
        accent = self._accents.get(cell) or model.accent(cell)
        if look < Look.COVERED:
            ringed = accent if accent is Accent.NUMBER else None
            return Tile(look, accent=ringed, cursor=cell == self.cursor)
        if (look == Look.FLAG and accent in _ON_UNFLAGGED) or (
            look != Look.FLAG and accent is Accent.WRONG_FLAG
        ):
            accent = None
        hatched = cell in self._hatched
        chance = None if accent or hatched else model.odds.get(cell)
        return Tile(
            look,
            pressed=cell in self.pressed and look in _SINKS,
            accent=accent,
            hatched=hatched,
            odds=None if chance is None else whole_percent(chance),
            cursor=cell == self.cursor,
        )

    def press(self, cells: set[Cell]) -> None:
        before, self.pressed = self.pressed, cells
        if before != cells:
            self.changed.emit(before ^ cells)

    def set_cursor(self, cell: Cell | None) -> None:
        before, self.cursor = self.cursor, cell
        if before != cell:
            self.changed.emit({before, cell} - {None})

    def _follow_start(self) -> None:
        before, self._start = self._start, self._active.model.start
        if before != self._start:
            self.changed.emit({before, self._start} - {None})

    def _read_advice(self) -> None:
        self._accents, self._hatched = {}, frozenset()
        advice = self._active.model.advice
        if shown := advice and advice.explanation:
            self._hatched = shown.area
            for accent, cells in (  # The later wins where a cell has two.
                (Accent.KNOWN_MINE, shown.known_mines),
                (Accent.NUMBER, shown.numbers),
                (Accent.GUESS, shown.guess),
                (Accent.SAFE, shown.safe),
                (Accent.MINE, shown.mined),
                (Accent.WRONG_FLAG, shown.wrong_flags),
            ):
                self._accents.update(dict.fromkeys(cells, accent))
        self.changed.emit(None)
