"""The boards that there are each day."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING

from qtmines.core.board import Deal
from qtmines.core.game import Game, Status
from qtmines.core.record import Record
from qtmines.core.rules import Grade, Level, Rules
from qtmines.play import standing
from qtmines.storage.saved_game import unfinished_games
from qtmines.storage.settings import SettingsFile

if TYPE_CHECKING:
    from collections.abc import Callable

    from qtmines.play.autosave import Autosave
    from qtmines.play.current_game import CurrentGame


class Daily(StrEnum):
    BEGINNER = Level.BEGINNER.value
    INTERMEDIATE = Level.INTERMEDIATE.value
    EXPERT = Level.EXPERT.value
    FIENDISH = Grade.FIENDISH.value

    @classmethod
    def of(cls, record: Record) -> Daily | None:
        if not (record.daily and record.rules.level):
            return None
        return cls.FIENDISH if record.grade is Grade.FIENDISH else cls(record.rules.level)

    @property
    def level(self) -> Level:
        return Level.EXPERT if self is Daily.FIENDISH else Level(self)

    @property
    def kind(self) -> Level | Grade:
        """What it is named after."""
        return Grade.FIENDISH if self is Daily.FIENDISH else self.level

    def deal(self, day: str) -> Deal:
        """Deal the board of an ISO date. This is slow, and may run in another process."""
        from datetime import date

        from qtmines.solver.deal.daily import daily_deal

        return daily_deal(date.fromisoformat(day), self.level, fiendish=self is Daily.FIENDISH)


def half_played() -> dict[tuple[str, Daily], int]:
    """Return the clock of each daily board that is begun and not finished, by ISO date and kind."""
    return {
        (record.daily, daily): clock_ms
        for record, clock_ms in reversed(unfinished_games())
        if (daily := Daily.of(record)) and Game(record).status is Status.PLAYING
    }


class DailyTries:
    """Only the first try at a daily board is ranked, in whichever window it is made.

    A try begins when the board first shows something, so a look at the covered board is free.
    """

    def __init__(
        self, current: CurrentGame, autosave: Autosave, report: Callable[[str], None]
    ) -> None:
        self._current, self._autosave, self._settings = current, autosave, SettingsFile(report)
        self._untried: Daily | None = None
        current.began.connect(self._began)
        current.record_changed.connect(self._note_try)

    def go_on(self, daily: Daily, day: str) -> bool:
        """Make the unfinished try at this board the current game, and say whether there is one."""

        def is_try(record: Record) -> bool:
            return record.daily == day and Daily.of(record) is daily

        current = self._current
        on_board = is_try(current.record) and not current.status.is_over
        return on_board or self._autosave.resume(is_try)

    def new_try(self, daily: Daily, day: str, deal: Deal, rules: Rules) -> Record:
        return standing.daily_game(deal, rules, day, self._settings.has_begun(daily, day))

    def _began(self) -> None:
        current = self._current
        self._untried = Daily.of(current.record) if current.status is Status.READY else None

    def _note_try(self) -> None:
        daily, record = self._untried, self._current.record
        if daily and (self._current.status is not Status.READY or not record.rankable):
            self._untried = None
            if not self._settings.begin_daily(daily, record.daily) and not record.assisted:
                self._current.note_seen()
