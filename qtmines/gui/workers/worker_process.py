"""The far end of `worker`: a process that runs one function at a time. It loads no Qt."""

import os
import signal
import threading
import time
import traceback
from multiprocessing import parent_process
from multiprocessing.connection import Connection, wait

from qtmines.core import i18n
from qtmines.core.errors import UserError

PROGRESS_INTERVAL_S = 0.1


def serve(pipe: Connection) -> None:
    """Answer each (language, function, wants progress) with ("done" | "failed" | "bug", value)."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window to act on.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    reported = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported >= PROGRESS_INTERVAL_S:
            reported = time.monotonic()
            pipe.send(("progress", (done, total)))

    try:
        while True:
            language, function, wants_progress = pipe.recv()
            if language != i18n.language():
                i18n.set_language(language)
            try:
                reply = "done", function(progress) if wants_progress else function()
            except UserError as error:
                reply = "failed", error
            except Exception:
                reply = "bug", traceback.format_exc()
            pipe.send(reply)
    except (EOFError, OSError):
        return


def _end_with_parent() -> None:
    """Even in the middle of a long job, and even if the window was killed outright."""
    if parent := parent_process():
        wait([parent.sentinel])
        os._exit(0)
