"""The game under way, kept on disk without ever delaying a click."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields
from operator import attrgetter
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple

from qtmines.base.i18n import _
from qtmines.core.record import Record
from qtmines.formats.errors import NewerVersion
from qtmines.storage import files, journal, paths
from qtmines.storage.files import StorageError
from qtmines.storage.journal import PARKED, UNDER_WAY, Change, JournalFile, ReadGame, sweep

FORCE_S = 1.0  # How long an append may wait in the system's memory, where a power cut loses it.
_head_values = attrgetter(*(f.name for f in fields(Record) if f.name not in ("moves", "path")))


class _End(NamedTuple):
    """Where a list ended when it was last saved."""

    length: int
    last: object

    @classmethod
    def of(cls, items: Sequence[object]) -> "_End":
        return cls(len(items), items[-1] if items else None)

    def leads_to(self, items: Sequence[object]) -> bool:
        """Tell at once whether the list has only grown: an undo drops the last saved item."""
        return not self.length or (
            len(items) >= self.length and items[self.length - 1] is self.last
        )


class _Saved(NamedTuple):
    key: str
    head: object
    moves: _End
    path: _End


class SavedGame:
    """One window's saved game. Call it from one thread; no method raises for a disk fault."""

    def __init__(self, report: Callable[[str], None]) -> None:
        """`report` takes messages for the player, and may be called from any thread."""
        self._report = report
        self._folder = _folder()
        self._writer = _WritingThread(report)
        self._file: JournalFile | None = None
        self._saved: _Saved | None = None

    @property
    def is_behind(self) -> bool:
        """Whether the last write failed."""
        return self._writer.failing

    def resume(
        self,
        on_missing_moves: Callable[[Record], None] = lambda record: None,
        wanted: Callable[[Record], bool] | None = None,
    ) -> tuple[Record, int] | None:
        """Claim the latest game that no live window holds, and return it with its clock.

        `wanted` picks a certain game, which may be a parked one.
        `on_missing_moves` may change a game of which the player has seen more than was saved.
        """
        self.close()
        files: list[JournalFile] = []
        with suppress(OSError):  # A folder that cannot be listed is reported by the first save.
            if any(self._folder.iterdir()):  # Searching takes milliseconds of a launch.
                sweep(self._folder)
                files = JournalFile.all_in(self._folder, UNDER_WAY, *[PARKED] * bool(wanted))
        for file in filter(JournalFile.claim, files):
            contents = self._read(file)
            if wanted and contents and contents.record and not wanted(contents.record):
                file.lock.release()
                continue
            if contents and contents.record and not contents.damaged:
                self._file = file
                return contents.record, contents.clock_ms
            moved = contents and self._set_aside(file, contents)
            file.lock.release()
            if moved and contents and contents.record:
                on_missing_moves(contents.record)
                self.save(contents.record, contents.clock_ms)
                return contents.record, contents.clock_ms
        return None

    def save(self, record: Record, clock_ms: int) -> None:
        """Hand what changed since the last call to the writing thread."""
        file = self._file = self._file or JournalFile(self._folder)
        old = self._saved
        new = self._saved = _Saved(
            record.key, _head_values(record), _End.of(record.moves), _End.of(record.path)
        )
        if (
            old
            and old.key == new.key
            and old.moves.leads_to(record.moves)
            and old.path.leads_to(record.path)
        ):
            head = None if old.head == new.head else journal.head_of(record)
            moves, path = record.moves[old.moves.length :], record.path[old.path.length :]
            self._writer.put(file, lambda: file.add(Change(clock_ms, head, moves, path)))
        else:
            whole = Change(clock_ms, journal.head_of(record), record.moves[:], record.path[:])
            self._writer.put(file, lambda: file.restart(whole))

    def clear(self) -> None:
        """Forget this window's game."""
        if file := self._file:
            self._writer.put(file, file.discard)
        self._file = self._saved = None

    def park(self) -> None:
        """Have the next starts pass over this game, once it is closed."""
        if file := self._file:
            self._writer.put(file, file.park)

    def flush(self) -> None:
        """Wait until all that was saved is written, or has failed to be."""
        self._writer.finish()

    def close(self) -> None:
        """Leave the game on disk for a later start. The next save goes beside it."""
        file, self._file, self._saved = self._file, None, None
        if file:
            self._writer.put(file, file.release)
        self.flush()
        if file:
            file.lock.release()  # Even if the last write failed.

    def _read(self, file: JournalFile) -> ReadGame | None:
        try:
            return journal.read(file.path.read_bytes())
        except FileNotFoundError:
            pass  # Its window finished it just before we took the lock.
        except OSError as error:
            message = _("{path} could not be read: {cause}.")
            self._report(message.format(path=file.path, cause=files.cause(error)))
        except NewerVersion:
            message = _("{path} is from a newer qtmines. It is left untouched and not used.")
            self._report(message.format(path=file.path))
        return None

    def _set_aside(self, file: JournalFile, contents: ReadGame) -> bool:
        try:
            kept = files.set_aside(file.path)
        except OSError:
            message = _("{path} is damaged. It is left untouched and not used.")
            self._report(message.format(path=file.path))
            return False
        if contents.record:
            message = _(
                "The saved game was damaged, so it goes on from an earlier move. "
                "The damaged file is kept as {path}."
            )
        else:
            message = _("A saved game was damaged. The file is kept as {path}.")
        self._report(message.format(path=kept))
        return True


