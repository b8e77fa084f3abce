"""Where the player stands, and so what is worth doing next."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from qtmines.core.rules import Grade, Level, Mode, Rules
from qtmines.play.dailies import Daily
from qtmines.solver.deal.daily import streak
from qtmines.storage.files import StorageError
from qtmines.storage.history.store import History
from qtmines.storage.practice import Practice, Summary
from qtmines.storage.saved_game import games_waiting


class Progress(NamedTuple):
    games_waiting: int
    best_ms: int | None
    daily: Daily  # The one nearest to the rules in force.
    daily_won: bool
    streak: int
    practice: Summary


def read_progress(rules: Rules, history: History, report: Callable[[str], None]) -> Progress:
    daily = Daily(rules.level or Level.BEGINNER)
    if (daily, rules.mode, rules.grade) == (Daily.EXPERT, Mode.NO_GUESS, Grade.FIENDISH):
        daily = Daily.FIENDISH
    best_ms, won = None, set()
    with suppress(StorageError):  # Filing the next game reports it.
        best_ms = history.best_ms(rules)
        won = daily.days_won(history)
    return Progress(
        games_waiting(),
        best_ms,
        daily,
        date.today() in won,
        streak(won, date.today()),
        Practice(report).summary(),
    )
