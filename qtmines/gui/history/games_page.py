"""The statistics' second page: the list of games, to watch or delete."""

from PySide6.QtCore import QItemSelectionModel, QLocale, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QPushButton,
    QStyledItemDelegate,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from qtmines.base.i18n import _, ngettext
from qtmines.core.game import Status
from qtmines.gui.history.games_model import GamesModel, padded
from qtmines.gui.history.overview import LOSSES
from qtmines.gui.history.widgets import Chooser, list_like
from qtmines.storage.history.entry import EVERY_GAME, Selection
from qtmines.wording import finished_games

_CELL_MARGINS = 8


class _Padded(QStyledItemDelegate):
    def displayText(self, value: object, locale: QLocale | QLocale.Language) -> str:
        return padded(value)


class GamesView(QTableView):
    watch_asked = Signal()
    delete_asked = Signal()

    def __init__(self, model: GamesModel) -> None:
        super().__init__()
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setItemDelegate(_Padded(self))
        self.setModel(model)
        list_like(self, _("Finished games"))
        header = self.horizontalHeader()
        header.setStretchLastSection(True)
        header.setSortIndicator(0, Qt.SortOrder.DescendingOrder)
        self.setSortingEnabled(True)
        self.doubleClicked.connect(self.watch_asked)

    def fit_columns(self, rows: list[list[str]]) -> None:
        """Measure the text ourselves: Qt would ask the model many questions about each cell."""
        header, measure = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        for column, texts in enumerate(zip(*rows, strict=True)):
            width = max(map(measure, set(texts))) + measure(padded("")) + _CELL_MARGINS
            self.setColumnWidth(column, max(width, header.sectionSizeHint(column)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.watch_asked.emit()
        elif event.matches(QKeySequence.StandardKey.Delete):
            self.delete_asked.emit()
        else:
            super().keyPressEvent(event)


class GamesPage(QWidget):
    filter_changed = Signal()
    chosen = Signal(str)  # A game's key.
    delete_chosen = Signal(object)  # list[str]
    delete_all_chosen = Signal()

    def __init__(self, model: GamesModel) -> None:
        super().__init__()
        self._model, self._view = model, GamesView(model)
        self._result = Chooser[Selection](_("Result"))
        self._result.offer(_results())
        self._sort = Chooser[tuple[int, Qt.SortOrder]](_("Sort by"))  # Headers take no keys.
        self._sort.offer(_sorts())
        self._count = QLabel()
        self._kept: tuple[set[str], int] = set(), 0  # The selection and the scrolling.
        self._watch = QPushButton(_("&Watch replay"), autoDefault=False)
        self._delete = QPushButton(_("&Delete…"), autoDefault=False)
        self._delete_all = QPushButton(_("Delete all listed…"), autoDefault=False)
        self._lay_out()
        self._connect()

    def show_games(self, scope: Selection) -> None:
        """List the games of a board and a mode."""
        self._model.load(self._result.value()._replace(shape=scope.shape, mode=scope.mode))

    def _note_place(self) -> None:
        self._kept = set(self._selected()), self._view.verticalScrollBar().value()

    def _return_to_place(self, same_list: bool) -> None:
        keys, place = self._kept
        total = self._model.total
        self._count.setText(ngettext("{count} game", "{count} games", total).format(count=total))
        flags = QItemSelectionModel.SelectionFlag
        for row, entry in enumerate(self._model.entries):
            if entry.key in keys:
                index = self._model.index(row, 0)
                self._view.selectionModel().setCurrentIndex(index, flags.Select | flags.Rows)
        self._view.verticalScrollBar().setValue(place if same_list else 0)

    def _lay_out(self) -> None:
        page, top, bottom = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        page.addLayout(top)
        self._result.add_to(top)
        self._sort.add_to(top)
        top.addStretch()
        top.addWidget(self._count)
        page.addWidget(self._view)
        page.addLayout(bottom)
        bottom.addWidget(self._watch)
        bottom.addStretch()
        bottom.addWidget(self._delete)
        bottom.addWidget(self._delete_all)

    def _connect(self) -> None:
        self._result.currentIndexChanged.connect(self.filter_changed)
        self._sort.currentIndexChanged.connect(self._sort_as_chosen)
        self._view.horizontalHeader().sortIndicatorChanged.connect(self._show_sort)
        self._view.selectionModel().selectionChanged.connect(self._enable_buttons)
        self._model.modelAboutToBeReset.connect(self._note_place)
        self._model.loaded.connect(self._return_to_place)
        self._model.modelReset.connect(self._enable_buttons)
        self._model.modelReset.connect(self._fit_columns)
        self._model.rowsInserted.connect(self._fit_columns)
        for signal in (self._watch.clicked, self._view.watch_asked):
            signal.connect(self._ask_to_watch)
        for signal in (self._delete.clicked, self._view.delete_asked):
            signal.connect(self._ask_to_delete)
        self._delete_all.clicked.connect(self.delete_all_chosen)

    def _selected(self) -> list[str]:
        ranges = self._view.selectionModel().selection()
        spans = (ranges.at(number) for number in range(ranges.count()))
        rows = {row for span in spans for row in range(span.top(), span.bottom() + 1)}
        return [self._model.entries[row].key for row in sorted(rows)]

    def _fit_columns(self) -> None:
        self._view.fit_columns(self._model.cells)

    def _enable_buttons(self) -> None:
        selected = len(self._selected())
        self._watch.setEnabled(selected == 1)
        self._delete.setEnabled(selected > 0)
        self._delete_all.setEnabled(bool(self._model.entries))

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
