"""The statistics window."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import (
    QFrame,
    QMessageBox,
    QScrollArea,
    QStackedLayout,
    QVBoxLayout,
    QWidget,
)

from qtmines.base.i18n import _, ngettext
from qtmines.gui.history import contents
from qtmines.gui.history.contents import Contents
from qtmines.gui.history.filters import FilterChoices, Filters
from qtmines.gui.history.games_model import GamesModel
from qtmines.gui.history.games_page import GamesPage
from qtmines.gui.history.overview import Overview
from qtmines.gui.history.pace_page import PaceChoices, PacePage
from qtmines.gui.history.queries import Queries
from qtmines.gui.history.records_page import RecordsPage
from qtmines.gui.history.widgets import CENTRE, Placeholder, Tabs, ThemedDialog, aside
from qtmines.gui.workers.disk_thread import DiskThread
from qtmines.gui.workers.worker import Worker
from qtmines.storage.history.entry import Selection
from qtmines.storage.history.store import History

_SIZE = QSize(1180, 700)


class StatisticsChoices(NamedTuple):
    """What the player has picked in the window, to open the next one with."""

    page: int
    filters: FilterChoices
    measure: int
    result: int
    pace: PaceChoices


class StatisticsWindow(ThemedDialog):
    replay_requested = Signal(object)  # Record
    import_requested = Signal()
    drills_requested = Signal(object)  # list[Drill]
    moments_requested = Signal(object)  # list[tuple[Record, Moment]]
    history_changed = Signal()

    def __init__(
        self, history: History, disk: DiskThread, coach: Worker, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Statistics"))
        self._history, self._queries = history, Queries(disk, self)
        self._to_delete: list[str] = []  # The games that the open question is about.
        self._filters = Filters()
        self._model = GamesModel(history, self._queries, self)
        self._overview, self._games = Overview(), GamesPage(self._model)
        self._records, self.pace = RecordsPage(), PacePage(coach)
        self._content, self._placeholder = QWidget(), Placeholder()
        self._pages, self._tabs = QStackedLayout(self), Tabs()
        self._lay_out()
        self._connect()
        self.resize(_SIZE.boundedTo(self.screen().availableSize() * 0.96))
        self.refresh()

    def choices(self) -> StatisticsChoices:
        return StatisticsChoices(
            self._tabs.currentIndex(),
            self._filters.choices(),
            self._overview.measure.currentIndex(),
            self._games.result.currentIndex(),
            self.pace.choices(),
        )

    def restore(self, choices: StatisticsChoices) -> None:
        self._tabs.setCurrentIndex(choices.page)
        self._filters.restore(choices.filters)
        self._overview.measure.setCurrentIndex(choices.measure)
        self._games.result.setCurrentIndex(choices.result)
        self.pace.restore(choices.pace)

    def refresh(self) -> None:
        """Read the history again, keeping the filters and the order."""
        scope = self._filters.selection()
        read = partial(contents.read, self._history, scope, self._overview.measure.value())
        self._queries.ask("contents", read, partial(self._show, scope), self._show_fault)
        self._games.show_games(scope)
        self.pace.show_games(scope)

    def _show(self, scope: Selection, found: Contents) -> None:
        if not found.boards:
            explanation = _(
                "Win or lose a game, and this window will show your best times, "
                "your progress and a replay of every game."
            )
            self._show_placeholder(_("No finished games yet"), explanation)
            return
        self._filters.offer(found.boards, found.years)
        if self._filters.selection() != scope:  # The last game of its board or year is gone.
            self.refresh()
            return
        self._overview.show_contents(found)
        self._records.show_records(found.records)
        self._records.explain_absence(found.games, is_filtered=scope != Selection())
        if self._pages.currentWidget() is not self._content:
            self._pages.setCurrentWidget(self._content)
            if self._overview.isVisible():
                self._overview.focus_figures()
            else:
                self._tabs.setFocus()
        self._break_down()

    def _break_down(self) -> None:
        if (pick := self._records.pick) and self._records.isVisible():
            read = partial(self._history.breakdown, self._filters.selection(), *pick)
            show = partial(self._records.show_breakdown, pick[1])
            self._queries.ask("breakdown", read, show, self._show_fault)

    def _lay_out(self) -> None:
        waiting = aside(_("Reading…"))  # Until the history has answered.
        waiting.setAlignment(CENTRE)
        self._pages.addWidget(waiting)
        self._pages.addWidget(self._placeholder)
        self._pages.addWidget(self._content)
        column = QVBoxLayout(self._content)
        column.addWidget(self._filters)
        # For small screens and large fonts.
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(self._overview)
        tabs = self._tabs
        tabs.currentChanged.connect(self._break_down)
        column.addWidget(tabs)
        tabs.addTab(scroller, _("&Overview"))
        tabs.addTab(self._games, _("&Games"))
        tabs.addTab(self._records, _("&Records"))
        tabs.addTab(self.pace, _("&Pace"))

    def _connect(self) -> None:
        overview = self._overview
        self._filters.changed.connect(self.refresh)
        overview.measure.currentIndexChanged.connect(self.refresh)
        self._records.picked.connect(self._break_down)
        for page in (overview.best_times, overview.chart, self._games, self._records):
            page.chosen.connect(self._watch)
        self.pace.moments_requested.connect(self.moments_requested)
        self.pace.drills_requested.connect(self.drills_requested)
        self._records.import_chosen.connect(self.import_requested)
        self.pace.preview.bring.clicked.connect(self.import_requested)
        self._placeholder.bring.clicked.connect(self.import_requested)
        self._games.delete_chosen.connect(self._ask_to_delete)
        self._placeholder.retry.clicked.connect(self.refresh)
        self._model.failed.connect(self._show_fault)

    def _show_placeholder(self, heading: str, explanation: str, is_fault: bool = False) -> None:
        self._placeholder.retry.setVisible(is_fault)
        self._placeholder.bring.setVisible(not is_fault)
        self._placeholder.show_text(heading, explanation)
        self._pages.setCurrentWidget(self._placeholder)
        self._placeholder.setFocus()

    def _show_fault(self, message: str) -> None:
        self._show_placeholder(_("The history cannot be shown"), message, is_fault=True)

    def _watch(self, key: str) -> None:
        read = partial(self._history.record, key)
        self._queries.ask("watch", read, self.replay_requested.emit, self._warn)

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
