"""Every finished game, with best times and statistics."""

import zlib
from collections.abc import Callable, Iterable
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from qtmines.core.i18n import _
from qtmines.core.metrics import figures
from qtmines.core.record import Record
from qtmines.core.rules import LEVELS, Grade, Level, Mode, Rules
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.formats import record as record_format
from qtmines.formats.errors import FormatError
from qtmines.storage import paths
from qtmines.storage.files import StorageError, once_each
from qtmines.storage.history import tallies
from qtmines.storage.history.database import FILE_NAME, Database, find, insert
from qtmines.storage.history.entry import COLUMNS, EVERY_GAME, Entry, Order, Selection, Shape
from qtmines.storage.history.tallies import Summary, Week

_LAST_ID = 2**63 - 1


class Placing(NamedTuple):
    """How a game stands among those before it."""

    ranked: bool
    new_best: bool
    best_ms: int | None  # The best before this game.


class History:
    """Any thread may call. Methods raise `StorageError`, unless they say that they report."""

    def __init__(self, report: Callable[[str], None]) -> None:
        """`report` takes messages for the player, on the calling thread. Nothing is opened yet."""
        self._report_once = once_each(report)
        self._database = Database(paths.data_folder() / FILE_NAME, report)

    def add(self, record: Record) -> Placing:
        """Store a finished game. Adding it again changes nothing, and gives the same answer."""
        entry, packed_record = prepare(record)

        def store(db: Connection) -> Placing:
            stored = find(db, entry.key) or _same_import(db, entry)
            if not stored:
                known = db.execute("SELECT 1 FROM games WHERE layout = ?", (entry.layout,))
                stored = entry._replace(seen=True, ranked=False) if known.fetchone() else entry
                insert(db, stored, packed_record)
            return _placing(db, stored)

        return self._database.write(store)

    def set_verdict(self, key: str, verdict: Verdict, reasoning: Reasoning | None) -> None:
        """Note why a game was lost. Reports a fault: the game can be judged again."""

        def store(db: Connection) -> None:
            if (old := find(db, key)) and not old.won:
                query = "UPDATE games SET verdict = ?, reasoning = ? WHERE key = ?"
                db.execute(query, (verdict, reasoning, key))
                new = old._replace(verdict=verdict, reasoning=reasoning)
                tallies.count_outcome(db, old, -1)
                tallies.count_outcome(db, new, 1)

        try:
            self._database.write(store)
        except StorageError as error:
            self._report_once(str(error))

    def record(self, key: str) -> Record:
        def unpack(db: Connection) -> bytes | None:
            query = "SELECT data FROM games LEFT JOIN records USING (id) WHERE key = ?"
            row = db.execute(query, (key,)).fetchone()
            return zlib.decompress(row[0]) if row else None

        if (data := self._database.read(unpack)) is None:
            raise StorageError(_("This game is no longer in the history."))
        try:
            return record_format.loads(data)
        except FormatError as error:
            raise StorageError(str(error)) from error

    def delete(self, keys: Iterable[str]) -> None:
        to_delete = set(keys)

        def remove(db: Connection) -> None:
            entries = [entry for key in to_delete if (entry := find(db, key))]
            for query in (
                "DELETE FROM records WHERE id = (SELECT id FROM games WHERE key = ?)",
                "DELETE FROM games WHERE key = ?",
            ):
                db.executemany(query, [(entry.key,) for entry in entries])
            tallies.count_out(db, entries)

        self._database.write(remove)

    def unjudged(self, limit: int) -> list[str]:
        """Return the keys of the player's losses that have no verdict, the newest first."""
        query = "SELECT key FROM games WHERE verdict IS NULL AND NOT imported ORDER BY id DESC"
        return self._database.read(
            lambda db: [key for (key,) in db.execute(f"{query} LIMIT ?", (limit,))]
        )

    def best_ms(self, rules: Rules, grade: Grade | None = None) -> int | None:
        """Return the best ranked time under these rules."""
        best = self._database.read(lambda db: _best(db, rules.shape, rules.mode))
        return best.time_ms if best else None

    def daily_wins(self, level: Level) -> set[date]:
        """Return the days whose daily board the player has won. Reports a fault."""
        where, values = Selection(LEVELS[level]).where()
        query = (
            f"SELECT daily FROM games INDEXED BY by_daily WHERE {where}"
            " AND daily != '' AND won AND NOT imported"
        )
        try:
            return self._database.read(
                lambda db: {date.fromisoformat(day) for (day,) in db.execute(query, values)}
            )
        except StorageError as error:
            self._report_once(str(error))
            return set()

    def entries(
        self,
        selection: Selection = EVERY_GAME,
        order: Order = Order.DATE,
        descending: bool = False,
        offset: int = 0,
        limit: int = -1,
    ) -> list[Entry]:
        where, values = selection.where()
        ordered = f"ORDER BY {order.sql(descending)}"
        page = f"SELECT id FROM games WHERE {where} {ordered} LIMIT ? OFFSET ?"  # Ids sort faster.
        query = f"SELECT {COLUMNS} FROM games NOT INDEXED WHERE id IN ({page}) {ordered}"
        return self._database.read(
            lambda db: list(map(Entry.from_row, db.execute(query, [*values, limit, offset])))
        )

    def keys(self, selection: Selection) -> list[str]:
        where, values = selection.where()
        query = f"SELECT key FROM games WHERE {where}"
        return self._database.read(lambda db: [key for (key,) in db.execute(query, values)])

    def count(self, selection: Selection = EVERY_GAME) -> int:
        return self._database.read(lambda db: tallies.count(db, selection))

    def boards(self) -> list[Shape]:
        """Return the boards that have games, the most played first."""
        return self._database.read(tallies.boards)

    def summary(self, shape: Shape | None = None, mode: Mode | None = None) -> Summary:
        return self._database.read(lambda db: tallies.summary(db, shape, mode))

    def weeks(self, shape: Shape, mode: Mode | None, latest: int) -> list[Week]:
        """Return the `latest` weeks that have a ranked win, the earliest first."""
        return self._database.read(lambda db: tallies.weeks(db, shape, mode, latest))

    def best_games(self, shapes: list[Shape]) -> dict[tuple[Shape, Mode], Entry]:
        """Return the fastest ranked win of each of these boards in each mode that has one."""
        kinds = [(shape, mode) for shape in shapes for mode in Mode]
        return self._database.read(
            lambda db: {kind: best for kind in kinds if (best := _best(db, *kind))}
        )


