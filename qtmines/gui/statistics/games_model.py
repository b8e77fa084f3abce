"""The list of finished games as Qt's views see it, read from the history a page at a time."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from qtmines.gui.statistics.widgets import RIGHT
from qtmines.storage.files import StorageError
from qtmines.storage.history.entry import EVERY_GAME, Entry, Order, Selection
from qtmines.storage.history.store import History
from qtmines.wording import finished_games

PAGE = 100
_ORDERS = list(Order)  # One for each column.
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_TEXT, _ALIGNMENT = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.TextAlignmentRole)
_ROOT = QModelIndex()

Index = QModelIndex | QPersistentModelIndex


class GamesModel(QAbstractTableModel):
    failed = Signal(str)

    def __init__(self, history: History) -> None:
        super().__init__()
        self._history = history
        self._headings = finished_games.headings()
        self.selection = EVERY_GAME
        self.entries: list[Entry] = []
        self.cells: list[list[str]] = []
        self.total = 0  # Of the selection, read or not.
        self._order, self._descending = Order.DATE, True
        self._offset: int | None = None  # Of the next page, if there may be one.

    def load(self, selection: Selection) -> None:
        """Read the list afresh: as far down as before, if it is of the same games."""
        wanted = max(PAGE, len(self.entries)) if selection == self.selection else PAGE
        self.selection, self.total = selection, self._history.count(selection)
        self._restart(wanted)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order, self._descending = _ORDERS[column], order == Qt.SortOrder.DescendingOrder
        self._restart(PAGE)

    def canFetchMore(self, parent: Index) -> bool:
        return self._offset is not None and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
        listed = {entry.key for entry in self.entries}  # Another window may have shifted the pages.
        if fresh := [entry for entry in self._read(PAGE) if entry.key not in listed]:
            self.beginInsertRows(_ROOT, len(self.entries), len(self.entries) + len(fresh) - 1)
            self.entries += fresh
            self.cells += map(finished_games.cells, fresh)
            self.endInsertRows()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def data(self, index: Index, role: int = _TEXT) -> object:
        if role == _TEXT and index.isValid():
            return self.cells[index.row()][index.column()]
        return _alignment(index.column()) if role == _ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _TEXT:
            return padded(self._headings[section])
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self._headings[section]
        return _alignment(section) if role == _ALIGNMENT else None

    def _restart(self, count: int) -> None:
        self.beginResetModel()
        self._offset = 0
        self.entries = self._read(count)
        self.cells = list(map(finished_games.cells, self.entries))
        self.endResetModel()

    def _read(self, count: int) -> list[Entry]:
        offset, self._offset = self._offset, None
        if offset is None:
            return []
        try:
            page = self._history.entries(
                self.selection, self._order, self._descending, offset, count
            )
        except StorageError as error:
            self.failed.emit(str(error))
            return []
        if len(page) == count:
            self._offset = offset + count
        return page


def padded(text: object) -> str:
    """Keep a figure clear of the words in the next column."""
    return f" {text} "


def _alignment(column: int) -> Qt.AlignmentFlag:
    return RIGHT if column in finished_games.FIGURES else _LEFT
