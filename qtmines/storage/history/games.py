"""Putting games into the tables and taking them out, with the totals kept in step."""

import zlib
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from qtmines.base.i18n import _
from qtmines.core.metrics import Figures, figures
from qtmines.core.record import Record
from qtmines.formats import record as record_format
from qtmines.formats.errors import FormatError
from qtmines.storage.files import StorageError
from qtmines.storage.history import totals
from qtmines.storage.history.entry import COLUMNS, OWN, Entry


class Packed(NamedTuple):
    """What is stored of a game."""

    entry: Entry
    record: bytes


class Unfinished(StorageError):
    """The game was neither won nor lost."""


class Unreadable(StorageError):
    """The game is listed, but cannot be played through."""


def pack(record: Record, measured: Figures | None = None) -> Packed:
    if not record.board or not (found := measured or figures(record)).status.is_over:
        raise Unfinished(_("Only finished games are kept in the history."))
    entry = Entry.of(record, record.board, found)
    return Packed(entry, zlib.compress(record_format.dumps(record)))


def unpack(packed_record: bytes) -> Record:
    try:
        return record_format.loads(zlib.decompress(packed_record))
    except (zlib.error, TypeError):
        raise Unreadable(_("The game record is truncated or damaged.")) from None
    except FormatError as error:
        raise Unreadable(str(error)) from error


def insert(db: Connection, entry: Entry, packed_record: bytes) -> None:
    marks = ", ".join("?" * len(entry))
    row = db.execute(f"INSERT INTO games ({COLUMNS}) VALUES ({marks})", entry).lastrowid
    db.execute("REPLACE INTO records VALUES (?, ?)", (row, packed_record))
    totals.count_in(db, "id = ?", [row])
    totals.extend_streaks(db, entry)


def add(db: Connection, entry: Entry, packed_record: bytes) -> tuple[Entry, bool]:
    """Store a game unless it is there. Return it as stored, and whether it is new.

    After imported games, call `settle`.
    """
    if stored := find(db, entry.key) or _same_game(db, entry):
        return stored, False
    # A game played here may have followed any stored one, if only as a replay.
    query = "SELECT 1 FROM games WHERE layout = ?"
    if not entry.imported and db.execute(query, (entry.layout,)).fetchone():
        entry = entry._replace(seen=True, ranked=False)
    insert(db, entry, packed_record)
    return entry, True


def find(db: Connection, key: str) -> Entry | None:
    row = db.execute(f"SELECT {COLUMNS} FROM games WHERE key = ?", (key,)).fetchone()
    return Entry.from_row(row) if row else None


def find_all(db: Connection, keys: Iterable[str]) -> list[Entry]:
    return [entry for key in keys if (entry := find(db, key))]


def delete(db: Connection, keys: Iterable[str]) -> None:
    changed = set()
    for key in keys:
        query = f"SELECT id, layout, {totals.SCOPE} FROM games WHERE key = ?"
        for row, layout, *scope in db.execute(query, (key,)).fetchall():
            changed.add(tuple(scope))
            # To delete a first try does not make the next one a first.
            db.execute("UPDATE games SET retry = 0 WHERE layout = ? AND retry", (layout,))
            db.execute("DELETE FROM records WHERE id = ?", (row,))
            db.execute("DELETE FROM games WHERE id = ?", (row,))
    totals.recount(db, changed)


def settle(db: Connection, layouts: Iterable[bytes]) -> None:
    """Rank only each player's first try at these boards, in whatever order the games came."""
    totals.recount(db, mark_retries(db, layouts))


def mark_retries(db: Connection, layouts: Iterable[bytes]) -> set[totals.Scope]:
    """Do that for `settle` in the games alone, and return which totals have changed."""
    changed: set[totals.Scope] = set()
    query = (  # Of two tries with one date, the slower came first.
        f"SELECT retry, {COLUMNS} FROM games INDEXED BY by_layout WHERE layout = ?"
        " ORDER BY played_at, time_ms DESC, key"
    )
    for layout in set(layouts):
        earlier: list[Entry] = []
        for was_retry, *row in db.execute(query, (layout,)).fetchall():
            game = Entry.from_row(row)
            is_retry = any(_is_try_before(other, game) for other in earlier)
            earlier.append(game)
            if is_retry != was_retry and (was_retry or not game.seen):
                db.execute(
                    "UPDATE games SET retry = ?1, seen = ?1,"
                    f" ranked = NOT (?1 OR assisted) AND {OWN} WHERE key = ?2",
                    (is_retry, game.key),
                )
                changed.add((*game.shape, game.mode))
    return changed


def _is_try_before(earlier: Entry, game: Entry) -> bool:
    if not (earlier.imported or game.imported):
        return False  # `add` has decided, and did not have to trust the clock.
    same_name = earlier.imported and game.imported and earlier.player == game.player
    return same_name or (earlier.own and game.own)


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
