"""The statistics' page of records: time, 3BV/s and efficiency for each kind of game."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from qtmines.base.i18n import _, ngettext
from qtmines.core.metrics import Measure
from qtmines.core.rules import LEVELS, FirstClick, Grade, Mode
from qtmines.gui.history.widgets import LEFT, RIGHT, label, list_like
from qtmines.storage.history.bests import Kind
from qtmines.storage.history.entry import Entry
from qtmines.wording import finished_games, terms

_NAMES = 3  # The columns before the records.
_KEY = Qt.ItemDataRole.UserRole


class RecordsPage(QWidget):
    chosen = Signal(str)  # A game's key.
    import_chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._shown: dict[Kind, dict[Measure, Entry]] = {}
        self._table = self._make_table()
        self._note = label(wrap=True)
        self._watch = QPushButton(_("&Watch replay"), autoDefault=False)
        self._watch.setEnabled(False)
        bring = QPushButton(_("&Import replays…"), autoDefault=False)
        page, bottom = QVBoxLayout(self), QHBoxLayout()
        page.addWidget(self._note)
        page.addWidget(self._table)
        page.addLayout(bottom)
        bottom.addWidget(self._watch)
        bottom.addStretch()
        bottom.addWidget(bring)
        bring.clicked.connect(self.import_chosen)
        self._watch.clicked.connect(self._choose)
        self._table.activated.connect(self._choose)
        self._table.currentCellChanged.connect(lambda: self._watch.setEnabled(bool(self._key())))

    def show_records(self, records: dict[Kind, dict[Measure, Entry]], unmeasured: int) -> None:
        self._note.setText(_note(records, unmeasured))
        if records == self._shown:
            return
        self._shown, table = records, self._table
        table.setRowCount(0)
        table.setRowCount(len(records))
        for row, kind in enumerate(sorted(records, key=_order)):
            names = (
                terms.size_name(*kind.shape),
                finished_games.kind_name(kind.mode, kind.first_click, kind.grade),
                finished_games.style_name(kind.used_flags),
            )
            for column, name in enumerate(names):
                table.setItem(row, column, QTableWidgetItem(name))
            for column, measure in enumerate(Measure, _NAMES):
                table.setItem(row, column, _record_item(measure, records[kind].get(measure)))
        line = self.fontMetrics().height()
        for column in range(table.columnCount()):
            table.resizeColumnToContents(column)
            table.setColumnWidth(column, max(table.columnWidth(column) + line, 6 * line))

    def _make_table(self) -> QTableWidget:
        headings = [_("Board"), _("Rules"), _("Style"), *map(finished_games.measure_name, Measure)]
        table = QTableWidget(0, len(headings))
        list_like(table, _("Records"))
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        for column, heading in enumerate(headings):
            item = QTableWidgetItem(heading)
            item.setTextAlignment(LEFT if column < _NAMES else RIGHT)
            table.setHorizontalHeaderItem(column, item)
        return table

    def _key(self) -> str:
        """A row's names stand for its best time."""
        item = self._table.item(self._table.currentRow(), max(self._table.currentColumn(), _NAMES))
        return (item and item.data(_KEY)) or ""

    def _choose(self) -> None:
        if key := self._key():
            self.chosen.emit(key)


def _note(records: dict[Kind, dict[Measure, Entry]], unmeasured: int) -> str:
    if unmeasured:
        return ngettext(
            "{count} older game is still being measured, so a record may be missing.",
            "{count} older games are still being measured, so a record may be missing.",
            unmeasured,
        ).format(count=unmeasured)
    if not records:
        return _("Win a ranked game, and its records appear here.")
    text = _("Double-click a record to watch its game.")
    if any(_is_starred(*record) for held in records.values() for record in held.items()):
        return f"{text}  {_('* The game was paused.')}"
    return text


def _is_starred(measure: Measure, entry: Entry) -> bool:
    return entry.paused and measure is not Measure.EFFICIENCY


def _record_item(measure: Measure, entry: Entry | None) -> QTableWidgetItem:
    item = QTableWidgetItem(finished_games.NOTHING)
    item.setTextAlignment(RIGHT)
    if entry:
        values = entry.time_ms, entry.bbbv_per_second, entry.efficiency
        text = finished_games.measure_text(measure, values[list(Measure).index(measure)] or 0)
        item.setText("* " * _is_starred(measure, entry) + text)
        item.setData(_KEY, entry.key)
        item.setToolTip(finished_games.summary(entry))
        font = item.font()
        font.setBold(True)
        item.setFont(font)
    return item


def _order(kind: Kind) -> tuple[object, ...]:
    return (
        kind.shape not in LEVELS.values(),
        kind.shape[0] * kind.shape[1],
        kind.shape,
        list(Mode).index(kind.mode),
        [None, *FirstClick].index(kind.first_click),
        [None, *Grade].index(kind.grade),
        not kind.used_flags,
    )
