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
from qtmines.storage.history import rebuild, schema
from qtmines.storage.history.rebuild import FAULTS

T = TypeVar("T")

_WAIT_S = 3.0  # For another process's transaction.
_WAIT_AGAIN_S = 0.1  # While it is known to be stuck, so that waiting work fails quickly too.
_BLANK = 0  # The version of a file without tables.
_DISK_CODES = (
    *(sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR),
    *(sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM, sqlite3.SQLITE_BUSY),
)


class Database:
    """Each piece of work gets its own connection, so any thread may come and no file stays open."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self._path, self._report = path, report
        self._locked_for: set[bool] = set()  # Whether writes, or reads, were last kept waiting.

    def read(self, work: Callable[[Connection], T]) -> T:
        return self._run(work, writes=False)

    def write(self, work: Callable[[Connection], T]) -> T:
        return self._run(work, writes=True)

    def _run(self, work: Callable[[Connection], T], writes: bool) -> T:
        """Do all of `work` or none."""
        try:
            result = self._mending(work, self._write if writes else self._read)
        except FAULTS as error:
            if _code(error) == sqlite3.SQLITE_BUSY:
                self._locked_for.add(writes)
                message = _(
                    "Another program is using the history, {path}. "
                    "If that is an import which was stopped, let it go on or end it."
                )
            elif writes:
                message = _("{path} could not be written: {cause}.")
            else:
                message = _("{path} could not be read: {cause}.")
            cause = files.cause(error) if isinstance(error, OSError) else error
            raise StorageError(message.format(path=self._path, cause=cause)) from error
        self._locked_for -= {writes, False}  # A read may get past a lock that stops writes.
        return result

    def _mending(
        self, work: Callable[[Connection], T], transact: Callable[[Callable[[Connection], T]], T]
    ) -> T:
        """If the work fails on what the file holds, mend that and try once more."""
        before = self._identity()
        try:
            return transact(work)
        except FAULTS as error:
            # A cursor left in the failed work's variables would keep the file open, and
            # Windows cannot rename an open file.
            traceback.clear_frames(error.__traceback__)
            if before not in (None, self._identity()):  # Another process has set the file aside.
                return transact(work)
            if _is_disk_fault(error) or before is None:
                raise
        if self._is_damaged():
            self._start_afresh()
            return transact(work)
        # If the mistake is ours the work fails again, and the rebuilding is undone with it.
        return self._write(work, rebuilt=True)

    def _identity(self) -> int | None:
        try:
            return self._path.stat().st_ino
        except OSError:
            return None

    def _connect(self) -> closing[Connection]:
        wait_s = _WAIT_AGAIN_S if self._locked_for else _WAIT_S
        return closing(sqlite3.connect(self._path, wait_s, isolation_level=None))

    def _write(self, work: Callable[[Connection], T], rebuilt: bool = False) -> T:
        paths.make_folder(self._path.parent)
        with self._connect() as db:
            # A commit deletes the journal. EXTRA syncs the folder too, or a power cut could
            # bring the journal back and undo the commit.
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("BEGIN IMMEDIATE")
            if (version := self._version(db)) == _BLANK:
                schema.create(db)
            elif version < schema.VERSION or rebuilt:
                rebuild.in_place(db, version)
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
                rebuild.in_memory(db, self._path, version)
            return work(db)

    def _upgrade(self) -> bool:
        try:
            self._write(lambda db: None)
        except FAULTS as error:
            if not _is_disk_fault(error) or _code(error) == sqlite3.SQLITE_BUSY:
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
        """Check the file itself. A fault that says nothing about its content is raised."""
        try:
            with self._connect() as db:
                is_sound = db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
                if is_sound and (version := self._version(db)) != _BLANK:
                    rebuild.check_tables(db, version)
                return not is_sound
        except FAULTS as error:
            if _is_disk_fault(error):
                raise
            return True

    def _start_afresh(self) -> None:
        try:
            kept = files.set_aside(self._path)
        except OSError as error:
            message = _("{path} is damaged. It is left untouched and not used.")
            raise StorageError(message.format(path=self._path)) from error
        rescued = 0
        with suppress(*FAULTS):  # The old file keeps them, if there is no room for a copy.
            rescued = self._write(lambda db: rebuild.salvage(db, kept))
        message = ngettext(
            "The history was damaged, and is kept as {path}. {count} game was recovered from it.",
            "The history was damaged, and is kept as {path}. {count} games were recovered from it.",
            rescued,
        )
        self._report(message.format(path=kept, count=rescued))


def _is_disk_fault(error: Exception) -> bool:
    """Tell whether a fault is about reaching the file, and not about what it holds."""
    return isinstance(error, OSError) or _code(error) in _DISK_CODES


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
