"""The player's own mistakes, each on the day that it is due."""

from collections.abc import Callable
from datetime import date
from functools import partial

from qtmines.base.i18n import _
from qtmines.core.lesson import Lesson, Topic
from qtmines.core.rating import Outcome, Rung
from qtmines.gui.practice.one_try import OneTry
from qtmines.gui.session.notice import Choice, Notice, Tone
from qtmines.gui.session.session import Session
from qtmines.play.attempt import PlayAttempt, ProofAttempt
from qtmines.solver.coach.lessons import lesson_for
from qtmines.storage.practice import Practice
from qtmines.wording import course
from qtmines.wording import ladder as words
from qtmines.wording.explanation import paragraph


class Mistakes(OneTry):
    def __init__(
        self, session: Session, practice: Practice, take_lesson: Callable[[Lesson, Choice], None]
    ) -> None:
        super().__init__(session)
        self._practice, self._take_lesson = practice, take_lesson

    def go_on(self) -> None:
        if not (due := self._practice.next_mistake()):
            self._show_none_due()
            return
        puzzle, self._due = due.puzzle, due
        self._lesson = lesson_for(puzzle.next_step()[1], puzzle.position.grid)
        self._left = self._practice.summary().mistakes_due
        self.pose(PlayAttempt(puzzle) if puzzle.to_find <= puzzle.safe else ProofAttempt(puzzle))

    def title(self) -> str:
        return _("Your mistakes")

    def note_outcome(self, outcome: Outcome) -> None:
        self._later = self._practice.review(self._due, self._lesson, outcome)
        self._left = self._practice.summary().mistakes_due
        if self._later.is_learnt:
            self.model.celebrated.emit()

    def notice(self) -> Notice:
        leave = self.session.way_back()
        left = course.mistakes_due(self._left) if self._left else _("That is all for today.")
        if not self.attempt.is_over:
            from_game = self._due.stored.from_game
            origin = (
                _("This is from a game that you lost.")
                if from_game
                else _("You missed this puzzle before.")
            )
            # The cut gives the piece a mine count of its own, which is easily overlooked.
            count = words.rung_advice(Rung.COUNTING) * (self._lesson in Topic.COUNTING.lessons)
            text = f"{paragraph(origin, count)}\n\n{self.controls()}"
            choices = [self.give_up(), leave]
            return Notice(_("Try it again"), text, task=self.task(), footnote=left, choices=choices)
        onward = Choice(_("Next mistake"), self.go_on, main=True) if self._left else self._puzzles()
        text = words.comes_back((self._later.due - date.today()).days)
        if self.outcome is Outcome.MISSED:
            back = Choice(_("Back to mistakes"), self.go_on) if self._left else leave
            link = course.lesson_link(self._lesson)
            learn = Choice(link, partial(self._take_lesson, self._lesson, back))
            return Notice(text=text, footnote=left, choices=[onward, learn, leave])
        if self._later.is_learnt:
            text = _("You have learnt this one. It will not come back.")
        choices = [onward, self.show_why(), leave]
        return Notice(_("Solved!"), text, Tone.GOOD, footnote=left, choices=choices)

    def _puzzles(self) -> Choice:
        return Choice(_("Go on to the puzzles"), partial(self.session.run, "puzzles"), main=True)

    def _show_none_due(self) -> None:
        if self.is_on_board:
            self.session.run("puzzles")
            return
        text = _("A missed puzzle, or a game lost by a mistake, comes back here to be tried again.")
        if waiting := self._practice.read().mistakes:
            day = min(mistake.due for mistake in waiting)
            text = _("The next one comes back on {date}.").format(date=day.isoformat())
        notice = Notice(_("No mistakes are due"), text, choices=[self._puzzles()])
        self.session.adviser.show_message(notice)
