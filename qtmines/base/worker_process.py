"""The far end of `processes`: a process that runs one function at a time. It loads no Qt.

Requests arrive pickled on standard input, and replies leave on standard output.
"""

import gc
import os
import pickle
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, NoReturn

from qtmines.base import i18n
from qtmines.base.errors import UserError

PROGRESS_INTERVAL_S = 0.1
_LENGTH_BYTES = 8


def send(pipe: IO[bytes], message: object) -> None:
    data = pickle.dumps(message)
    pipe.write(len(data).to_bytes(_LENGTH_BYTES) + data)
    pipe.flush()


def messages(pipe: IO[bytes]) -> Iterator[bytes]:
    """Yield each whole message, still pickled, until the other process has ended."""
    with suppress(OSError):
        while length := int.from_bytes(pipe.read(_LENGTH_BYTES)):
            if len(data := pipe.read(length)) == length:
                yield data


def collect_less_often() -> None:
    """A pointer's path is thousands of tuples. Seeking cycles among them slows a study by 10%."""
    gc.set_threshold(20_000)


def serve() -> NoReturn:
    """Answer each (language, function, wants progress) with ("done" | "failed" | "bug", value)."""
    collect_less_often()
    incoming, outgoing = _take_over(0, "rb"), _take_over(1, "wb")
    requests: SimpleQueue[bytes] = SimpleQueue()
    reported = 0.0

    def listen() -> None:
        for request in messages(incoming):
            requests.put(request)
        os._exit(0)  # Even in the middle of a long job, and even if the window was killed.

    def progress(done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported >= PROGRESS_INTERVAL_S:
            reported = time.monotonic()
            send(outgoing, ("progress", (done, total)))

    threading.Thread(target=listen, daemon=True).start()
    with suppress(OSError):
        while True:
            send(outgoing, _reply(requests.get(), progress))
    os._exit(0)


def _take_over(descriptor: int, mode: str) -> IO[bytes]:
    """Move a standard stream aside, so that a stray print cannot garble the messages."""
    pipe = os.fdopen(os.dup(descriptor), mode)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, descriptor)
    os.close(nothing)
    return pipe


def _reply(request: bytes, progress: object) -> tuple[str, Any]:
    try:
        language, function, wants_progress = pickle.loads(request)
        if language != i18n.language():
            i18n.set_language(language)
        return "done", function(progress) if wants_progress else function()
    except UserError as error:
        return "failed", error
    except Exception:
        from traceback import format_exc

        return "bug", format_exc()


if __name__ == "__main__":
    serve()
