"""What every command prints through: results, errors and progress."""

import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from qtmines.base.errors import UserError
from qtmines.base.text import printable
from qtmines.core.grid import Cell, Grid

_ERROR_ICON = 0x10


def print_json(fields: Mapping[str, object]) -> None:
    print(json.dumps(fields), flush=True)


def cell_json(grid: Grid, cell: Cell | None) -> list[int] | None:
    return None if cell is None else list(grid.label(cell))


def cells_json(grid: Grid, cells: Iterable[Cell]) -> list[list[int]]:
    """Return the cells in reading order."""
    return [list(grid.label(cell)) for cell in sorted(cells)]


def complain(message: object) -> None:
    print("qtmines:", "\n".join(map(printable, str(message).split("\n"))), file=sys.stderr)
    if sys.platform == "win32" and sys.__stderr__ is None:  # The windowed executable.
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, str(message), "qtmines", _ERROR_ICON)


def terminal_width() -> int | None:
    """None when the output goes to a file or a pipe, whose reader wants one fixed layout."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def wants_colour() -> bool:
    # A Windows console sets no TERM, and may print the codes as they are.
    capable = os.environ.get("TERM", "") not in ("", "dumb")
    return capable and sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def for_each_file(paths: Iterable[Path], serve: Callable[[Path], None]) -> int:
    """Serve every file, whatever becomes of the others, and return the exit status."""
    status = 0
    for path in paths:
        try:
            serve(path)
        except UserError as error:
            complain(error)
            status = 1
    return status


class Progress:
    """A line on standard error, on a terminal only: `with Progress(label) as p: p(done, total)`."""

    INTERVAL_S = 0.2

    def __init__(self, label: str) -> None:
        self._label = label
        self._due = time.monotonic() + self.INTERVAL_S
        self._width = 0

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() >= self._due and sys.stderr.isatty():
            self._due = time.monotonic() + self.INTERVAL_S
            line = f"{self._label} {done}/{total}"
            self._width = 2 * len(line)  # Enough to wipe wide characters too.
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Wipe the line, before printing something else."""
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)
            self._width = 0

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_details: object) -> None:
        self.clear()
