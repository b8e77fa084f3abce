"""Bringing replays into the history: other processes read them, and this one stores them.

Each batch is one transaction, so an import that is stopped or killed keeps whole games, and the
next run knows them by their keys without reading them again.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from qtmines.base import processes
from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.record import Record
from qtmines.formats import files, folders, limits
from qtmines.formats.folders import Failure, Found
from qtmines.formats.table import replay_key
from qtmines.storage.history import games, imports
from qtmines.storage.history.entry import EARLIEST_DATE, Entry
from qtmines.storage.history.games import Packed
from qtmines.storage.history.store import History

_BATCH_GAMES = 24
_BATCH_BYTES = 2_000_000
_CLAIMED_AT_ONCE = 500  # Whoever else writes to the history has to wait for that many.


@dataclass
class ImportResult:
    number: int | None = None  # For taking it back. None if it changed nothing.
    added: int = 0
    known: int = 0  # They were in the history already.
    claimed: int = 0  # Made the player's own, whether added or known.
    unfinished: int = 0
    failures: list[Failure] = field(default_factory=list)
    stopped: bool = False
    # The keys of the games that are not the player's own, by name. Only if asked for.
    by_player: dict[str, set[str]] = field(default_factory=partial(defaultdict, set))
    own_names: set[str] = field(default_factory=set)  # To propose, until the player has answered.


class _Batch(NamedTuple):
    files_done: int
    known: list[str]  # Keys.
    read: list[Packed | Failure | None]  # None for a game that is not finished.


class Importer:
    """One run of an import. `stop` may be called from any thread, or from a signal handler."""

    def __init__(
        self, history: History, paths: Sequence[Path], mine: bool, lists_players: bool = False
    ) -> None:
        self._database, self._paths = history.database, paths
        self._mine, self._lists_players = mine, lists_players
        names = "\n".join(map(os.path.abspath, paths))
        self._source = names.encode(errors="replace").decode()  # A name need not be Unicode.
        self.outcome = ImportResult()
        self.files = self.files_done = 0

    def stop(self) -> None:
        self.outcome.stopped = True

    def run(self, progress: Callable[[int, int], None] | None = None) -> ImportResult:
        """`progress` gets the files done and in all. After a `UserError`, `outcome` still holds."""
        if self._lists_players:
            self.outcome.own_names = self._database.read(imports.own_names)
        self.files = sum(1 for _file in self._files())
        with closing(processes.results(self._jobs(), lambda: self.outcome.stopped)) as batches:
            for batch in batches:
                self._store(batch)
                self.files_done = min(batch.files_done, self.files)
                if progress:
                    progress(self.files_done, self.files)
        self._finish()
        return self.outcome

    def claim(self, players: Iterable[str]) -> None:
        """After `run`, make the games of these names count as the player's own."""
        self.outcome.own_names = set()
        for player in players:
            keys = sorted(self.outcome.by_player[player])
            for start in range(0, len(keys), _CLAIMED_AT_ONCE):
                some = keys[start : start + _CLAIMED_AT_ONCE]
                self.outcome.number, count = self._database.write(partial(self._claim, some))
                self.outcome.claimed += count
            del self.outcome.by_player[player]
        self._finish()

    def _claim(self, keys: list[str], db: Connection) -> tuple[int, int]:
        number = self.outcome.number or imports.begin(db, self._source)
        return number, imports.claim(db, number, keys)

    def _finish(self) -> None:
        begun = self._database.read(lambda db: imports.unfinished(db, self._source))
        if begun and not self.outcome.stopped:
            self._database.write(lambda db: imports.finish(db, self._source))

    def _files(self) -> Iterator[Path | Failure]:
        for file in folders.replay_files(self._paths):
            if self.outcome.stopped:
                return
            yield file

    def _jobs(self) -> Iterator[Callable[[], _Batch]]:
        batch: list[Found | Failure] = []
        size = done = 0
        for file in self._files():
            for found in [file] if isinstance(file, Failure) else folders.games_in(file):
                batch.append(found)
                size += len(found.data) if isinstance(found, Found) else 0
                if len(batch) >= _BATCH_GAMES or size >= _BATCH_BYTES:
                    yield self._job(batch, done)
                    batch, size = [], 0
            done += 1
        yield self._job(batch, done)

    def _job(self, batch: list[Found | Failure], files_done: int) -> Callable[[], _Batch]:
        keys = [replay_key(each.data) if isinstance(each, Found) else "" for each in batch]
        known = self._database.read(lambda db: [key for key in keys if games.find(db, key)])
        fresh = [each for each, key in zip(batch, keys, strict=True) if key not in known]
        return partial(_read_batch, files_done, known, fresh)

    def _store(self, batch: _Batch) -> None:
        outcome = self.outcome
        outcome.failures += [each for each in batch.read if isinstance(each, Failure)]
        outcome.unfinished += batch.read.count(None)
        packed = [each for each in batch.read if isinstance(each, Packed)]
        if not (packed or batch.known):
            return

        def store(db: Connection) -> tuple[int, list[Entry], int, int]:
            number = outcome.number or imports.begin(db, self._source)
            stored = [games.add(db, e._replace(added_by=number), record) for e, record in packed]
            entries = [entry for entry, _is_new in stored]
            games.settle(db, (entry.layout for entry in entries))
            entries += games.find_all(db, batch.known)
            claimed = imports.claim(db, number, (e.key for e in entries)) if self._mine else 0
            return number, entries, sum(is_new for _entry, is_new in stored), claimed

        number, entries, added, claimed = self._database.write(store)
        if added or claimed:
            outcome.number = number
        outcome.added += added
        outcome.known += len(entries) - added
        outcome.claimed += claimed
        for entry in entries:
            if self._lists_players and not entry.own:
                outcome.by_player[entry.player].add(entry.key)


def _read_batch(files_done: int, known: list[str], batch: list[Found | Failure]) -> _Batch:
    processes.yield_to_the_player()
    return _Batch(files_done, known, [_read(e) if isinstance(e, Found) else e for e in batch])


def _read(found: Found) -> Packed | Failure | None:
    try:
        record = files.parse(found.data, found.suffix)
        if not isinstance(record, Record):
            return Failure(found.name, _("This is a board or a position, not a played game."))
        record.imported = True  # Even one of our own records: we did not see it played.
        entry, packed_record = games.pack(record)
    except games.Unfinished:
        return None
    except UserError as error:
        return Failure(found.name, str(error))
    if record.started_at < EARLIEST_DATE <= found.modified_at <= limits.MAX_DATE:
        entry = entry._replace(played_at=found.modified_at)
    return Packed(entry, packed_record)
