"""Keeps the game under way on disk, and finished ones in the history, off the window's thread."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from qtmines.core.game import Game, Status
from qtmines.core.record import Record
from qtmines.gui.models.game_model import GameModel
from qtmines.gui.workers import jobs
from qtmines.gui.workers.worker import Job, Worker
from qtmines.storage.files import StorageError
from qtmines.storage.saved_game import SavedGame

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

    from qtmines.core.metrics import Figures
    from qtmines.solver.coach.puzzles import Puzzle
    from qtmines.solver.coach.review import Judgement
    from qtmines.storage.history.store import History, Placing

CLOCK_SAVE_MS = 500


class Filing(NamedTuple):
    """What came of putting a game in the history."""

    record: Record
    figures: Figures
    placing: Placing | None  # None if it could not be stored.
    streak: int  # Of daily boards.


class GameArchiver(QObject):
    filed = Signal(object)  # Filing
    judged = Signal(object, object)  # Record, Judgement
    history_changed = Signal()
    _finished = Signal(object)  # A function to call on the window's thread.

    def __init__(self, model: GameModel, coach: Worker, report: Callable[[str], None]) -> None:
        super().__init__()
        self._model, self._coach, self._report = model, coach, report
        self._saved = SavedGame(report)
        self._pending_writes = 0
        self._ticker = QTimer(self, interval=CLOCK_SAVE_MS)
        self._ticker.timeout.connect(self._save)
        self._finished.connect(self._follow_up, Qt.ConnectionType.QueuedConnection)
        model.began.connect(self._began)
        model.record_changed.connect(self._save)
        model.finished.connect(self._game_ended)

    @cached_property
    def history(self) -> History:
        from qtmines.storage.history.store import History

        return History(self._report)

    @cached_property
    def _history_thread(self) -> ThreadPoolExecutor:
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(1, "history")

    @property
    def idle(self) -> bool:
        return not self._pending_writes

    def resume(self) -> bool:
        """Bring back the last game, paused, and say whether there was one."""
        while found := self._saved.resume():
            record, clock_ms = found
            if not Game(record).status.is_over:
                self._model.begin(record, clock_ms, paused=True)
                return True
            try:  # The program ended between this game's last move and its filing.
                self.history.add(record)
            except StorageError as error:
                self._report(str(error))
                self._saved.release()
                break
            self._saved.clear()
        return False

    def file(self, record: Record, saved: SavedGame | None = None) -> None:
        """Put a finished game in the history, and have it judged if it was lost."""
        self._in_background(partial(self._store, record, saved), self._stored)

    def close(self) -> None:
        self._save()
        self._ticker.stop()
        if self._pending_writes:
            self._history_thread.shutdown()
        self._saved.close()

    def _began(self) -> None:
        if not self._model.record.moves:
            self._saved.clear()
        self._save()

    def _save(self) -> None:
        model = self._model
        if model.record.moves and not model.status.is_over:
            self._saved.save(model.record, model.clock_ms)
        if not model.clock_running:
            self._ticker.stop()
        elif not self._ticker.isActive():
            self._ticker.start()

    def _game_ended(self) -> None:
        # The game stays saved until the history has it, however soon the next one starts.
        ended, self._saved = self._saved, SavedGame(self._report)
        ended.save(self._model.record, self._model.clock_ms)
        self.file(self._model.record, ended)

    def _store(self, record: Record, saved: SavedGame | None) -> Filing:
        from datetime import date

        from qtmines.core.metrics import figures
        from qtmines.solver.deal.daily import streak

        placing, days, level = None, 0, record.rules.level
        try:
            placing = self.history.add(record)
        except StorageError as error:
            self._report(str(error))
        if saved:
            if placing:
                saved.clear()
            saved.close()  # What is left on disk is filed at the next start.
        if record.daily and level:
            days = streak(self.history.daily_wins(level), date.today())
        return Filing(record, figures(record), placing, days)

    def _stored(self, filing: Filing) -> None:
        self.filed.emit(filing)
        self.history_changed.emit()
        record = filing.record
        if filing.figures.status is Status.LOST:
            job = Job(
                partial(jobs.examine_loss, record),
                done=partial(self._examined, record),
                failed=lambda error: self._report(str(error)),
            )
            self._coach.ask(f"verdict {record.key}", job)

    def _examined(self, record: Record, findings: tuple[Judgement, Puzzle | None]) -> None:
        from qtmines.storage.practice import Practice

        judgement, drill = findings
        self.judged.emit(record, judgement)

        def store() -> None:
            self.history.set_verdict(record.key, judgement.verdict, judgement.reasoning)
            if drill and not record.imported:
                Practice(self._report).add_drill(drill)

        self._in_background(store, lambda nothing: self.history_changed.emit())

    def _in_background(self, chore: Callable[[], Any], then: Callable[[Any], None]) -> None:
        self._pending_writes += 1
        future = self._history_thread.submit(chore)
        future.add_done_callback(lambda done: self._finished.emit(lambda: then(done.result())))

    def _follow_up(self, step: Callable[[], None]) -> None:
        self._pending_writes -= 1
        step()
