"""The statistics' tables, without the grid and the grey heading of a spreadsheet."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView, QTableWidget, QTableWidgetItem

from qtmines.gui.history.widgets import LEFT, RIGHT, paint_arrow, theme_of
from qtmines.storage.history.entry import Entry
from qtmines.wording import finished_games

KEY = Qt.ItemDataRole.UserRole
_MARGIN = 7


def list_like(table: QTableView, name: str) -> None:
    """Give a table the look of a list on a card, and let Tab leave it."""
    table.setAccessibleName(name)
    table.setHorizontalHeader(_Heading(table))
    table.setFrameShape(QFrame.Shape.NoFrame)
    table.viewport().setAutoFillBackground(False)
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
    table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(round(table.fontMetrics().height() * 1.7))


class _Heading(QHeaderView):
    """Qt's own painting asks whether each row is selected, which takes seconds in a long list."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self.viewport().setAutoFillBackground(False)

    def sectionSizeFromContents(self, column: int) -> QSize:
        return super().sectionSizeFromContents(column) + QSize(2 * _MARGIN, 0)

    def paintSection(self, painter: QPainter, rect: QRect, column: int) -> None:
        theme, line = theme_of(self), self.fontMetrics().height()
        text, alignment = (
            self.model().headerData(column, self.orientation(), role)
            for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole)
        )
        painter.setPen(theme.colour("line"))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        is_sorted = self.isSortIndicatorShown() and column == self.sortIndicatorSection()
        painter.setPen(theme.colour("accent" if is_sorted else "muted"))
        room = rect.adjusted(_MARGIN, 0, -_MARGIN, 0)
        shown = painter.boundingRect(room, alignment or LEFT, text)
        painter.drawText(room, alignment or LEFT, text)
        if is_sorted:
            x = shown.left() - 0.6 * line if alignment == RIGHT else shown.right() + 0.6 * line
            down = self.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
            paint_arrow(painter, QPointF(x, rect.center().y()), line, down)


class GameTable(QTableWidget):
    """A small table, some of whose cells stand for a game that Enter or a double click opens."""

    chosen = Signal(str)  # A game's key.

    def __init__(self, name: str, headings: Sequence[str], first_figure: int) -> None:
        super().__init__(0, len(headings))
        list_like(self, name)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._first_figure = first_figure
        for column, heading in enumerate(headings):
            self.setHorizontalHeaderItem(column, self._item(column, heading))
        self.itemActivated.connect(self._choose)

    def put(self, row: int, column: int, text: str, game: Entry | None = None) -> QTableWidgetItem:
        item = self._item(column, f" {text} ")
        if game:
            item.setData(KEY, game.key)
            item.setToolTip(finished_games.summary(game))
        font = item.font()
        font.setBold(column >= self._first_figure)
        item.setFont(font)
        self.setItem(row, column, item)
        return item

    def _item(self, column: int, text: str) -> QTableWidgetItem:
        item = QTableWidgetItem(text)
        item.setTextAlignment(LEFT if column < self._first_figure else RIGHT)
        return item

    def _choose(self, item: QTableWidgetItem) -> None:
        if key := item.data(KEY):
            self.chosen.emit(key)
