"""The records of time, speed and efficiency, and where a game stands among the others."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from qtmines.core.metrics import Measure
from qtmines.core.rules import FirstClick, Grade, Mode
from qtmines.storage.history.entry import COLUMNS, Entry, Selection, Shape

_LAST_ID = 2**63 - 1
TIMED = "ranked AND won AND NOT paused"
"""The games whose times compete. In a pause one can think while the clock stands still."""
# Each measure's score, of which the lowest is the best, and the games that compete in it.
# Times count to 0.01 s. Of two equal scores, the game that was stored first stands.
SCORES = {
    Measure.TIME: ("time_ms / 10", TIMED),
    Measure.SPEED: ("-bbbv_per_second", TIMED),
    Measure.EFFICIENCY: ("-efficiency", "ranked AND won"),
}


class Category(NamedTuple):
    """Games compete for a record only if they agree in all of this."""

    shape: Shape
    mode: Mode
    first_click: FirstClick
    grade: Grade | None
    used_flags: bool


class Placing(NamedTuple):
    """How a game stands among those before it on its board, mode, first click and grade."""

    ranked: bool
    new_best: bool  # Of time, with flags or without.
    best_ms: int | None  # The best before this game.
    beaten: tuple[Measure, ...] = ()  # Records of its `Category`, other than by `new_best`.
    rank: int = 0  # Of its time, from 1. It is 0 if that does not compete.
    among: int = 0  # The wins that compete, itself too.


def count_in(db: Connection, where: str, values: Sequence[object] = ()) -> None:
    """Let the games that meet an SQL condition take the records that they beat."""
    for measure, (score, competes) in SCORES.items():
        db.execute(
            "INSERT INTO bests SELECT width, height, mines, mode, first_click, ifnull(grade, ''),"
            f" used_flags, '{measure}', {score}, id, 0 FROM games WHERE {where} AND {competes}"
            f" AND {score} IS NOT NULL ORDER BY id"
            " ON CONFLICT (width, height, mines, mode, first_click, grade, used_flags, measure)"
            " DO UPDATE SET score = excluded.score, game = excluded.game, beat_another = 1"
            " WHERE (excluded.score, excluded.game) < (score, game)",
            values,
        )


def count_times(db: Connection, where: str, values: Sequence[object] = ()) -> None:
    db.execute(
        "INSERT INTO times SELECT width, height, mines, mode, first_click, ifnull(grade, ''),"
        f" time_ms / 1000, count(*) FROM games WHERE {where} AND {TIMED}"
        " GROUP BY 1, 2, 3, 4, 5, 6, 7"
        " ON CONFLICT (width, height, mines, mode, first_click, grade, seconds)"
        " DO UPDATE SET wins = wins + excluded.wins",
        values,
    )


def holders(db: Connection, selection: Selection) -> dict[Category, dict[Measure, Entry]]:
    where, values = selection.where()
    found: dict[Category, dict[Measure, Entry]] = {}
    for measure, *row in db.execute(
        f"SELECT measure, {COLUMNS} FROM (SELECT measure, game FROM bests WHERE {where})"
        " CROSS JOIN games ON id = game",
        values,
    ):
        entry = Entry.from_row(row)
        category = Category(
            entry.shape, entry.mode, entry.first_click, entry.grade, entry.used_flags
        )
        found.setdefault(category, {})[Measure(measure)] = entry
    return found


def fastest(
    db: Connection,
    shape: Shape,
    mode: Mode,
    first_click: FirstClick,
    grades: Sequence[Grade | None],
    before_id: int = _LAST_ID,
) -> Entry | None:
    """Return the win with the best time."""
    where, values = Selection(shape, mode).where()
    query = (
        f"SELECT time_ms / 10, id, {COLUMNS} FROM games INDEXED BY by_rank WHERE {where}"
        f" AND first_click IS ? AND grade IS ? AND {TIMED} AND id < ?"
        " ORDER BY time_ms / 10, id LIMIT 1"
    )
    grades = grades if mode is Mode.NO_GUESS else [None]
    found = (db.execute(query, [*values, first_click, grade, before_id]) for grade in grades)
    rows = [row for cursor in found for row in cursor]
    return Entry.from_row(min(rows, key=lambda row: row[:2])[2:]) if rows else None


def placing(db: Connection, entry: Entry) -> Placing:
    (own_id,) = db.execute("SELECT id FROM games WHERE key = ?", (entry.key,)).fetchone()
    best = fastest(db, entry.shape, entry.mode, entry.first_click, [entry.grade], own_id)
    faster = best is None or entry.time_ms // 10 < best.time_ms // 10
    competes = entry.ranked and entry.won and not entry.paused
    new_best = competes and faster
    where, values = Selection(entry.shape, entry.mode).where()
    query = f"SELECT measure FROM bests WHERE {where} AND game = ? AND beat_another"
    rows = db.execute(query, [*values, own_id])
    held = {measure for (measure,) in rows} - ({Measure.TIME} if new_best else set())
    beaten = tuple(measure for measure in Measure if measure in held)
    rank = _rank(db, entry, own_id) if competes else ()
    return Placing(entry.ranked, new_best, best.time_ms if best else None, beaten, *rank)


def _rank(db: Connection, entry: Entry, own_id: int) -> tuple[int, int]:
    """Only the wins within the same second are counted one by one."""
    where, values = Selection(entry.shape, entry.mode).where()
    where, values = f"{where} AND first_click = ?", [*values, entry.first_click]
    seconds, score = entry.time_ms // 1000, entry.time_ms // 10
    faster, among = db.execute(
        f"SELECT total(wins * (seconds < ?)), total(wins) FROM times WHERE {where} AND grade = ?",
        [seconds, *values, entry.grade or ""],
    ).fetchone()
    alike, values = f"{where} AND grade IS ? AND {TIMED}", [*values, entry.grade]
    (close,) = db.execute(
        f"SELECT count(*) FROM games INDEXED BY by_rank WHERE {alike}"
        " AND time_ms / 10 BETWEEN ? AND ?",
        [*values, seconds * 100, score],
    ).fetchone()
    later_and_faster, later = db.execute(  # There are some only if the game is added again.
        f"SELECT total(time_ms / 10 <= ?), count(*) FROM games NOT INDEXED"
        f" WHERE {alike} AND id > ?",
        [score, *values, own_id],
    ).fetchone()
    return int(faster + close - later_and_faster), int(among - later)
