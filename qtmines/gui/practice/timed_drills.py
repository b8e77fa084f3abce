"""Drills against the clock: moments of the player's own games, played again on the whole board."""

import secrets
from collections.abc import Sequence

from qtmines.base.i18n import _
from qtmines.core.clock import Clock
from qtmines.core.game import Intent
from qtmines.core.grid import Cell
from qtmines.core.rating import Outcome
from qtmines.gui.practice.model import PuzzleSource
from qtmines.gui.session.board_model import Sketch
from qtmines.gui.session.notice import Choice, Notice, Tone
from qtmines.gui.session.session import Session
from qtmines.play.drill_attempt import DrillAttempt
from qtmines.solver.coach.pace.drills import MIRRORS, Drill, Goal, mirrored
from qtmines.wording import pace_drills as words
from qtmines.wording.explanation import Explanation, paragraph


class TimedDrills(PuzzleSource):
    """A set of drills. Each stays covered until a click, which starts its clock."""

    attempt: DrillAttempt
    clock: Clock
    is_whole_board = True

    def __init__(self, session: Session, drills: Sequence[Drill]) -> None:
        super().__init__(session)
        self._drills, self._rules = drills, session.preferences.settings.rules
        self._number = self._clicked_ms = 0
        self._scores: dict[int, int] = {}  # Of first tries without a slip or a hint.
        self._score: int | None = None  # Of this try.
        self._is_first_try = True

    @property
    def _is_last(self) -> bool:
        return self._number == len(self._drills) - 1

    def start(self) -> None:
        self._is_first_try = True
        self._cover(mirrored(self._drills[self._number], secrets.randbelow(MIRRORS)))

    def _try_again(self) -> None:
        self._is_first_try = False
        self._cover(self.attempt.drill)

    def _cover(self, drill: Drill) -> None:
        self._score = None
        self.hidden, self.clock, self.start_cell = True, Clock(), drill.start
        self.pose(DrillAttempt(drill, self._rules))

    def title(self) -> str:
        return words.title(self.attempt.drill)

    def introduce(self) -> None:
        frame = Sketch(frame=self.attempt.drill.area())
        self.model.set_markup(self.model.markup._replace(sketch=frame))

    def hint(self) -> Explanation:
        self._uncover()
        return super().hint()

    def takes_click(self, intent: Intent, cell: Cell, age_ms: int) -> bool:
        self._clicked_ms = max(self.clock.ms - age_ms, 0)
        if not (self.hidden or self.attempt.solved):
            return False
        if intent is Intent.OPEN and self.hidden:
            self._uncover()
        elif intent is Intent.OPEN and not self._is_last:
            self._go_on()
        return True

    def note_pause(self) -> None:
        if self.clock.running:  # The player has seen it, so its time no longer counts.
            self.attempt.flawless = False

    def note_solved(self) -> None:
        attempt, self.clock = self.attempt, Clock(self._clicked_ms)
        if attempt.outcome is Outcome.SOLVED:
            counts_clicks = attempt.drill.goal is Goal.FEW_CLICKS
            self._score = attempt.clicks if counts_clicks else self._clicked_ms
            if self._is_first_try:
                self._scores[self._number] = self._score

    def praise(self) -> Tone:
        """Green is for making par, or for being no slower than in the game."""
        drill = self.attempt.drill
        met = self._score is not None and self._score <= (len(drill.line) or drill.game_ms)
        return Tone.GOOD if met else Tone.PLAIN

    def notice(self) -> Notice:
        leave = self.session.way_back()
        footnote = _("Timed drill {number} of {count}, from your own games.").format(
            number=self._number + 1, count=len(self._drills)
        )
        notice = Notice(self.title(), self.task(), footnote=footnote, choices=[leave])
        if self.hidden:
            how = _("Click the marked cell to start: your pointer was there.")
            start = Choice(_("Start"), self._uncover, main=True)
            return notice._replace(text=paragraph(notice.text, how), choices=[start, leave])
        if not self.attempt.solved:
            return notice
        met = self.praise() is Tone.GOOD
        step = Choice(_("Go again") if self._is_last else _("Next puzzle"), self._go_on, main=met)
        again = Choice(_("Try again"), self._try_again, main=not met)
        after = _("Click the board to go on")
        if self._is_last:
            scores = [(self._drills[number], score) for number, score in self._scores.items()]
            after = words.total(scores, len(self._drills))
        text = f"{words.result(self.attempt.drill, self._score)}\n\n{after}"
        steps = [step, again] if met else [again, step]
        return notice._replace(text=text, tone=self.praise(), choices=[*steps, leave])

    def _uncover(self) -> None:
        if self.hidden:
            self.hidden = False
            self.clock.start()
            self.pose(self.attempt)
            self.session.announced.emit(words.where(self.attempt.drill, self.model.grid))

    def _go_on(self) -> None:
        if self._is_last:
            self._scores = {}
        self._number = (self._number + 1) % len(self._drills)
        self.start()
