"""Slow work in another process: a busy Python thread would stall every repaint."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from qtmines.base import i18n
from qtmines.base.errors import UserError
from qtmines.base.i18n import _

if TYPE_CHECKING:
    from subprocess import Popen

    from qtmines.base.processes import WorkerLink

POLL_S = 0.05
SLOW_S = 0.4  # Past this, the player is told, and a job that nobody wants is killed.
IDLE_S = 30  # A process that has had no job for this long ends, to free its memory.
TRIES = 2


class Job(NamedTuple):
    function: Callable[..., Any]  # Picklable, with its arguments bound.
    done: Callable[[Any], object]
    failed: Callable[[UserError], object]
    waiting: Callable[[int, int], object] | None = None  # Steps done and in all; 0, 0 if unknown.
    wants_progress: bool = False  # If so, `function` is given a callback like `waiting`.


class Worker(QObject):
    """Runs jobs in order and answers on the window's thread.

    The process starts when it is needed, and ends when it has been idle for a while.
    Each job has a topic. A newer job on a topic replaces the older, whose answer is dropped.
    """

    _replied = Signal(object)

    def __init__(self, idle_s: float = IDLE_S) -> None:
        super().__init__()
        self._idle_s = idle_s
        self._kept_ready = False
        self._wanted: dict[str, Job] = {}
        self._queue: dict[str, Job] = {}
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._closing = False
        self._link: WorkerLink | None = None
        self._replied.connect(self._deliver)

    @property
    def idle(self) -> bool:
        return not self._wanted

    @property
    def process(self) -> Popen[bytes] | None:
        link = self._link
        return link.process if link else None

    def ask(self, topic: str, job: Job) -> None:
        with self._changed:
            self._wanted[topic] = self._queue[topic] = job
            self._changed.notify()
        if self._thread is None:
            # The thread only waits on the pipe, so it does not compete for the interpreter.
            self._thread = threading.Thread(target=self._serve, name="worker", daemon=True)
            self._thread.start()

    def warm_up(self, preload: Callable[[], object]) -> None:
        """Start the process ahead of jobs that a click will wait for, and keep it until `rest`."""
        with self._changed:
            was_ready, self._kept_ready = self._kept_ready, True
        if not was_ready:
            self.ask("warm-up", Job(preload, done=id, failed=id))

    def rest(self) -> None:
        """No click will wait for a job any more, so the process may end when it is idle."""
        with self._changed:
            self._kept_ready = False
            self._changed.notify()

    def cancel(self, topic: str) -> None:
        with self._changed:
            self._wanted.pop(topic, None)
            self._queue.pop(topic, None)

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._wanted.clear()
            self._changed.notify()
        if self._thread:
            self._thread.join()

    def _deliver(self, reply: tuple[str, Job, str, Any]) -> None:
        topic, job, kind, value = reply
        if self._wanted.get(topic) is not job:
            return
        if kind == "progress":
            if job.waiting:
                job.waiting(*value)
            return
        del self._wanted[topic]
        if kind == "done":
            job.done(value)
        elif kind == "failed":
            job.failed(value)
        else:
            job.failed(UserError(_("The solver stopped before it had an answer. Try again.")))
            if kind == "bug":
                raise RuntimeError(f"in the worker process:\n{value}")

    def _serve(self) -> None:
        while True:
            with self._changed:
                woken = True
                if not (self._queue or self._closing):
                    may_end = self._link and not self._kept_ready
                    woken = self._changed.wait(self._idle_s if may_end else None)
                if self._closing:
                    break
                topic = next(iter(self._queue), None)
                job = None if topic is None else self._queue.pop(topic)
            if topic is not None and job:
                self._replied.emit((topic, job, *self._run(topic, job)))
            elif not woken:
                self._end_process()
        self._end_process()

    def _run(self, topic: str, job: Job) -> tuple[str, Any]:
        from qtmines.base.processes import WorkerLink

        for _attempt in range(TRIES):
            try:
                self._link = self._link or WorkerLink()
                self._link.send((i18n.language(), job.function, job.wants_progress))
                return self._await_reply(self._link, topic, job)
            except (EOFError, OSError):
                self._end_process()
        return "died", None

    def _await_reply(self, link: WorkerLink, topic: str, job: Job) -> tuple[str, Any]:
        slow_at, told = time.monotonic() + SLOW_S, False
        while True:
            slow = time.monotonic() > slow_at
            if self._closing or (slow and self._wanted.get(topic) is not job):
                self._end_process()
                return "cancelled", None
            if reply := link.receive(POLL_S):
                kind, value = reply
                if kind != "progress":
                    return kind, value
            elif slow and not told:
                value = 0, 0
            else:
                continue
            told = True
            self._replied.emit((topic, job, "progress", value))

    def _end_process(self) -> None:
        link, self._link = self._link, None
        if link:
            link.close()
