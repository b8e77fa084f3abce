"""The statistics window."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QFrame,
    QHBoxLayout,
    QMessageBox,
    QScrollArea,
    QStackedLayout,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from qtmines.base.i18n import _, ngettext
from qtmines.core.rules import LEVELS, Mode
from qtmines.gui.history import contents
from qtmines.gui.history.contents import Contents
from qtmines.gui.history.games_model import GamesModel
from qtmines.gui.history.games_page import GamesPage
from qtmines.gui.history.overview import Overview
from qtmines.gui.history.pace_page import PacePage
from qtmines.gui.history.queries import Queries
from qtmines.gui.history.records_page import RecordsPage
from qtmines.gui.history.widgets import Chooser, Placeholder
from qtmines.gui.workers.disk_thread import DiskThread
from qtmines.gui.workers.worker import Worker
from qtmines.storage.history.entry import Selection, Shape
from qtmines.storage.history.store import History
from qtmines.wording import terms

_SIZE = QSize(1180, 640)


class StatisticsWindow(QDialog):
    replay_requested = Signal(object)  # Record
    import_requested = Signal()
    drills_requested = Signal(object)  # list[TimedDrill]
    history_changed = Signal()

    def __init__(
        self, history: History, disk: DiskThread, coach: Worker, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Statistics"))
        self._history, self._queries = history, Queries(disk, self)
        self._to_delete: list[str] = []  # The games that the open question is about.
        self._board = Chooser[Shape | None](_("Board"))
        self._mode = Chooser[Mode | None](_("Mode"))
        self._mode.offer([(_("All modes"), None), *((terms.mode_name(m), m) for m in Mode)])
        self._offer_boards([])
        self._model = GamesModel(history, self._queries, self)
        self._overview, self._games = Overview(), GamesPage(self._model)
        self._records, self._pace = RecordsPage(), PacePage(coach)
        self._content, self._placeholder = QWidget(), Placeholder()
        self._pages = QStackedLayout(self)
        self._lay_out()
        self._connect()
        self.resize(_SIZE.boundedTo(self.screen().availableSize() * 0.96))
        self.refresh()

    def refresh(self) -> None:
        """Read the history again, keeping the filters and the order."""
        scope, overview = Selection(self._board.value(), self._mode.value()), self._overview
        chart = overview.measure.value(), overview.span.value()
        read = partial(contents.read, self._history, scope, *chart)
        self._queries.ask("contents", read, partial(self._show, scope), self._show_fault)
        self._games.show_games(scope)
        self._pace.show_games(scope.shape, scope.mode)

    def _show(self, scope: Selection, found: Contents) -> None:
        if not found.boards:
            explanation = _(
                "Win or lose a game, and this window will show your best times, "
                "your streaks and a replay of every game."
            )
            self._show_placeholder(_("No finished games yet"), explanation)
            return
        self._offer_boards(found.boards)
        if self._board.value() != scope.shape:  # Its last game is gone.
            self.refresh()
            return
        self._overview.show_contents(found)
        self._records.show_records(found.records, found.unmeasured)
        if self._pages.currentWidget() is not self._content:
            self._pages.setCurrentWidget(self._content)
            self._overview.focus_figures()

    def _offer_boards(self, played: list[Shape]) -> None:
        shapes = dict.fromkeys([*LEVELS.values(), *sorted(played)])
        self._board.offer([(_("All boards"), None), *((terms.size_name(*s), s) for s in shapes)])

    def _lay_out(self) -> None:
        self._pages.addWidget(QWidget())  # For the moment until the history has answered.
        self._pages.addWidget(self._placeholder)
        self._pages.addWidget(self._content)
        column, filters = QVBoxLayout(self._content), QHBoxLayout()
        column.addLayout(filters)
        self._board.add_to(filters)
        self._mode.add_to(filters)
        filters.addStretch()
        # For small screens and large fonts.
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(self._overview)
        tabs = QTabWidget()
        column.addWidget(tabs)
        tabs.addTab(scroller, _("&Overview"))
        tabs.addTab(self._games, _("&Games"))
        tabs.addTab(self._records, _("&Records"))
        tabs.addTab(self._pace, _("&Pace"))

    def _connect(self) -> None:
        overview = self._overview
        for chooser in (self._board, self._mode, overview.measure, overview.span):
            chooser.currentIndexChanged.connect(self.refresh)
        self._games.filter_changed.connect(self.refresh)
        for page in (overview.best_times, overview.chart, self._games, self._records):
            page.chosen.connect(self._watch)
        self._pace.drills_requested.connect(self.drills_requested)
        self._records.import_chosen.connect(self.import_requested)
        self._games.delete_chosen.connect(self._ask_to_delete)
        self._games.delete_all_chosen.connect(self._ask_to_delete_all)
        self._model.failed.connect(self._show_fault)

    def _show_placeholder(self, heading: str, explanation: str) -> None:
        self._placeholder.show_text(heading, explanation)
        self._pages.setCurrentWidget(self._placeholder)
        self._placeholder.setFocus()

    def _show_fault(self, message: str) -> None:
        self._show_placeholder(_("The history cannot be shown"), message)

    def _watch(self, key: str) -> None:
        read = partial(self._history.record, key)
        self._queries.ask("watch", read, self.replay_requested.emit, self._warn)

    def _ask_to_delete_all(self) -> None:
        read = partial(self._history.keys, self._model.selection)
        self._queries.ask("keys", read, self._ask_to_delete, self._warn)

    def _ask_to_delete(self, keys: list[str]) -> None:
        question = ngettext(
            "Delete {count} game? Its replay and its part in the statistics go for good.",
            "Delete {count} games? Their replays and their part in the statistics go for good.",
            len(keys),
        )
        box = self._box(QMessageBox.Icon.Question, question.format(count=len(keys)))
        delete = box.addButton(_("Delete"), QMessageBox.ButtonRole.DestructiveRole)
        box.setDefaultButton(box.addButton(_("Cancel"), QMessageBox.ButtonRole.RejectRole))
        # Not a closure: as the last owner of this window, it would destroy it inside the box.
        self._to_delete = keys
        delete.clicked.connect(self._delete)
        box.open()

    def _delete(self) -> None:
        delete = partial(self._history.delete, self._to_delete)
        self._queries.ask(None, delete, self._deleted, self._warn)

    def _deleted(self, _nothing: None) -> None:
        self.history_changed.emit()
        self.refresh()

    def _warn(self, message: str) -> None:
        box = self._box(QMessageBox.Icon.Warning, message)
        box.addButton(_("Close"), QMessageBox.ButtonRole.RejectRole)
        box.finished.connect(self.refresh)  # The fault may have been a game that is gone.
        box.open()

    def _box(self, icon: QMessageBox.Icon, text: str) -> QMessageBox:
        box = QMessageBox(icon, self.windowTitle(), text, parent=self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return box
