"""What the ladder, the rush and returning mistakes share: one try, and then the proof."""

from qtmines.base.i18n import _
from qtmines.core.rating import Outcome
from qtmines.gui.practice.model import PuzzleSource
from qtmines.gui.session.notice import Advice, Choice, Notice
from qtmines.play.attempt import Attempt, ProofAttempt
from qtmines.wording import practice as words


class OneTry(PuzzleSource):
    """Once a puzzle is over, a click or Enter leads through its proof and on to the next."""

    attempt: ProofAttempt
    outcome: Outcome | None = None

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

    def lead_on(self) -> None:
        pager = self.session.adviser.pager
        why = pager.advice and pager.advice.explanation
        if why and len(why.steps) > max(pager.page, 1):
            pager.go_on()
        else:
            self.go_on()

    def give_up(self) -> Choice:
        return Choice(_("Show the answer"), self.model.give_up)

    def show_why(self) -> Choice:
        return Choice(_("Show why"), self._show_why)

    def _show_why(self) -> None:
        why = words.solution(self.attempt.puzzle, frozenset())
        advice = Advice(Notice(text=why.text), why)
        self.session.adviser.pager.show(advice, page=int(len(why.steps) > 1))

    def _end(self) -> None:
        if self.outcome is None:
            self.outcome = self.attempt.outcome
            self.note_outcome(self.outcome)
            self.session.practice_changed.emit()
