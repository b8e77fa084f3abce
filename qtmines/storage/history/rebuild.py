"""Making today's tables afresh from the stored games.

That is how a history of an earlier version is upgraded, how an odd row or a wrong total is mended,
and how the games of a damaged file are rescued. Each runs inside its caller's transaction.
"""

import json
import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any
from urllib.parse import quote

from qtmines.base.errors import UserError
from qtmines.core.record import Record
from qtmines.core.rules import FirstClick
from qtmines.formats import record as record_format
from qtmines.storage.history import games, schema, totals
from qtmines.storage.history.entry import COLUMNS, EARLIEST_DATE, Entry, dealt_as, odd_fields

FAULTS = (sqlite3.Error, OSError, ValueError, TypeError, OverflowError)
"""What work on a damaged history can raise."""

_UNREADABLE = (UserError, zlib.error, *FAULTS)
_SALVAGE_TRIES = 5000  # Unreadable rows in a row, before the rest is given up.
_TOTALS = ("outcomes", "streaks", "days", "times", "bests", "weeks")  # The last is version 1's.


def check_tables(db: Connection, version: int) -> None:
    """Raise an `sqlite3.Error` if a table or column that cannot be made afresh is missing."""
    needed = ", ".join(Entry._fields[: Entry._fields.index("added_by")])
    db.execute(f"SELECT data, {needed} FROM games JOIN records USING (id) LIMIT 0")
    if version > 1:
        db.execute("SELECT id, started_at, source, finished FROM imports LIMIT 0")


def in_place(db: Connection, version: int) -> None:
    indexes = "SELECT name FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
    for (name,) in db.execute(indexes).fetchall():
        db.execute(f'DROP INDEX "{name}"')
    for table in _TOTALS:
        db.execute(f"DROP TABLE IF EXISTS {table}")
    db.execute("ALTER TABLE games RENAME TO old_games")
    schema.create(db)
    shared = _shared_columns(db, "old_games", "main")
    db.execute(f"INSERT INTO games ({shared}) SELECT {shared} FROM old_games")
    db.execute("DROP TABLE old_games")
    _complete(db, version)


def in_memory(db: Connection, file: Path, version: int) -> None:
    """For a file that cannot be written. Its records are read where they lie."""
    schema.create(db)
    db.execute("DROP TABLE records")
    db.execute("ATTACH ? AS old", (str(file),))
    shared = _shared_columns(db, "games", "old")
    db.execute(f"INSERT INTO games ({shared}) SELECT {shared} FROM old.games")
    _copy_imports(db, db, "old")
    _complete(db, version)


def salvage(db: Connection, damaged: Path) -> int:
    """Copy every game that can still be read into an empty history, and return how many."""
    # Not `as_uri`, whose form for a Windows share SQLite refuses.
    address = f"file:{quote(bytes(damaged), safe='')}?mode=ro&immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as old:
        old.text_factory = _text
        old.execute("PRAGMA writable_schema = ON")  # Makes SQLite bear with a file cut short.
        (version,) = old.execute("PRAGMA user_version").fetchone()
        _copy_readable_games(db, old)
        _copy_imports(db, old, "main")
    _complete(db, version)
    return int(db.execute("SELECT count(*) FROM games").fetchone()[0])


def _shared_columns(db: Connection, table: str, database: str) -> str:
    names = db.execute("SELECT name FROM pragma_table_info(?, ?)", (table, database))
    return ", ".join(name for (name,) in names if name in ("id", "retry", *Entry._fields))


def _copy_readable_games(db: Connection, old: Connection) -> None:
    """Ask for one row at a time, so that a bad page costs only the games on it."""
    shared = _shared_columns(old, "games", "main").removeprefix("id, ")
    query = f"SELECT id, data, {shared} FROM games LEFT JOIN records USING (id) WHERE id >= ?"
    wanted = failures = 0
    while failures < _SALVAGE_TRIES:
        try:
            if not (row := old.execute(f"{query} ORDER BY id LIMIT 1", (wanted,)).fetchone()):
                return
            wanted, data, values = max(wanted, row[0]), row[1], row[2:]
            zlib.decompress(data)  # It has a checksum.
            add = f"INSERT INTO games ({shared}) VALUES ({', '.join('?' * len(values))})"
            db.execute(
                "REPLACE INTO records VALUES (?, ?)", (db.execute(add, values).lastrowid, data)
            )
            failures = 0
        except _UNREADABLE:
            failures += 1
        wanted += 1


