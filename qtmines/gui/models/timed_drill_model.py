"""Drills against the clock, cut from the player's own slow moments."""

import secrets
from collections.abc import Sequence
from statistics import median_low

from qtmines.base.i18n import _
from qtmines.core.clock import Clock
from qtmines.core.game import Intent
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED
from qtmines.gui.models.key_bindings import KeyBindings
from qtmines.gui.models.notice import Choice, Notice, Tone
from qtmines.gui.models.practice_model import PuzzleModel
from qtmines.solver.coach.pace.drills import TimedDrill, turned
from qtmines.solver.coach.puzzles import TURNS
from qtmines.storage.practice import Practice
from qtmines.wording import pace as words
from qtmines.wording import terms
from qtmines.wording.explanation import Explanation


class TimedDrillModel(PuzzleModel):
    """Each drill is hidden until a click, and timed until the first cell of its deduction."""

    drill: TimedDrill
    _clock: Clock

    def __init__(
        self,
        progress: Practice,
        drills: Sequence[TimedDrill],
        leave: Choice,
        keys: KeyBindings | None = None,
    ) -> None:
        self._drills = drills
        self._times: dict[int, int] = {}  # Of the drills that were solved without a slip or a hint.
        self._prepare(0)
        self._hidden = True
        super().__init__(progress, self.drill.puzzle, leave, keys)

    @property
    def clock_ms(self) -> int:
        return self._clock.ms

    @property
    def clock_running(self) -> bool:
        return self._clock.running

    def look(self, cell: Cell) -> int:
        return COVERED if self._hidden else super().look(cell)

    def nudge(self) -> Explanation:
        if self._hidden:
            self._go_on()
        self._flawless &= self.solved
        return super().nudge()

    def set_paused(self, paused: bool) -> None:
        if paused and self._clock.running:  # The player has seen it, so its time no longer counts.
            self._flawless = False

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        if self._hidden or self.solved:
            if intent is Intent.OPEN and not self._all_done:
                self._go_on()
            return
        right = cell in self.drill.targets and (intent is Intent.MARK) == (
            cell in self.puzzle.mined
        )
        if right and intent is not Intent.CHORD and self._clock.running:
            self._clock = Clock(max(self._clock.ms - age_ms, 0))
        super().act(intent, cell, age_ms)

    @property
    def _all_done(self) -> bool:
        return self.solved and self._number == len(self._drills) - 1

    def _prepare(self, number: int) -> None:
        self._number, self._clock = number, Clock()
        self.drill = turned(self._drills[number], secrets.randbelow(TURNS))

    def _go_on(self) -> None:
        if self._all_done:
            self._times = {}
        if not self._hidden:
            self._prepare((self._number + 1) % len(self._drills))
        self._hidden = False
        self._clock.start()
        self._pose(self.drill.puzzle)

    def _on_solved(self) -> None:
        if self._flawless:
            self._times[self._number] = self._clock.ms

    def _notice(self) -> Notice:
        footnote = _("Timed drill {number} of {count}, from your own games.").format(
            number=self._number + 1, count=len(self._drills)
        )
        notice = Notice(words.task_name(self.drill.task), footnote=footnote, choices=[self._leave])
        if self._hidden:
            how = _("Click the board to start. The clock stops when you act on the deduction.")
            start = Choice(_("Start"), self._go_on, main=True)
            text = f"{words.task_meaning(self.drill.task)}\n\n{how}"
            return notice._replace(text=text, choices=[start, self._leave])
        if not self.solved:
            return notice._replace(text=self._task())
        step = Choice(_("Go again") if self._all_done else _("Next puzzle"), self._go_on, main=True)
        lines = [self._result(), self._total() if self._all_done else _("Click the board to go on")]
        return notice._replace(text="\n\n".join(lines), tone=Tone.GOOD, choices=[step, self._leave])

    def _result(self) -> str:
        if self._number not in self._times:
            return _("Solved, but a slip, a hint or a pause leaves it untimed.")
        return _("You acted in {time}. In the game it took {before}.").format(
            time=terms.seconds(self._clock.ms), before=terms.seconds(self.drill.game_ms)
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
