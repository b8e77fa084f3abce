"""A puzzle on the board, and the source that it comes from."""

from __future__ import annotations

from time import monotonic

from qtmines.core.clock import Clock
from qtmines.core.game import Intent, Look, Status
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Position
from qtmines.gui.session.board_model import BoardModel, Markup
from qtmines.gui.session.notice import Advice, Notice, Tone
from qtmines.gui.session.session import Session
from qtmines.gui.style.widgets import ThemedWidget
from qtmines.play.attempt import Attempt
from qtmines.wording.explanation import Explanation

LATE_CLICK_S = 0.4  # A click this soon after a puzzle's end was still meant for it.


class PuzzleSource:
    """Poses one puzzle after another, and decides what becomes of each. A kind is a subclass."""

    attempt: Attempt  # At the latest.
    model: PuzzleModel  # Of that attempt.
    clock: Clock | None = None  # Shown above the board.
    hidden = False  # If so, every cell is drawn covered,
    start_cell: Cell | None = None  # and this one marked.
    is_whole_board = False  # If so, its cells are as large as in the player's games.

    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def is_on_board(self) -> bool:
        model = self.session.model
        return isinstance(model, PuzzleModel) and model.source is self

    @property
    def clock_ms(self) -> int | None:
        return self.clock.ms if self.clock else None

    def pose(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.model = PuzzleModel(self, attempt)
        self.session.show(self.model, tools=self.make_tools())
        self.model.retranslate()  # Advice with steps needs its model on the board.

    def title(self) -> str:
        """For the window. Without one it shows the notice's."""
        return ""

    def make_tools(self) -> ThemedWidget | None:
        return None

    def task(self) -> str:
        return self.attempt.task()

    def controls(self) -> str:
        keys = self.session.keys
        return self.attempt.controls(keys.first_key("open-cell"), keys.first_key("flag-cell"))

    def hint(self) -> Explanation:
        self.attempt.hinted |= not self.attempt.is_over
        return self.attempt.hint()

    def notice(self) -> Notice | None:
        raise NotImplementedError

    def praise(self) -> Tone:
        """The tone for a right answer."""
        return Tone.GOOD

    def introduce(self) -> None:
        """Show any advice that the puzzle opens with."""

    def takes_click(self, intent: Intent, cell: Cell, age_ms: int) -> bool:
        """See a click first, and return True if it is not to be taken for an answer."""
        return False

    def lead_on(self) -> None:
        """Take a click or Enter on a puzzle that is over."""

    def note_first_slip(self) -> None:
        pass

    def note_pause(self) -> None:
        pass

    def note_solved(self) -> None:
        pass


class PuzzleModel(BoardModel):
    """It gives no position to the solver, because the odds would give the answer away."""

    def __init__(self, source: PuzzleSource, attempt: Attempt) -> None:
        super().__init__()
        self.source, self.attempt, self.grid = source, attempt, attempt.shown.grid
        self.markup = Markup(ticked=() if source.hidden else attempt.ticked)
        self.is_puzzle = self.animates_win = not source.is_whole_board
        self.title, self._answered_at = source.title(), 0.0

    @property
    def status(self) -> Status:
        if self.attempt.failed:
            return Status.LOST
        return Status.WON if self.attempt.solved else Status.PLAYING

    @property
    def mines_left(self) -> int | None:
        return self.attempt.shown.mines_left

    @property
    def clock_ms(self) -> int | None:
        return self.source.clock_ms

    @property
    def clock_running(self) -> bool:
        return bool(self.source.clock and self.source.clock.running)

    @property
    def start(self) -> Cell | None:
        return self.source.start_cell if self.source.hidden else None

    def look(self, cell: Cell) -> int:
        shown = self.attempt.shown
        if self.source.hidden:
            return COVERED
        return Look.FLAG if cell in shown.flags else shown.numbers[cell]

    def document(self) -> Position:
        return self.attempt.shown

    def pressed_cells(self, intent: Intent, cell: Cell) -> set[Cell]:
        return {cell, *self.grid.around(cell)} if self._is_chord(intent, cell) else {cell}

    def own_hint(self) -> Explanation:
        return self.source.hint()

    def set_paused(self, paused: bool) -> None:
        if paused:
            self.source.note_pause()

    def retranslate(self) -> None:
        self.title = self.source.title()
        self.set_advice(None)
        self.set_notice(self.source.notice())
        self.source.introduce()

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        attempt = self.attempt
        if self.source.takes_click(intent, cell, age_ms):
            return
        if attempt.is_over:
            if intent is Intent.OPEN and monotonic() - self._answered_at >= LATE_CLICK_S:
                self.source.lead_on()
        elif intent is Intent.MARK and attempt.toggle_flag(cell):
            self._show_move(cell, {cell})
        elif self._is_chord(intent, cell) and not attempt.takes_chords:
            for target in attempt.chord_targets(cell):
                if not attempt.is_over:
                    self._answer(Intent.OPEN, target)
        else:
            self._answer(intent, cell)

    def give_up(self) -> None:
        self._show_result(self.attempt.give_up(), right=False)

    def _is_chord(self, intent: Intent, cell: Cell) -> bool:
        click_chords = self.source.session.preferences.settings.rules.click_chord
        wants_chord = intent is Intent.CHORD or (intent is Intent.OPEN and click_chords)
        return wants_chord and self.look(cell) < COVERED

    def _answer(self, intent: Intent, cell: Cell) -> None:
        before = self.attempt.shown.numbers
        if answer := self.attempt.answer(intent, cell):
            right, why = answer
            if right:
                after = enumerate(self.attempt.shown.numbers)
                self._show_move(cell, {at for at, now in after if now != before[at]} or {cell})
            self._show_result(why, right)

    def _show_move(self, cell: Cell, changed: set[Cell]) -> None:
        self.set_markup(self.markup._replace(ticked=self.attempt.ticked))
        self.cells_changed.emit(changed)
        self.state_changed.emit()
        self.played.emit(cell, changed)

    def _show_result(self, why: Explanation, right: bool) -> None:
        source, attempt, self._answered_at = self.source, self.attempt, monotonic()
        if not right and attempt.flawless:
            attempt.flawless = False
            source.note_first_slip()
        if attempt.solved:
            source.note_solved()
        if attempt.failed:
            self.cells_changed.emit(set(attempt.shown.covered()))
        self.state_changed.emit()
        tone = source.praise() if right else Tone.BAD
        self.set_advice(Advice(Notice(text=why.text, tone=tone), why) if why.text else None)
        self.set_odds(attempt.odds)
        self.set_notice(source.notice())
