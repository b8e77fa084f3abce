"""A lesson of the course: its idea, a worked example, and then puzzles until enough are solved."""

import secrets
from enum import Enum, auto
from functools import partial

from qtmines.base.i18n import _
from qtmines.core.game import Intent
from qtmines.core.grid import Cell
from qtmines.core.lesson import PUZZLES_TO_MASTER, Lesson, Topic
from qtmines.gui.practice.model import PuzzleSource
from qtmines.gui.practice.supply import Supply
from qtmines.gui.session.board_model import Markup
from qtmines.gui.session.notice import Advice, Choice, Notice, Tone
from qtmines.gui.session.session import Session
from qtmines.play.attempt import GuessAttempt, ProofAttempt
from qtmines.solver.coach.guess_puzzles import GuessPuzzle
from qtmines.solver.coach.lessons import exercise
from qtmines.solver.coach.puzzles import Puzzle
from qtmines.storage.practice import Practice
from qtmines.wording.course import mastered, title
from qtmines.wording.explanation import Explanation
from qtmines.wording.lessons import introduction
from qtmines.wording.practice import neighbours


class LessonStage(Enum):
    IDEA = auto()
    EXAMPLE = auto()
    PUZZLE = auto()


class LessonRun(PuzzleSource):
    def __init__(
        self, session: Session, practice: Practice, lesson: Lesson, back: Choice | None = None
    ) -> None:
        """`back` leads to what sent the player here, if that was not the course."""
        super().__init__(session)
        self._practice, self.lesson, self._back = practice, lesson, back
        self._supply, self._seed = Supply(session, exercise), secrets.randbits(32)
        self._stage, self._solved = LessonStage.IDEA, practice.read().solved_in(lesson)

    def start(self) -> None:
        self._take(LessonStage.IDEA)

    def title(self) -> str:
        return title(self.lesson)

    def lead_on(self) -> None:
        if self._solved < PUZZLES_TO_MASTER:
            self._take(LessonStage.PUZZLE)

    def note_first_slip(self) -> None:
        self._count()

    def note_solved(self) -> None:
        if self.attempt.flawless:
            self._count()

    def introduce(self) -> None:
        # In the first lessons, the number under the pointer shows which cells are its own.
        outlines = self._stage is LessonStage.PUZZLE and self.lesson in Topic.ONE_NUMBER.lessons
        self.model.set_markup(self.model.markup._replace(outlined=None, outlines=outlines))
        if self._stage is LessonStage.IDEA:
            self._show_idea()
        elif self._stage is LessonStage.EXAMPLE:
            self._show_example()

    def takes_click(self, intent: Intent, cell: Cell, age_ms: int) -> bool:
        """A click goes from the idea through the example's steps to the first puzzle."""
        if self._stage is LessonStage.PUZZLE:
            return False
        pager = self.session.adviser.pager
        if self._stage is LessonStage.IDEA:
            self._begin_example()
        elif pager.page:
            pager.go_on()
        else:
            self._take(LessonStage.PUZZLE)
        return True

    def notice(self) -> Notice | None:
        """The idea stays in view until the puzzle is solved. At first it is the only card."""
        if self._stage is LessonStage.IDEA:
            return None
        notice, leave = self._idea(), self._leave()
        if self._stage is LessonStage.EXAMPLE:
            return notice._replace(choices=[self._own_turn(main=True), leave])
        if not self.attempt.solved:
            again = Choice(_("Show an example"), partial(self._take, LessonStage.EXAMPLE))
            text = f"{self.controls()}\n\n{notice.text}"
            return notice._replace(task=self.task(), text=text, choices=[again, leave])
        another = Choice(_("Next puzzle"), partial(self._take, LessonStage.PUZZLE), main=True)
        if self._solved < PUZZLES_TO_MASTER:
            return notice._replace(text=_("Solved."), tone=Tone.GOOD, choices=[another, leave])
        count = len(self._practice.summary().mastered)
        return Notice(
            _("Lesson mastered!"),
            tone=Tone.GOOD,
            picture="best",
            task=notice.title,
            meter=(count / len(Lesson), mastered(count)),
            choices=[self._onward(), another._replace(main=False), self.session.way_back()],
        )

    def _idea(self) -> Notice:
        footnote = _("Lesson {number} of {lessons}.\nSolved without a slip: {done} of {needed}.")
        footnote = footnote.format(
            number=list(Lesson).index(self.lesson) + 1,
            lessons=len(Lesson),
            done=self._solved,
            needed=PUZZLES_TO_MASTER,
        )
        return Notice(title(self.lesson), introduction(self.lesson), footnote=footnote)

    def _leave(self) -> Choice:
        return self._back or self.session.way_back()

    def _own_turn(self, main: bool) -> Choice:
        return Choice(_("Try one yourself"), partial(self._take, LessonStage.PUZZLE), main)

    def _onward(self) -> Choice:
        if self._back:
            return self._back._replace(main=True)
        if later := list(Lesson)[list(Lesson).index(self.lesson) + 1 :]:
            following = partial(self.session.steps.take_lesson, later[0])
            return Choice(_("Next lesson"), following, main=True)
        return Choice(_("Go on to the puzzles"), partial(self.session.run, "puzzles"), main=True)

    def _show_idea(self) -> None:
        notice, is_new = self._idea(), not self._solved
        example = Choice(_("Show an example"), self._begin_example, main=is_new)
        steps = sorted([example, self._own_turn(not is_new)], key=lambda step: not step.main)
        why = neighbours(self.attempt.shown) if self.lesson is Lesson.NUMBERS else Explanation("")
        text = f"{notice.text}\n\n{why.text}".strip()
        notice = notice._replace(text=text, choices=[*steps, self._leave()])
        self.model.set_markup(Markup(outlined=min(why.numbers, default=None)))
        self.session.adviser.pager.show(Advice(notice, why))

    def _begin_example(self) -> None:
        self._stage = LessonStage.EXAMPLE
        self.model.retranslate()

    def _show_example(self) -> None:
        why = self.attempt.worked_example()
        notice, has_steps = Notice(_("Worked example"), why.text), len(why.steps) > 1
        if has_steps:  # A step has its number for a title, so the name goes below it.
            key = self.session.keys.first_key("next-step")
            how = _("A worked example. Press {key} for the next step.").format(key=key)
            notice = Notice(text=why.text, footnote=how if key else notice.title)
        self.session.adviser.pager.show(Advice(notice, why), page=int(has_steps))

    def _count(self) -> None:
        is_mastered = self._practice.note_lesson_puzzle(self.lesson, self.attempt.outcome)
        self._solved = max(self._solved, self._practice.read().solved_in(self.lesson))
        self.session.practice_changed.emit()
        if is_mastered:
            self.model.celebrated.emit()

    def _take(self, stage: LessonStage) -> None:
        def show(puzzle: Puzzle | GuessPuzzle) -> None:
            self._stage, self._seed = stage, self._seed + 1
            self._supply.order(self.lesson, self._seed)
            self.pose(ProofAttempt(puzzle) if isinstance(puzzle, Puzzle) else GuessAttempt(puzzle))

        self._supply.take(self.lesson, self._seed, show)
