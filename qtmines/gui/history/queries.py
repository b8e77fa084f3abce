"""Reading and changing the history off the window's thread."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject

from qtmines.base.errors import UserError
from qtmines.gui.workers.disk_thread import DiskThread

T = TypeVar("T")
_Answers = tuple[Callable[[Any], object], Callable[[str], object]]


class Queries:
    """A newer query on a topic replaces the older one. None is answered once `owner` is gone."""

    def __init__(self, disk: DiskThread, owner: QObject) -> None:
        self._disk = disk
        self._wanted: dict[object, _Answers] = {}
        owner.destroyed.connect(partial(_forget, self._wanted))

    def ask(
        self,
        topic: str | None,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[str], object],
    ) -> None:
        """Work without a topic is a change: nothing replaces it, and it is always carried out."""
        key = topic or object()
        answers = self._wanted[key] = done, failed

        def attempt() -> tuple[T | None, str | None]:
            if topic and self._wanted.get(key) is not answers:
                return None, None
            try:
                return work(), None
            except UserError as error:
                return None, str(error)

        def deliver(reply: tuple[Any, str | None]) -> None:
            if self._wanted.get(key) is answers:
                del self._wanted[key]
                result, fault = reply
                if fault is None:
                    done(result)
                else:
                    failed(fault)

        self._disk.run(attempt, deliver)


def _forget(wanted: dict[object, _Answers], *_owner: object) -> None:
    wanted.clear()
