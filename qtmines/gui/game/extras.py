"""What the panel shows of a game beside its result: how it stands, and what to do next."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from qtmines.base.i18n import _
from qtmines.core.game import Status
from qtmines.gui.game.guide import Guide
from qtmines.gui.game.model import GameModel
from qtmines.gui.session.notice import SEPARATOR, Award, Boxes, Extras, Notice, Offer
from qtmines.gui.session.session import Session
from qtmines.play.current_game import MOVES_TO_FORGET
from qtmines.play.dailies import Daily
from qtmines.storage.settings import Settings
from qtmines.wording import results, terms

if TYPE_CHECKING:
    from qtmines.core.clicks import LiveClicks
    from qtmines.play.progress import Progress

METER_AFTER_MS = 300  # So that no click waits for the panel.


class GameExtras(QObject):
    """The only writer of the game's extras."""

    def __init__(
        self, model: GameModel, session: Session, guide: Guide, resume: Callable[[], None]
    ) -> None:
        super().__init__(model)
        self._model, self._session, self._guide, self._resume = model, session, guide, resume
        self._commands: dict[str, Callable[[], None]] = {}
        self._asked_for: object = None
        self._status = model.status
        self._later = QTimer(self, singleShot=True, interval=METER_AFTER_MS)
        self._later.timeout.connect(self._refresh)
        for signal in (model.began, model.ruling_changed, model.standing_changed):
            signal.connect(self._refresh)
        model.state_changed.connect(self._follow_move)
        model.click_wasted.connect(self._follow_move)
        session.progress.changed.connect(self._refresh)
        session.preferences.changed.connect(self._refresh)
        session.launched.connect(self._start)

    @property
    def _settings(self) -> Settings:
        return self._session.preferences.settings

    @cached_property
    def _clicks(self) -> LiveClicks:
        from qtmines.core.clicks import LiveClicks

        return LiveClicks()

    def _refresh(self) -> None:
        model, progress, guide = self._model, self._session.progress.latest, self._guide.follow()
        self._status = model.status
        boxes = Boxes(model.record.rules, self._guide.next_rules, Daily.of(model.record))
        extras = Extras(needs_panel=bool(model.refusal), boxes=boxes, standby=guide)
        if model.status is not Status.PLAYING:
            extras = extras._replace(between_games=True)
            if progress and model.status.is_over:
                extras = extras._replace(offers=self._after_game(progress))
            elif progress:
                brief = bool(guide) or model.start is not None
                extras = extras._replace(
                    offers=self._way_back() + self._before_game(progress, brief)
                )
        else:
            extras = extras._replace(
                unranked=results.why_unranked(model.record, model.current.first_help),
                counter=self._live_counter() if self._settings.live_counter else "",
            )
            if progress:
                offers = [self._today(progress), *([] if guide else self._comforts())]
                extras = extras._replace(standby=guide or self._standing(progress), offers=offers)
        model.set_extras(extras)

    def _way_back(self) -> list[Offer]:
        """Whoever only sought an opening, and pressed F2, does not want that game again."""
        current = self._model.current
        if current.left and len(current.left.record.moves) > MOVES_TO_FORGET:
            return [Offer("play", _("Back to the game that you left"), current.bring_back)]
        return []

    def _follow_move(self) -> None:
        if self._settings.live_counter or self._status is not self._model.status:
            self._refresh()
        elif not (self._later.isActive() or self._settings.compact):
            self._later.start(0 if self._guide.is_on else METER_AFTER_MS)

    def _live_counter(self) -> str:
        from qtmines.wording.figures import live_rows

        rows = live_rows(self._clicks.of(self._model.game), self._model.clock_ms)
        return SEPARATOR.join(f"{row.name} {row.value}".replace(" ", "\xa0") for row in rows)

    def _start(self) -> None:
        self._session.active.board_reset.connect(self._follow_board)
        self._follow_board()

    def _follow_board(self) -> None:
        """Skip the disk for one new game after another."""
        record = self._model.record
        daily = record.daily and record.key  # The one just left may now wait.
        wanted = self._session.at_game, record.rules, record.seen, daily
        if wanted != self._asked_for:
            self._asked_for = wanted
            self._session.progress.reload()

    def _standing(self, progress: Progress) -> Notice:
        from qtmines.core.milestones import Feat
        from qtmines.wording import goals, today

        record, share, awards = self._model.record, self._model.game.share_open, []
        is_timed = not self._settings.hide_timer
        if progress.best_ms is not None and progress.rules == record.rules and is_timed:
            best = _("Your best: {time}").format(time=terms.seconds(progress.best_ms))
            awards.append(Award("best", best))
        goal = progress.goal
        if goal and record.rankable and (is_timed or goal.feat is not Feat.TIME):
            awards.append(Award(goal, _("Next goal: {goal}").format(goal=goals.title(goal))))
        return Notice(
            today.daily_title(record.daily) if record.daily else "",
            meter=(share, _("{share} cleared").format(share=terms.percent(min(share, 0.99)))),
            awards=awards,
        )

    def _comforts(self) -> list[Offer]:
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
        from qtmines.wording import today

        calendar = progress.calendar
        solved, days = len(calendar.solved(calendar.today)), calendar.streak
        picture = "streak" if calendar.today in calendar.days_kept else "daily"
        note, aside = today.boards_solved(solved), today.streak_name(days) if days else ""
        return Offer(picture, _("Today"), self._command("today"), aside, note)

    def _after_game(self, progress: Progress) -> list[Offer]:
        """Few, because the result needs the room."""
        offers = [self._today(progress)]
        # Whoever keeps the figures open is a speed player, and may want to see more.
        if self._settings.details_open:
            offers.insert(0, Offer("clock", _("Where the time went"), self._command("pace")))
        is_won = self._model.status is Status.WON
        return offers + (self._goal(progress) if is_won else self._mistakes(progress))

    def _before_game(self, progress: Progress, brief: bool) -> list[Offer]:
        """`brief` leaves room for a card."""
        from qtmines.wording import course

        run, practice, offers = self._command, progress.practice, [self._today(progress)]
        if progress.games_waiting:
            offers.insert(0, Offer("play", _("Go on with your saved game"), self._resume))
        note = course.rung_line(practice.rung) if practice.rating else _("From easy to expert")
        offers.append(Offer("puzzle", _("Puzzles"), run("puzzles"), note=note))
        if not brief:
            offers += self._goal(progress)
            if lesson := practice.next_lesson:
                note = course.title(lesson)
                offers.append(Offer("course", _("Next lesson"), run("next-lesson"), note=note))
        note = _("Paste a screenshot")
        offers.append(Offer("hint", _("Stuck in another game?"), run("paste"), note=note))
        offers += self._mistakes(progress)
        if progress.best_ms is not None:
            best = terms.seconds(progress.best_ms)
            offers.append(Offer("best", _("Your best"), run("statistics"), best))
        return offers

    def _goal(self, progress: Progress) -> list[Offer]:
        from qtmines.wording.goals import title

        goal, run = progress.goal, self._command("today")
        return [Offer(goal, _("Next goal"), run, note=title(goal))] if goal else []

    def _mistakes(self, progress: Progress) -> list[Offer]:
        from qtmines.wording.course import mistakes_due

        due = progress.practice.mistakes_due
        return [Offer("drill", mistakes_due(due), self._command("mistakes"))] if due else []

    def _command(self, name: str) -> Callable[[], None]:
        """Always the same function for a name, so that unchanged offers compare equal."""
        return self._commands.setdefault(name, partial(self._session.run, name))
