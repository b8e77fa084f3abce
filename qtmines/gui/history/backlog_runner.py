"""Works through `play.backlog` in a process of its own, whenever there is something in it."""

from functools import partial

from qtmines.base.errors import UserError
from qtmines.gui.session.session import Session
from qtmines.gui.workers.worker import Job, Worker
from qtmines.play import backlog

TURN_S = 10  # The statistics are brought up to date after each turn.


class BacklogRunner:
    def __init__(self, session: Session) -> None:
        self._session, self._worker = session, Worker(idle_s=1)
        self._busy = self._gave_up = False
        self._drills = backlog.MOST_DRILLS
        session.closed.connect(self._worker.close)

    @property
    def idle(self) -> bool:
        return not self._busy

    def check(self) -> None:
        if not (self._busy or self._gave_up):
            self._busy = True
            self._session.disk.run(self._is_waiting, self._begin)

    def _is_waiting(self) -> bool:
        try:
            return backlog.is_waiting(self._session.history)
        except UserError:
            return False  # Filing the next game reports it.

    def _begin(self, is_waiting: bool) -> None:
        self._busy = is_waiting
        if is_waiting:
            turn = partial(backlog.take_turn, TURN_S, self._drills)
            self._worker.ask("backlog", Job(turn, self._done, self._give_up))
        self._drills = 0 if is_waiting else backlog.MOST_DRILLS

    def _done(self, result: tuple[int, list[str]]) -> None:
        games, messages = result
        for message in messages:
            self._session.report(message)
        self._busy, self._gave_up = False, bool(messages) or not games
        if games:
            self._session.history_changed.emit()
            self.check()

    def _give_up(self, _error: UserError) -> None:
        """The disk may be full or read-only. The next start tries again."""
        self._busy, self._gave_up = False, True
