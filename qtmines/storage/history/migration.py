"""From version 1 of the history to today's.

The tables change in one transaction, which copies only the short rows. The new figures need every
game to be played through, so `measure` adds them later, a few games at a time. A game that still
waits has no `first_click`, and so the work goes on from wherever it was stopped.
"""

import zlib
from sqlite3 import Connection

from qtmines.core.metrics import figures
from qtmines.core.rules import FirstClick
from qtmines.formats import record as record_format
from qtmines.formats.errors import FormatError
from qtmines.storage.history import bests, schema, tallies
from qtmines.storage.history.entry import FIELDS_OF_VERSION_1, MEASURED_FIELDS, measured_values

_COPIED = ", ".join(("id", *FIELDS_OF_VERSION_1))
_GONE = (
    *("INDEX by_layout", "INDEX by_rank", "INDEX by_daily", "INDEX by_date"),
    *("TABLE outcomes", "TABLE weeks"),
)


def upgrade(db: Connection) -> None:
    for thing in _GONE:
        db.execute(f"DROP {thing}")
    db.execute("ALTER TABLE games RENAME TO old_games")
    schema.create(db)
    _copy_games(db, "old_games")
    db.execute("DROP TABLE old_games")


def upgrade_in_memory(db: Connection, file: str) -> None:
    """For a file that cannot be written. Its records and streaks are read where they lie."""
    schema.create(db)
    for table in ("records", "streaks"):
        db.execute(f"DROP TABLE {table}")
    db.execute("ATTACH ? AS old", (file,))
    _copy_games(db, "old.games")


def _copy_games(db: Connection, table: str) -> None:
    db.execute(f"INSERT INTO games ({_COPIED}) SELECT {_COPIED} FROM {table}")
    tallies.count_in(db, "1")


def waiting(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM games WHERE first_click IS NULL").fetchone()[0])


def next_games(db: Connection, limit: int) -> list[tuple[str, bytes]]:
    """Return the keys and records of games that wait: ranked wins first, for the records' sake."""
    rows = db.execute(
        "SELECT key, data FROM games LEFT JOIN records USING (id) WHERE first_click IS NULL"
        " ORDER BY ranked DESC, won DESC LIMIT ?",
        (limit,),
    )
    return [(key, zlib.decompress(data)) for key, data in rows]


def measure(data: bytes) -> tuple[object, ...]:
    try:
        record = record_format.loads(data)
        if record.board:
            return measured_values(record, figures(record))
    except FormatError:
        pass
    # It keeps the figures that it has, and is not tried again.
    return FirstClick.OPENING, *[None] * (len(MEASURED_FIELDS) - 1)


def store(db: Connection, measured: dict[str, tuple[object, ...]]) -> None:
    changes = ", ".join(f"{name} = ?" for name in MEASURED_FIELDS)
    for key, values in measured.items():
        db.execute(f"UPDATE games SET {changes} WHERE key = ?", (*values, key))
        bests.count_in(db, "key = ?", [key])
