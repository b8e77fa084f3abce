"""Importing replays: choosing them, the progress, and whose they are."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QStackedLayout, QVBoxLayout, QWidget

from qtmines.base.i18n import _
from qtmines.formats.table import REPLAYS
from qtmines.gui.history.import_pages import ProgressPage, ResultPage, StartPage
from qtmines.gui.history.queries import Queries
from qtmines.gui.history.widgets import ThemedDialog
from qtmines.gui.session.dialogs import file_dialog, offer_kinds
from qtmines.gui.session.preferences import Preferences
from qtmines.gui.style.widgets import dialog_buttons
from qtmines.gui.workers.disk_thread import DiskThread
from qtmines.storage.history.importer import Importer
from qtmines.storage.history.imports import Import
from qtmines.storage.history.store import History
from qtmines.wording import imports as words

_PROGRESS_MS = 150


class ImportDialog(ThemedDialog):
    """Closing it stops the import, and waits for no more than the write under way."""

    history_changed = Signal()

    def __init__(self, parent: QWidget, history: History, preferences: Preferences) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Import replays"))
        self.restyle(preferences.theme)
        self._history, self._preferences = history, preferences
        self._thread = DiskThread()  # Its own, so that no finished game waits behind an import.
        self._queries = Queries(self._thread, self)
        self._importer: Importer | None = None
        self._closing = False
        self._start, self._progress, self._result = StartPage(), ProgressPage(), ResultPage()
        self._ticker = QTimer(self, interval=_PROGRESS_MS)
        self._pages = QStackedLayout()
        for page in (self._start, self._progress, self._result):
            self._pages.addWidget(page)
        column = QVBoxLayout(self)
        column.addLayout(self._pages)
        column.addWidget(dialog_buttons(self))
        self._connect()
        line = self.fontMetrics().height()
        self.resize(38 * line, 22 * line)
        self._list_imports()

    @property
    def idle(self) -> bool:
        return self._thread.idle

    def start(self, paths: Sequence[Path]) -> None:
        importer = self._importer = Importer(self._history, paths, mine=False, lists_players=True)
        self.destroyed.connect(lambda: importer.stop())
        self._show(self._progress)
        self._ticker.start()
        self._queries.ask(None, importer.run, self._ended, self._broke_off)

    def done(self, result: int) -> None:
        self._result.claim_ticked()  # A tick is an answer, even without its button.
        if self.idle:
            self._thread.close()
            super().done(result)
        else:  # The rest of the window must still hear of what was changed.
            self._closing = True
            if self._ticker.isActive():
                self._stop()

    def _connect(self) -> None:
        self._start.folder_wanted.connect(partial(self._choose, QFileDialog.FileMode.Directory))
        self._start.files_wanted.connect(partial(self._choose, QFileDialog.FileMode.ExistingFiles))
        self._start.take_back_wanted.connect(self._take_back)
        self._progress.stop_wanted.connect(self._stop)
        self._result.claimed.connect(self._claim)
        self._result.take_back_wanted.connect(self._take_back)
        self._ticker.timeout.connect(self._show_progress)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self._stop)

    def _show(self, page: QWidget) -> None:
        self._pages.setCurrentWidget(page)
        page.setFocus()

    def _choose(self, mode: QFileDialog.FileMode) -> None:
        chooser = file_dialog(self, self._preferences, self.windowTitle())
        chooser.setFileMode(mode)
        if mode is QFileDialog.FileMode.Directory:
            chooser.setOption(QFileDialog.Option.ShowDirsOnly)
        else:
            offer_kinds(chooser, {_("Replays"): REPLAYS})
        chooser.filesSelected.connect(self._start_on)
        chooser.open()

    def _start_on(self, names: list[str]) -> None:
        self.start(list(map(Path, names)))

    def _show_progress(self) -> None:
        if importer := self._importer:
            self._progress.show_counts(importer.files_done, importer.files, importer.outcome.added)

    def _stop(self) -> None:
        if self._importer:
            self._importer.stop()

    def _broke_off(self, message: str) -> None:
        self._stop()
        self._ended(None, message)

    def _ended(self, _result: object, fault: str = "") -> None:
        self._ticker.stop()
        if self._importer:
            self._result.show_outcome(self._importer.outcome, fault)
            self._show(self._result)
        self._changed()

    def _claim(self, players: list[str]) -> None:
        if self._importer:
            self._result.setEnabled(False)
            claim = partial(self._importer.claim, players)
            self._queries.ask(None, claim, self._ended, partial(self._ended, None))

    def _take_back(self, number: int) -> None:
        self._result.setEnabled(False)
        take_back = partial(self._history.take_back, number)
        self._queries.ask(None, take_back, self._taken_back, self._tell)

    def _taken_back(self, past: Import) -> None:
        self._tell(words.taken_back(past))

    def _tell(self, message: str) -> None:
        self._start.say(message)
        self._show(self._start)
        self._changed()
        if not self._closing:
            self._list_imports()

    def _list_imports(self) -> None:
        self._queries.ask("list", self._history.imports, self._listed, self._not_listed)

    def _listed(self, imports: list[Import]) -> None:
        self._start.show_imports(imports)
        self._close_if_asked()

    def _not_listed(self, message: str) -> None:
        self._start.say(message)
        self._close_if_asked()

    def _changed(self) -> None:
        self.history_changed.emit()
        self._close_if_asked()

    def _close_if_asked(self) -> None:
        if self._closing:
            self.reject()
