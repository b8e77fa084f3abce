"""Keeps what is known of the player's progress up to date, for all that shows it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTime, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from qtmines.gui.workers.disk_thread import DiskThread
from qtmines.gui.workers.worker import Job, Worker
from qtmines.play import standing
from qtmines.play.current_game import CurrentGame

if TYPE_CHECKING:
    from collections.abc import Callable

    from qtmines.play.progress import Progress
    from qtmines.storage.practice import PracticeSummary

DAY_MS = 86_400_000


class ProgressReader(QObject):
    changed = Signal()

    def __init__(
        self, read: Callable[[], Progress], current: CurrentGame, disk: DiskThread, coach: Worker
    ) -> None:
        super().__init__()
        self._read, self._current, self._disk, self._coach = read, current, disk, coach
        self.latest: Progress | None = None  # None until just after the launch.
        self._seeks_chain = False
        self._midnight = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._midnight.timeout.connect(self.reload)
        # The timer stands still while the computer sleeps.
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self._check_date)

    def reload(self) -> None:
        self._disk.run(self._read, self._take)
        self._midnight.start(DAY_MS - QTime.currentTime().msecsSinceStartOfDay() + 1000)

    def reload_practice(self, report: Callable[[str], None]) -> None:
        """A puzzle changes nothing else, and the history may be long."""
        from qtmines.storage.practice import Practice

        self._disk.run(Practice(report).summary, self._take_practice)

    def seek_chain(self) -> None:
        """At the next reading, go through the wins not yet searched, until a clock runs."""
        self._seeks_chain = True

    def _take(self, progress: Progress) -> None:
        from qtmines.play.progress import seek_chain

        self.latest = progress
        self.changed.emit()
        wanted, self._seeks_chain = self._seeks_chain, False
        if wanted and progress.chain_unsought and not self._current.clock.running:
            self._coach.ask("chain", Job(seek_chain, done=self._sought, failed=id))

    def _take_practice(self, practice: PracticeSummary) -> None:
        if self.latest:
            self.latest = self.latest._replace(practice=practice)
            self.changed.emit()

    def _sought(self, got_on: bool) -> None:
        self._seeks_chain = got_on
        self.reload()

    def _check_date(self) -> None:
        if self.latest and self.latest.calendar.today.isoformat() != standing.today():
            self.reload()