def prepare(record: Record) -> tuple[Entry, bytes]:
    """Return what is stored of a game: its row and its packed record."""
    if not record.board or not (measured := figures(record)).status.is_over:
        raise StorageError(_("Only finished games are kept in the history."))
    return Entry.of(record, record.board, measured), zlib.compress(record_format.dumps(record))


def _same_import(db: Connection, entry: Entry) -> Entry | None:
    """Find an earlier import of the same replay, which in another file has another key."""
    if not entry.imported:
        return None
    row = db.execute(
        f"SELECT {COLUMNS} FROM games INDEXED BY by_layout"
        " WHERE layout = ? AND time_ms = ? AND clicks = ? AND player = ? AND imported",
        (entry.layout, entry.time_ms, entry.clicks, entry.player),
    ).fetchone()
    return Entry.from_row(row) if row else None


def _best(db: Connection, shape: Shape, mode: Mode, before_id: int = _LAST_ID) -> Entry | None:
    """Times count to 0.01 s, and of two equal ones the earlier stands."""
    where, values = Selection(shape, mode).where()
    row = db.execute(
        f"SELECT {COLUMNS} FROM games INDEXED BY by_rank WHERE {where} AND ranked AND won"
        " AND id < ? ORDER BY time_ms / 10, id LIMIT 1",
        [*values, before_id],
    ).fetchone()
    return Entry.from_row(row) if row else None


def _placing(db: Connection, entry: Entry) -> Placing:
    (own_id,) = db.execute("SELECT id FROM games WHERE key = ?", (entry.key,)).fetchone()
    best = _best(db, entry.shape, entry.mode, own_id)
    faster = best is None or entry.time_ms // 10 < best.time_ms // 10
    return Placing(
        entry.ranked, entry.ranked and entry.won and faster, best.time_ms if best else None
    )
