"""Which import brought each game or made it the player's own, so that it can be taken back."""

import time
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from qtmines.storage.history import games, totals
from qtmines.storage.history.entry import checked, nearest_date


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
        number = db.execute(query, (nearest_date(int(time.time())), source)).lastrowid
    return checked(number, int)


def finish(db: Connection, source: str) -> None:
    db.execute("UPDATE imports SET finished = 1 WHERE source = ?", (source,))


def claim(db: Connection, number: int, keys: Iterable[str]) -> int:
    """Make imported games count as the player's own, and return how many did not already."""
    layouts = []
    for key in keys:
        if (entry := games.find(db, key)) and not entry.own:
            totals.count_outcomes(db, "key = ?", [key], -1)
            db.execute(  # A loss is judged again, and may now become a drill.
                "UPDATE games SET claimed_by = ?, ranked = NOT (assisted OR seen),"
                " verdict = CASE WHEN won THEN verdict END, reasoning = NULL WHERE key = ?",
                (number, key),
            )
            totals.count_in(db, "key = ?", [key])
            layouts.append(entry.layout)
    games.settle(db, layouts)
    return len(layouts)


def own_names(db: Connection) -> set[str]:
    """Return the names in the imported games that count as the player's own."""
    query = "SELECT DISTINCT player FROM games WHERE claimed_by IS NOT NULL"
    return {name for (name,) in db.execute(query)}


def listed(db: Connection) -> list[Import]:
    """Return the imports that have something to take back, the newest first."""
    added, claimed = (
        dict(db.execute(f"SELECT {by}, count(*) FROM games WHERE {by} GROUP BY {by}").fetchall())
        for by in ("added_by", "claimed_by")
    )
    rows = db.execute("SELECT id, started_at, source, finished FROM imports ORDER BY id DESC")
    return [
        Import(n, _date(at), str(source), bool(done), added.get(n, 0), claimed.get(n, 0))
        for n, at, source, done in rows
        if n in added or n in claimed
    ]


def _date(stored: object) -> int:
    return nearest_date(stored if isinstance(stored, int) else 0)


def take_back(db: Connection, number: int) -> Import | None:
    """Undo an import, and return what was undone. A game that another has claimed stays."""
    if not (found := next((each for each in listed(db) if each.number == number), None)):
        return None
    query = f"SELECT layout, {totals.SCOPE} FROM games WHERE ? IN (added_by, claimed_by)"
    touched = db.execute(query, (number,)).fetchall()
    for statement in (
        "UPDATE games SET claimed_by = NULL, ranked = 0 WHERE claimed_by = ?",
        "UPDATE games SET added_by = claimed_by WHERE added_by = ? AND claimed_by",
        "DELETE FROM records WHERE id IN (SELECT id FROM games WHERE added_by = ?)",
        "UPDATE imports SET finished = 1 WHERE id = ?",  # The row stays, so no number is reused.
    ):
        db.execute(statement, (number,))
    removed = db.execute("DELETE FROM games WHERE added_by = ?", (number,)).rowcount
    changed = games.mark_retries(db, (row[0] for row in touched))
    totals.recount(db, changed.union(row[1:] for row in touched))
    return found._replace(added=removed)
