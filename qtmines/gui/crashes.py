"""When something goes wrong that we did not foresee: log it, keep the game, tell the player."""

import contextlib
import faulthandler
import os
import re
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import TextIO

from qtmines import __version__
from qtmines.base.i18n import _
from qtmines.storage.paths import data_folder, make_folder

MAX_LOG_BYTES = 1_000_000
STALE_S = 7 * 24 * 3600  # An empty trace belongs to another window, or to one that was killed.

# On Windows, faulthandler also logs exceptions that are then handled, such as COM's 0x8001010d.
# It gives those that end a program a name, or else their code begins with 0xc.
_HANDLED = r"Windows fatal exception: code 0x(?!c)"


def _is_crash(trace: str) -> bool:
    headings = re.findall(r"^(?:Fatal Python error|Windows fatal exception).*", trace, re.MULTILINE)
    return not (headings and all(re.match(_HANDLED, heading) for heading in headings))


class CrashLog:
    """Python's faults are logged as they happen. A crash in Qt is noticed at the next start."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._folder = data_folder() / "logs"
        self.path = self._folder / "crash.log"
        self._trace: TextIO | None = None
        self._trace_path = self._folder / f"{os.getpid()}.trace"

    def install(self) -> None:
        sys.excepthook = self._caught
        threading.excepthook = lambda fault: self._caught(*fault[:3])
        with contextlib.suppress(OSError):  # A read-only disk only costs the log.
            make_folder(self._folder)
            self._collect_traces()
            self._trace = self._trace_path.open("w", encoding="utf-8")
            faulthandler.enable(self._trace)

    def close(self) -> None:
        if self._trace:
            faulthandler.disable()
            self._trace.close()
            with contextlib.suppress(OSError):
                self._trace_path.unlink()

    def _collect_traces(self) -> None:
        for path in self._folder.iterdir():
            if path.suffix != ".trace":
                continue
            text = path.read_text("utf-8", "replace")
            if text and _is_crash(text):
                message = _("qtmines crashed last time. Your game was kept. The details: {path}")
                self._write(text, message)
            if text or time.time() - path.stat().st_mtime > STALE_S:
                with contextlib.suppress(OSError):  # Windows refuses while its window is open.
                    path.unlink()

    def _caught(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        from traceback import format_exception

        message = _("Something went wrong inside qtmines. Your game is kept. The details: {path}")
        self._write("".join(format_exception(kind, error, trace)), message)

    def _write(self, details: str, message: str) -> None:
        heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')} qtmines {__version__} {sys.platform}"
        try:
            make_folder(self._folder)
            if self.path.exists() and self.path.stat().st_size > MAX_LOG_BYTES:
                self.path.replace(self.path.with_suffix(".old.log"))
            with self.path.open("a", encoding="utf-8", errors="replace") as log:
                log.write(f"{heading}\n{details}\n")
            place: Path | str = self.path
        except OSError:
            print(details, file=sys.stderr)
            place = details.strip().splitlines()[-1]
        self._report(message.format(path=place))
