"""A puzzle on the board, and the source that it comes from."""

from __future__ import annotations

from qtmines.core.clock import Clock
from qtmines.core.game import Intent, Look, Status
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Position
from qtmines.gui.session.board_model import BoardModel, Markup
from qtmines.gui.session.notice import Advice, Notice, Tone
from qtmines.gui.session.session import Session
from qtmines.play.attempt import Attempt
from qtmines.wording.explanation import Explanation


class PuzzleSource:
    """Poses one puzzle after another, and decides what becomes of each. A kind is a subclass."""

    attempt: Attempt  # At the latest.
    clock: Clock | None = None  # Shown above the board.
    hidden = False  # If so, every cell is drawn covered.

    def __init__(self, session: Session) -> None:
        self.session = session

    def pose(self, attempt: Attempt) -> None:
        self.attempt = attempt
        model = PuzzleModel(self, attempt)
        self.session.show(model)
        model.retranslate()  # Advice with steps needs its model on the board.

    def task(self) -> str:
        keys = self.session.keys
        return self.attempt.task(keys.first_key("open-cell"), keys.first_key("flag-cell"))

    def notice(self) -> Notice:
        raise NotImplementedError

    def introduce(self) -> None:
        """Show any advice that the puzzle opens with."""

    def takes_click(self, intent: Intent, cell: Cell, age_ms: int) -> bool:
        """See a click first, and return True if it is not to be taken for an answer."""
        return False

    def note_first_slip(self) -> None:
        pass

    def note_hint(self) -> None:
        pass

    def note_pause(self) -> None:
        pass

    def note_solved(self) -> None:
        pass


class PuzzleModel(BoardModel):
    """It gives no position to the solver, because the odds would give the answer away."""

    is_puzzle = True

    def __init__(self, source: PuzzleSource, attempt: Attempt) -> None:
        super().__init__()
        self._source, self.attempt, self.grid = source, attempt, attempt.shown.grid

    @property
    def status(self) -> Status:
        return Status.WON if self.attempt.solved else Status.PLAYING

    @property
    def mines_left(self) -> int | None:
        return self.attempt.shown.mines_left

    @property
    def clock_ms(self) -> int | None:
        return self._source.clock.ms if self._source.clock else None

    @property
    def clock_running(self) -> bool:
        return bool(self._source.clock and self._source.clock.running)

    def look(self, cell: Cell) -> int:
        shown = self.attempt.shown
        if self._source.hidden:
            return COVERED
        return Look.FLAG if cell in shown.flags else shown.numbers[cell]

    def document(self) -> Position:
        return self.attempt.shown

    def pressed_cells(self, intent: Intent, cell: Cell) -> set[Cell]:
        return {cell}

    def own_hint(self) -> Explanation:
        self._source.note_hint()
        return self.attempt.hint()

    def set_paused(self, paused: bool) -> None:
        if paused:
            self._source.note_pause()

    def retranslate(self) -> None:
        self.set_advice(None)
        self.set_notice(self._source.notice())
        self._source.introduce()

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        source, attempt = self._source, self.attempt
        if source.takes_click(intent, cell, age_ms) or attempt.solved:
            return
        if not (answer := attempt.answer(intent, cell)):
            return
        right, why = answer
        if right:
            self.markup = Markup(ticked=attempt.ticked)
            self.cells_changed.emit({cell})
            self.state_changed.emit()
            self.played.emit(cell, {cell})
        elif attempt.flawless:
            attempt.flawless = False
            source.note_first_slip()
        self.set_advice(Advice(Notice(text=why.text, tone=Tone.GOOD if right else Tone.BAD), why))
        self.set_odds(attempt.odds)
        if attempt.solved:
            source.note_solved()
        self.set_notice(source.notice())