def games_waiting() -> int:
    """Count the saved games that no live window holds, without the parked ones."""
    count = 0
    with suppress(OSError):
        for file in filter(JournalFile.claim, JournalFile.all_in(_folder(), UNDER_WAY)):
            count += file.path.exists()
            file.lock.release()
    return count


def unfinished_games() -> list[tuple[Record, int]]:
    """Return every saved game with its clock, the latest first, whoever holds it."""
    return _with_clocks(lambda _file: True, UNDER_WAY, PARKED)


def saved_games() -> list[tuple[Record, int]]:
    """Return the games under way that no window has, each with its clock."""
    return _with_clocks(_is_free, UNDER_WAY)


def _is_free(file: JournalFile) -> bool:
    if is_free := file.claim():
        file.lock.release()
    return is_free


def _with_clocks(wanted: Callable[[JournalFile], bool], *suffixes: str) -> list[tuple[Record, int]]:
    found = []
    with suppress(OSError):
        for file in filter(wanted, JournalFile.all_in(_folder(), *suffixes)):
            with suppress(OSError, NewerVersion):  # Resuming it reports that.
                record, clock_ms, _damaged = journal.read(file.path.read_bytes())
                found += [(record, clock_ms)] if record else []
    return found


def _folder() -> Path:
    return paths.data_folder() / "saved"


class _WritingThread:
    """The thread that changes save files and writes them. It starts when there is work."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._jobs: SimpleQueue[tuple[JournalFile, Callable[[], None]] | None] = SimpleQueue()
        self._thread: Thread | None = None
        self._behind: list[JournalFile] = []  # Changed since their last write that worked.
        self._unforced: set[JournalFile] = set()
        self._force_at = 0.0
        self.failing = False

    def put(self, file: JournalFile, job: Callable[[], None]) -> None:
        self._jobs.put((file, job))
        self._start()

    def finish(self) -> None:
        if self._behind:
            self._start()  # For one more try.
        if self._thread:
            self._jobs.put(None)
            self._thread.join()
            self._thread = None

    def _start(self) -> None:
        if not self._thread:
            self._thread = Thread(target=self._run, name="saved game", daemon=True)
            self._thread.start()

    def _run(self) -> None:
        while item := self._next_job():
            file, job = item
            job()
            if file not in self._behind:
                self._behind.append(file)
            if self._jobs.empty():  # A slow disk gets fewer, larger writes.
                self._write()
        self._write()
        self._force()

    def _next_job(self) -> tuple[JournalFile, Callable[[], None]] | None:
        if self._unforced and (wait := self._force_at - time.monotonic()) > 0:
            with suppress(Empty):
                return self._jobs.get(timeout=wait)
        self._force()
        return self._jobs.get()

    def _force(self) -> None:
        while self._unforced:
            self._unforced.pop().force()

    def _write(self) -> None:
        faults, wrote = [], False
        for file in self._behind[:]:
            try:
                if file.write():
                    if not self._unforced:
                        self._force_at = time.monotonic() + FORCE_S
                    self._unforced.add(file)
                    wrote = True
                self._behind.remove(file)
            except (OSError, StorageError) as error:
                origin = error.__cause__ or error
                cause = files.cause(origin) if isinstance(origin, OSError) else origin
                message = _("The game cannot be saved in {path}: {cause}. You can play on.")
                faults.append(message.format(path=file.path.parent, cause=cause))
        if faults and not self.failing:
            self._report(faults[0])
        self.failing = bool(faults) or (self.failing and not wrote)
