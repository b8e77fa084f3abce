"""The rush on the board. Its clock stops between puzzles, and while a miss is explained."""

import secrets

from PySide6.QtCore import Qt, QTimer

from qtmines.base.i18n import _, ngettext
from qtmines.core.game import Intent
from qtmines.core.grid import Cell
from qtmines.core.rating import Outcome
from qtmines.gui.practice.one_try import OneTry
from qtmines.gui.practice.supply import Supply
from qtmines.gui.session.notice import Choice, Notice, Tone
from qtmines.gui.session.session import Session
from qtmines.play.attempt import PlayAttempt
from qtmines.play.rush import Rush, rung_after
from qtmines.solver.coach.ladder import RatedPuzzle, ladder_puzzle
from qtmines.storage.practice import Practice
from qtmines.wording import course
from qtmines.wording.explanation import Explanation

_TICK_SHOWN_MS = 250  # Between a solved puzzle and the next.


class RushRun(OneTry):
    """The board is hidden before the start and during a pause, until a click."""

    def __init__(self, session: Session, practice: Practice) -> None:
        super().__init__(session)
        self._practice, self._supply = practice, Supply(session, ladder_puzzle)
        self._seed = secrets.randbits(48)
        self._end_timer = QTimer(session, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._end_timer.timeout.connect(self._run_out)
        self._next_timer = QTimer(session, singleShot=True, interval=_TICK_SHOWN_MS)
        self._next_timer.timeout.connect(self._follow_solve)

    @property
    def clock_ms(self) -> int:
        return self.rush.ms_left

    def start(self) -> None:
        self._end_timer.stop()
        self._next_timer.stop()
        self._supply.take(rung_after(0), self._seed, self._begin)

    def go_on(self) -> None:
        self._next_timer.stop()
        if self.hidden:
            self.hidden = False
            self._run_clock()
            self.pose(self.attempt)
        elif not self.rush.is_over:
            self._supply.take(rung_after(self.rush.score), self._seed, self._show)

    def title(self) -> str:
        return _("Rush")

    def hint(self) -> Explanation:
        return Explanation(_("There are no hints in a rush."))

    def note_pause(self) -> None:
        if self.rush.clock.running:
            self.rush.clock.stop()
            self.hidden = True
            self.pose(self.attempt)

    def takes_click(self, intent: Intent, cell: Cell, age_ms: int) -> bool:
        if not self.hidden:
            return False
        if intent is Intent.OPEN:
            self.go_on()
        return True

    def note_outcome(self, outcome: Outcome) -> None:
        rush = self.rush
        rush.note(outcome is Outcome.SOLVED)
        self._end_timer.stop()
        if rush.score > self._best:  # At once, so that leaving early loses nothing.
            self._practice.note_rush(rush.score)
        if rush.is_over and rush.score > self._best:
            self.model.celebrated.emit()
        elif outcome is Outcome.SOLVED and not rush.is_over:
            self._next_timer.start()

    def notice(self) -> Notice:
        rush, leave = self.rush, self.session.way_back()
        best = _("Your best: {count}").format(count=self._best) if self._best else ""
        if rush.is_over:
            return self._result(best)
        if self.hidden and not rush.clock.ms:
            text = _(
                "Solve as many puzzles as you can in three minutes. They get harder as you go, "
                "and the third miss ends the rush. Your rating stays as it is."
            )
            start = Choice(_("Start"), self.go_on, main=True)
            footnote = f"{self.controls()}\n{best}".strip()
            return Notice(_("Rush"), text, footnote=footnote, choices=[start, leave])
        lives = ngettext("{count} life left", "{count} lives left", rush.lives)
        score = _("{count} solved").format(count=rush.score), lives.format(count=rush.lives)
        notice = Notice(_("Rush"), highlight=score, choices=[leave])
        if self.hidden or self.outcome is Outcome.MISSED:
            onward = Choice(_("Go on"), self.go_on, main=True)
            return notice._replace(text=_("The clock is stopped."), choices=[onward, leave])
        if self.outcome:
            notice = notice._replace(tone=Tone.GOOD)
        task = _("Solved!") if self.outcome else self.task()
        pause = Choice(_("Pause"), self.note_pause)
        return notice._replace(task=task, text=self._rung_line, choices=[pause, leave])

    def _result(self, best: str) -> Notice:
        rush, is_best = self.rush, self.rush.score > self._best
        return Notice(
            _("Your best rush!") if is_best else _("The rush is over"),
            _("That was your third miss.") if rush.ms_left else _("The time is up."),
            Tone.GOOD if is_best else Tone.PLAIN,
            highlight=(_("{count} solved").format(count=rush.score), "" if is_best else best),
            picture="best" if is_best else "",
            choices=[Choice(_("Go again"), self.start, main=True), self.session.way_back()],
        )

    def _begin(self, rated: RatedPuzzle) -> None:
        self.rush, self._best, self.hidden = Rush(), self._practice.summary().best_rush, True
        self.clock = self.rush.clock
        self._show(rated)

    def _show(self, rated: RatedPuzzle) -> None:
        self._rung_line = course.rung_line(rated.rung)
        self._seed += 1
        for score in (self.rush.score + 1, self.rush.score):
            self._supply.order(rung_after(score), self._seed)
        if not self.hidden:
            self._run_clock()
        self.pose(PlayAttempt(rated.puzzle))

    def _follow_solve(self) -> None:
        if self.is_on_board:
            self.go_on()

    def _run_clock(self) -> None:
        self.rush.clock.start()
        self._end_timer.start(self.rush.ms_left + 1)

    def _run_out(self) -> None:
        if self.is_on_board and self.rush.clock.running:
            if self.rush.is_over:
                self.model.give_up()
            else:
                self._run_clock()
