"""Puzzles that the worker makes ahead, so that the next one is there at once."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Generic, TypeVar

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.gui.session.board_model import BoardModel
from qtmines.gui.session.notice import Notice
from qtmines.gui.session.session import Session
from qtmines.gui.workers.worker import Job

Kind = TypeVar("Kind", bound=Hashable)
Made = TypeVar("Made")


class Supply(Generic[Kind, Made]):
    """Keeps the latest puzzle ordered of each kind, such as a rung or a lesson."""

    def __init__(self, session: Session, make: Callable[[Kind, int], Made]) -> None:
        """`make` takes a kind and a seed, and runs in the worker."""
        self._session, self._make = session, make
        self._seeds: dict[Kind, int] = {}
        self._ready: dict[Kind, Made] = {}
        self._awaited: tuple[Kind, BoardModel, Callable[[Made], None]] | None = None

    def order(self, kind: Kind, seed: int) -> None:
        if self._seeds.get(kind) != seed:
            self._seeds[kind] = seed
            self._ready.pop(kind, None)
            work, done = partial(self._make, kind, seed), partial(self._deliver, kind)
            job = Job(work, done, partial(self._fail, kind), self._show_wait)
            self._session.coach.ask(f"puzzle {id(self)} {kind}", job)

    def take(self, kind: Kind, seed: int, then: Callable[[Made], None]) -> None:
        """Call `then` with a puzzle, unless something else takes the board before it is made."""
        self.order(kind, seed)
        self._awaited = kind, self._session.model, then
        if kind in self._ready:
            self._deliver(kind, self._ready[kind])

    def _deliver(self, kind: Kind, made: Made) -> None:
        self._ready[kind] = made
        if self._awaited and self._awaited[0] == kind:
            (_kind, model, then), self._awaited = self._awaited, None
            if model is self._session.model:
                then(made)

    def _show_wait(self, done: int, total: int) -> None:
        if self._awaited and self._awaited[1] is self._session.model:
            self._session.adviser.show_message(Notice(text=_("Making a puzzle…")))

    def _fail(self, kind: Kind, error: UserError) -> None:
        del self._seeds[kind]
        self._session.report(str(error))
