"""Every finished game, with best times and statistics."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, timedelta
from sqlite3 import Connection

from qtmines.base.i18n import _
from qtmines.core.metrics import Figures, Measure, figures
from qtmines.core.record import Record
from qtmines.core.rules import Grade, Mode, Rules
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.solver.deal.played_grade import played_grade
from qtmines.storage import paths
from qtmines.storage.files import StorageError, once_each
from qtmines.storage.history import bests, breakdown, games, imports, totals, trend
from qtmines.storage.history.bests import Category
from qtmines.storage.history.bests import Placing as Placing
from qtmines.storage.history.breakdown import Breakdown, PlaySession
from qtmines.storage.history.database import Database
from qtmines.storage.history.entry import (
    COLUMNS,
    EVERY_GAME,
    MEASURED_FIELDS,
    OWN,
    Entry,
    Order,
    Selection,
    Shape,
    day_start,
    first_click_of,
)
from qtmines.storage.history.imports import Import
from qtmines.storage.history.totals import Summary
from qtmines.storage.history.trend import Wins

_MEASURED_AT_ONCE = 100
_UNMEASURED = "INDEXED BY unmeasured WHERE zini IS NULL"


class History:
    """Any thread may call. Methods raise `StorageError`, unless they say that they report."""

    def __init__(self, report: Callable[[str], None]) -> None:
        """`report` takes messages for the player, on the calling thread. Nothing is opened yet."""
        self._report_once = once_each(report)
        self.database = Database(paths.history_file(), report)

    def add(self, record: Record, measured: Figures | None = None) -> Placing:
        """Store a finished game. Adding it again changes nothing, and gives the same answer.

        A caller that has the game's figures passes them, which saves playing it through again.
        """
        packed = games.pack(record, measured)

        def store(db: Connection) -> Placing:
            entry, is_new = games.add(db, *packed)
            if is_new and entry.imported:
                games.settle(db, [entry.layout])
            return bests.placing(db, entry)

        return self.database.write(store)

    def set_verdict(self, key: str, verdict: Verdict, reasoning: Reasoning | None) -> None:
        """Note why a game was lost. Reports a fault: the game can be judged again."""

        def store(db: Connection) -> None:
            where = "key = ? AND NOT won"
            totals.count_outcomes(db, where, [key], -1)
            query = f"UPDATE games SET verdict = ?, reasoning = ? WHERE {where}"
            db.execute(query, (verdict, reasoning, key))
            totals.count_outcomes(db, where, [key], 1)

        try:
            self.database.write(store)
        except StorageError as error:
            self._report_once(str(error))

    def record(self, key: str) -> Record:
        query = "SELECT data FROM games LEFT JOIN records USING (id) WHERE key = ?"
        if not (row := self.database.read(lambda db: db.execute(query, (key,)).fetchone())):
            raise StorageError(_("This game is no longer in the history."))
        return games.unpack(row[0])

    def delete(self, keys: Iterable[str]) -> None:
        to_delete = set(keys)
        self.database.write(lambda db: games.delete(db, to_delete))

    def unjudged(self, limit: int, imported: bool = False) -> list[str]:
        """Return the keys of the player's losses that have no verdict, the newest first.

        They are those played here, or else those imported as the player's own.
        """
        return self._keys(
            f"INDEXED BY unjudged WHERE verdict IS NULL AND imported = ? AND {OWN}"
            " ORDER BY played_at DESC, id DESC LIMIT ?",
            [imported, limit],
        )

    def entries(
        self,
        selection: Selection = EVERY_GAME,
        order: Order = Order.DATE,
        descending: bool = False,
        offset: int = 0,
        limit: int = -1,
        own_only: bool = False,
    ) -> list[Entry]:
        where, values = selection.where()
        where += f" AND {OWN}" * own_only
        ordered = f"ORDER BY {order.sql(descending)}"
        page = f"SELECT id FROM games WHERE {where} {ordered} LIMIT ? OFFSET ?"  # Ids sort faster.
        query = f"SELECT {COLUMNS} FROM games NOT INDEXED WHERE id IN ({page}) {ordered}"
        return self.database.read(
            lambda db: list(map(Entry.from_row, db.execute(query, [*values, limit, offset])))
        )

    def latest_own(
        self,
        selection: Selection,
        limit: int,
        solved_bbbv: range,
        least_share: float = 0,
        player: str = "",
    ) -> list[Entry]:
        """Return the latest first tries without help that got so far, the newest first.

        They are the player's own, or else those of the other `player` that is named.
        """
        where, values = selection.where()
        whose = f"NOT {OWN} AND player = ?" if player else OWN
        query = (
            f"SELECT {COLUMNS} FROM games WHERE {where} AND {whose} AND NOT (seen OR assisted)"
            " AND solved_bbbv >= ? AND solved_bbbv < ? AND solved_bbbv >= bbbv * ?"
            " ORDER BY played_at DESC, id DESC LIMIT ?"
        )
        values += *filter(None, [player]), solved_bbbv.start, solved_bbbv.stop, least_share, limit
        return self.database.read(lambda db: list(map(Entry.from_row, db.execute(query, values))))

    def other_players(self, selection: Selection) -> list[str]:
        """Return the names in games that are not the player's own, the most frequent first."""
        where, values = selection.where()
        query = (
            f"SELECT player FROM games WHERE {where} AND NOT {OWN} AND player != ''"
            " GROUP BY player ORDER BY count(*) DESC, player"
        )
        return self.database.read(lambda db: [name for (name,) in db.execute(query, values)])

    def keys(
        self, selection: Selection, order: Order = Order.DATE, descending: bool = False
    ) -> list[str]:
        where, values = selection.where()
        return self._keys(f"WHERE {where} ORDER BY {order.sql(descending)}", values)

    def find(self, keys: Iterable[str]) -> list[Entry]:
        """Return those of these games that are still there."""
        return self.database.read(lambda db: games.find_all(db, keys))

    def count(self, selection: Selection = EVERY_GAME) -> int:
        return self.database.read(lambda db: totals.count(db, selection))

    def boards(self) -> list[Shape]:
        """Return the boards that have games, the most played first."""
        return self.database.read(totals.boards)

    def years(self) -> range:
        """Return the years from the latest game's back to the earliest one's."""
        ends = [*self.entries(descending=True, limit=1), *self.entries(limit=1)]
        years = [date.fromtimestamp(entry.played_at).year for entry in ends]
        return range(years[0], years[-1] - 1, -1) if years else range(0)

    def summary(self, selection: Selection = EVERY_GAME) -> Summary:
        return self.database.read(lambda db: totals.summary(db, selection))

    def wins(self, selection: Selection, measure: Measure) -> list[Wins]:
        def read(db: Connection) -> list[Wins]:
            totals.apply_filters(db, selection, "days")
            return trend.wins(db, selection, measure)

        return self.database.read(read)

    def records(self, selection: Selection = EVERY_GAME) -> dict[Category, dict[Measure, Entry]]:
        """Return the game that holds each record among those selected."""
        return self.database.read(
            lambda db: bests.holders(db, totals.apply_filters(db, selection, "bests"))
        )

    def breakdown(self, selection: Selection, category: Category, measure: Measure) -> Breakdown:
        return self.database.read(lambda db: breakdown.breakdown(db, selection, category, measure))

    def today(self, shape: Shape | None = None, mode: Mode | None = None) -> PlaySession:
        days = date.today(), date.today() + timedelta(1)
        since, until = map(day_start, days)
        selection = Selection(shape, mode, since=since, until=until)
        return self.database.read(lambda db: breakdown.session(db, selection))

    def best_ms(self, rules: Rules) -> int | None:
        """Return the best ranked time under these rules. If they name no grade, any will do."""
        best = self._fastest(rules, [rules.grade] if rules.grade else [None, *Grade])
        return best.time_ms if best else None

    def best_like(self, record: Record) -> Entry | None:
        """Return the fastest ranked win of a game's board size, mode, first click and grade."""
        return self._fastest(record.rules, [played_grade(record)])

    def unmeasured(self) -> int:
        """Return how many games from version 1 still lack their new figures."""
        return len(self._keys(_UNMEASURED, []))

    def measure_some(self) -> int:
        """Give a few of those games their figures, and return how many: 0 when none can be."""
        measured = []
        for key in self._keys(_UNMEASURED, []):
            with suppress(games.Unreadable):
                found = figures(self.record(key))
                measured.append([*(getattr(found, name) for name in MEASURED_FIELDS), key])
            if len(measured) == _MEASURED_AT_ONCE:
                break
        if measured:
            changes = ", ".join(f"{name} = ?" for name in MEASURED_FIELDS)
            query = f"UPDATE games SET {changes} WHERE key = ?"
            self.database.write(lambda db: db.executemany(query, measured).rowcount)
        return len(measured)

    def imports(self) -> list[Import]:
        return self.database.read(imports.listed)

    def take_back(self, number: int) -> Import:
        """Undo an import: delete the games that it brought, and disown those that it claimed."""
        known = any(each.number == number for each in self.imports())
        if known and (undone := self.database.write(lambda db: imports.take_back(db, number))):
            return undone
        raise StorageError(_("There is no import {number} to take back.").format(number=number))

    def _keys(self, clauses: str, values: list[object]) -> list[str]:
        query = f"SELECT key FROM games {clauses}"
        return self.database.read(lambda db: [key for (key,) in db.execute(query, values)])

    def _fastest(self, rules: Rules, grades: list[Grade | None]) -> Entry | None:
        kind = rules.shape, rules.mode, first_click_of(rules), grades
        return self.database.read(lambda db: bests.fastest(db, *kind))
