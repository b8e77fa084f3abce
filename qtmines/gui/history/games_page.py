"""The statistics' second page: the list of games, to watch or delete."""

from functools import lru_cache
from itertools import groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QLocale, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QShowEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from qtmines.base.i18n import _, ngettext
from qtmines.core.game import Status
from qtmines.gui.history.games_model import GamesModel, Index
from qtmines.gui.history.overview import LOSSES
from qtmines.gui.history.tables import list_like
from qtmines.gui.history.widgets import CENTRE, Button, Chooser, Panel, aside, theme_of
from qtmines.gui.style import tiles
from qtmines.storage.history.entry import EVERY_GAME, Selection
from qtmines.wording import finished_games

_CELL_MARGINS = 16
_pixmap = lru_cache(maxsize=8)(tiles.pixmap)


class _Cells(QStyledItemDelegate):
    """Keeps a figure clear of the next column, and starts a row with a flag or a mine."""

    def __init__(self, view: QTableView, model: GamesModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model

    def displayText(self, value: object, locale: QLocale | QLocale.Language) -> str:
        return f" {value} "

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if index.column() == 0:
            option = QStyleOptionViewItem(option)
            side, ratio = option.rect.height(), self._view.devicePixelRatioF()
            if (won := self._model.is_won(index.row())) is not None:
                for picture in ("covered", "flag") if won else ("open", "mine"):
                    drawn = _pixmap(theme_of(self._view), picture, side - 2, ratio)
                    painter.drawPixmap(option.rect.topLeft() + QPoint(1, 1), drawn)
            option.rect = option.rect.adjusted(side + 2, 0, 0, 0)
        super().paint(painter, option, index)


class GamesView(QTableView):
    watch_asked = Signal()
    delete_asked = Signal()

    def __init__(self, model: GamesModel) -> None:
        super().__init__()
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setItemDelegate(_Cells(self, model))
        self._widths = [0] * model.columnCount()
        self.setModel(model)
        list_like(self, _("Finished games"))
        header = self.horizontalHeader()
        header.setStretchLastSection(True)
        header.setSectionsClickable(True)
        header.setSortIndicator(0, Qt.SortOrder.DescendingOrder)
        self.setSortingEnabled(True)
        self.doubleClicked.connect(self.watch_asked)

    def take_rows(self, rows: list[list[str]]) -> None:
        """Widen the columns for these. Qt would ask the model many questions about each cell."""
        header, measure = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        for column, texts in enumerate([*zip(*rows, strict=True)][:-1]):
            width = max(map(measure, set(texts))) + measure("  ") + _CELL_MARGINS
            width += 0 if column else self.rowHeight(0) + 2
            self._widths[column] = max(self._widths[column], width, header.sectionSizeHint(column))
            self.setColumnWidth(column, self._widths[column])
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.watch_asked.emit()
        elif event.matches(QKeySequence.StandardKey.Delete):
            self.delete_asked.emit()
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):  # Of the list, and not of a row.
            self._jump(event)
        else:
            super().keyPressEvent(event)

    def _jump(self, event: QKeyEvent) -> None:
        row = 0 if event.key() == Qt.Key.Key_Home else self.model().rowCount() - 1
        target, flags = self.model().index(row, 0), QItemSelectionModel.SelectionFlag
        extends = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        start = self.currentIndex() if extends and self.currentIndex().isValid() else target
        self.selectionModel().setCurrentIndex(target, flags.NoUpdate)
        rows = QItemSelection(start.siblingAtColumn(0), target)
        self.selectionModel().select(rows, flags.ClearAndSelect | flags.Rows)
        self.scrollTo(target)


