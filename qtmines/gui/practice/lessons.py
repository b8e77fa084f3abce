"""A lesson of the course: a worked example, and then puzzles until enough are solved."""

import secrets
from functools import partial

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.game import Intent
from qtmines.core.grid import Cell
from qtmines.core.lesson import Lesson
from qtmines.gui.practice.model import PuzzleSource
from qtmines.gui.session.board_model import BoardModel
from qtmines.gui.session.notice import Advice, Choice, Notice, Tone
from qtmines.gui.session.session import Session
from qtmines.gui.workers.worker import Job
from qtmines.play.attempt import GuessAttempt, ProofAttempt
from qtmines.solver.coach.guess_puzzles import GuessPuzzle
from qtmines.solver.coach.lessons import exercise
from qtmines.solver.coach.puzzles import Puzzle
from qtmines.storage.practice import Practice
from qtmines.wording.course import title
from qtmines.wording.lessons import introduction

PUZZLES_TO_PASS = 3


class LessonRun(PuzzleSource):
    """The worker makes each puzzle while the last is shown."""

    def __init__(self, session: Session, practice: Practice, lesson: Lesson) -> None:
        super().__init__(session)
        self._practice, self.lesson = practice, lesson
        self._shown = self._passes = 0
        self._ordered = False
        self._ready: Puzzle | GuessPuzzle | None = None
        self._waiting_on: BoardModel | None = None  # What was on the board when one was asked for.

    @property
    def at_example(self) -> bool:
        return self._shown == 1

    def start(self) -> None:
        """Show a worked example as soon as one is made."""
        self._shown = 0
        self._go_on()

    def note_solved(self) -> None:
        if self.attempt.flawless:
            self._passes += 1
            if self._passes == PUZZLES_TO_PASS:
                self._practice.pass_lesson(self.lesson)

    def introduce(self) -> None:
        if not self.at_example:
            return
        told = self.attempt.worked_example()
        notice, has_steps = Notice(_("Worked example"), told.text), len(told.steps) > 1
        if has_steps:  # A step has its number for a title, so the name goes below it.
            key = self.session.keys.first_key("next-step")
            how = _("A worked example. Press {key} for the next step.").format(key=key)
            notice = Notice(text=told.text, footnote=how if key else notice.title)
        self.session.adviser.pager.show(Advice(notice, told), page=int(has_steps))

    def takes_click(self, intent: Intent, cell: Cell, age_ms: int) -> bool:
        """A click goes to the example's next step, or from its answer to the first puzzle."""
        if not self.at_example:
            return False
        pager = self.session.adviser.pager
        if pager.page:
            pager.go_on()
        else:
            self._go_on()
        return True

    def notice(self) -> Notice:
        """The lesson's idea stays in view until the puzzle is solved."""
        order = list(Lesson)
        number = order.index(self.lesson) + 1
        footnote = _("Lesson {number} of {lessons}. Solved without a slip: {done} of {needed}.")
        footnote = footnote.format(
            number=number,
            lessons=len(order),
            done=min(self._passes, PUZZLES_TO_PASS),
            needed=PUZZLES_TO_PASS,
        )
        idea, leave = introduction(self.lesson), self.session.way_back()
        notice = Notice(title(self.lesson), footnote=footnote)
        if self.at_example:
            own_turn = Choice(_("Try one yourself"), self._go_on, main=True)
            return notice._replace(text=idea, choices=[own_turn, leave])
        if not self.attempt.solved:
            again = Choice(_("Show an example"), self.start)
            return notice._replace(text=f"{idea}\n\n{self.task()}", choices=[again, leave])
        text, step = _("Solved."), Choice(_("Next puzzle"), self._go_on, main=True)
        if self._passes >= PUZZLES_TO_PASS and number < len(order):
            text = _("You have mastered this lesson.")
            following = LessonRun(self.session, self._practice, order[number])
            step = Choice(_("Next lesson"), following.start, main=True)
        elif self._passes >= PUZZLES_TO_PASS:
            text = _("That was the last lesson. For more, try the fiendish daily board.")
        return notice._replace(text=text, tone=Tone.GOOD, choices=[step, leave])

    def _go_on(self) -> None:
        puzzle, self._ready = self._ready, None
        self._waiting_on = None if puzzle else self.session.model
        self._order_puzzle()
        if puzzle is None:
            return
        self._shown += 1
        self.pose(ProofAttempt(puzzle) if isinstance(puzzle, Puzzle) else GuessAttempt(puzzle))

    def _order_puzzle(self) -> None:
        if not self._ordered:
            self._ordered = True
            work = partial(exercise, self.lesson, secrets.randbits(32))
            self.session.coach.ask("lesson", Job(work, self._take_puzzle, self._report))

    def _report(self, error: UserError) -> None:
        self._ordered = False
        self.session.report(str(error))

    def _take_puzzle(self, puzzle: Puzzle | GuessPuzzle) -> None:
        self._ready, self._ordered = puzzle, False
        if self._waiting_on is self.session.model:
            self._go_on()
