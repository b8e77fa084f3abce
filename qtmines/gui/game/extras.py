"""What the panel shows of a game beside its result: the welcome, live figures, and what is next."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, SignalInstance

from qtmines.base.i18n import _, ngettext
from qtmines.core.game import Status
from qtmines.core.rules import Mode
from qtmines.gui.game.model import GameModel
from qtmines.gui.session.notice import SEPARATOR, Choice, Extras, Notice, Offer
from qtmines.gui.session.session import Session
from qtmines.play.current_game import MOVES_TO_FORGET
from qtmines.storage.paths import history_file
from qtmines.storage.settings import Settings
from qtmines.wording import results, terms

if TYPE_CHECKING:
    from qtmines.core.clicks import LiveClicks
    from qtmines.play.progress import Progress


class GameExtras(QObject):
    """The only writer of the game's extras. It reads nothing from the disk before the launch."""

    def __init__(
        self, model: GameModel, session: Session, filed: SignalInstance, resume: Callable[[], None]
    ) -> None:
        super().__init__(model)
        self._model, self._session, self._resume = model, session, resume
        self._offers: Sequence[Offer] = ()
        self._is_newcomer = not history_file().exists()
        self._take_course = partial(session.run, "next-lesson")
        self._show_pace = partial(session.run, "pace")
        self._play_no_guess = partial(session.steps.change_rules, mode=Mode.NO_GUESS)
        self._asked_for: object = None
        self._status = model.status
        for signal in (model.began, model.ruling_changed, model.standing_changed):
            signal.connect(self._refresh)
        model.state_changed.connect(self._follow_move)
        model.click_wasted.connect(self._follow_move)
        filed.connect(self._end_welcome)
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
        model = self._model
        self._status = model.status
        extras = Extras(needs_panel=bool(model.refusal), welcome=self._welcome())
        if model.status is Status.PLAYING:
            unranked = results.why_unranked(model.record, model.current.first_help)
            counter = self._live_counter() if self._settings.live_counter else ""
            model.set_extras(extras._replace(unranked=unranked, counter=counter))
            return
        # Whoever keeps the figures open is a speed player, and may want to see more.
        wants_pace = self._settings.details_open and model.status.is_over
        pace = [Offer("clock", _("Where the time went"), self._show_pace)] * wants_pace
        offers = [*self._way_back(), *pace, *self._offers]
        model.set_extras(extras._replace(between_games=True, offers=offers))

    def _way_back(self) -> list[Offer]:
        """Whoever only sought an opening, and pressed F2, does not want that game again."""
        current = self._model.current
        if current.left and len(current.left.record.moves) > MOVES_TO_FORGET:
            return [Offer("play", _("Back to the game that you left"), current.bring_back)]
        return []

    def _follow_move(self) -> None:
        if self._settings.live_counter or self._status is not self._model.status:
            self._refresh()

    def _live_counter(self) -> str:
        from qtmines.wording.figures import live_rows

        rows = live_rows(self._clicks.of(self._model.game), self._model.clock_ms)
        return SEPARATOR.join(f"{row.name} {row.value}".replace(" ", "\xa0") for row in rows)

    def _start(self) -> None:
        session = self._session
        session.history_changed.connect(self._reload)
        session.preferences.language_changed.connect(self._reload)
        session.active.board_reset.connect(self._follow_board)
        self._follow_board()

    def _reload(self) -> None:
        session, rules = self._session, self._model.record.rules

        def read() -> Progress:
            from qtmines.play.progress import read_progress

            return read_progress(rules, session.history, session.report)

        session.disk.run(read, self._offer)

    def _welcome(self) -> Notice | None:
        """The rules stay in view through the first game."""
        game = self._model
        if not self._is_newcomer or game.status.is_over:
            return None
        lines = [
            _("Left-click a cell to open it."),
            _("Right-click to flag a mine."),
            _("A number counts the mines around it."),
        ]
        aim = _("Open every cell that hides no mine to win.")
        choices = [Choice(_("Take the course"), self._take_course)]
        if game.record.rules.mode is not Mode.NO_GUESS:
            choices.append(Choice(_("Play without guessing"), self._play_no_guess))
        started = game.status is Status.PLAYING
        return Notice(
            _("How to play"), "\n".join([*lines, aim]), choices=() if started else choices
        )

    def _end_welcome(self) -> None:
        self._is_newcomer = False

    def _follow_board(self) -> None:
        """Skip the disk for one new game after another."""
        record = self._model.record
        wanted = self._session.at_game, record.rules, record.seen
        if wanted != self._asked_for:
            self._asked_for = wanted
            self._reload()

    def _offer(self, progress: Progress) -> None:
        from qtmines.wording import course

        session, offers = self._session, []

        def command(name: str) -> Callable[[], None]:
            return partial(session.run, name)

        if progress.games_waiting:
            offers.append(Offer("play", _("Go on with your saved game"), self._resume))
        if progress.best_ms is not None:
            best = terms.seconds(progress.best_ms)
            offers.append(Offer("best", _("Your best"), command("statistics"), best))
        days = ngettext("{count} day", "{count} days", progress.streak).format(
            count=progress.streak
        )
        offers.append(
            Offer(
                "done" if progress.daily_won else "daily",
                _("Daily board"),
                partial(session.steps.play_daily, progress.daily, ""),
                "✓ " * progress.daily_won + days if progress.streak else "",
            )
        )
        due, lesson, rating = (
            progress.practice.mistakes_due,
            progress.practice.next_lesson,
            progress.practice.rating,
        )
        offers.append(Offer("puzzle", _("Puzzles"), command("puzzles"), str(rating or "")))
        if due:
            offers.append(Offer("drill", course.mistakes_due(due), command("mistakes")))
        if lesson and not self._is_newcomer:  # The welcome offers the course.
            offers.append(Offer("course", course.next_lesson(lesson), self._take_course))
        offers.append(Offer("hint", _("Stuck elsewhere? Paste a screenshot"), command("paste")))
        self._offers = offers
        self._refresh()
