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
from qtmines.storage import files, journal, paths, unsaved_marks
from qtmines.storage.files import StorageError
from qtmines.storage.journal import Change, Contents
from qtmines.storage.save_file import PARKED, UNDER_WAY, SaveFile, sweep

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
        self._writer = _Writer(report)
        self._save_file: SaveFile | None = None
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
        save_files: list[SaveFile] = []
        with suppress(OSError):  # A folder that cannot be listed is reported by the first save.
            if any(self._folder.iterdir()):  # Searching takes milliseconds of a launch.
                sweep(self._folder)
                save_files = SaveFile.all_in(self._folder, UNDER_WAY, *[PARKED] * bool(wanted))
        for save_file in filter(SaveFile.claim, save_files):
            contents = self._read(save_file)
            if wanted and contents and contents.record and not wanted(contents.record):
                save_file.lock.release()
                continue
            if contents and contents.record and not contents.damaged:
                self._save_file = save_file
                if unsaved_marks.is_marked(save_file.path):
                    on_missing_moves(contents.record)
                return contents.record, contents.clock_ms
            moved = contents and self._set_aside(save_file, contents)
            save_file.lock.release()
            if moved and contents and contents.record:
                on_missing_moves(contents.record)
                self.save(contents.record, contents.clock_ms)
                return contents.record, contents.clock_ms
        return None

    def save(self, record: Record, clock_ms: int) -> None:
        """Hand what changed since the last call to the writing thread."""
        save_file = self._save_file = self._save_file or SaveFile(self._folder)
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
            self._writer.put(save_file, lambda: save_file.take(Change(clock_ms, head, moves, path)))
        else:
            whole = Change(clock_ms, journal.head_of(record), record.moves[:], record.path[:])
            self._writer.put(save_file, lambda: save_file.restart(whole))

    def clear(self) -> None:
        """Forget this window's game."""
        if save_file := self._save_file:
            self._writer.put(save_file, save_file.discard)
        self._save_file = self._saved = None

    def park(self) -> None:
        """Have the next starts pass over this game, once it is closed."""
        if save_file := self._save_file:
            self._writer.put(save_file, save_file.park)

    def flush(self) -> None:
        """Wait until all that was saved is written, or has failed to be."""
        self._writer.finish()

    def close(self) -> None:
        """Leave the game on disk for a later start. The next save goes beside it."""
        save_file, self._save_file, self._saved = self._save_file, None, None
        if save_file:
            self._writer.put(save_file, save_file.leave)
        self.flush()
        if save_file:
            save_file.lock.release()  # Even if the last write failed.

    def _read(self, save_file: SaveFile) -> Contents | None:
        try:
            return journal.read(save_file.path.read_bytes())
        except FileNotFoundError:
            pass  # Its window finished it just before we took the lock.
        except OSError as error:
            message = _("{path} could not be read: {cause}.")
            self._report(message.format(path=save_file.path, cause=files.cause(error)))
        except NewerVersion:
            message = _("{path} is from a newer qtmines. It is left untouched and not used.")
            self._report(message.format(path=save_file.path))
        return None

    def _set_aside(self, save_file: SaveFile, contents: Contents) -> bool:
        try:
            kept = files.set_aside(save_file.path)
        except OSError:
            message = _("{path} is damaged. It is left untouched and not used.")
            self._report(message.format(path=save_file.path))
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
        for save_file in filter(SaveFile.claim, SaveFile.all_in(_folder(), UNDER_WAY)):
            count += save_file.path.exists()
            save_file.lock.release()
    return count


def unfinished_games() -> list[tuple[Record, int]]:
    """Return every saved game with its clock, the latest first, whoever holds it."""
    found = []
    with suppress(OSError):
        for save_file in SaveFile.all_in(_folder(), UNDER_WAY, PARKED):
            with suppress(OSError, NewerVersion):  # Resuming it reports that.
                record, clock_ms, _damaged = journal.read(save_file.path.read_bytes())
                found += [(record, clock_ms)] if record else []
    return found


def _folder() -> Path:
    return paths.data_folder() / "saved"


class _Writer:
    """The thread that changes save files and writes them. It starts when there is work."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._jobs: SimpleQueue[tuple[SaveFile, Callable[[], None]] | None] = SimpleQueue()
        self._thread: Thread | None = None
        self._behind: list[SaveFile] = []  # Changed since their last write that worked.
        self._unforced: set[SaveFile] = set()
        self._force_at = 0.0
        self.failing = False

    def put(self, save_file: SaveFile, job: Callable[[], None]) -> None:
        self._jobs.put((save_file, job))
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
            save_file, job = item
            job()
            if save_file not in self._behind:
                self._behind.append(save_file)
            if self._jobs.empty():  # A slow disk gets fewer, larger writes.
                self._sync()
        self._sync()
        self._force()

    def _next_job(self) -> tuple[SaveFile, Callable[[], None]] | None:
        if self._unforced and (wait := self._force_at - time.monotonic()) > 0:
            with suppress(Empty):
                return self._jobs.get(timeout=wait)
        self._force()
        return self._jobs.get()

    def _force(self) -> None:
        while self._unforced:
            self._unforced.pop().force()

    def _sync(self) -> None:
        faults, wrote = [], False
        for save_file in self._behind[:]:
            try:
                if save_file.sync():
                    if not self._unforced:
                        self._force_at = time.monotonic() + FORCE_S
                    self._unforced.add(save_file)
                    wrote = True
                self._behind.remove(save_file)
                unsaved_marks.unmark(save_file.path)
            except (OSError, StorageError) as error:
                unsaved_marks.mark(save_file.path)
                origin = error.__cause__ or error
                cause = files.cause(origin) if isinstance(origin, OSError) else origin
                message = _("The game cannot be saved in {path}: {cause}. You can play on.")
                faults.append(message.format(path=save_file.path.parent, cause=cause))
        if faults and not self.failing:
            self._report(faults[0])
        self.failing = bool(faults) or (self.failing and not wrote)
