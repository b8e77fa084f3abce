"""The search of the player's wins for a chain. It is slow, so it notes how far it has come."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from qtmines.storage import paths
from qtmines.storage.files import JsonFile, StorageError
from qtmines.storage.history import achievements
from qtmines.storage.history.store import History

VERSION = 1
GAMES_AT_ONCE = 50  # A few tenths of a second, so that a hint does not wait behind it.


class Search(NamedTuple):
    read: int = 0  # How many of the wins were looked at.
    key: str = ""  # Of the last of those.
    found_at: int = 0  # If that one has a chain, when it was played.


def _parse(fields: dict[str, Any]) -> Search:
    search = Search(**{name: fields[name] for name in Search._fields if name in fields})
    if list(map(type, search)) != [int, str, int] or not 0 <= search.read < 2**63:
        raise ValueError(search)
    return search


class ChainSearch:
    """Its methods raise `StorageError` if the history cannot be read."""

    def __init__(self, history: History, report: Callable[[str], None]) -> None:
        self._history = history
        self._file = JsonFile(paths.data_folder() / "chain.json", VERSION, _parse, report)

    def state(self) -> tuple[Search, bool]:
        """Return how far the search has come, and whether it has more games to look at."""
        search, wins = self._next(1)
        return search, bool(wins)

    def go_on(self) -> bool:
        """Look at some more games, and tell whether any more is now on disk. This is slow."""
        from qtmines.solver.coach.chain_found import has_chain

        search, wins = self._next(GAMES_AT_ONCE)
        for key, played_at in wins:
            search = Search(search.read + 1, key)
            with suppress(StorageError):  # A record that cannot be read shows no chain.
                if has_chain(self._history.record(key)):
                    search = search._replace(found_at=played_at)
                    break
        if wins:
            self._file.save(search._asdict())
        return bool(wins) and self._file.load() == search

    def _next(self, count: int) -> tuple[Search, list[tuple[str, int]]]:
        """Start afresh if a win that was looked at has since been deleted, or one put before it."""
        search = self._file.load()
        if search.read:
            wins = self._wins(search.read - 1, count + 1)
            if wins and wins[0][0] == search.key:
                return search, [] if search.found_at else wins[1:]
        return Search(), self._wins(0, count)

    def _wins(self, skipped: int, limit: int) -> list[tuple[str, int]]:
        return self._history.database.read(lambda db: achievements.unaided_wins(db, skipped, limit))
