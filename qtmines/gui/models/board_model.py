"""What the views know of whatever is on the board: a game, a replay, a study or a puzzle."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal

from qtmines.core.game import Intent, Status
from qtmines.core.grid import Cell, Grid
from qtmines.core.position import Position
from qtmines.core.record import Point, Record
from qtmines.gui.models.board_hooks import BoardHooks
from qtmines.gui.models.notice import Notice
from qtmines.gui.style.tiles import Accent

if TYPE_CHECKING:
    from qtmines.wording.explanation import Explanation


class Advice(NamedTuple):
    """Words beside the board, and the cells that they point at."""

    notice: Notice
    explanation: Explanation | None


class BoardSignals(QObject):
    board_reset = Signal()  # Any cell may have changed, and the size too.
    cells_changed = Signal(object)  # set[Cell]
    played = Signal(object, object)  # The player's own move: its Cell, and the set that changed.
    state_changed = Signal()  # The status, counter, clock or pause.
    advice_changed = Signal()  # The advice or the odds.
    notice_changed = Signal()
    start_pointed = Signal()  # A first click missed the marked start, and opened nothing.
    chord_failed = Signal(object)  # The Cell of a chord that opened nothing.

    NAMES = (
        "board_reset",
        "cells_changed",
        "played",
        "state_changed",
        "advice_changed",
        "notice_changed",
        "start_pointed",
        "chord_failed",
    )


class BoardModel(BoardSignals, BoardHooks):
    grid: Grid
    largest_side: int | None = None  # If set, the window keeps its size and cells stay this small.
    tall_panel = False  # If set, the panel beside the board takes all the height that it can use.
    file_name = ""  # For the window's title.
    # Modules of `gui.panels` whose `make(model, actions, theme)` gives this model's own widgets.
    bar = ""  # Under the board.
    tools = ""  # In the panel.

    def __init__(self) -> None:
        super().__init__()
        self.paused = False
        self.notice: Notice | None = None
        self.advice: Advice | None = None
        self.odds: Mapping[Cell, float] = {}

    @property
    def status(self) -> Status:
        return Status.PLAYING

    @property
    def tools_shown(self) -> bool:
        return False

    @property
    def mines_left(self) -> int | None:
        """None where the total is not known."""
        raise NotImplementedError

    @property
    def clock_ms(self) -> int | None:
        """None where time plays no part."""
        return None

    @property
    def clock_running(self) -> bool:
        return False

    @property
    def start(self) -> Cell | None:
        """The cell to mark as the place to begin."""
        return None

    @property
    def can_undo(self) -> bool:
        return False

    @property
    def can_redo(self) -> bool:
        return False

    def undo(self) -> None:
        """Take back the last change, if there is one."""

    def redo(self) -> None:
        """Make again the change that was last taken back."""

    def look(self, cell: Cell) -> int:
        raise NotImplementedError

    def accent(self, cell: Cell) -> Accent | None:
        """Return a lasting mark of the model's own."""
        return Accent.START if cell == self.start else None

    def position(self) -> Position | None:
        """Return what hints and odds may see, or None where there are none to give."""
        raise NotImplementedError

    def document(self) -> Record | Position:
        """Return what to save or share."""
        raise NotImplementedError

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        """Take a click or a key that came `age_ms` ago."""
        raise NotImplementedError

    def nudge(self) -> Explanation | None:
        """Return a hint of the model's own, to give in place of the solver's."""
        return None

    def sunken(self, intent: Intent, cell: Cell) -> set[Cell]:
        """Return the cells to draw pressed while this intent waits for a release."""
        return {cell}

    def trail(self) -> Sequence[Point]:
        """Return the recorded pointer positions to draw."""
        return ()

    def track(self, x: int, y: int, exact: bool, age_ms: int = 0) -> None:
        """Take note of the real pointer, in PATH_UNITs. `exact` is set at a press or release."""

    def note_hint(self, hint: Explanation) -> None:
        """Take note that a hint was shown."""

    def note_odds(self) -> None:
        """Take note that the odds were shown."""

    def retell(self) -> None:
        """Word the notice, and any advice of the model's own, again: the language has changed."""

    def set_paused(self, paused: bool) -> None:
        """Hide the board and stop the clock, where there is a clock to stop."""

    def leave(self) -> None:
        """Stop whatever runs: something else is taking the board."""

    def tell(self, notice: Notice | None) -> None:
        if notice != self.notice:
            self.notice = notice
            self.notice_changed.emit()

    def advise(self, advice: Advice | None) -> None:
        if advice != self.advice:
            self.advice = advice
            self.advice_changed.emit()

    def show_odds(self, odds: Mapping[Cell, float]) -> None:
        if odds != self.odds:
            self.odds = odds
            self.advice_changed.emit()


class ActiveBoard(BoardSignals):
    """Relays the signals of the model now on the board, so that views connect only once."""

    def __init__(self, model: BoardModel) -> None:
        super().__init__()
        self.model = model
        self._relay("connect")

    def show(self, model: BoardModel) -> None:
        if model is not self.model:
            self._relay("disconnect")
            self.model.leave()
            self.model.advise(None)
            self.model = model
            self._relay("connect")
            self.board_reset.emit()
            self.state_changed.emit()
            self.advice_changed.emit()
            self.notice_changed.emit()

    def _relay(self, verb: str) -> None:
        for name in self.NAMES:
            getattr(getattr(self.model, name), verb)(getattr(self, name))
