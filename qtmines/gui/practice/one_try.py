"""What the ladder, the rush and returning mistakes share: one try, and then the proof."""

from time import monotonic

from qtmines.base.i18n import _
from qtmines.core.game import Intent
from qtmines.core.grid import Cell
from qtmines.core.rating import Outcome
from qtmines.gui.practice.model import PuzzleSource
from qtmines.gui.session.notice import Advice, Choice, Notice
from qtmines.play.attempt import Attempt, ProofAttempt
from qtmines.wording import practice as words

LATE_CLICK_S = 0.4  # A click this soon after the end was still meant for the puzzle.


class OneTry(PuzzleSource):
    """Once a puzzle is over, a click or Enter leads through its proof and on to the next."""

    attempt: ProofAttempt
    outcome: Outcome | None = None
    _ended_at = 0.0

    def go_on(self) -> None:
        raise NotImplementedError

    def note_outcome(self, outcome: Outcome) -> None:
        """Called once for each puzzle."""
        raise NotImplementedError

    def pose(self, attempt: Attempt) -> None:
        self.outcome = None
        super().pose(attempt)

    def note_first_slip(self) -> None:
        self._end()

    def note_solved(self) -> None:
        self._end()

    def takes_click(self, intent: Intent, cell: Cell, age_ms: int) -> bool:
        if not self.attempt.is_over:
            return False
        if intent is Intent.OPEN and monotonic() - self._ended_at >= LATE_CLICK_S:
            pager = self.session.adviser.pager
            why = pager.advice and pager.advice.explanation
            if why and len(why.steps) > max(pager.page, 1):
                pager.go_on()
            else:
                self.go_on()
        return True

    def give_up(self) -> Choice:
        return Choice(_("Show the answer"), self.model.give_up)

    def show_why(self) -> Choice:
        return Choice(_("Show why"), self._show_why)

    def _show_why(self) -> None:
        why = words.solution(self.attempt.puzzle, frozenset())
        advice = Advice(Notice(text=why.text), why)
        self.session.adviser.pager.show(advice, page=int(len(why.steps) > 1))

    def _end(self) -> None:
        self._ended_at = monotonic()
        if self.outcome is None:
            self.outcome = self.attempt.outcome
            self.note_outcome(self.outcome)
            self.session.practice_changed.emit()
