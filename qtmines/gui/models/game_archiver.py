"""Runs `play`'s saving and filing off the window's thread, and signals what came of them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from qtmines.core.record import Record
from qtmines.gui.models.game_model import GameModel
from qtmines.gui.workers.disk_thread import DiskThread
from qtmines.gui.workers.worker import Job, Worker
from qtmines.play.autosave import Autosave
from qtmines.storage.saved_game import SavedGame

if TYPE_CHECKING:
    from qtmines.play.archive import Archive, Filing, Findings
    from qtmines.storage.history.store import History

CLOCK_SAVE_MS = 500
RETRY_MS = 3000


class GameArchiver(QObject):
    filed = Signal(object)  # Filing
    judged = Signal(object, object)  # Record, Findings
    history_changed = Signal()

    def __init__(
        self, model: GameModel, coach: Worker, disk: DiskThread, report: Callable[[str], None]
    ) -> None:
        super().__init__()
        self._model, self._coach, self._disk, self._report = model, coach, disk, report
        self.autosave = Autosave(model.current, report, self._file)
        self._clock_saver = QTimer(self, interval=CLOCK_SAVE_MS)
        self._clock_saver.timeout.connect(self.autosave.save)
        self._retry_timer = QTimer(self, interval=RETRY_MS, singleShot=True)
        self._retry_timer.timeout.connect(self._retry)
        model.state_changed.connect(self._follow_clock)

    @cached_property
    def _archive(self) -> Archive:
        from qtmines.play.archive import Archive  # The history would lengthen every launch.

        return Archive(self._report)

    @property
    def history(self) -> History:
        return self._archive.history

    def judge_earlier_losses(self) -> None:
        def judge(records: list[Record]) -> None:
            for record in records:
                self._judge(record)

        self._disk.run(lambda: self._archive.unjudged(), judge)

    def quit_warning(self) -> str:
        """Make a last try at filing, and say what quitting now would lose."""
        self._disk.wait()
        if "_archive" not in vars(self):
            return ""
        self._took(self._archive.retry())
        return self._archive.warning()

    def close(self) -> None:
        """Call this after the disk thread has closed."""
        self._clock_saver.stop()
        self._retry_timer.stop()
        self.autosave.put_aside()
        if "_archive" in vars(self):
            self._archive.close()

    def _follow_clock(self) -> None:
        if not self._model.clock_running:
            self._clock_saver.stop()
        elif not self._clock_saver.isActive():
            self._clock_saver.start()

    def _file(self, record: Record, saved: SavedGame) -> None:
        self._disk.run(
            lambda: [*self._archive.retry(), self._archive.file(record, saved)], self._took
        )

    def _retry(self) -> None:
        self._disk.run(self._archive.retry, self._took)

    def _took(self, filings: list[Filing]) -> None:
        for filing in filings:
            self.filed.emit(filing)
            if filing.needs_verdict:
                self._judge(filing.record)
        if filings:
            self.history_changed.emit()
        if self._archive.owes_games:
            self._retry_timer.start()

    def _judge(self, record: Record) -> None:
        from qtmines.play.archive import examine

        job = Job(
            partial(examine, record),
            done=partial(self._examined, record),
            failed=lambda error: self._report(str(error)),
        )
        self._coach.ask(f"verdict {record.key}", job)

    def _examined(self, record: Record, findings: Findings) -> None:
        self.judged.emit(record, findings)
        keep = partial(self._archive.keep_findings, record, findings)
        self._disk.run(keep, lambda nothing: self.history_changed.emit())
