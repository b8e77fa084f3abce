"""Running the real program, as on a machine with no display."""

import os
import subprocess
import sys

from tests.shared import ROOT

COMMAND = [sys.executable, "-m", "qtmines"]
_UNSET = (
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "QT_QPA_PLATFORM",
    "PYTHONUNBUFFERED",
    "NO_COLOR",
    "COLUMNS",
)


def environment(**extra):
    kept = {name: value for name, value in os.environ.items() if name not in _UNSET}
    return {**kept, "PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8", **extra}


def run(*words, typed="", variables=None, **options):
    """A lone surrogate in `typed` stands for a byte that is not UTF-8."""
    return subprocess.run(
        [*COMMAND, *map(str, words)],
        input=typed,
        env=environment(**variables or {}),
        encoding="utf-8",
        errors="surrogateescape",
        timeout=120,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
    )
