"""Slow work in another process: a busy Python thread would stall every repaint."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from qtmines.core import i18n
from qtmines.core.errors import UserError
from qtmines.core.i18n import _

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

POLL_S = 0.05
SLOW_S = 0.4  # Past this, the player is told, and a job that nobody wants is killed.
TRIES = 2


@dataclass(eq=False)
class Job:
    function: Callable[..., Any]  # Picklable, with its arguments bound.
    done: Callable[[Any], object]
    failed: Callable[[UserError], object]
    waiting: Callable[[int, int], object] | None = None  # Steps done and in all; 0, 0 if unknown.
    wants_progress: bool = False  # If so, `function` is given a callback like `waiting`.


class Worker(QObject):
    """Runs jobs in order and answers on the window's thread. The process starts when needed.

    Each job has a topic. A newer job on a topic replaces the older, whose answer is dropped.
    """

    _replied = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._wanted: dict[str, Job] = {}
        self._queue: dict[str, Job] = {}
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._closing = False
        self._pipe: Any = None
        self.process: BaseProcess | None = None
        self._replied.connect(self._deliver)

    @property
    def idle(self) -> bool:
        return not self._wanted

    def ask(self, topic: str, job: Job) -> None:
        with self._changed:
            self._wanted[topic] = self._queue[topic] = job
            self._changed.notify()
        if self._thread is None:
            # The thread only waits on the pipe, so it does not compete for the interpreter.
            self._thread = threading.Thread(target=self._serve, name="worker", daemon=True)
            self._thread.start()

    def warm_up(self, preload: Callable[[], None]) -> None:
        """Start the process ahead of a job that a click will wait for."""
        if self._thread is None:
            self.ask("warm-up", Job(preload, done=id, failed=id))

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
                self._changed.wait_for(lambda: self._queue or self._closing)
                if self._closing:
                    break
                topic = next(iter(self._queue))
                job = self._queue.pop(topic)
            self._replied.emit((topic, job, *self._run(topic, job)))
        self._end_process()

    def _run(self, topic: str, job: Job) -> tuple[str, Any]:
        for _attempt in range(TRIES):
            try:
                if self.process is None:
                    self._start_process()
                self._pipe.send((i18n.language(), job.function, job.wants_progress))
                return self._await_reply(topic, job)
            except (EOFError, OSError):
                self._end_process()
        return "died", None

    def _await_reply(self, topic: str, job: Job) -> tuple[str, Any]:
        slow_at, told = time.monotonic() + SLOW_S, False
        while True:
            slow = time.monotonic() > slow_at
            if self._closing or (slow and self._wanted.get(topic) is not job):
                self._end_process()
                return "cancelled", None
            if self._pipe.poll(POLL_S):
                kind, value = self._pipe.recv()
                if kind != "progress":
                    return kind, value
            elif slow and not told:
                value = 0, 0
            else:
                continue
            told = True
            self._replied.emit((topic, job, "progress", value))

    def _start_process(self) -> None:
        import multiprocessing

        from qtmines.gui.workers.worker_process import serve

        context = multiprocessing.get_context("spawn")  # Forking a Qt process is unsafe.
        self._pipe, far_end = context.Pipe()
        with far_end:
            process = context.Process(target=serve, args=(far_end,), daemon=True)
            process.start()
        self.process = process

    def _end_process(self) -> None:
        process, self.process = self.process, None
        if process:
            process.kill()
            process.join()
            process.close()
            self._pipe.close()
