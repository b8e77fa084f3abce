"""The player's records: the statistics, and importing replays."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from qtmines.base.i18n import _
from qtmines.gui.context import Context
from qtmines.gui.session.commands import Command, Entry
from qtmines.storage.paths import history_file

if TYPE_CHECKING:
    from qtmines.gui.history.activity import HistoryActivity
    from qtmines.gui.history.backlog_runner import BacklogRunner

BACKLOG_AFTER_MS = 4000  # Well clear of the launch.


def entries(context: Context) -> list[Entry]:
    @cache
    def history() -> HistoryActivity:
        from qtmines.gui.history.activity import HistoryActivity

        return HistoryActivity(context)

    @cache
    def backlog() -> BacklogRunner:
        from qtmines.gui.history.backlog_runner import BacklogRunner

        return BacklogRunner(session)

    def check_backlog() -> None:
        if history_file().exists():
            backlog().check()

    def open_statistics() -> None:
        history().open_statistics()
        check_backlog()

    session = context.session
    session.steps.import_replays = lambda paths: history().open_import(paths)
    session.history_changed.connect(check_backlog)
    QTimer.singleShot(BACKLOG_AFTER_MS, context.window, check_backlog)
    return [
        Command("statistics", lambda: _("S&tatistics"), open_statistics, "Ctrl+T", "statistics"),
        Command(
            "import", lambda: _("&Import replays…"), lambda: history().open_import(), menu="open"
        ),
    ]
