"""What the views know of whatever is on the board: a game, a replay, a position or a puzzle."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from PySide6.QtCore import QObject, Signal

from qtmines.core.game import Intent, Look, Status
from qtmines.core.grid import Cell, Grid
from qtmines.core.position import COVERED, Position
from qtmines.core.record import Point, Record
from qtmines.gui.session.notice import Advice, Extras, Notice

if TYPE_CHECKING:
    from qtmines.wording.explanation import Explanation


class Sketch(NamedTuple):
    """How a game was played, drawn over its cells."""

    spots: Sequence[tuple[Cell, str]] = ()  # Slow spots: a ring and a label. Earlier labels win.
    tips: Sequence[tuple[Cell, str]] = ()  # Places for fewer clicks, in another colour.
    crosses: Sequence[Cell] = ()  # Wasted clicks: a small cross in a corner.
    rings: Sequence[Cell] = ()  # Needless flags: a small ring in another corner.
    frame: Collection[Cell] = ()  # One frame is drawn around them all.

    def cells(self) -> set[Cell]:
        return {*dict(self.spots), *dict(self.tips), *self.crosses, *self.rings}


class Markup(NamedTuple):
    """What a model draws on the board for as long as it likes, beside any advice."""

    ticked: Collection[Cell] = frozenset()  # Drawn as safe.
    unsure: Collection[Cell] = frozenset()  # Drawn with a dashed frame.
    conflicts: Collection[Cell] = frozenset()  # Drawn with a warning sign.
    cut: Collection[str] = frozenset()  # Dashed edges: "top", "right", "bottom" or "left".
    sketch: Sketch | None = None
    outlined: Cell | None = None  # A number, drawn with a frame around its neighbours.
    outlines: bool = False  # If there is none, the number under the pointer gets that frame.


class CellEntry(Protocol):
    """Sets cells by key and wheel. The cursor is then a selection, and always drawn."""

    def wheel(self, cell: Cell, steps: int) -> None:
        """Take whole notches, upward positive: 0 while a touchpad has not yet travelled one."""

    def typed(self, cell: Cell, text: str) -> bool:
        """Take a key, ahead of any shortcut. Delete and Backspace both come as "\\b"."""


class BoardSignals(QObject):
    board_reset = Signal()  # Any cell may have changed, and the size too.
    cells_changed = Signal(object)  # set[Cell]
    played = Signal(object, object)  # The player's own move: its Cell, and the set that changed.
    state_changed = Signal()  # The status, counter, clock or pause.
    advice_changed = Signal()  # The advice, the odds or the markup.
    notice_changed = Signal()
    extras_changed = Signal()
    start_pointed = Signal()  # A first click missed the marked start, and opened nothing.
    chord_failed = Signal(object)  # The Cell of a chord that opened nothing.
    celebrated = Signal()


class BoardModel(BoardSignals):
    grid: Grid
    title = ""  # For the window.
    is_puzzle = False  # If so, the window keeps its size from one to the next.
    animates_win = True
    shows_hundredths = False  # On the classic clock, which else counts whole seconds.
    entry: CellEntry | None = None
    go_back: Callable[[], object] | None = None  # Where Escape leads, if not to the game.

    def __init__(self) -> None:
        super().__init__()
        self.paused = False
        self.notice: Notice | None = None
        self.advice: Advice | None = None
        self.odds: Mapping[Cell, float] = {}
        self.markup, self.extras = Markup(), Extras()

    @property
    def status(self) -> Status:
        return Status.PLAYING

    @property
    def mines_left(self) -> int | None:
        """None where the total is not known."""
        return None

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

    def document(self) -> Record | Position:
        """Return what to save or share."""
        raise NotImplementedError

    def position(self) -> Position | None:
        """Return what hints and odds may see, or None where there are none to give."""
        return None

    def own_hint(self) -> Explanation | None:
        """Return a hint to give in place of the solver's."""
        return None

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        """Take a click or a key that came `age_ms` ago."""

    def pressed_cells(self, intent: Intent, cell: Cell) -> set[Cell]:
        """Return the cells to draw pressed while this intent waits for a release."""
        return set()

    def trail(self) -> Sequence[Point]:
        """Return the recorded pointer positions to draw."""
        return ()

    def track(self, x: int, y: int, exact: bool, age_ms: int = 0) -> None:
        """Take note of the real pointer, in PATH_UNITs. `exact` is set at a press or release."""

    def retranslate(self) -> None:
        """Word the notice, and any advice of the model's own, again."""

    def set_paused(self, paused: bool) -> None:
        """Hide the board and stop the clock, where there is a clock to stop."""

    def leave(self) -> None:
        """Stop whatever runs: something else is taking the board."""

    def set_notice(self, notice: Notice | None) -> None:
        if notice != self.notice:
            self.notice = notice
            self.notice_changed.emit()

    def set_extras(self, extras: Extras) -> None:
        if extras != self.extras:
            self.extras = extras
            self.extras_changed.emit()

    def set_advice(self, advice: Advice | None) -> None:
        if advice != self.advice:
            self.advice = advice
            self.advice_changed.emit()

    def set_odds(self, odds: Mapping[Cell, float]) -> None:
        if odds != self.odds:
            self.odds = odds
            self.advice_changed.emit()

    def set_markup(self, markup: Markup) -> None:
        if markup != self.markup:
            self.markup = markup
            self.advice_changed.emit()


def shown_position(model: BoardModel) -> Position:
    """Return what the board shows. The mines that a finished game reveals count as covered."""
    document = model.document()
    if isinstance(document, Position):
        return document
    looks = [model.look(cell) for cell in range(model.grid.size)]
    flags = frozenset(c for c, look in enumerate(looks) if look in (Look.FLAG, Look.WRONG_FLAG))
    numbers = bytes(min(look, COVERED) for look in looks)
    return Position(model.grid, document.rules.mines, numbers, flags)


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
            self.model.set_advice(None)
            self.model = model
            self._relay("connect")
            self.board_reset.emit()
            self.state_changed.emit()
            self.advice_changed.emit()
            self.notice_changed.emit()

    def _relay(self, verb: str) -> None:
        for name, member in vars(BoardSignals).items():
            if isinstance(member, Signal):
                getattr(getattr(self.model, name), verb)(getattr(self, name))
