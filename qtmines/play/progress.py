"""Where the player stands, and so what is worth doing next."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from qtmines.core.milestones import CHAIN, Milestone
from qtmines.core.record import Record
from qtmines.core.rules import Rules
from qtmines.play.calendar import Calendar
from qtmines.play.dailies import half_played
from qtmines.play.goals import next_goal
from qtmines.storage.chain_search import ChainSearch, Search
from qtmines.storage.files import StorageError
from qtmines.storage.history import achievements
from qtmines.storage.history.store import History
from qtmines.storage.practice import Practice, PracticeSummary
from qtmines.storage.saved_game import games_waiting, saved_games


class Progress(NamedTuple):
    games_waiting: int
    saved: list[tuple[Record, int]]  # Those that can be read, with their clocks, the latest first.
    rules: Rules
    best_ms: int | None  # Under those rules.
    calendar: Calendar
    reached: dict[Milestone, int]  # With the Unix time of each.
    chain_game: str  # The key of the game that reached that milestone.
    chain_unsought: bool  # Some wins have not been searched for it yet.
    practice: PracticeSummary

    @property
    def goal(self) -> Milestone | None:
        return next_goal(self.reached)


def read_progress(rules: Rules, history: History, report: Callable[[str], None]) -> Progress:
    best_ms, games, reached, search, unsought = None, [], {}, Search(), False
    with suppress(StorageError):  # Filing the next game reports it.
        best_ms = history.best_ms(rules)
        games = history.database.read(achievements.daily_games)
        reached = history.database.read(achievements.reached)
        search, unsought = ChainSearch(history, report).state()
    if search.found_at:
        reached[CHAIN] = search.found_at
    waiting = {(date.fromisoformat(day), daily): ms for (day, daily), ms in half_played().items()}
    return Progress(
        games_waiting(),
        saved_games(),
        rules,
        best_ms,
        Calendar(date.today(), games, waiting),
        reached,
        search.key if search.found_at else "",
        unsought,
        Practice(report).summary(),
    )


def seek_chain() -> bool:
    """Search some more wins, and tell whether that got anywhere. It may run in another process."""

    def ignore(message: str) -> None:
        """The window reads the same files, and reports their faults."""

    with suppress(StorageError):
        return ChainSearch(History(ignore), ignore).go_on()
    return False
