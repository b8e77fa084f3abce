"""A closer look at some games: those of one category of records, and today's."""

from bisect import bisect_left
from sqlite3 import Connection
from typing import NamedTuple

from qtmines.core.metrics import Measure
from qtmines.storage.history import bests, games
from qtmines.storage.history.bests import TIMED, Category
from qtmines.storage.history.entry import OWN, Entry, Selection, Shape

_ROUND_SECONDS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_MOST_ROUND_TIMES = 7


class Breakdown(NamedTuple):
    best_by_bbbv: dict[int, Entry]
    record_holders: list[Entry]  # Each game that beat all those played before it, in order.
    wins: int  # With a time that competes.
    under: dict[int, int]  # How many of them took less than so many seconds.


class PlaySession(NamedTuple):
    games: int
    won: int
    played_ms: int
    # Of the competing times on the board that has most of them, if any has one.
    board: Shape | None = None
    best_ms: int = 0
    mean_ms: int = 0


def breakdown(
    db: Connection, selection: Selection, category: Category, measure: Measure
) -> Breakdown:
    where, values = selection._replace(
        shape=category.shape, mode=category.mode, used_flags=category.used_flags
    ).where()
    source = f"FROM games WHERE {where} AND first_click = ? AND grade IS ?"
    values += category.first_click, category.grade

    fastest: dict[int, str] = {}
    times = []
    query = f"SELECT key, bbbv, time_ms {source} AND {TIMED} ORDER BY time_ms / 10, id"
    for key, bbbv, time_ms in db.execute(query, values):
        fastest.setdefault(bbbv, key)
        times.append(time_ms)

    holders, record = [], float("inf")
    score, competes = bests.SCORES[measure]
    query = f"SELECT key, {score} {source} AND {competes} ORDER BY played_at, id"
    for key, value in db.execute(query, values):
        if value is not None and value < record:
            holders.append(key)
            record = value
    by_bbbv = {entry.bbbv: entry for entry in games.find_all(db, fastest.values())}
    return Breakdown(by_bbbv, games.find_all(db, holders), len(times), counts_under(sorted(times)))


def counts_under(times: list[int]) -> dict[int, int]:
    """Choose a few round times, from just above the best to past most of these sorted ones."""
    if not times:
        return {}
    best, usual = times[0] // 1000, times[(len(times) - 1) * 9 // 10] // 1000
    fitting = (n for n in _ROUND_SECONDS if usual // n - best // n < _MOST_ROUND_TIMES)
    step = next(fitting, _ROUND_SECONDS[-1])
    limits = range((best // step + 1) * step, usual + step + 1, step)[:_MOST_ROUND_TIMES]
    return {seconds: bisect_left(times, seconds * 1000) for seconds in limits}


def session(db: Connection, selection: Selection) -> PlaySession:
    """Sum up the player's own games since `selection.since`."""
    where, values = selection.where()
    source = f"FROM games INDEXED BY by_date WHERE {where} AND {OWN}"
    counts = db.execute(f"SELECT count(*), total(won), total(time_ms) {source}", values).fetchone()
    times = db.execute(
        f"SELECT width, height, mines, min(time_ms), avg(time_ms) {source} AND {TIMED}"
        " GROUP BY width, height, mines ORDER BY count(*) DESC, mines DESC",
        values,
    ).fetchone()
    played, won, played_ms = map(int, counts)
    if not times:
        return PlaySession(played, won, played_ms)
    return PlaySession(played, won, played_ms, times[:3], times[3], round(times[4]))
