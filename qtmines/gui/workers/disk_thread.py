"""Work that mostly waits for the disk, done in order on one thread."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

T = TypeVar("T")


class DiskThread(QObject):
    _finished = Signal(object)  # A function to call on the window's thread.

    def __init__(self) -> None:
        super().__init__()
        self._pending = 0
        self._closed = False
        self._finished.connect(self._follow_up, Qt.ConnectionType.QueuedConnection)

    @cached_property
    def _thread(self) -> ThreadPoolExecutor:
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(1, "disk")

    @property
    def idle(self) -> bool:
        return not self._pending

    def run(self, work: Callable[[], T], then: Callable[[T], object] = id) -> None:
        """Do `work` on the thread, and then give its result to `then` on the window's."""
        if not self._closed:
            self._pending += 1
            future = self._thread.submit(work)
            future.add_done_callback(lambda done: self._finished.emit(lambda: then(done.result())))

    def wait(self) -> None:
        if self._pending and not self._closed:
            self._thread.submit(int).result()

    def close(self) -> None:
        self._closed = True
        if "_thread" in vars(self):
            self._thread.shutdown()

    def _follow_up(self, step: Callable[[], None]) -> None:
        self._pending -= 1
        if not self._closed:
            step()
