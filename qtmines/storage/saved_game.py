"""The game under way, kept on disk without ever delaying a click."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields
from operator import attrgetter
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple

from qtmines.core.i18n import _
from qtmines.core.record import Record
from qtmines.formats.errors import NewerVersion
from qtmines.storage import files, journal, paths
from qtmines.storage.files import StorageError
from qtmines.storage.journal import Change, Contents
from qtmines.storage.slot import Slot, sweep

_head_values = attrgetter(*(f.name for f in fields(Record) if f.name not in ("moves", "path")))


class _End(NamedTuple):
    """Where a list ended when it was last saved."""

    length: int
    last: object

    @classmethod
    def of(cls, items: Sequence[object]) -> "_End":
        return cls(len(items), items[-1] if items else None)

    def leads_to(self, items: Sequence[object]) -> bool:
        """Tell at once whether the list has only grown: an undo loses the very last item."""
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
        self._folder = paths.data_folder() / "saved"
        self._writer = _Writer(report)
        self._slot: Slot | None = None
        self._saved: _Saved | None = None

    def resume(self) -> tuple[Record, int] | None:
        """Claim the latest game that no live window holds, and return it with its clock."""
        self.close()
        slots: list[Slot] = []
        with suppress(OSError):  # A folder that cannot be listed is reported by the first save.
            sweep(self._folder)
            slots = Slot.all_in(self._folder)
        for slot in filter(Slot.claim, slots):
            contents = self._read(slot)
            if contents and contents.record and not contents.damaged:
                self._slot = slot
                return contents.record, contents.clock_ms
            moved = contents and self._set_aside(slot, contents)
            slot.lock.release()
            if moved and contents and contents.record:
                # The lost moves may have shown the player more of the board.
                contents.record.seen |= contents.record.board is not None
                self.save(contents.record, contents.clock_ms)
                return contents.record, contents.clock_ms
        return None

    def save(self, record: Record, clock_ms: int) -> None:
        """Hand what changed since the last call to the writing thread."""
        slot = self._slot = self._slot or Slot(self._folder)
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
            self._writer.put(slot, lambda: slot.take(Change(clock_ms, head, moves, path)))
        else:
            whole = Change(clock_ms, journal.head_of(record), record.moves[:], record.path[:])
            self._writer.put(slot, lambda: slot.restart(whole))

    def clear(self) -> None:
        """Forget this window's game."""
        self._let_go(Slot.discard)

    def release(self) -> None:
        """Leave the game on disk for a later start. The next save goes beside it."""
        self._let_go(Slot.leave)

    def flush(self) -> None:
        """Wait until all that was saved is written, or has failed to be."""
        self._writer.finish()

    def close(self) -> None:
        self.release()
        self.flush()

    def _let_go(self, how: Callable[[Slot], None]) -> None:
        if slot := self._slot:
            self._writer.put(slot, lambda: how(slot))
        self._slot = self._saved = None

    def _read(self, slot: Slot) -> Contents | None:
        try:
            return journal.read(slot.path.read_bytes())
        except FileNotFoundError:
            pass  # Its window finished it just before we took the lock.
        except OSError as error:
            message = _("{path} could not be read: {cause}.")
            self._report(message.format(path=slot.path, cause=files.cause(error)))
        except NewerVersion:
            message = _("{path} is from a newer qtmines. It is left untouched and not used.")
            self._report(message.format(path=slot.path))
        return None

    def _set_aside(self, slot: Slot, contents: Contents) -> bool:
        try:
            kept = files.set_aside(slot.path)
        except OSError:
            message = _("{path} is damaged. It is left untouched and not used.")
            self._report(message.format(path=slot.path))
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


class _Writer:
    """The thread that changes slots and writes them. It starts when there is work."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._jobs: SimpleQueue[tuple[Slot, Callable[[], None]] | None] = SimpleQueue()
        self._thread: Thread | None = None
        self._behind: list[Slot] = []  # Changed since their last write that worked.
        self._failing = False

    def put(self, slot: Slot, job: Callable[[], None]) -> None:
        self._jobs.put((slot, job))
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
        while item := self._jobs.get():
            slot, job = item
            job()
            if slot not in self._behind:
                self._behind.append(slot)
            if self._jobs.empty():  # A slow disk gets fewer, larger writes.
                self._sync()
        self._sync()

    def _sync(self) -> None:
        faults, wrote = [], False
        for slot in self._behind[:]:
            try:
                wrote |= slot.sync()
                self._behind.remove(slot)
            except (OSError, StorageError) as error:
                origin = error.__cause__ or error
                cause = files.cause(origin) if isinstance(origin, OSError) else origin
                message = _("The game cannot be saved in {path}: {cause}. You can play on.")
                faults.append(message.format(path=slot.path.parent, cause=cause))
        if faults and not self._failing:
            self._report(faults[0])
        self._failing = bool(faults) or (self._failing and not wrote)
