"""A lesson of the course: a worked example, and then puzzles until enough are solved."""

import secrets
from functools import partial

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.game import Intent, Status
from qtmines.core.grid import Cell
from qtmines.core.lesson import Lesson
from qtmines.gui.models.board_model import Advice, BoardModel
from qtmines.gui.models.notice import Choice, Notice, Tone
from qtmines.gui.models.position_model import PositionModel
from qtmines.gui.models.practice_model import PuzzleModel
from qtmines.gui.models.session import Session
from qtmines.gui.workers.worker import Job
from qtmines.solver.coach.guess_puzzles import GuessPuzzle
from qtmines.solver.coach.lessons import exercise
from qtmines.solver.coach.puzzles import Puzzle
from qtmines.wording import guess_puzzles, practice
from qtmines.wording.course import title
from qtmines.wording.explanation import Explanation
from qtmines.wording.lessons import introduction

PUZZLES_TO_PASS = 3


class LessonRun:
    """Puts one puzzle after another on the board. The worker makes each while the last is shown."""

    def __init__(self, session: Session, lesson: Lesson) -> None:
        self.session, self.lesson = session, lesson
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

    def note_solved(self, flawless: bool) -> None:
        if flawless:
            self._passes += 1
            if self._passes == PUZZLES_TO_PASS:
                self.session.practice.pass_lesson(self.lesson)

    def show_example(self, told: Explanation) -> None:
        notice, has_steps = Notice(_("Worked example"), told.text), len(told.steps) > 1
        if has_steps:  # A step has its number for a title, so the name goes below it.
            key = self.session.keys.first_key("next-step")
            how = _("A worked example. Press {key} for the next step.").format(key=key)
            notice = Notice(text=told.text, footnote=how if key else notice.title)
        self.session.adviser.pager.show(Advice(notice, told), page=int(has_steps))

    def lead_on(self) -> None:
        """Go to the example's next step, or from its answer to the first puzzle."""
        pager = self.session.adviser.pager
        if pager.page:
            pager.go_on()
        else:
            self._go_on()

    def notice(self, task: str, solved: bool) -> Notice:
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
        if not solved:
            again = Choice(_("Show an example"), self.start)
            return notice._replace(text=f"{idea}\n\n{task}", choices=[again, leave])
        text, step = _("Solved."), Choice(_("Next puzzle"), self._go_on, main=True)
        if self._passes >= PUZZLES_TO_PASS and number < len(order):
            text = _("You have mastered this lesson.")
            step = Choice(_("Next lesson"), LessonRun(self.session, order[number]).start, main=True)
        elif self._passes >= PUZZLES_TO_PASS:
            text = _("That was the last lesson. For more, try the fiendish daily board.")
        return notice._replace(text=text, tone=Tone.GOOD, choices=[step, leave])

    def _go_on(self) -> None:
        puzzle, self._ready = self._ready, None
        self._waiting_on = None if puzzle else self.session.active.model
        self._order_puzzle()
        if puzzle is None:
            return
        self._shown += 1
        if isinstance(puzzle, Puzzle):
            self.session.show(LessonModel(self, puzzle))
        else:
            self.session.show(GuessModel(self, puzzle))
        self.session.active.model.retell()  # An example's walk needs its model on the board.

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
        if self._waiting_on is self.session.active.model:
            self._go_on()


class LessonModel(PuzzleModel):
    """A puzzle in which cells are to be proved."""

    def __init__(self, run: LessonRun, puzzle: Puzzle) -> None:
        self._run, session = run, run.session
        super().__init__(session.practice, puzzle, session.way_back(), session.keys)

    def retell(self) -> None:
        super().retell()
        if self._run.at_example:
            self._run.show_example(practice.worked_example(self.puzzle))

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        if self._run.at_example:
            self._run.lead_on()
        else:
            super().act(intent, cell, age_ms)

    def _on_solved(self) -> None:
        self._run.note_solved(self._flawless)

    def _notice(self) -> Notice:
        return self._run.notice(self._task(), self.solved)


class GuessModel(PositionModel):
    """A puzzle in which a guess is to be chosen. Once it is solved, the odds are shown."""

    largest_side = PuzzleModel.largest_side

    def __init__(self, run: LessonRun, puzzle: GuessPuzzle) -> None:
        super().__init__(puzzle.position)
        self._run, self.puzzle = run, puzzle
        self.solved, self._flawless = False, True
        self._tell_task()

    @property
    def status(self) -> Status:
        return Status.WON if self.solved else Status.PLAYING

    def position(self) -> None:
        return None  # The odds would give the answer away.

    def nudge(self) -> Explanation:
        return guess_puzzles.nudge(self.puzzle)

    def retell(self) -> None:
        self.advise(None)
        self._tell_task()
        if self._run.at_example:
            self._run.show_example(guess_puzzles.worked_example(self.puzzle))

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        if self._run.at_example:
            self._run.lead_on()
            return
        if self.solved or intent is not Intent.OPEN or cell not in self.puzzle.chance:
            return
        self.solved, told = guess_puzzles.feedback(self.puzzle, cell)
        self._flawless &= self.solved
        tone = Tone.GOOD if self.solved else Tone.BAD
        self.advise(Advice(Notice(text=told.text, tone=tone), told))
        if self.solved:
            self._run.note_solved(self._flawless)
            self.show_odds(self.puzzle.chance)
            self.state_changed.emit()
            self._tell_task()

    def _tell_task(self) -> None:
        task = guess_puzzles.task(self.puzzle, self._run.session.keys.first_key("open-cell"))
        self.tell(self._run.notice(task, self.solved))
