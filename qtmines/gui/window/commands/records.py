"""The player's records."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from qtmines.core.i18n import _
from qtmines.core.record import Record
from qtmines.gui.models.key_bindings import Command
from qtmines.gui.window.commands.context import Context, Entry

if TYPE_CHECKING:
    from qtmines.gui.statistics.statistics_window import StatisticsWindow


def entries(context: Context) -> list[Entry]:
    statistics = _StatisticsOpener(context)
    return [Command("statistics", lambda: _("S&tatistics"), statistics.open, "Ctrl+T", "game/3")]


class _StatisticsOpener(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._window, self._session = context.window, context.session
        self._statistics: StatisticsWindow | None = None
        self._session.archiver.history_changed.connect(self._refresh)

    def open(self) -> None:
        from qtmines.gui.statistics.statistics_window import StatisticsWindow

        if self._statistics is None:
            self._statistics = StatisticsWindow(self._session.archiver.history, self._window)
            self._statistics.replay_requested.connect(self._watch)
            self._statistics.finished.connect(self._drop)
        self._statistics.show()
        self._statistics.activateWindow()

    def _watch(self, record: Record) -> None:
        if self._statistics:
            self._statistics.close()  # It would cover the board.
        self._session.watch(record)
        self._window.activateWindow()

    def _refresh(self) -> None:
        if self._statistics:
            self._statistics.refresh()

    def _drop(self) -> None:
        if self._statistics:
            self._statistics.deleteLater()
            self._statistics = None
