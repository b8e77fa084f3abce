"""One saved game on disk: a header, then one checksummed line for each change."""

import json
import os
import time
from binascii import crc32
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from qtmines.core.record import Move, Point, Record
from qtmines.formats import limits
from qtmines.formats import record as record_format
from qtmines.formats.errors import FormatError, NewerVersion, newer
from qtmines.storage import files, paths
from qtmines.storage.lock import Lock

NAME = "qtmines-journal"
VERSION = 1
HEADER = f"{NAME} {VERSION}\n".encode("ascii")
UNDER_WAY, PARKED = ".journal", ".parked"  # A parked game comes back only when it is asked for.
_NAME_DIGITS = 16
_SPARE_BYTES = 256 * 1024  # How far a journal may grow past double its compact size.
_STALE_SECONDS = 3600


class Change(NamedTuple):
    """What happened between two saves."""

    clock_ms: int
    head: Record | None  # All but the moves and the path, if any of it changed.
    moves: list[Move]
    path: list[Point]


class ReadGame(NamedTuple):
    record: Record | None  # As far as it could be read.
    clock_ms: int
    damaged: bool


def head_of(record: Record) -> Record:
    return replace(record, moves=[], path=[])


def line(change: Change) -> bytes:
    entry: dict[str, Any] = {"clock": change.clock_ms}
    if change.head:
        entry["head"] = record_format.to_dict(change.head)
    if change.moves:
        entry["moves"] = record_format.encode_moves(change.moves)
    if change.path:
        entry["path"] = record_format.encode_path(change.path)
    text = json.dumps(entry, separators=(",", ":")).encode("ascii")
    return b"%08x %s\n" % (crc32(text), text)


def read(data: bytes) -> ReadGame:
    """Return the game up to the first bad line. Raises only `NewerVersion`."""
    # What follows the last newline is a write that was cut short, which is no damage.
    lines = data.split(b"\n")[:-1]
    if not lines or not _is_header(lines[0]):
        return ReadGame(None, 0, damaged=True)
    texts = []
    for stored in lines[1:]:
        text = stored[9:]
        if stored[:9] != b"%08x " % crc32(text):
            break
        texts.append(text)
    try:
        record, clock_ms = _join(json.loads(b"[%s]" % b",".join(texts)))
    except NewerVersion:
        raise
    except (FormatError, ValueError, LookupError, TypeError, RecursionError):
        return ReadGame(None, 0, damaged=True)
    return ReadGame(record, clock_ms, damaged=len(texts) < len(lines) - 1)


def _is_header(text: bytes) -> bool:
    name, _space, digits = text[:40].partition(b" ")
    if name != NAME.encode("ascii") or not digits.isdigit():
        return False
    if int(digits) > VERSION:
        raise newer(NAME, int(digits))
    return int(digits) == VERSION


def _join(entries: list[dict[str, Any]]) -> tuple[Record, int]:
    record = record_format.from_dict([entry["head"] for entry in entries if "head" in entry][-1])
    for entry in entries:
        if "moves" in entry:
            record.moves += record_format.decode_moves(entry["moves"])
        if "path" in entry:
            record.path += record_format.decode_path(entry["path"])
    record_format.check(record)
    clock_ms = entries[-1]["clock"]
    if type(clock_ms) is not int or not 0 <= clock_ms <= limits.MAX_MS:
        raise ValueError(clock_ms)
    return record, max(clock_ms, record.time_ms)  # Or later moves would go back in time.


class JournalFile:
    """A journal's file, and the lock that says a window holds it.

    Changes are taken into memory first, so that a failed write can be made up for later.
    """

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
        self._discarded = self._released = False

    @classmethod
    def all_in(cls, folder: Path, *suffixes: str) -> list["JournalFile"]:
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
        self.add(whole)

    def add(self, change: Change) -> None:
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

    def release(self) -> None:
        """Give up the claim, once all is written."""
        self._released = True

    def write(self) -> bool:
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
        if self._released:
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
        lines = b"".join(map(line, self._unwritten))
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
        data = HEADER + line(whole)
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
