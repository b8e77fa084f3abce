"""The statistics' page of records, and a closer look at the category that is picked."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from qtmines.base.i18n import _
from qtmines.core.metrics import Measure
from qtmines.core.rules import LEVELS, FirstClick, Grade, Mode
from qtmines.gui.history.tables import KEY, GameTable
from qtmines.gui.history.widgets import (
    CENTRE,
    BarsPanel,
    Button,
    Panel,
    aside,
    paint_tile,
    theme_of,
)
from qtmines.gui.style.widgets import scaled
from qtmines.storage.history.bests import Category
from qtmines.storage.history.breakdown import Breakdown
from qtmines.storage.history.entry import Entry
from qtmines.wording import finished_games, terms
from qtmines.wording.finished_games import NOTHING

_NAMES = 3  # The columns before the records.
_ROWS_IN_VIEW = 4
_TILES_IN_A_ROW = 10
_TILE = Qt.ItemDataRole.UserRole + 1  # Its 3BV, its time as text, and its colour.


class RecordsPage(QWidget):
    chosen = Signal(str)  # A game's key.
    picked = Signal()  # Another category or measure.
    import_chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._records: dict[Category, dict[Measure, Entry]] | None = None
        self._categories: list[Category] = []
        self._breakdown: object = None
        headings = [_("Board"), _("Rules"), _("Style"), *map(finished_games.measure_name, Measure)]
        self._table = GameTable(_("Records"), headings, _NAMES)
        for column in range(_NAMES):
            fitted = QHeaderView.ResizeMode.ResizeToContents
            self._table.horizontalHeader().setSectionResizeMode(column, fitted)
        self._tiles = _TilesByBbbv()
        self._holders = GameTable(_("History of the record"), [_("Date"), _("Record")], 1)
        self._holders.setSelectionBehavior(GameTable.SelectionBehavior.SelectRows)
        self._holders.horizontalHeader().hide()
        self._holders_panel = Panel("")
        self._under = BarsPanel(_("Wins under a round time"), _("None so far."), 2)
        self._note, self._details = aside(), QWidget()
        self._table_panel, self._absence = Panel(""), aside()
        self._absence.setAlignment(CENTRE)
        self._lay_out()
        for table in (self._table, self._tiles, self._holders):
            table.chosen.connect(self.chosen)
        self._table.currentCellChanged.connect(self.picked)

    @property
    def pick(self) -> tuple[Category, Measure] | None:
        """A row's names stand for its best time."""
        row, column = self._table.currentRow(), max(self._table.currentColumn() - _NAMES, 0)
        return (self._categories[row], list(Measure)[column]) if row >= 0 else None

    def show_records(self, records: dict[Category, dict[Measure, Entry]]) -> None:
        if records == self._records:
            return
        table, pick = self._table, self.pick
        self._records, self._categories = records, sorted(records, key=_order)
        with QSignalBlocker(table):
            table.setRowCount(0)
            table.setRowCount(len(records))
            for row, category in enumerate(self._categories):
                self._show_row(row, category, records[category])
            if records:
                category, measure = pick if pick and pick[0] in records else self._freshest()
                column = _NAMES + list(Measure).index(measure)
                table.setCurrentCell(self._categories.index(category), column)
        height = table.verticalHeader().defaultSectionSize() * min(len(records), _ROWS_IN_VIEW)
        table.setFixedHeight(table.horizontalHeader().sizeHint().height() + height + 2)
        for part in (self._table_panel, self._details):
            part.setVisible(bool(records))
        self._absence.setVisible(not records)
        watch = _("Pick a record to look closer. Double-click any time to watch its game.")
        self._note.setText(watch if records else "")

    def explain_absence(self, games: int, is_filtered: bool) -> None:
        """Set the words that stand in place of a table without records."""
        if not games:
            self._absence.setText(_("No games match these filters."))
        elif is_filtered:
            self._absence.setText(_("None of these games set a record."))
        else:
            self._absence.setText(_("Win a ranked game, and its records appear here."))

    def show_breakdown(self, measure: Measure, found: Breakdown) -> None:
        if (measure, found) == self._breakdown:
            return  # The tables keep their places.
        self._breakdown = measure, found
        self._tiles.show_bests(found.best_by_bbbv)
        title = _("How the record fell: {figure}")
        self._holders_panel.set_title(title.format(figure=finished_games.measure_name(measure)))
        self._holders.setRowCount(len(found.record_holders))
        for row, game in enumerate(reversed(found.record_holders)):
            self._holders.put(row, 0, terms.date_and_time(game.played_at), game)
            self._holders.put(row, 1, _record_text(measure, game), game)
        under = _("Under {seconds} s")
        counts = [(under.format(seconds=limit), count) for limit, count in found.under.items()]
        self._under.show_counts(counts, found.wins)

    def _freshest(self) -> tuple[Category, Measure]:
        """Return the category in which a record fell last, as the likeliest to be wanted."""
        held = self._records or {}
        latest = max(held, key=lambda each: max(game.played_at for game in held[each].values()))
        return latest, Measure.TIME

    def _show_row(self, row: int, category: Category, held: dict[Measure, Entry]) -> None:
        names = (
            terms.size_name(*category.shape),
            finished_games.kind_name(category.mode, category.first_click, category.grade),
            finished_games.style_name(category.used_flags),
        )
        for column, name in enumerate(names):
            self._table.put(row, column, name, held.get(Measure.TIME))
        for column, measure in enumerate(Measure, _NAMES):
            game = held.get(measure)
            self._table.put(row, column, _record_text(measure, game) if game else NOTHING, game)

    def _lay_out(self) -> None:
        records, tiles = self._table_panel, Panel(self._tiles.accessibleName())
        records.body.addWidget(self._table)
        tiles.body.addWidget(self._tiles)
        self._holders_panel.body.addWidget(self._holders)
        details, beside = QHBoxLayout(self._details), QVBoxLayout()
        details.setContentsMargins(0, 0, 0, 0)
        details.addWidget(tiles, 2)
        details.addLayout(beside, 1)
        beside.addWidget(self._holders_panel, 1)
        beside.addWidget(self._under)
        bring = Button(_("&Import replays…"))
        bring.clicked.connect(self.import_chosen)
        page, bottom = QVBoxLayout(self), QHBoxLayout()
        page.setContentsMargins(0, 8, 0, 0)
        page.addWidget(records)
        page.addWidget(self._details, 1)
        page.addWidget(self._absence, 1)
        page.addLayout(bottom)
        bottom.addWidget(self._note, 1)
        bottom.addWidget(bring)


