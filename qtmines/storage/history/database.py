"""The history's file: transactions, its version, and what to do when it is damaged."""

import sqlite3
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from qtmines.base.i18n import _, ngettext
from qtmines.storage import files, paths
from qtmines.storage.files import StorageError
from qtmines.storage.history import damage, migration, schema
from qtmines.storage.history.damage import FAULTS

T = TypeVar("T")

_WAIT_SECONDS = 30  # For another process's transaction.
_BLANK = 0  # The version of a file without tables.
_DISK_CODES = (
    *(sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR),
    *(sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM, sqlite3.SQLITE_BUSY),
)


class Database:
    """Each piece of work gets its own connection, so any thread may come and no file stays open."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self._path, self._report = path, report

    def read(self, work: Callable[[Connection], T]) -> T:
        return self._run(work, writes=False)

    def write(self, work: Callable[[Connection], T]) -> T:
        return self._run(work, writes=True)

    def _run(self, work: Callable[[Connection], T], writes: bool) -> T:
        """Do all of `work` or none. If it fails on a damaged file, try again on a fresh one."""
        transact = self._write if writes else self._read
        before = self._identity()
        try:
            try:
                return transact(work)
            except FAULTS as error:
                # A cursor left in the failed work's variables would keep the file open, and
                # Windows cannot rename an open file.
                traceback.clear_frames(error.__traceback__)
                # Another process may have set the file aside meanwhile.
                if before in (None, self._identity()):
                    if _is_disk_fault(error) or not self._is_damaged():
                        raise
                    self._start_afresh()
            return transact(work)
        except FAULTS as error:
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

    def _connect(self) -> closing[Connection]:
        return closing(sqlite3.connect(self._path, _WAIT_SECONDS, isolation_level=None))

    def _write(self, work: Callable[[Connection], T]) -> T:
        paths.make_folder(self._path.parent)
        with self._connect() as db:
            db.execute("BEGIN IMMEDIATE")
            if (version := self._version(db)) == _BLANK:
                schema.create(db)
            elif version < schema.VERSION:
                migration.upgrade(db)
            result = work(db)
            db.execute("COMMIT")
            return result

    def _read(self, work: Callable[[Connection], T]) -> T:
        version = _BLANK
        if self._path.exists():
            with self._connect() as db:
                db.execute("BEGIN")
                if (version := self._version(db)) == schema.VERSION:
                    return work(db)
        if version != _BLANK and self._upgrade():
            return self._read(work)
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            if version == _BLANK:  # Looking stores nothing.
                schema.create(db)
            else:
                migration.upgrade_in_memory(db, str(self._path))
            return work(db)

    def _upgrade(self) -> bool:
        try:
            self._write(lambda db: None)
        except FAULTS as error:
            if not _is_disk_fault(error):
                raise
            return False
        return True

    def _version(self, db: Connection) -> int:
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > schema.VERSION:
            message = _("{path} is from a newer qtmines. It is left untouched and not used.")
            raise StorageError(message.format(path=self._path))
        if owner == schema.APPLICATION_ID and version > _BLANK:
            return int(version)
        if db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise ValueError("not a history")
        return _BLANK

    def _is_damaged(self) -> bool:
        if not self._path.is_file() or not self._path.stat().st_size:
            return False
        with self._connect() as db:
            db.execute("BEGIN")
            return damage.is_confirmed(db)

    def _start_afresh(self) -> None:
        try:
            kept = files.set_aside(self._path)
        except OSError as error:
            message = _("{path} is damaged. It is left untouched and not used.")
            raise StorageError(message.format(path=self._path)) from error
        rescued = 0
        with suppress(*FAULTS):  # The old file keeps them, if there is no room for a copy.
            rescued = self._write(lambda db: damage.salvage(kept, db))
        message = ngettext(
            "The history was damaged, and is kept as {path}. {count} game was recovered from it.",
            "The history was damaged, and is kept as {path}. {count} games were recovered from it.",
            rescued,
        )
        self._report(message.format(path=kept, count=rescued))


def _is_disk_fault(error: Exception) -> bool:
    """Tell whether a fault is about reaching the file, and not about what it holds."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, OSError) or code in _DISK_CODES
