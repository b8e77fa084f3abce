"""Telling whether a history's file is damaged, and rescuing the games of one that is.

A failed query does not prove damage: the mistake may be ours. So the checks here share no code
with the queries. They ask SQLite about the file, its tables and the type of each value.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from enum import Enum
from pathlib import Path
from sqlite3 import Connection
from typing import Any, get_args
from urllib.parse import quote

from qtmines.core.metrics import Measure
from qtmines.formats import limits
from qtmines.storage.history import games, schema
from qtmines.storage.history.entry import EARLIEST_DATE, FIELDS_OF_VERSION_1, Entry

FAULTS = (sqlite3.Error, OSError, ValueError, TypeError, OverflowError, zlib.error)
"""What work on a damaged history can raise."""

_SALVAGE_TRIES = 5000  # Unreadable rows in a row, before the rest is given up.
_STORED_AS = {int: "integer", bool: "integer", float: "real", str: "text", bytes: "blob"}
_OLD_NAMES = {"games", "records", "outcomes", "weeks", "streaks"}
_OLD_NAMES |= {"by_layout", "by_rank", "by_daily", "by_date"}


def is_confirmed(db: Connection) -> bool:
    """Check the whole file. A fault that says nothing about its content is raised."""
    try:
        return not (
            db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
            and _has_our_tables(db)
            and _has_possible_values(db)
        )
    except (zlib.error, UnicodeDecodeError):
        return True
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", None)  # None for text that is not UTF-8.
        if code is None or code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return True
        if "unsupported file format" in str(error):
            return True
        raise


def _has_our_tables(db: Connection) -> bool:
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if owner != schema.APPLICATION_ID or version < 1:
        return False
    if version == 1:
        has_columns = {"id", *FIELDS_OF_VERSION_1} <= set(schema.columns_of(db, "games"))
        return has_columns and _structure(db).keys() >= _OLD_NAMES
    with closing(sqlite3.connect(":memory:")) as model:
        return _structure(schema.create(model)).items() <= _structure(db).items()


def _structure(db: Connection) -> dict[str, tuple[object, ...]]:
    """Return each table's columns, and each index's."""
    names = db.execute("SELECT name, type FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
    pragmas = {"table": "pragma_table_info", "index": "pragma_index_info"}
    return {
        name: tuple(db.execute(f"SELECT * FROM {pragmas[kind]}(?)", (name,)))
        for name, kind in names
        if kind in pragmas
    }


def _has_possible_values(db: Connection) -> bool:
    for table in ("games", "outcomes", "streaks", "days", "bests", "imports", "records"):
        columns = db.execute(f"PRAGMA table_info({table})").fetchall()
        rules = " AND ".join(_rule(table, name, declared) for _n, name, declared, *_ in columns)
        if rules and db.execute(f"SELECT 1 FROM {table} WHERE ({rules}) IS NOT 1").fetchone():
            return False
    query = "SELECT data, key, daily, player FROM games LEFT JOIN records USING (id)"
    return all(row[0] is not None and zlib.decompress(row[0]) for row in db.execute(query))


def _rule(table: str, name: str, declared: str) -> str:
    """Return the SQL condition that every value in a column meets."""
    if name in ("played_at", "last_at"):
        return f"{name} BETWEEN {EARLIEST_DATE} AND {limits.MAX_DATE}"
    if name == "daily":
        return "(daily = '' OR daily IS date(daily))"
    annotation = Measure if name == "measure" else Entry.__annotations__.get(name)
    kind: Any = next(iter(get_args(annotation)), annotation)
    if isinstance(kind, type) and issubclass(kind, Enum):
        names = [f"'{choice.value}'" for choice in kind] + ["''"] * (table != "games")
        rule = f"{name} IN ({', '.join(names)})"
    else:
        rule = f"typeof({name}) = '{_STORED_AS.get(kind, declared.lower())}'"
    return f"({name} IS NULL OR {rule})" if get_args(annotation) else rule


def salvage(damaged: Path, db: Connection) -> int:
    """Copy every game that can still be read into `db`, and return how many."""
    rescued = 0
    # Not `as_uri`, whose form for a Windows share SQLite refuses.
    address = f"file:{quote(bytes(damaged), safe='')}?mode=ro&immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as old:
        old.execute("PRAGMA writable_schema = ON")  # Makes SQLite bear with a file cut short.
        for entry, packed_record in _readable_games(old):
            if not games.find(db, entry.key):
                games.insert(db, entry, packed_record)
                rescued += 1
        _salvage_imports(old, db)
    return rescued


def _readable_games(old: Connection) -> Iterator[tuple[Entry, bytes]]:
    """Ask for one row at a time, so that a bad page costs only the games on it."""
    there = schema.columns_of(old, "games")  # Version 1 has fewer.
    columns = ", ".join(name if name in there else "NULL" for name in Entry._fields)
    query = (
        f"SELECT id, data, {columns} FROM games LEFT JOIN records USING (id)"
        " WHERE id >= ? ORDER BY id LIMIT 1"
    )
    wanted = failures = 0
    while failures < _SALVAGE_TRIES:
        try:
            if not (row := old.execute(query, (wanted,)).fetchone()):
                return
            wanted = max(wanted, row[0])
            zlib.decompress(row[1])  # It has a checksum.
            yield Entry.from_row(row[2:]), row[1]
            failures = 0
        except FAULTS:
            failures += 1
        wanted += 1


def _salvage_imports(old: Connection, db: Connection) -> None:
    add = "INSERT OR IGNORE INTO imports VALUES (?, ?, ?, ?)"
    with suppress(*FAULTS):
        for number, at, source, done in old.execute("SELECT * FROM imports"):
            db.execute(add, (number, int(at), str(source), bool(done)))
    for column in ("added_by", "claimed_by"):  # Even one whose row is lost can be taken back.
        numbers = db.execute(f"SELECT DISTINCT {column} FROM games WHERE {column}").fetchall()
        db.executemany(add, [(number, EARLIEST_DATE, "", True) for (number,) in numbers])
