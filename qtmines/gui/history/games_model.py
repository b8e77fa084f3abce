"""The list of finished games as Qt's views see it. Only the rows that come into view are read."""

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
    page_read = Signal(object)  # Its rows, each a list of texts.

    def __init__(self, history: History, queries: Queries, parent: QObject) -> None:
        super().__init__(parent)
        self._history, self._queries = history, queries
        self._headings = finished_games.headings()
        self.keys: list[str] = []  # Of every game in the list.
        self._rows: dict[str, tuple[Entry, list[str]]] = {}  # Those read, with their texts.
        self._pages_asked: set[int] = set()
        self._shown: _Listing = EVERY_GAME, Order.DATE, True
        self._wanted = self._shown

    def load(self, selection: Selection) -> None:
        self._restart((selection, *self._wanted[1:]))

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        listing = self._wanted[0], _ORDERS[column], order == Qt.SortOrder.DescendingOrder
        if listing != self._wanted:
            self._restart(listing)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def data(self, index: Index, role: int = _TEXT) -> object:
        if role == _ALIGNMENT:
            return _alignment(index.column())
        if role not in (_TEXT, Qt.ItemDataRole.ToolTipRole) or not index.isValid():
            return None
        self._read_page(index.row() // PAGE)
        if not (row := self._rows.get(self.keys[index.row()])):
            return ""
        return row[1][index.column()] if role == _TEXT else finished_games.summary(row[0])

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role in (_TEXT, Qt.ItemDataRole.AccessibleTextRole):
            return self._headings[section]
        return _alignment(section) if role == _ALIGNMENT else None

    def is_won(self, row: int) -> bool | None:
        """None until the row is read."""
        found = self._rows.get(self.keys[row])
        return found[0].won if found else None

    def _restart(self, listing: _Listing) -> None:
        self._wanted = listing
        read = partial(self._history.keys, *listing)
        self._queries.ask("list", read, self._take_keys, self.failed.emit)

    def _take_keys(self, keys: list[str]) -> None:
        """The rows already read stay on show, until they are read again."""
        same, self._shown = self._shown == self._wanted, self._wanted
        self.beginResetModel()
        self.keys = keys
        self._pages_asked.clear()
        self.endResetModel()
        self.loaded.emit(same)
        self._read_page(0)

    def _read_page(self, page: int) -> None:
        if page not in self._pages_asked:
            self._pages_asked.add(page)
            read = partial(self._history.find, self.keys[page * PAGE : (page + 1) * PAGE])
            self._queries.ask(f"page {page}", read, self._take_page, self.failed.emit)

    def _take_page(self, entries: list[Entry]) -> None:
        rows = {entry.key: (entry, finished_games.cells(entry)) for entry in entries}
        self._rows |= rows
        self.page_read.emit([texts for _entry, texts in rows.values()])


def _alignment(column: int) -> Qt.AlignmentFlag:
    return RIGHT if column in finished_games.FIGURES else LEFT
