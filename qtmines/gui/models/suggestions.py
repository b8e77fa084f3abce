"""What to do next: the first start's welcome, and the offers between games."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from qtmines.base.i18n import _, ngettext
from qtmines.core.game import Status
from qtmines.core.rules import Mode
from qtmines.gui.models.notice import Choice, Notice, Offer
from qtmines.gui.models.session import Session
from qtmines.storage.paths import history_file
from qtmines.wording import terms

if TYPE_CHECKING:
    from qtmines.play.progress import Progress


class Suggestions(QObject):
    """It reads nothing from the disk until `start`, which can wait for the board to be painted."""

    changed = Signal()

    def __init__(self, session: Session, run_command: Callable[[str], None]) -> None:
        super().__init__()
        self._session, self._run_command = session, run_command
        self.offers: Sequence[Offer] = ()
        self._is_newcomer = not history_file().exists()
        self._take_course = partial(run_command, "next-lesson")
        self._show_pace = partial(run_command, "pace")
        self._play_no_guess = partial(session.change_rules, mode=Mode.NO_GUESS)
        self._asked_for: object = None
        session.archiver.filed.connect(self._end_welcome)

    def start(self) -> None:
        session = self._session
        session.archiver.history_changed.connect(self.reload)
        session.preferences.language_changed.connect(self.reload)
        session.active.board_reset.connect(self._follow_board)
        self._follow_board()

    def reload(self) -> None:
        session = self._session
        rules = session.game.record.rules

        def read() -> Progress:
            from qtmines.play.progress import read_progress

            return read_progress(rules, session.archiver.history, session.report)

        session.disk.run(read, self._offer)

    def welcome(self) -> Notice | None:
        """The rules stay in view through the first game."""
        game = self._session.game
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

    def pace_offer(self) -> Offer:
        return Offer("clock", _("Where the time went"), self._show_pace)

    def _end_welcome(self) -> None:
        self._is_newcomer = False

    def _follow_board(self) -> None:
        """Skip the disk for one new game after another."""
        session, record = self._session, self._session.game.record
        wanted = session.at_game, record.rules, record.seen
        if wanted != self._asked_for:
            self._asked_for = wanted
            self.reload()

    def _offer(self, progress: Progress) -> None:
        from qtmines.wording import course

        session, offers = self._session, []

        def command(name: str) -> Callable[[], None]:
            return partial(self._run_command, name)

        if progress.games_waiting:
            offers.append(Offer("play", _("Go on with your saved game"), session.resume_or_begin))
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
                partial(session.play_daily, progress.daily),
                "✓ " * progress.daily_won + days if progress.streak else "",
            )
        )
        if progress.drills:
            offers.append(Offer("drill", course.drills_waiting(progress.drills), command("drills")))
        if progress.lesson and not self._is_newcomer:  # The welcome offers the course.
            offers.append(Offer("course", course.next_lesson(progress.lesson), self._take_course))
        offers.append(Offer("hint", _("Stuck elsewhere? Paste a screenshot"), command("paste")))
        self.offers = offers
        self.changed.emit()
