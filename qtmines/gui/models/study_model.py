"""A position with no layout behind it: flags can be tried, and hints and odds asked for."""

from dataclasses import replace

from qtmines.core.game import Intent, Look
from qtmines.core.grid import Cell
from qtmines.core.i18n import _
from qtmines.core.position import COVERED, Position
from qtmines.gui.models.board_model import BoardModel
from qtmines.gui.models.notice import Choice, Notice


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


class StudyModel(PositionModel):
    def __init__(self, position: Position, choices: list[Choice]) -> None:
        super().__init__(position)
        text = _(
            "A position does not say what its covered cells hold, so none can be opened. "
            "Place flags, ask for a hint or look at the odds."
        )
        self.tell(Notice(_("Study"), text, choices=choices))

    def position(self) -> Position:
        return self.shown

    def sunken(self, intent: Intent, cell: Cell) -> set[Cell]:
        return set()

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        if intent is Intent.MARK and self.shown.numbers[cell] == COVERED:
            self._toggle_flag(cell)
