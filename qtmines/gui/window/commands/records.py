"""The player's records: the statistics, and importing replays."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from qtmines.base.i18n import _
from qtmines.core.record import Record
from qtmines.gui.models.key_bindings import Command
from qtmines.gui.window.commands.context import Context, Entry
from qtmines.storage.paths import history_file

if TYPE_CHECKING:
    from qtmines.gui.models.backlog_runner import BacklogRunner
    from qtmines.gui.statistics.statistics_window import StatisticsWindow
    from qtmines.solver.coach.pace.drills import TimedDrill

BACKLOG_AFTER_MS = 4000  # Well clear of the launch.


def entries(context: Context) -> list[Entry]:
    records = _Records(context)
    return [
        Command(
            "statistics", lambda: _("S&tatistics"), records.open_statistics, "Ctrl+T", "game/3"
        ),
        Command("import", lambda: _("&Import replays…"), records.open_import, menu="game/3"),
    ]


class _Records(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._window, self._session = context.window, context.session
        self._statistics: StatisticsWindow | None = None
        self._session.archiver.history_changed.connect(self._follow_history)
        QTimer.singleShot(BACKLOG_AFTER_MS, self, self._check_backlog)

    @cached_property
    def _backlog(self) -> BacklogRunner:
        from qtmines.gui.models.backlog_runner import BacklogRunner

        return BacklogRunner(self._session, self)

    def open_statistics(self) -> None:
        from qtmines.gui.statistics.statistics_window import StatisticsWindow

        if self._statistics is None:
            session = self._session
            self._statistics = StatisticsWindow(
                session.archiver.history, session.disk, session.coach, self._window
            )
            self._statistics.replay_requested.connect(self._watch)
            self._statistics.drills_requested.connect(self._drill)
            self._statistics.import_requested.connect(self.open_import)
            self._statistics.history_changed.connect(session.archiver.history_changed)
            self._statistics.finished.connect(self._drop_statistics)
            session.pause_until(self._statistics.finished)
            self._check_backlog()
        self._statistics.show()
        self._statistics.activateWindow()

    def open_import(self) -> None:
        from qtmines.gui.dialogs.import_dialog import open_import

        open_import(self._window, self._session)

    def _watch(self, record: Record) -> None:
        self._leave_statistics()
        self._session.watch(record)

    def _drill(self, drills: list[TimedDrill]) -> None:
        from qtmines.gui.models.timed_drill_model import TimedDrillModel

        self._leave_statistics()
        session = self._session
        session.show(TimedDrillModel(session.practice, drills, session.way_back(), session.keys))

    def _leave_statistics(self) -> None:
        if self._statistics:
            self._statistics.close()  # It would cover the board.
        self._window.activateWindow()

    def _follow_history(self) -> None:
        if self._statistics:
            self._statistics.refresh()
        self._check_backlog()

    def _check_backlog(self) -> None:
        if history_file().exists():
            self._backlog.check()

    def _drop_statistics(self) -> None:
        if self._statistics:
            self._statistics.deleteLater()
            self._statistics = None