class _TilesByBbbv(GameTable):
    """A board with a cell for each 3BV. Those that have been won are open, and show their time."""

    def __init__(self) -> None:
        super().__init__(_("Best time for each 3BV"), [""] * _TILES_IN_A_ROW, 0)
        self.horizontalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(round(2.5 * self.fontMetrics().height()))
        self.setItemDelegate(_TilePainter(self))

    def show_bests(self, bests: dict[int, Entry]) -> None:
        rows = sorted({bbbv // _TILES_IN_A_ROW for bbbv in bests})
        self.setRowCount(len(rows))
        fastest = min((game.time_ms for game in bests.values()), default=0)
        for row, tens in enumerate(rows):
            for column in range(_TILES_IN_A_ROW):
                game = bests.get(bbbv := tens * _TILES_IN_A_ROW + column)
                time = terms.seconds(game.time_ms) if game else NOTHING
                text = _("3BV {count}: {time}").format(count=bbbv, time=time)
                face = terms.hundredths(game.time_ms) if game else ""
                colour = "number-3" if game and game.time_ms == fastest else "number-1"
                self.put(row, column, text, game).setData(_TILE, (bbbv, face, colour))


class _TilePainter(QStyledItemDelegate):
    def __init__(self, table: GameTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        (bbbv, face, colour), theme = index.data(_TILE), theme_of(self._table)
        area, focus = option.rect, bool(option.state & QStyle.StateFlag.State_HasFocus)
        painter.save()
        paint_tile(painter, theme, area, covered=not index.data(KEY), focus=focus)
        painter.setFont(scaled(option.font, 0.85))
        if face:
            painter.setPen(theme.colour("muted"))
            painter.drawText(area.adjusted(0, 3, 0, -area.height() // 2), CENTRE, str(bbbv))
            painter.setPen(theme.colour(colour))
            painter.setFont(scaled(option.font, 1, bold=True))
            painter.drawText(area.adjusted(0, area.height() // 2 - 3, 0, -3), CENTRE, face)
        elif bbbv:
            painter.drawText(area, CENTRE, str(bbbv))
        painter.restore()


def _record_text(measure: Measure, game: Entry) -> str:
    values = game.time_ms, game.bbbv_per_second, game.efficiency
    return finished_games.measure_text(measure, values[list(Measure).index(measure)] or 0)


def _order(category: Category) -> tuple[object, ...]:
    return (
        category.shape not in LEVELS.values(),
        category.shape[0] * category.shape[1],
        category.shape,
        list(Mode).index(category.mode),
        list(FirstClick).index(category.first_click),
        [None, *Grade].index(category.grade),
        not category.used_flags,
    )
