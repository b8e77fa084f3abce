"""One saved game on disk: its journal, and the lock that says a window holds it."""

import os
import time
from contextlib import suppress
from pathlib import Path

from qtmines.core.record import Move, Point, Record
from qtmines.storage import files, journal, paths
from qtmines.storage.journal import Change
from qtmines.storage.lock import Lock

UNDER_WAY, PARKED = ".journal", ".parked"  # A parked game comes back only when it is asked for.
_NAME_DIGITS = 16
_SPARE_BYTES = 256 * 1024  # How far a journal may grow past double its compact size.
_STALE_SECONDS = 3600


class SaveFile:
    """Changes are taken into memory first, so that a failed write can be made up for later."""

    def __init__(self, folder: Path, name: str = "", suffix: str = UNDER_WAY) -> None:
        # A name is never used again, so nobody can be misled by a lock file that was removed.
        name = name or os.urandom(_NAME_DIGITS // 2).hex()
        self.path = folder / f"{name}{suffix}"
        self._suffix = suffix  # That the file is to have.
        self.lock = Lock(folder / f"{name}.lock")
        self._head: Record | None = None
        self._moves: list[Move] = []
        self._points: list[Point] = []
        self._clock_ms = 0
        self._unwritten: list[Change] = []
        self._room = 0  # Bytes that may still be appended; with none, the file is rewritten.
        self._discarded = self._left = False

    @classmethod
    def all_in(cls, folder: Path, *suffixes: str) -> list["SaveFile"]:
        """Return the saved games, the most recent first."""
        dated = []
        for path in (path for suffix in suffixes for path in folder.glob(_pattern(suffix))):
            with suppress(FileNotFoundError):  # Another window has just finished it.
                dated.append((path.stat().st_mtime_ns, path))
        return [cls(folder, path.stem, path.suffix) for _when, path in sorted(dated, reverse=True)]

    def claim(self) -> bool:
        """Take the game, unless a live window holds it."""
        try:
            return self.lock.acquire()
        except OSError:
            return True  # Nobody holds a lock that cannot be made.

    def restart(self, whole: Change) -> None:
        """Replace the game with another, or with an earlier state of itself."""
        self._moves, self._points, self._room = [], [], 0
        self._suffix = UNDER_WAY
        self.take(whole)

    def take(self, change: Change) -> None:
        if change == Change(self._clock_ms, None, [], []):
            return
        self._clock_ms, self._head = change.clock_ms, change.head or self._head
        self._moves += change.moves
        self._points += change.path
        self._unwritten.append(change)

    def discard(self) -> None:
        self._discarded = True

    def park(self) -> None:
        self._suffix = PARKED

    def leave(self) -> None:
        """Give up the claim, once all is written."""
        self._left = True

    def sync(self) -> bool:
        """Bring the disk up to date, and tell whether that wrote anything.

        After an OSError or a StorageError, call it again.
        """
        writes = bool(self._unwritten) and not self._discarded
        if self._discarded:
            self._remove()
        elif writes:
            if not self._append():
                del self._unwritten[1:]  # One is enough to remember that a write is owed.
                self._rewrite()
            self._unwritten.clear()
        if self.path.suffix != self._suffix and not self._discarded:
            self.path = self.path.replace(self.path.with_suffix(self._suffix))
            paths.sync_folder(self.path.parent)
        if self._left:
            self.lock.release()
        return writes

    def force(self) -> None:
        """Make what was appended outlast a power cut."""
        with suppress(OSError), self.path.open("r+b") as file:  # It may be gone by now.
            os.fsync(file.fileno())

    def _append(self) -> bool:
        room, self._room = self._room, 0  # Never append behind a line that may be torn.
        if room <= 0:
            return False
        lines = b"".join(map(journal.line, self._unwritten))
        try:
            with self.path.open("r+b") as file:  # Not "ab", which would make a headless file.
                file.seek(0, os.SEEK_END)
                file.write(lines)
        except OSError:
            return False
        self._room = room - len(lines)
        return True

    def _rewrite(self) -> None:
        paths.make_folder(self.path.parent)
        if not self.lock.path.exists():  # The folder was emptied under us.
            self.lock.release()
        self.lock.acquire()
        whole = Change(self._clock_ms, self._head, self._moves, self._points)
        data = journal.HEADER + journal.line(whole)
        files.write_atomically(self.path, data)
        self._room = len(data) + _SPARE_BYTES

    def _remove(self) -> None:
        if self.path.exists():  # On a read-only disk, even removing nothing fails.
            self.path.unlink()
            paths.sync_folder(self.path.parent)
        self.lock.release()
        with suppress(OSError):
            self.lock.path.unlink()


def sweep(folder: Path) -> None:
    """Remove what killed processes left: locks without a game, and half-written files."""
    locks = (lock for lock in folder.glob(_pattern(".lock")) if _is_orphan(lock))
    for path in (*locks, *folder.glob(".*.draft")):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _STALE_SECONDS:
                path.unlink()


def _is_orphan(lock: Path) -> bool:
    return not any(lock.with_suffix(suffix).exists() for suffix in (UNDER_WAY, PARKED))


def _pattern(suffix: str) -> str:
    return "[0-9a-f]" * _NAME_DIGITS + suffix
