"""Writing files so that a crash or a full disk never leaves half of one."""

import contextlib
import errno
import json
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.storage.lock import Lock
from qtmines.storage.paths import make_folder, sync_folder

T = TypeVar("T")
MAX_JSON_BYTES = 8_000_000
_LOCK_WAIT_S = 1.0
DAMAGE = (ValueError, TypeError, KeyError, RecursionError, UserError)
"""What reading a damaged JSON file raises."""


class StorageError(UserError):
    """Something could not be stored or read back."""


def cause(error: OSError) -> str:
    return error.strerror or str(error)


def once_each(report: Callable[[str], None]) -> Callable[[str], None]:
    """Return a `report` that passes on each message only the first time."""
    reported: set[str] = set()

    def report_once(message: str) -> None:
        if message not in reported:
            reported.add(message)
            report(message)

    return report_once


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` with `data`, or leave it as it was and raise StorageError."""
    try:
        if path.is_file():
            _replace(path.resolve(), data, stat.S_IMODE(path.stat().st_mode))  # A link stays one.
        else:
            with contextlib.suppress(FileExistsError):  # A file in the way: writing says so better.
                path.parent.mkdir(parents=True, exist_ok=True)
            _replace(path, data, None)
    except OSError as error:
        message = _("{path} could not be written: {cause}.")
        raise StorageError(message.format(path=path, cause=cause(error))) from error


def _replace(path: Path, data: bytes, mode: int | None) -> None:
    if mode is not None and not mode & stat.S_IWUSR:  # Renaming would ignore the protection.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = path.parent / f".{os.urandom(4).hex()}.draft"
    try:
        with draft.open("xb") as file:
            if mode is not None:
                with contextlib.suppress(OSError):  # Not every file system has modes.
                    draft.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _rename_over(draft, path)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def _rename_over(draft: Path, path: Path) -> None:
    # Windows refuses while a virus scanner or another window is reading either file.
    for _attempt in range(10 if sys.platform == "win32" else 0):
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.02)
    draft.replace(path)


def set_aside(path: Path) -> Path:
    """Move a damaged file to a name that is not taken, and return that. May raise OSError."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def read_json(path: Path) -> Any:
    with path.open("rb") as file:
        return json.loads(file.read(MAX_JSON_BYTES))


class JsonFile(Generic[T]):
    """A small versioned JSON object on disk. Faults go to `report`, once each, and never raise.

    `parse` turns the object into a value. It is given `{}` when there is no usable file, and
    raises one of DAMAGE on a damaged one.
    """

    def __init__(
        self,
        path: Path,
        version: int,
        parse: Callable[[dict[str, Any]], T],
        report: Callable[[str], None],
    ) -> None:
        self._path, self._version, self._parse = path, version, parse
        self._report_once = once_each(report)
        self._leave_alone = False
        self.stored: dict[str, Any] = {}  # As last loaded, with the fields that we do not know.

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other windows from changing the file between a `load` and a `save`."""
        lock = Lock(self._path.with_suffix(".lock"))
        # Without the lock the worst case is one lost change, which beats a frozen window.
        with contextlib.suppress(OSError):
            make_folder(self._path.parent)
            deadline = time.monotonic() + _LOCK_WAIT_S
            while not lock.acquire() and time.monotonic() < deadline:
                time.sleep(0.002)
        try:
            yield
        finally:
            lock.release()

    def load(self) -> T:
        self._leave_alone, self.stored = False, {}
        fields = None
        try:
            fields = read_json(self._path)
            if fields["version"] <= self._version:
                value = self._parse(fields)
                self.stored = fields
                return value
            self._leave_alone = True
            self._tell(_("{path} is from a newer qtmines. It is left untouched and not used."))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._leave_alone = True
            self._tell(_("{path} could not be read: {cause}."), cause=cause(error))
        except json.JSONDecodeError as error:
            self._set_aside(f":{error.lineno}")
        except DAMAGE:
            return self._rescue(fields)
        return self._parse({})

    def save(self, fields: dict[str, Any]) -> None:
        """Write `fields`, unless the last `load` found a file that must be kept.

        Other fields of the same version stay, because a later release may have added them.
        """
        others = self.stored if self.stored.get("version") == self._version else {}
        self._write({"version": self._version, **others, **fields})

    def _write(self, fields: dict[str, Any]) -> None:
        if self._leave_alone:
            return
        text = json.dumps(fields, indent=1, ensure_ascii=False)
        with contextlib.suppress(OSError):  # Writing names the cause.
            make_folder(self._path.parent)
        try:
            # A theme's folder may have a name that is not Unicode. JSON reads that escape back.
            write_atomically(self._path, text.encode(errors="backslashreplace") + b"\n")
        except StorageError as error:
            self._report_once(str(error))

    def _rescue(self, fields: object) -> T:
        """Set the file aside, and go on with all but the fields that are refused even alone."""
        if not isinstance(fields, dict) or type(fields.get("version")) is not int:
            fields = {}
        version = {"version": fields.get("version")}
        bad = [name for name in fields if self._refuses(version | {name: fields[name]})]
        sound = {name: value for name, value in fields.items() if name not in bad}
        self._set_aside(f" ({bad[0]})" if bad else "")
        if len(sound) > 1 and not (self._leave_alone or self._refuses(sound)):
            self.stored = sound
            self._write(sound)
        return self._parse(self.stored)

    def _refuses(self, fields: dict[str, Any]) -> bool:
        try:
            self._parse(fields)
        except DAMAGE:
            return True
        return False

    def _set_aside(self, where: str) -> None:
        try:
            kept = set_aside(self._path)
        except OSError:
            self._leave_alone = True
            self._tell(_("{path} is damaged. It is left untouched and not used."))
        else:
            self._tell(_("{path} was damaged. It is kept as {name}."), name=kept.name + where)

    def _tell(self, message: str, **details: str) -> None:
        self._report_once(message.format(path=self._path, **details))
