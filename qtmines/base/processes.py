"""Spreading jobs over all cores."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import cycle
from typing import TypeVar

from qtmines.base import i18n
from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.base.worker_link import WorkerLink

T = TypeVar("T")

_JOBS_AHEAD = 2  # For each process, so that none waits while its last result is used.
_PATIENCE_S = 0.1
_NICENESS = 10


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
