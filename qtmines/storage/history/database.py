"""The history's file: transactions, its version, and what to do when it is damaged."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar
from urllib.parse import quote

from qtmines.core.i18n import _, ngettext
from qtmines.storage import files
from qtmines.storage.files import StorageError
from qtmines.storage.history import tallies
from qtmines.storage.history.entry import COLUMNS, Entry
from qtmines.storage.history.schema import APPLICATION_ID, SCHEMA, VERSION

T = TypeVar("T")

FILE_NAME = "history.sqlite"
_WAIT_SECONDS = 30  # For another process's transaction.
_FAULTS = (sqlite3.Error, OSError, ValueError, TypeError, OverflowError, zlib.error)
_DAMAGE_CODES = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # A table or a column is missing.
    sqlite3.SQLITE_CONSTRAINT,
)
_SALVAGE_TRIES = 5000  # Unreadable rows in a row, before the rest is given up.


class Database:
    """Each piece of work gets its own connection, so any thread may come and no file stays open."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self._path, self._report = path, report

    def read(self, work: Callable[[Connection], T]) -> T:
        return self._run(work, writes=False)

    def write(self, work: Callable[[Connection], T]) -> T:
        return self._run(work, writes=True)

    def _run(self, work: Callable[[Connection], T], writes: bool) -> T:
        """Do all of `work` or none. What it fails to decode counts as damage."""
        before = self._identity()
        try:
            try:
                return self._transact(work, writes)
            except _FAULTS as error:
                # Another process may have set the file aside meanwhile.
                if before in (None, self._identity()):
                    if not _is_damage(error):
                        raise
                    self._start_afresh()
            return self._transact(work, writes)
        except _FAULTS as error:
            if writes:
                message = _("{path} could not be written: {cause}.")
            else:
                message = _("{path} could not be read: {cause}.")
            cause = files.cause(error) if isinstance(error, OSError) else error
            raise StorageError(message.format(path=self._path, cause=cause)) from error

    def _identity(self) -> int | None:
        try:
            return self._path.stat().st_ino
        except OSError:
            return None

    def _transact(self, work: Callable[[Connection], T], writes: bool) -> T:
        if writes:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        if writes or self._path.exists():
            with closing(sqlite3.connect(self._path, _WAIT_SECONDS, isolation_level=None)) as db:
                db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                blank = self._is_blank(db)
                if writes or not blank:
                    result = work(_with_tables(db) if blank else db)
                    db.execute("COMMIT")
                    return result
        with closing(sqlite3.connect(":memory:")) as db:  # Looking stores nothing.
            return work(_with_tables(db))

    def _is_blank(self, db: Connection) -> bool:
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            message = _("{path} is from a newer qtmines. It is left untouched and not used.")
            raise StorageError(message.format(path=self._path))
        if (owner, version) == (APPLICATION_ID, VERSION):
            return False
        if db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise ValueError("not a history")
        return True

    def _start_afresh(self) -> None:
        try:
            kept = files.set_aside(self._path)
        except OSError as error:
            message = _("{path} is damaged. It is left untouched and not used.")
            raise StorageError(message.format(path=self._path)) from error
        rescued = 0
        with suppress(*_FAULTS):  # The old file keeps them, if there is no room for a copy.
            rescued = self._transact(lambda db: _salvage(kept, db), writes=True)
        message = ngettext(
            "The history was damaged, and is kept as {path}. {count} game was recovered from it.",
            "The history was damaged, and is kept as {path}. {count} games were recovered from it.",
            rescued,
        )
        self._report(message.format(path=kept, count=rescued))


def insert(db: Connection, entry: Entry, packed_record: bytes) -> None:
    marks = ", ".join("?" * len(entry))
    row = db.execute(f"INSERT INTO games ({COLUMNS}) VALUES ({marks})", entry).lastrowid
    db.execute("INSERT INTO records VALUES (?, ?)", (row, packed_record))
    tallies.count_in(db, entry)


def find(db: Connection, key: str) -> Entry | None:
    row = db.execute(f"SELECT {COLUMNS} FROM games WHERE key = ?", (key,)).fetchone()
    return Entry.from_row(row) if row else None


def _with_tables(db: Connection) -> Connection:
    for statement in SCHEMA:
        db.execute(statement)
    return db


def _is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", None)
    return not isinstance(error, OSError) if code is None else code & 0xFF in _DAMAGE_CODES


def _salvage(damaged: Path, db: Connection) -> int:
    rescued = 0
    # Not `as_uri`, whose form for a Windows share SQLite refuses.
    address = f"file:{quote(bytes(damaged), safe='')}?mode=ro&immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as old:
        old.execute("PRAGMA writable_schema = ON")  # Makes SQLite bear with a file cut short.
        for entry, packed_record in _readable_games(old):
            if not find(db, entry.key):
                insert(db, entry, packed_record)
                rescued += 1
    return rescued


def _readable_games(old: Connection) -> Iterator[tuple[Entry, bytes]]:
    """Ask for one row at a time, so that a bad page costs only the games on it."""
    query = (
        f"SELECT id, data, {COLUMNS} FROM games LEFT JOIN records USING (id)"
        " WHERE id >= ? ORDER BY id LIMIT 1"
    )
    wanted = failures = 0
    while failures < _SALVAGE_TRIES:
        try:
            if not (row := old.execute(query, (wanted,)).fetchone()):
                return
            wanted = max(wanted, row[0])
            zlib.decompress(row[1])  # It has a checksum.
            yield Entry.from_row(row[2:]), row[1]
            failures = 0
        except _FAULTS:
            failures += 1
        wanted += 1
