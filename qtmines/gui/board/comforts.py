"""What the board can add for the player's comfort. None of it reaches the game."""

from PySide6.QtCore import QObject, QTimer, Signal

from qtmines.core.game import Intent, Look, Status
from qtmines.core.grid import Cell
from qtmines.core.record import Record
from qtmines.gui.session.board_model import ActiveBoard
from qtmines.gui.style.tiles import Accent

DIM_AFTER_MS = 30  # The move itself is painted first.
_MANY_CELLS = 300  # Past this it is quicker to look at all that is in view again.


class FinishedNumbers(QObject):
    """A number is finished when it has exactly its flags, and no other covered neighbour."""

    changed = Signal(object)  # set[Cell], or None for any.

    def __init__(self, active: ActiveBoard) -> None:
        super().__init__()
        self._active = active
        self._known: dict[Cell, bool] = {}
        self._moved: set[Cell] = set()
        self._timer = QTimer(self, singleShot=True, interval=DIM_AFTER_MS)
        self._timer.timeout.connect(self._look_again)
        active.board_reset.connect(self._forget)
        active.cells_changed.connect(self._note)

    def has(self, cell: Cell, number: int) -> bool:
        if cell not in self._known:
            self._known[cell] = self._is_finished(cell, number)
        return self._known[cell]

    def _is_finished(self, cell: Cell, number: int) -> bool:
        model = self._active.model
        for near in model.grid.around(cell):
            if (look := model.look(near)) == Look.FLAG:
                number -= 1
            elif look >= Look.COVERED:
                return False
        return number == 0 and not (model.status.is_over or model.entry)

    def _forget(self) -> None:
        self._known, self._moved = {}, set()

    def _note(self, cells: set[Cell]) -> None:
        if self._known:
            self._moved |= cells
            if not self._timer.isActive():
                self._timer.start()

    def _look_again(self) -> None:
        model, moved, self._moved = self._active.model, self._moved, set()
        if len(moved) > _MANY_CELLS or model.status.is_over:
            self._known = {}
            self.changed.emit(None)
            return
        stale = moved.union(*map(model.grid.around, moved)) & self._known.keys()
        for cell in stale:
            del self._known[cell]
        self.changed.emit(stale)


class Pencil(QObject):
    """Marks for trying a case. While it is in hand, clicks and keys draw instead of playing."""

    changed = Signal(object)  # set[Cell]
    state_changed = Signal()  # Whether it is in hand, or has marks.

    def __init__(self, active: ActiveBoard) -> None:
        super().__init__()
        self._active = active
        self.in_hand = False
        self.marks: dict[Cell, Accent] = {}
        self._used_on: object = None
        active.board_reset.connect(self._follow_board)

    @property
    def is_usable(self) -> bool:
        model = self._active.model
        return not (model.status.is_over or model.paused or model.entry)

    def toggle(self) -> None:
        self.in_hand, self._used_on = not self.in_hand, self._board()
        self.state_changed.emit()

    def clear(self) -> None:
        """Rub out every mark, and put the pencil down."""
        cells, self.marks, self.in_hand = set(self.marks), {}, False
        self.changed.emit(cells)
        self.state_changed.emit()

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        """Draw for a click or a key, or pass it on to the board if the pencil is not in hand."""
        if not (self.in_hand and self.is_usable):
            self._active.model.act(intent, cell, age_ms)
            return
        covered = self._active.model.look(cell) in (Look.COVERED, Look.QUESTION)
        if covered and intent is not Intent.CHORD:
            mark = Accent.PENCIL_MINE if intent is Intent.MARK else Accent.PENCIL_SAFE
            if self.marks.pop(cell, None) is not mark:
                self.marks[cell] = mark
            self.changed.emit({cell})
            self.state_changed.emit()

    def _board(self) -> object:
        """Tell boards apart in a way that a pause or an undo does not change."""
        model = self._active.model
        shown = model.document()
        return model, model.grid, shown.started_at if isinstance(shown, Record) else None

    def _follow_board(self) -> None:
        is_new = self._active.model.status is Status.READY
        if (self.marks or self.in_hand) and (is_new or self._board() != self._used_on):
            self.clear()
