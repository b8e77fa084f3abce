"""Runs `play`'s saving and filing off the window's thread, and signals what came of them."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from qtmines.core.record import Record
from qtmines.gui.game.model import GameModel
from qtmines.gui.session.session import Session
from qtmines.gui.workers.worker import Job
from qtmines.play.autosave import Autosave
from qtmines.storage.saved_game import SavedGame

if TYPE_CHECKING:
    from qtmines.play.archive import Archive, Filing, Findings

CLOCK_SAVE_MS = 500
RETRY_MS = 3000


class GameArchiver(QObject):
    filed = Signal(object)  # Filing
    judged = Signal(object, object)  # Record, Findings

    def __init__(self, model: GameModel, session: Session) -> None:
        super().__init__(session)
        self._model, self._session, self._disk = model, session, session.disk
        self._has_filed = False  # Until then, quitting need not load the history.
        self.autosave = Autosave(model.current, session.report, self._file)
        self._clock_saver = QTimer(self, interval=CLOCK_SAVE_MS)
        self._clock_saver.timeout.connect(self.autosave.save)
        self._retry_timer = QTimer(self, interval=RETRY_MS, singleShot=True)
        self._retry_timer.timeout.connect(self._retry)
        model.state_changed.connect(self._follow_clock)
        session.launched.connect(self._judge_earlier_losses)
        session.closed.connect(self._close)

    @property
    def _archive(self) -> Archive:
        return self._session.archive

    def _judge_earlier_losses(self) -> None:
        def judge(records: list[Record]) -> None:
            for record in records:
                self._judge(record)

        self._disk.run(lambda: self._archive.unjudged(), judge)

    def quit_warning(self) -> str:
        """Make a last try at filing, and say what quitting now would lose."""
        self._disk.wait()
        if not self._has_filed:
            return ""
        self._took(self._archive.retry())
        return self._archive.warning()

    def _close(self) -> None:
        self._clock_saver.stop()
        self._retry_timer.stop()
        self.autosave.put_aside()
        if self._has_filed:
            self._archive.close()

    def _follow_clock(self) -> None:
        if not self._model.clock_running:
            self._clock_saver.stop()
        elif not self._clock_saver.isActive():
            self._clock_saver.start()

    def _file(self, record: Record, saved: SavedGame) -> None:
        self._has_filed = True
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
            self._session.history_changed.emit()
        if self._archive.owes_games:
            self._retry_timer.start()

    def _judge(self, record: Record) -> None:
        from qtmines.play.archive import examine

        job = Job(
            partial(examine, record),
            done=partial(self._examined, record),
            failed=lambda error: self._session.report(str(error)),
        )
        self._session.coach.ask(f"verdict {record.key}", job)

    def _examined(self, record: Record, findings: Findings) -> None:
        self.judged.emit(record, findings)
        keep = partial(self._archive.keep_findings, record, findings)
        self._disk.run(keep, lambda nothing: self._session.history_changed.emit())
