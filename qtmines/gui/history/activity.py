"""Opening the statistics and the import, and leading from them to a replay or a drill."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject

from qtmines.core.record import Record
from qtmines.gui.context import Context
from qtmines.gui.history.import_dialog import ImportDialog
from qtmines.gui.history.pace_page import PaceChoices
from qtmines.gui.history.statistics_window import StatisticsChoices, StatisticsWindow
from qtmines.solver.coach.pace.across_games import Basis, Moment
from qtmines.solver.coach.pace.drills import Drill
from qtmines.storage.pace_cache import Against


class HistoryActivity(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._window, self._session = context.window, context.session
        self._statistics: StatisticsWindow | None = None
        self._choices: StatisticsChoices | None = None
        self._session.preferences.restyled.connect(self._restyle)

    def open_statistics(self) -> None:
        if self._statistics is None:
            session = self._session
            shown = StatisticsWindow(session.history, session.disk, session.coach, self._window)
            self._statistics = shown
            self._restyle()
            if self._choices:
                shown.restore(self._choices)
            else:
                shown.pace.restore(self._kept_pace())
            shown.pace.choices_changed.connect(self._keep_pace)
            shown.replay_requested.connect(self._watch)
            shown.moments_requested.connect(self._watch_moments)
            shown.drills_requested.connect(self._drill)
            shown.import_requested.connect(self.open_import)
            shown.history_changed.connect(session.history_changed)
            shown.finished.connect(self._drop_statistics)
            session.history_changed.connect(shown.refresh)
            session.pause_until(shown.finished)
        self._statistics.show()
        self._statistics.activateWindow()

    def open_import(self, paths: Sequence[Path] = ()) -> None:
        """Show the dialog, and start on `paths` if there are any."""
        session = self._session
        dialog = ImportDialog(self._window, session.history, session.preferences)
        session.pause_until(dialog.finished)
        dialog.history_changed.connect(session.history_changed)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
        if paths:
            dialog.start(paths)

    def _kept_pace(self) -> PaceChoices:
        settings = self._session.preferences.settings
        against = Against(Basis.TARGET if settings.pace_against_target else Basis.BEST)
        return PaceChoices(settings.pace_games, against, settings.pace_target_s)

    def _keep_pace(self) -> None:
        if self._statistics:
            games, against, target_s, _part = self._statistics.pace.choices()
            self._session.preferences.change(
                pace_games=games,
                pace_target_s=target_s,
                pace_against_target=against.basis is Basis.TARGET,
            )

    def _restyle(self) -> None:
        if self._statistics:
            self._statistics.restyle(self._session.preferences.theme)

    def _watch(self, record: Record) -> None:
        self._leave_statistics()
        self._session.steps.watch(record, "")

    def _watch_moments(self, moments: list[tuple[Record, Moment]]) -> None:
        self._leave_statistics()
        self._session.steps.watch_moments(moments)

    def _drill(self, drills: list[Drill]) -> None:
        self._leave_statistics()
        self._session.steps.drill(drills)

    def _leave_statistics(self) -> None:
        if self._statistics:
            self._statistics.close()  # It would cover the board.
        self._window.activateWindow()

    def _drop_statistics(self) -> None:
        if self._statistics:
            self._choices = self._statistics.choices()
            self._statistics.deleteLater()
            self._statistics = None
