"""Drills against the clock, cut from the player's own slow moments."""

import secrets
from collections.abc import Sequence
from statistics import median_low

from qtmines.base.i18n import _
from qtmines.core.clock import Clock
from qtmines.core.game import Intent
from qtmines.core.grid import Cell
from qtmines.gui.practice.model import PuzzleSource
from qtmines.gui.session.notice import Choice, Notice, Tone
from qtmines.gui.session.session import Session
from qtmines.play.attempt import ProofAttempt
from qtmines.solver.coach.pace.drills import TimedDrill, turned
from qtmines.solver.coach.puzzles import TURNS
from qtmines.wording import pace as words
from qtmines.wording import terms


class TimedDrills(PuzzleSource):
    """The first is hidden until a click. Each is timed until the first cell of its deduction."""

    clock: Clock

    def __init__(self, session: Session, drills: Sequence[TimedDrill]) -> None:
        super().__init__(session)
        self._drills, self.hidden = drills, True
        self._times: dict[int, int] = {}  # Of the drills that were solved without a slip or a hint.
        self._prepare(0)

    def start(self) -> None:
        self.pose(ProofAttempt(self.drill.puzzle))

    def note_hint(self) -> None:
        if self.hidden:
            self._go_on()
        self.attempt.flawless &= self.attempt.solved

    def note_pause(self) -> None:
        if self.clock.running:  # The player has seen it, so its time no longer counts.
            self.attempt.flawless = False

    def note_solved(self) -> None:
        if self.attempt.flawless:
            self._times[self._number] = self.clock.ms

    def takes_click(self, intent: Intent, cell: Cell, age_ms: int) -> bool:
        if self.hidden or self.attempt.solved:
            if intent is Intent.OPEN and not self._all_done:
                self._go_on()
            return True
        wanted = Intent.MARK if cell in self.drill.puzzle.mined else Intent.OPEN
        if cell in self.drill.targets and intent is wanted and self.clock.running:
            self.clock = Clock(max(self.clock.ms - age_ms, 0))
        return False

    @property
    def _all_done(self) -> bool:
        return self.attempt.solved and self._number == len(self._drills) - 1

    def _prepare(self, number: int) -> None:
        self._number, self.clock = number, Clock()
        self.drill = turned(self._drills[number], secrets.randbelow(TURNS))

    def _go_on(self) -> None:
        if self._all_done:
            self._times = {}
        if not self.hidden:
            self._prepare((self._number + 1) % len(self._drills))
        self.hidden = False
        self.clock.start()
        self.start()

    def notice(self) -> Notice:
        leave = self.session.way_back()
        footnote = _("Timed drill {number} of {count}, from your own games.").format(
            number=self._number + 1, count=len(self._drills)
        )
        notice = Notice(words.task_name(self.drill.task), footnote=footnote, choices=[leave])
        if self.hidden:
            how = _("Click the board to start. The clock stops when you act on the deduction.")
            start = Choice(_("Start"), self._go_on, main=True)
            text = f"{words.task_meaning(self.drill.task)}\n\n{how}"
            return notice._replace(text=text, choices=[start, leave])
        if not self.attempt.solved:
            return notice._replace(text=self.task())
        step = Choice(_("Go again") if self._all_done else _("Next puzzle"), self._go_on, main=True)
        lines = [self._result(), self._total() if self._all_done else _("Click the board to go on")]
        return notice._replace(text="\n\n".join(lines), tone=Tone.GOOD, choices=[step, leave])

    def _result(self) -> str:
        if self._number not in self._times:
            return _("Solved, but a slip, a hint or a pause leaves it untimed.")
        return _("You acted in {time}. In the game it took {before}.").format(
            time=terms.seconds(self.clock.ms), before=terms.seconds(self.drill.game_ms)
        )

    def _total(self) -> str:
        if not self._times:
            return _("That was the last one.")
        sentence = _(
            "Timed: {timed} of {count}. Your median is {time}, against {before} in the games."
        )
        return sentence.format(
            timed=len(self._times),
            count=len(self._drills),
            time=terms.seconds(median_low(self._times.values())),
            before=terms.seconds(median_low(self._drills[at].game_ms for at in self._times)),
        )
