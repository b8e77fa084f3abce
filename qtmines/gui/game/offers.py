"""What the panel offers before, during and after a game, once the player's progress is read."""

from collections.abc import Callable
from functools import partial

from qtmines.base.i18n import _
from qtmines.core.game import Status
from qtmines.core.milestones import Feat
from qtmines.core.record import Record
from qtmines.gui.game.daily_title import daily_title
from qtmines.gui.game.model import GameModel
from qtmines.gui.session.notice import SEPARATOR, Award, Notice, Offer
from qtmines.gui.session.session import Session
from qtmines.play.calendar import ONE_DAY, Calendar
from qtmines.play.dailies import Daily
from qtmines.play.goals import is_behind
from qtmines.play.progress import Progress
from qtmines.storage.settings import Settings
from qtmines.wording import course, goals, results, terms, today

_MOST_SAVED_GAMES = 3


def _board_name(record: Record) -> str:
    if daily := Daily.of(record):
        return SEPARATOR.join([daily_title(record.daily), today.daily_name(daily.kind)])
    return terms.size_name(*record.rules.shape)


class Offers:
    def __init__(self, model: GameModel, session: Session, resume: Callable[[str], None]) -> None:
        self._model, self._session, self._resume = model, session, resume
        self._commands: dict[str, Callable[[], None]] = {}
        self._resumes: dict[str, Callable[[], None]] = {}
        self._comforts: list[Offer] = []
        self._comforts_for: Settings | None = None
        self._timed = "", True  # A game's key, and whether its card speaks of times.

    @property
    def _settings(self) -> Settings:
        return self._session.preferences.settings

    def standing(self, progress: Progress) -> Notice:
        record, share, awards = self._model.record, self._model.game.share_open, []
        # Settled once for a game: a row that came or went would move the switch under the pointer.
        if self._timed[0] != record.key:
            self._timed = record.key, not self._settings.hide_timer
        is_timed = self._timed[1]
        if progress.best_ms is not None and progress.rules == record.rules and is_timed:
            best = _("Your best: {time}").format(time=terms.seconds(progress.best_ms))
            awards.append(Award("best", best))
        goal = progress.goal
        if goal and record.rankable and (is_timed or goal.feat is not Feat.TIME):
            awards.append(Award(goal, _("Next goal: {goal}").format(goal=goals.title(goal))))
        return Notice(
            daily_title(record.daily) if record.daily else "",
            meter=(share, results.how_far(share)),  # The 3BV solved would tell where mines are.
            awards=awards,
        )

    def in_game(self, progress: Progress, brief: bool) -> list[Offer]:
        if self._comforts_for is not self._settings:  # Looking up keys is slow.
            self._comforts_for, self._comforts = self._settings, self._make_comforts()
        due = self._mistakes(progress) if self._model.paused else []  # Last, so that nothing moves.
        return [self._today(progress), *([] if brief else self._comforts), *due]

    def _make_comforts(self) -> list[Offer]:
        settings, key = self._settings, self._session.keys.first_key
        return [
            Offer("hint", _("Small hint"), self._command("small-hint"), key("small-hint")),
            Offer("pencil", _("Pencil"), self._command("pencil"), key("pencil")),
            *(
                Offer(picture, label, self._command(name), is_on=getattr(settings, name))
                for name, picture, label in (
                    ("dim_finished", "dim", _("Dim finished numbers")),
                    ("outline_neighbours", "outline", _("Outline neighbours")),
                    ("hide_timer", "clock", _("Hide the timer")),
                )
            ),
        ]

    def _today(self, progress: Progress) -> Offer:
        calendar = progress.calendar
        days = calendar.streak
        picture = "streak" if calendar.today in calendar.days_kept else "daily"
        aside = today.streak_name(days) if days else ""
        return Offer(picture, _("Today"), self._command("today"), aside, self._day_note(calendar))

    def _day_note(self, calendar: Calendar) -> str:
        day, record = calendar.today, self._model.record
        if waiting := calendar.waiting(day):
            return today.half_played(waiting[0].kind)
        # The calendar hears of the board in play only when it is left or over.
        is_begun = record.daily == str(day) and self._model.status is not Status.READY
        is_untried, yesterday = calendar.is_untried(day) and not is_begun, day - ONE_DAY
        if is_untried and calendar.waiting(yesterday) and record.daily != str(yesterday):
            return _("Yesterday's board is half played")
        return today.boards_solved(len(calendar.solved(day)), is_untried)

    def after_game(self, progress: Progress) -> list[Offer]:
        """Few, because the result needs the room."""
        offers = [self._today(progress), *self._saved_game(progress)]
        # Whoever keeps the figures open is a speed player, and may want to see more.
        if self._settings.details_open:
            offers.insert(0, Offer("clock", _("Where the time went"), self._command("pace")))
        is_won = self._model.status is Status.WON
        return offers + (self._goal(progress) if is_won else self._mistakes(progress))

    def before_game(self, progress: Progress, brief: bool) -> list[Offer]:
        """`brief` leaves room for a card."""
        run, practice, offers = self._command, progress.practice, [self._today(progress)]
        note = course.rung_line(practice.rung) if practice.rating else _("From easy to expert")
        offers.append(Offer("puzzle", _("Puzzles"), run("puzzles"), note=note))
        if not brief:
            offers += self._goal(progress)
            if (lesson := practice.next_lesson) and not is_behind(lesson, progress.reached):
                note = course.title(lesson)
                offers.append(Offer("course", _("Next lesson"), run("next-lesson"), note=note))
        note = _("Paste a screenshot")
        offers.append(Offer("hint", _("Stuck in another game?"), run("paste"), note=note))
        offers += self._mistakes(progress)
        if progress.best_ms is not None:
            best = terms.seconds(progress.best_ms)
            offers.append(Offer("best", _("Your best"), run("statistics"), best))
        saved = self._named_games(progress) or self._saved_game(progress)
        return self._way_back() + saved + offers

    def _way_back(self) -> list[Offer]:
        """A game that was put aside is offered as a saved one."""
        current = self._model.current
        if current.left and (current.left.record.daily or not current.left.is_saved):
            label, note = _("Back to the game that you left"), _board_name(current.left.record)
            return [Offer("play", label, current.bring_back, note=note)]
        return []

    def _named_games(self, progress: Progress) -> list[Offer]:
        offers = []
        for record, clock_ms in progress.saved[:_MOST_SAVED_GAMES]:
            note = _board_name(record)
            if len(progress.saved) > 1:  # They may be of one size.
                note += SEPARATOR + _("Paused at {time}").format(time=terms.seconds(clock_ms))
            offers.append(self._go_on(record.key)._replace(note=note))
        return offers

    def _saved_game(self, progress: Progress) -> list[Offer]:
        return [self._go_on("")] if progress.games_waiting else []

    def _go_on(self, key: str) -> Offer:
        resume = self._resumes.setdefault(key, partial(self._resume, key))
        return Offer("play", _("Go on with your saved game"), resume)

    def _goal(self, progress: Progress) -> list[Offer]:
        goal, run = progress.goal, self._command("today")
        return [Offer(goal, _("Next goal"), run, note=goals.title(goal))] if goal else []

    def _mistakes(self, progress: Progress) -> list[Offer]:
        due = progress.practice.mistakes_due
        return [Offer("drill", course.mistakes_due(due), self._command("mistakes"))] if due else []

    def _command(self, name: str) -> Callable[[], None]:
        """Always the same function for a name, so that unchanged offers compare equal."""
        return self._commands.setdefault(name, partial(self._session.run, name))
