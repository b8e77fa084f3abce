"""The ladder: rated puzzles without end, each on the rung that the player's rating picks."""

from collections.abc import Callable
from functools import partial

from qtmines.base.i18n import _, ngettext
from qtmines.core.lesson import Lesson
from qtmines.core.rating import Outcome, Rung
from qtmines.gui.practice.one_try import OneTry
from qtmines.gui.practice.rung_bar import RungBar
from qtmines.gui.practice.supply import Supply
from qtmines.gui.session.notice import Choice, Notice, Tone
from qtmines.gui.session.session import Session
from qtmines.play.attempt import PlayAttempt
from qtmines.solver.coach.ladder import RatedPuzzle, ladder_puzzle
from qtmines.storage.practice import Practice
from qtmines.wording import course
from qtmines.wording import ladder as words
from qtmines.wording.explanation import paragraph

_PUZZLES_WITH_RULES = 5  # The first few say how puzzles are answered.
_SHORTEST_RUN = 3


class Ladder(OneTry):
    def __init__(
        self, session: Session, practice: Practice, take_lesson: Callable[[Lesson, Choice], None]
    ) -> None:
        super().__init__(session)
        self._practice, self._take_lesson = practice, take_lesson
        self._supply = Supply(session, ladder_puzzle)
        self._rated: RatedPuzzle | None = None
        self._is_highest_rung = False

    def go_on(self) -> None:
        stored = self._practice.begin_ladder()
        rung = stored.rating.rung
        seed = stored.seed_for(rung)

        def show(rated: RatedPuzzle) -> None:
            is_unfinished = rated == self._rated and self.outcome is None
            self._rated, self._seed, self._stored, self._before = rated, seed, stored, stored.rating
            self.pose(self.attempt if is_unfinished else PlayAttempt(rated.puzzle))
            for outcome in Outcome:
                after = stored.rating.after(rated.difficulty, outcome).rung
                self._supply.order(after, stored.seed_for(after) + (after is rung))

        self._supply.take(rung, seed, show)

    def title(self) -> str:
        return _("Puzzles")

    def make_tools(self) -> RungBar:
        self._bar = RungBar(self.session.preferences.theme, self._before.points)
        return self._bar

    def note_outcome(self, outcome: Outcome) -> None:
        assert self._rated
        self._before, self._stored = self._practice.rate(self._rated, self._seed, outcome)
        *earlier, points = (points for _day, points in self._stored.ratings)
        self._is_highest_rung = Rung.at(points) > Rung.at(max(earlier, default=0))
        self._bar.move_to(points, self.session.preferences.settings.animations)
        is_earned = self._before.is_settled or Rung.at(points) == len(Rung)
        # At first nearly every solve is a new rung, and confetti each time would pall.
        if self._is_highest_rung and is_earned:
            self.model.celebrated.emit()

    def notice(self) -> Notice:
        assert self._rated
        rung, leave = self._rated.rung, self.session.way_back()
        if self.outcome is None:
            is_new = len(self._stored.ratings) < _PUZZLES_WITH_RULES
            return Notice(
                course.rung_line(rung),
                words.rung_advice(rung),
                task=self.task(),
                footnote=self.controls() if is_new else "",
                choices=[self.give_up(), leave],
            )
        rating, onward = self._stored.rating, Choice(_("Next puzzle"), self.go_on, main=True)
        gain = rating.points - self._before.points  # There is none at either end of the ladder.
        notice = Notice(highlight=(words.change(gain) if gain else "", words.rating(rating.points)))
        if self.outcome is Outcome.MISSED:
            lesson, back = self._rated.lesson, Choice(_("Back to puzzles"), self.go_on)
            learn = Choice(course.lesson_link(lesson), partial(self._take_lesson, lesson, back))
            return notice._replace(
                title=_("Missed"),
                tone=Tone.BAD,
                choices=[onward, learn, leave],
                footnote=words.comes_back(1),
            )
        return notice._replace(
            title=_("A new rung!") if self._is_highest_rung else _("Solved!"),
            text=self._praise(),
            tone=Tone.GOOD,
            picture="best" if self._is_highest_rung else "",
            choices=[onward, self.show_why(), leave],
        )

    def _praise(self) -> str:
        rating = self._stored.rating
        up = _("You are up to rung {number}: {name}.").format(
            number=int(rating.rung), name=course.rung_name(rating.rung)
        )
        run = ngettext("{count} solved in a row.", "{count} solved in a row.", rating.run)
        return paragraph(
            up if rating.rung > self._before.rung else "",
            _("The hint cost half the gain.") if self.outcome is Outcome.HINTED else "",
            run.format(count=rating.run) if rating.run >= _SHORTEST_RUN else "",
        )
