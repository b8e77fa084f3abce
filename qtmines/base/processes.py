"""Starting worker processes, talking to one, and spreading jobs over several.

multiprocessing would do, but it keeps a second process alive to track resources, and cannot give
a child an environment of its own.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from itertools import cycle
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from qtmines.base import i18n, launcher, worker_process
from qtmines.base.errors import UserError
from qtmines.base.i18n import _

T = TypeVar("T")

_JOBS_AHEAD = 2  # For each process, so that none waits while its last result is used.
_PATIENCE_S = 0.1
_NICENESS = 10


class WorkerLink:
    def __init__(self) -> None:
        variables = launcher.own_environment()
        if launcher.is_download():
            arguments = [launcher.WORKER_FLAG]
        else:
            arguments = ["-P", "-m", worker_process.__name__]
            variables["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=variables,
            # In a group of its own it gets no Ctrl+C, which is for this process to act on.
            process_group=None if sys.platform == "win32" else 0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._replies: SimpleQueue[bytes | None] = SimpleQueue()
        # Windows cannot wait on a pipe for a limited time, so a thread does the waiting.
        threading.Thread(target=self._listen, name="worker replies", daemon=True).start()

    def send(self, request: object) -> None:
        assert self.process.stdin
        worker_process.send(self.process.stdin, request)

    def receive(self, patience_s: float) -> Any:
        """Return the next reply, or None if none comes in time. EOFError: the process ended."""
        try:
            reply = self._replies.get(timeout=patience_s)
        except Empty:
            return None
        if reply is None:
            raise EOFError
        return pickle.loads(reply)

    def close(self) -> None:
        assert self.process.stdin
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as pipe:
            for reply in worker_process.messages(pipe):
                self._replies.put(reply)
        self._replies.put(None)


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def yield_to_the_player() -> None:
    """Give this process a low priority, where the system lets us."""
    if sys.platform != "win32":
        os.nice(max(0, _NICENESS - os.nice(0)))


def results(
    jobs: Iterable[Callable[[], T]], stopped: Callable[[], bool] = lambda: False, count: int = 0
) -> Generator[T, None, None]:
    """Run picklable jobs in other processes, and yield their results in order until `stopped`.

    There are `count` processes, or else one for each core.
    Only a few jobs are taken ahead, so memory does not grow with their number.
    """
    links: dict[int, WorkerLink] = {}
    owed: deque[WorkerLink] = deque()
    count = count or cores()

    def collect(leaving: int) -> Generator[T, None, None]:
        while len(owed) > leaving and not stopped():
            if reply := owed[0].receive(_PATIENCE_S):
                owed.popleft()
                kind, value = reply
                if kind != "done":
                    raise value if kind == "failed" else RuntimeError(f"in a worker:\n{value}")
                yield value

    try:
        for turn, job in zip(cycle(range(count)), jobs):
            if turn not in links:
                links[turn] = WorkerLink()
            links[turn].send((i18n.language(), job, False))
            owed.append(links[turn])
            yield from collect(leaving=count * _JOBS_AHEAD - 1)
            if stopped():
                return
        yield from collect(leaving=0)
    except (EOFError, OSError):
        raise UserError(_("A worker process stopped early, or could not be started.")) from None
    finally:
        for link in links.values():
            link.close()