def _copy_imports(db: Connection, old: Connection, database: str) -> None:
    with suppress(*FAULTS):
        rows = old.execute(f"SELECT * FROM {database}.imports").fetchall()
        db.executemany("INSERT OR IGNORE INTO main.imports VALUES (?, ?, ?, ?)", rows)


def _complete(db: Connection, version: int) -> None:
    """Bring the copied rows up to date, and count them."""
    _mend_rows(db)
    for column in ("added_by", "claimed_by"):  # Even an import whose row is lost can be undone.
        db.execute(
            f"INSERT OR IGNORE INTO imports SELECT {column}, ?, '', 1 FROM games WHERE {column}",
            (EARLIEST_DATE,),
        )
    if version < 3:
        _upgrade_to_3(db)
    totals.recount(db, db.execute(f"SELECT DISTINCT {totals.SCOPE} FROM games").fetchall())


def _mend_rows(db: Connection) -> None:
    """Take each missing or impossible value from the game's record."""
    db.text_factory = _text
    rows = db.execute(f"SELECT id, {COLUMNS} FROM games")
    for number, odd in [(row[0], odd) for row in rows if (odd := odd_fields(row[1:]))]:
        try:
            values = _from_record(db, number, odd)
        except _UNREADABLE:  # The row stays in the file, where no query meets it.
            db.execute("CREATE TABLE IF NOT EXISTS unreadable AS SELECT * FROM games LIMIT 0")
            db.execute("INSERT INTO unreadable SELECT * FROM games WHERE id = ?", (number,))
            db.execute("DELETE FROM games WHERE id = ?", (number,))
        else:
            changes = ", ".join(f"{name} = ?" for name in values)
            db.execute(f"UPDATE games SET {changes} WHERE id = ?", (*values.values(), number))
    db.text_factory = str


def _from_record(db: Connection, number: int, names: list[str]) -> dict[str, object]:
    if names == ["first_click"]:  # Every game of version 1. To play them through takes too long.
        with suppress(*_UNREADABLE):
            return dict(zip(("first_click", "grade"), dealt_as(_heading(db, number)), strict=True))
        return {"first_click": FirstClick.OPENING}  # The default.
    entry = games.pack(record_format.from_dict(_stored(db, number))).entry
    return {name: getattr(entry, name) for name in (*names, "first_click", "grade")}


def _upgrade_to_3(db: Connection) -> None:
    # Imported tries at one board were ranked in the order of importing, and now are by date.
    rows = db.execute(
        "SELECT id, layout FROM games WHERE imported AND seen"
        " AND layout IN (SELECT layout FROM games GROUP BY layout HAVING count(*) > 1)"
    ).fetchall()
    for number, _layout in rows:
        with suppress(*_UNREADABLE):
            retry = not _heading(db, number).seen
            db.execute("UPDATE games SET retry = ? WHERE id = ?", (retry, number))
    games.mark_retries(db, {layout for _number, layout in rows})
    for (number,) in db.execute("SELECT id FROM games WHERE grade = 'hard'").fetchall():
        with suppress(*_UNREADABLE):  # A count in the endgame was enough for that grade.
            _first_click, grade = dealt_as(_heading(db, number))
            db.execute("UPDATE games SET grade = ? WHERE id = ?", (grade, number))
    # These losses are judged again: the first may have been a search for an opening, the second
    # too complex to judge, and the last were left without their drills.
    db.execute(
        "UPDATE games SET verdict = NULL, reasoning = NULL WHERE NOT won AND ("
        " time_ms < 2000 OR clicks <= 12 OR (verdict = 'forced-guess' AND width * height > 480)"
        " OR id IN (SELECT id FROM games WHERE claimed_by AND NOT won"
        " ORDER BY played_at DESC LIMIT 20))"
    )


def _stored(db: Connection, number: int) -> dict[str, Any]:
    (data,) = db.execute("SELECT data FROM records WHERE id = ?", (number,)).fetchone()
    return dict(json.loads(zlib.decompress(data)))


def _heading(db: Connection, number: int) -> Record:
    """Return a game's record without its moves and path, which are slow to decode."""
    return record_format.from_dict(_stored(db, number) | {"moves": [], "path": []})


def _text(stored: bytes) -> str | bytes:
    """Text that is not UTF-8 stays bytes, so that it counts as odd and stops no query."""
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored
