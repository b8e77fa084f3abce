"""The boards that there are each day. Each has a streak of its own."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING

from qtmines.core.board import Deal
from qtmines.core.record import Record
from qtmines.core.rules import Grade, Level

if TYPE_CHECKING:
    from datetime import date

    from qtmines.storage.history.store import History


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

    def days_won(self, history: History) -> set[date]:
        return history.daily_wins(self.level, fiendish=self is Daily.FIENDISH)

    def deal(self, day: str) -> Deal:
        """Deal the board of an ISO date. This is slow, and may run in another process."""
        from datetime import date

        from qtmines.solver.deal.daily import daily_deal

        return daily_deal(date.fromisoformat(day), self.level, fiendish=self is Daily.FIENDISH)
