"""A position with no layout behind it, on which flags can be set. Puzzles build on it."""

from dataclasses import replace

from qtmines.core.game import Look
from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.gui.models.board_model import BoardModel


class PositionModel(BoardModel):
    def __init__(self, position: Position) -> None:
        super().__init__()
        self.shown, self.grid = position, position.grid

    @property
    def mines_left(self) -> int | None:
        return self.shown.mines_left

    def look(self, cell: Cell) -> int:
        return Look.FLAG if cell in self.shown.flags else self.shown.numbers[cell]

    def document(self) -> Position:
        return self.shown

    def _toggle_flag(self, cell: Cell) -> None:
        self.shown = replace(self.shown, flags=self.shown.flags ^ {cell})
        self.cells_changed.emit({cell})
        self.state_changed.emit()
        self.played.emit(cell, {cell})
