"""The list of finished games as Qt's views see it, read from the history a page at a time."""

from functools import partial

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)

from qtmines.gui.history.queries import Queries
from qtmines.gui.history.widgets import LEFT, RIGHT
from qtmines.storage.history.entry import EVERY_GAME, Entry, Order, Selection
from qtmines.storage.history.store import History
from qtmines.wording import finished_games

PAGE = 100
_ORDERS = list(Order)  # One for each column.
_TEXT, _ALIGNMENT = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.TextAlignmentRole)
_ROOT = QModelIndex()

_Listing = tuple[Selection, Order, bool]  # The last says whether it descends.
Index = QModelIndex | QPersistentModelIndex


class GamesModel(QAbstractTableModel):
    failed = Signal(str)
    loaded = Signal(bool)  # Whether it is the same list as before, in the same order.

    def __init__(self, history: History, queries: Queries, parent: QObject) -> None:
        super().__init__(parent)
        self._history, self._queries = history, queries
        self._headings = finished_games.headings()
        self.entries: list[Entry] = []
        self.cells: list[list[str]] = []
        self.total = 0  # Of the selection, read or not.
        self._shown: _Listing = EVERY_GAME, Order.DATE, True
        self._wanted = self._shown
        self._offset: int | None = None  # Of the next page, if there may be one to ask for.

    @property
    def selection(self) -> Selection:
        return self._shown[0]

    def load(self, selection: Selection) -> None:
        self._restart((selection, *self._wanted[1:]))

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._restart((self._wanted[0], _ORDERS[column], order == Qt.SortOrder.DescendingOrder))

    def canFetchMore(self, parent: Index) -> bool:
        return self._offset is not None and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
        if self._offset is not None:
            self._ask(self._offset, PAGE)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def data(self, index: Index, role: int = _TEXT) -> object:
        if role == _TEXT and index.isValid():
            return self.cells[index.row()][index.column()]
        if role == Qt.ItemDataRole.ToolTipRole and index.isValid():
            return finished_games.summary(self.entries[index.row()])
        return _alignment(index.column()) if role == _ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _TEXT:
            return padded(self._headings[section])
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self._headings[section]
        return _alignment(section) if role == _ALIGNMENT else None

    def _restart(self, listing: _Listing) -> None:
        """Read the list afresh: as far down as before, if it is the same."""
        self._wanted = listing
        self._ask(0, max(PAGE, len(self.entries)) if listing == self._shown else PAGE)

    def _ask(self, offset: int, count: int) -> None:
        self._offset = None
        read = partial(_read, self._history, self._wanted, offset, count)
        self._queries.ask("list", read, partial(self._take, offset, count), self.failed.emit)

    def _take(self, offset: int, count: int, answer: tuple[int, list[Entry]]) -> None:
        self.total, page = answer
        self._offset = offset + count if len(page) == count else None
        if not offset:
            same, self._shown = self._shown == self._wanted, self._wanted
            self.beginResetModel()
            self.entries, self.cells = page, list(map(finished_games.cells, page))
            self.endResetModel()
            self.loaded.emit(same)
            return
        listed = {entry.key for entry in self.entries}  # Another window may have shifted the pages.
        if fresh := [entry for entry in page if entry.key not in listed]:
            self.beginInsertRows(_ROOT, len(self.entries), len(self.entries) + len(fresh) - 1)
            self.entries += fresh
            self.cells += map(finished_games.cells, fresh)
            self.endInsertRows()


def _read(history: History, listing: _Listing, offset: int, count: int) -> tuple[int, list[Entry]]:
    return history.count(listing[0]), history.entries(*listing, offset, count)


def padded(text: object) -> str:
    """Keep a figure clear of the words in the next column."""
    return f" {text} "


def _alignment(column: int) -> Qt.AlignmentFlag:
    return RIGHT if column in finished_games.FIGURES else LEFT
