"""A note, outside the data folder, that a saved game is older than what its player saw.

On a full or read-only disk the journal cannot say so itself. The note is an empty file named
after the journal, in the system's folder for temporary files.
"""

import os
from contextlib import suppress
from pathlib import Path

_KEPT_OVER_A_REBOOT = Path("/var/tmp")


def mark(journal: Path) -> None:
    with suppress(OSError):
        if journal.exists():
            _note(journal).touch(0o600, exist_ok=False)


def unmark(journal: Path) -> None:
    with suppress(OSError):
        _note(journal).unlink()


def is_marked(journal: Path) -> bool:
    return os.path.lexists(_note(journal))


def _note(journal: Path) -> Path:
    folder = os.environ.get("TMPDIR") or os.environ.get("TEMP") or _KEPT_OVER_A_REBOOT
    return Path(folder, f"qtmines-{journal.stem}.unsaved")
