"""Which import brought each game or made it the player's own, so that it can be taken back."""

import time
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from qtmines.storage.history import games, tallies
from qtmines.storage.history.entry import checked


class Import(NamedTuple):
    number: int
    started_at: int
    source: str  # The paths, one a line.
    finished: bool
    added: int
    claimed: int  # Made the player's own, whether or not this import added them.


def unfinished(db: Connection, source: str) -> int | None:
    query = "SELECT max(id) FROM imports WHERE source = ? AND NOT finished"
    number: int | None = db.execute(query, (source,)).fetchone()[0]
    return number


def begin(db: Connection, source: str) -> int:
    """Return the number for an import. One that was stopped goes on under its old number."""
    if (number := unfinished(db, source)) is None:
        query = "INSERT INTO imports (started_at, source, finished) VALUES (?, ?, 0)"
        number = db.execute(query, (int(time.time()), source)).lastrowid
    return checked(number, int)


def finish(db: Connection, source: str) -> None:
    db.execute("UPDATE imports SET finished = 1 WHERE source = ?", (source,))


def claim(db: Connection, number: int, keys: Iterable[str]) -> int:
    """Make imported games count as the player's own, and return how many did not already."""
    count = 0
    for key in keys:
        if (entry := games.find(db, key)) and not entry.own:
            tallies.count_outcomes(db, "key = ?", [key], -1)
            db.execute(
                "UPDATE games SET claimed_by = ?, ranked = NOT (assisted OR seen) WHERE key = ?",
                (number, key),
            )
            tallies.count_in(db, "key = ?", [key])
            count += 1
    return count


def listed(db: Connection) -> list[Import]:
    """Return the imports that have something to take back, the newest first."""
    added, claimed = (
        dict(db.execute(f"SELECT {by}, count(*) FROM games WHERE {by} GROUP BY {by}").fetchall())
        for by in ("added_by", "claimed_by")
    )
    rows = db.execute("SELECT id, started_at, source, finished FROM imports ORDER BY id DESC")
    return [
        Import(n, checked(at, int), str(source), bool(done), added.get(n, 0), claimed.get(n, 0))
        for n, at, source, done in rows
        if n in added or n in claimed
    ]


def take_back(db: Connection, number: int) -> Import | None:
    """Undo an import, and return what was undone. A game that another has claimed stays."""
    if not (found := next((each for each in listed(db) if each.number == number), None)):
        return None
    query = (
        "SELECT DISTINCT width, height, mines, mode FROM games WHERE ? IN (added_by, claimed_by)"
    )
    changed = db.execute(query, (number,)).fetchall()
    for statement in (
        "UPDATE games SET claimed_by = NULL, ranked = 0 WHERE claimed_by = ?",
        "UPDATE games SET added_by = claimed_by WHERE added_by = ? AND claimed_by",
        "DELETE FROM records WHERE id IN (SELECT id FROM games WHERE added_by = ?)",
        "UPDATE imports SET finished = 1 WHERE id = ?",  # The row stays, so no number is reused.
    ):
        db.execute(statement, (number,))
    removed = db.execute("DELETE FROM games WHERE added_by = ?", (number,)).rowcount
    tallies.recount(db, changed)
    return found._replace(added=removed)
