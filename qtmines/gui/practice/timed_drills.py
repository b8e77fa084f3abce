"""Drills against the clock: moments of the player's own games, played again on the whole board."""

import secrets
from collections.abc import Sequence

from qtmines.base.i18n import _
from qtmines.core.clock import Clock
from qtmines.core.game import Intent, Status
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Position
from qtmines.core.record import Action
from qtmines.gui.session.board_model import BoardModel, Markup, Sketch
from qtmines.gui.session.notice import Advice, Choice, Notice, Tone
from qtmines.gui.session.session import Session
from qtmines.play.drill_attempt import DrillAttempt
from qtmines.solver.coach.pace.drills import MIRRORS, Drill, Goal, mirrored
from qtmines.wording import pace_drills as words
from qtmines.wording.explanation import Explanation, paragraph


class TimedDrills:
    """A set of drills. Each stays covered until a click, which starts its clock."""

    def __init__(self, session: Session, drills: Sequence[Drill]) -> None:
        self._session, self._drills = session, drills
        self._number = 0
        self._scores: list[tuple[Drill, int]] = []  # Of those solved without a slip or a hint.

    @property
    def is_last(self) -> bool:
        return self._number == len(self._drills) - 1

    def start(self) -> None:
        session, drill = (
            self._session,
            mirrored(self._drills[self._number], secrets.randbelow(MIRRORS)),
        )
        session.show(DrillModel(self, DrillAttempt(drill, session.preferences.settings.rules)))

    def go_on(self) -> None:
        if self.is_last:
            self._scores = []
        self._number = (self._number + 1) % len(self._drills)
        self.start()

    def note_score(self, drill: Drill, score: int) -> None:
        self._scores.append((drill, score))

    def notice(self, model: "DrillModel") -> Notice:
        drill, leave = model.attempt.drill, self._session.way_back()
        footnote = _("Timed drill {number} of {count}, from your own games.").format(
            number=self._number + 1, count=len(self._drills)
        )
        notice = Notice(model.title, words.task(drill), footnote=footnote, choices=[leave])
        if model.hidden:
            how = _("Click the marked cell to start: your pointer was there.")
            text = paragraph(notice.text, how)
            start = Choice(_("Start"), model.uncover, main=True)
            return notice._replace(text=text, choices=[start, leave])
        if not model.attempt.solved:
            return notice
        step = Choice(_("Go again") if self.is_last else _("Next puzzle"), self.go_on, main=True)
        after = _("Click the board to go on")
        if self.is_last:
            after = words.total(self._scores, len(self._drills))
        text = f"{words.result(drill, model.score)}\n\n{after}"
        return notice._replace(text=text, tone=Tone.GOOD, choices=[step, leave])

    def announce(self, text: str) -> None:
        self._session.announced.emit(text)


class DrillModel(BoardModel):
    """It is no puzzle to the window, so its cells are as large as in the player's games."""

    def __init__(self, drills: TimedDrills, attempt: DrillAttempt) -> None:
        super().__init__()
        self._drills, self.attempt, self.grid = drills, attempt, attempt.game.grid
        self.hidden, self._clock = True, Clock()
        self.score: int | None = None
        self.retranslate()

    @property
    def status(self) -> Status:
        return Status.READY if self.hidden else Status.PLAYING

    @property
    def mines_left(self) -> int:
        return self.attempt.game.mines_left

    @property
    def clock_ms(self) -> int:
        return self._clock.ms

    @property
    def clock_running(self) -> bool:
        return self._clock.running

    @property
    def start(self) -> Cell | None:
        return self.attempt.drill.start if self.hidden else None

    def look(self, cell: Cell) -> int:
        return COVERED if self.hidden else self.attempt.game.cells[cell]

    def document(self) -> Position:
        return self.attempt.game.position()

    def pressed_cells(self, intent: Intent, cell: Cell) -> set[Cell]:
        chords = not self.hidden and self.attempt.game.action_for(intent, cell) is Action.CHORD
        return {cell, *self.grid.around(cell)} if chords else {cell}

    def own_hint(self) -> Explanation:
        self.uncover()
        return self.attempt.hint()

    def set_paused(self, paused: bool) -> None:
        if paused and self._clock.running:  # The player has seen it, so its time no longer counts.
            self.attempt.flawless = False

    def retranslate(self) -> None:
        drill = self.attempt.drill
        self.title = words.title(drill)
        ticked = drill.targets if drill.goal.shows_targets and not self.hidden else frozenset()
        self.set_markup(Markup(ticked, sketch=Sketch(frame=drill.area())))
        self.set_notice(self._drills.notice(self))

    def uncover(self) -> None:
        if self.hidden:
            self.hidden = False
            self.cells_changed.emit(set(range(self.grid.size)))
            self.retranslate()
            self._drills.announce(words.where(self.attempt.drill, self.grid))
            self._clock.start()
            self.state_changed.emit()

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        if self.hidden or self.attempt.solved:
            if intent is Intent.OPEN and self.hidden:
                self.uncover()
            elif intent is Intent.OPEN and not self._drills.is_last:
                self._drills.go_on()
            return
        ms, changed = max(self._clock.ms - age_ms, 0), self.attempt.act(intent, cell)
        if isinstance(changed, Explanation):
            self.set_advice(Advice(Notice(text=changed.text, tone=Tone.BAD), changed))
            return
        self.set_advice(None)
        self.cells_changed.emit(changed)
        if changed:
            self.played.emit(cell, changed)
        if self.attempt.solved:
            self._finish(ms)
        self.state_changed.emit()

    def _finish(self, ms: int) -> None:
        attempt, drill, self._clock = self.attempt, self.attempt.drill, Clock(ms)
        if attempt.flawless:
            self.score = attempt.clicks if drill.goal is Goal.FEW_CLICKS else ms
            self._drills.note_score(drill, self.score)
        if drill.line and attempt.clicks > len(drill.line):
            par = words.answer(drill)
            self.set_advice(Advice(Notice(text=par.text), par))
        self.set_odds(attempt.odds())
        self.set_notice(self._drills.notice(self))