class GamesPage(QWidget):
    chosen = Signal(str)  # A game's key.
    delete_chosen = Signal(object)  # list[str]

    def __init__(self, model: GamesModel) -> None:
        super().__init__()
        self._model, self._view = model, GamesView(model)
        self.result = Chooser[Selection](_("Result"))
        self.result.offer(_results())
        self._sort = Chooser[tuple[int, Qt.SortOrder]](_("Sort by"))  # Headers take no keys.
        self._sort.offer(_sorts())
        self._count, self._scope = aside(wrap=False), EVERY_GAME
        self._absence = aside(_("No games match these filters."))
        self._absence.setAlignment(CENTRE)
        self._absence.hide()
        self._kept: tuple[set[str], int] = set(), 0  # The selection and the scrolling.
        self._watch = Button(_("&Watch replay"))
        self._delete = Button(_("&Delete…"))
        self._delete_all = Button(_("Delete all listed…"))
        self._lay_out()
        self._connect()

    def show_games(self, scope: Selection) -> None:
        self._scope = scope
        self._load()

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _load(self) -> None:
        """A long history takes a moment to list, so that waits until the page is looked at."""
        if self.isVisible():
            result = self.result.value()
            self._model.load(self._scope._replace(won=result.won, verdict=result.verdict))

    def _note_place(self) -> None:
        self._kept = set(self._selected()), self._view.verticalScrollBar().value()

    def _return_to_place(self, same_list: bool) -> None:
        keys, place = self._kept
        total = len(self._model.keys)
        self._absence.setVisible(not total)
        self._count.setText(ngettext("{count} game", "{count} games", total).format(count=total))
        model, flags, kept = self._model, QItemSelectionModel.SelectionFlag, QItemSelection()
        row = 0
        for is_kept, run in groupby(model.keys if keys else (), keys.__contains__):
            first, row = row, row + len(list(run))
            if is_kept:
                kept.select(model.index(first, 0), model.index(row - 1, 0))
        if not kept.isEmpty():
            self._view.selectionModel().setCurrentIndex(kept.at(0).topLeft(), flags.NoUpdate)
            self._view.selectionModel().select(kept, flags.Select | flags.Rows)
        self._view.updateGeometries()  # For the scroll bar's new range.
        self._view.verticalScrollBar().setValue(place if same_list else 0)

    def _lay_out(self) -> None:
        page, bottom, card = QVBoxLayout(self), QHBoxLayout(), Panel("")
        page.setContentsMargins(0, 8, 0, 0)
        self.result.add_to(card.heading)
        self._sort.add_to(card.heading)
        card.heading.addStretch()
        card.heading.addWidget(self._count)
        card.body.addWidget(self._view)
        QVBoxLayout(self._view.viewport()).addWidget(self._absence)
        page.addWidget(card)
        page.addLayout(bottom)
        bottom.addWidget(self._watch)
        bottom.addStretch()
        bottom.addWidget(self._delete)
        bottom.addWidget(self._delete_all)
        self._enable_buttons()

    def _connect(self) -> None:
        self.result.currentIndexChanged.connect(self._load)
        self._sort.currentIndexChanged.connect(self._sort_as_chosen)
        self._view.horizontalHeader().sortIndicatorChanged.connect(self._show_sort)
        self._view.selectionModel().selectionChanged.connect(self._enable_buttons)
        self._model.modelAboutToBeReset.connect(self._note_place)
        self._model.loaded.connect(self._return_to_place)
        self._model.modelReset.connect(self._enable_buttons)
        self._model.page_read.connect(self._view.take_rows)
        for signal in (self._watch.clicked, self._view.watch_asked):
            signal.connect(self._ask_to_watch)
        for signal in (self._delete.clicked, self._view.delete_asked):
            signal.connect(self._ask_to_delete)
        self._delete_all.clicked.connect(self._ask_to_delete_all)

    def _selected(self) -> list[str]:
        ranges = self._view.selectionModel().selection()
        spans = (ranges.at(number) for number in range(ranges.count()))
        rows = {row for span in spans for row in range(span.top(), span.bottom() + 1)}
        return [self._model.keys[row] for row in sorted(rows)]

    def _enable_buttons(self) -> None:
        selected = len(self._selected())
        self._watch.setEnabled(selected == 1)
        self._delete.setEnabled(selected > 0)
        self._delete_all.setEnabled(bool(self._model.keys))

    def _sort_as_chosen(self) -> None:
        self._view.horizontalHeader().setSortIndicator(*self._sort.value())

    def _show_sort(self, column: int, order: Qt.SortOrder) -> None:
        self._sort.choose((column, order))

    def _ask_to_watch(self) -> None:
        if len(keys := self._selected()) == 1:
            self.chosen.emit(keys[0])

    def _ask_to_delete(self) -> None:
        if keys := self._selected():
            self.delete_chosen.emit(keys)

    def _ask_to_delete_all(self) -> None:
        self.delete_chosen.emit(self._model.keys)


def _results() -> list[tuple[str, Selection]]:
    return [
        (_("All results"), EVERY_GAME),
        (finished_games.result(Status.WON, None), Selection(won=True)),
        (finished_games.result(Status.LOST, None), Selection(won=False)),
        *((finished_games.result(Status.LOST, why), Selection(verdict=why)) for why in LOSSES),
    ]


def _sorts() -> list[tuple[str, tuple[int, Qt.SortOrder]]]:
    forms = (
        (Qt.SortOrder.DescendingOrder, _("{column}, descending")),
        (Qt.SortOrder.AscendingOrder, _("{column}, ascending")),
    )
    return [
        (form.format(column=heading), (column, order))
        for column, heading in enumerate(finished_games.headings())
        for order, form in forms
    ]
