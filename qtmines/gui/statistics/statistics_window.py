"""The statistics window."""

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

from qtmines.core.i18n import _, ngettext
from qtmines.core.rules import LEVELS, Mode
from qtmines.gui.statistics.games_model import GamesModel
from qtmines.gui.statistics.games_page import GamesPage
from qtmines.gui.statistics.overview import Overview
from qtmines.gui.statistics.widgets import Chooser, Placeholder
from qtmines.storage.files import StorageError
from qtmines.storage.history.entry import Selection, Shape
from qtmines.storage.history.store import History
from qtmines.wording import terms

_SIZE = QSize(980, 620)


class StatisticsWindow(QDialog):
    replay_requested = Signal(object)  # Record

    def __init__(self, history: History, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Statistics"))
        self._history = history
        self._to_delete: list[str] = []  # The games that the open question is about.
        self._board = Chooser[Shape | None](_("Board"))
        self._mode = Chooser[Mode | None](_("Mode"))
        self._mode.offer([(_("All modes"), None), *((terms.mode_name(m), m) for m in Mode)])
        self._model = GamesModel(history)
        self._overview, self._games = Overview(history), GamesPage(self._model)
        self._content, self._placeholder = QWidget(), Placeholder()
        self._pages = QStackedLayout(self)
        self._lay_out()
        self._connect()
        self.resize(_SIZE.boundedTo(self.screen().availableSize() * 0.96))
        self.refresh()

    def refresh(self) -> None:
        """Read the history again, keeping the filters and the order."""
        try:
            boards = self._history.boards()
            if not boards:
                explanation = _(
                    "Win or lose a game, and this window will show your best times, "
                    "your streaks and a replay of every game."
                )
                self._show_placeholder(_("No finished games yet"), explanation)
                return
            shapes = dict.fromkeys([*LEVELS.values(), *sorted(boards)])
            self._board.offer(
                [(_("All boards"), None), *((terms.size_name(*s), s) for s in shapes)]
            )
            self._pages.setCurrentWidget(self._content)
            shape, mode = self._board.value(), self._mode.value()
            self._overview.show_games(shape, mode, boards)
            self._games.show_games(Selection(shape, mode))
        except StorageError as error:
            self._show_fault(str(error))

    def _lay_out(self) -> None:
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

    def _connect(self) -> None:
        self._board.currentIndexChanged.connect(self.refresh)
        self._mode.currentIndexChanged.connect(self.refresh)
        self._games.filter_changed.connect(self.refresh)
        self._overview.best_times.chosen.connect(self._watch)
        self._games.chosen.connect(self._watch)
        self._games.delete_chosen.connect(self._ask_to_delete)
        self._games.delete_all_chosen.connect(self._ask_to_delete_all)
        self._model.failed.connect(self._show_fault)

    def _show_placeholder(self, heading: str, explanation: str) -> None:
        self._placeholder.show_text(heading, explanation)
        self._pages.setCurrentWidget(self._placeholder)

    def _show_fault(self, message: str) -> None:
        self._show_placeholder(_("The history cannot be shown"), message)

    def _watch(self, key: str) -> None:
        try:
            self.replay_requested.emit(self._history.record(key))
        except StorageError as error:
            self._warn(error)

    def _ask_to_delete_all(self) -> None:
        try:
            self._ask_to_delete(self._history.keys(self._model.selection))
        except StorageError as error:
            self._warn(error)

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
        try:
            self._history.delete(self._to_delete)
        except StorageError as error:
            self._warn(error)
        self.refresh()

    def _warn(self, error: StorageError) -> None:
        box = self._box(QMessageBox.Icon.Warning, str(error))
        box.addButton(_("Close"), QMessageBox.ButtonRole.RejectRole)
        box.finished.connect(self.refresh)  # The fault may have been a game that is gone.
        box.open()

    def _box(self, icon: QMessageBox.Icon, text: str) -> QMessageBox:
        box = QMessageBox(icon, self.windowTitle(), text, parent=self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return box
