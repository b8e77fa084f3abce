"""A claim on a file that the operating system drops when its process dies."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

# Some network drives have no locks. Saving there unlocked is better than not saving.
_NO_LOCKS_HERE = {errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP}


class Lock:
    """Two of these exclude each other, whether in one process or in two."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._handle: int | None = None

    def acquire(self) -> bool:
        """Take the lock without waiting, and return False if another holds it.

        Raises OSError where the file can be neither made nor opened.
        """
        if self._handle is not None:
            return True
        try:
            handle = os.open(self.path, os.O_RDWR | os.O_CREAT, 0o600)
        except OSError:
            if not self.path.exists():
                raise
            handle = os.open(self.path, os.O_RDONLY)  # A read-only disk still locks.
        if _take(handle):
            self._handle = handle
            return True
        os.close(handle)
        return False

    def release(self) -> None:
        if self._handle is not None:
            with suppress(OSError):
                _drop(self._handle)
            os.close(self._handle)
            self._handle = None


def _take(handle: int) -> bool:
    """Any other error counts as "held", so that no window takes another's game by mistake."""
    try:
        _lock(handle)
    except OSError as error:
        return error.errno in _NO_LOCKS_HERE
    return True


if sys.platform == "win32":
    import msvcrt

    def _lock(handle: int) -> None:
        msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)

    def _drop(handle: int) -> None:
        # Closing alone frees it too, but not at once.
        msvcrt.locking(handle, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _lock(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _drop(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_UN)
