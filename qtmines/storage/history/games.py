"""Putting games into the tables and taking them out, with the totals kept in step."""

import zlib
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from qtmines.base.i18n import _
from qtmines.core.metrics import Figures, figures
from qtmines.core.record import Record
from qtmines.formats import record as record_format
from qtmines.storage.files import StorageError
from qtmines.storage.history import tallies
from qtmines.storage.history.entry import COLUMNS, Entry


class Packed(NamedTuple):
    """What is stored of a game."""

    entry: Entry
    record: bytes


class Unfinished(StorageError):
    """The game was neither won nor lost."""


def pack(record: Record, measured: Figures | None = None) -> Packed:
    if not record.board or not (found := measured or figures(record)).status.is_over:
        raise Unfinished(_("Only finished games are kept in the history."))
    entry = Entry.of(record, record.board, found)
    return Packed(entry, zlib.compress(record_format.dumps(record)))


def insert(db: Connection, entry: Entry, packed_record: bytes) -> None:
    marks = ", ".join("?" * len(entry))
    row = db.execute(f"INSERT INTO games ({COLUMNS}) VALUES ({marks})", entry).lastrowid
    db.execute("INSERT INTO records VALUES (?, ?)", (row, packed_record))
    tallies.count_in(db, "id = ?", [row])
    tallies.extend_streaks(db, entry)


def add(db: Connection, entry: Entry, packed_record: bytes) -> tuple[Entry, bool]:
    """Store a game unless it is there. Return it as stored, and whether it is new."""
    if stored := find(db, entry.key) or _same_game(db, entry):
        return stored, False
    if _was_seen(db, entry):
        entry = entry._replace(seen=True, ranked=False)
    insert(db, entry, packed_record)
    return entry, True


def find(db: Connection, key: str) -> Entry | None:
    row = db.execute(f"SELECT {COLUMNS} FROM games WHERE key = ?", (key,)).fetchone()
    return Entry.from_row(row) if row else None


def delete(db: Connection, keys: Iterable[str]) -> None:
    changed = set()
    for key in keys:
        query = "SELECT id, width, height, mines, mode FROM games WHERE key = ?"
        for row, *board_and_mode in db.execute(query, (key,)).fetchall():
            changed.add(tuple(board_and_mode))
            db.execute("DELETE FROM records WHERE id = ?", (row,))
            db.execute("DELETE FROM games WHERE id = ?", (row,))
    tallies.recount(db, changed)


def _same_game(db: Connection, entry: Entry) -> Entry | None:
    """Find an imported game that is there under another key, having come from another format.

    Formats may differ in how they count clicks or in the name, so one of the two must agree.
    """
    if not entry.imported:
        return None
    row = db.execute(
        f"SELECT {COLUMNS} FROM games INDEXED BY by_layout WHERE layout = ? AND time_ms = ?"
        " AND solved_bbbv = ? AND (player IN (?4, '') OR ?4 = '' OR clicks = ?5)",
        (entry.layout, entry.time_ms, entry.solved_bbbv, entry.player, entry.clicks),
    ).fetchone()
    return Entry.from_row(row) if row else None


def _was_seen(db: Connection, entry: Entry) -> bool:
    """A game played here may have followed any stored one; an imported one, only its player's."""
    query = "SELECT 1 FROM games WHERE layout = ? AND (NOT ? OR NOT imported OR player = ?)"
    return bool(db.execute(query, (entry.layout, entry.imported, entry.player)).fetchone())
