"""The ranked wins that the chart shows: one by one, or day by day when there are too many."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from qtmines.core.metrics import Measure
from qtmines.storage.history.entry import Selection

MOST_GAMES = 3000
"""More would be several to a pixel, and would make the statistics slower as the history grows."""

_COLUMNS = {
    Measure.TIME: "time_ms",
    Measure.SPEED: "bbbv_per_second",
    Measure.EFFICIENCY: "efficiency",
}
_CHARTED = "ranked AND won AND time_ms > 0"  # A win by the first click has no speed.


class Wins(NamedTuple):
    """One game, or those of one day."""

    played_at: int  # Of the last one.
    games: int
    mean: float
    best: float
    key: str = ""  # Of a game that is shown by itself.


def count_in(db: Connection, where: str, values: Sequence[object] = ()) -> None:
    """Add the games that meet an SQL condition to their days."""
    fresh = ", ".join(f"total({name}), {_best(m)}({name})" for m, name in _COLUMNS.items())
    merged = ", ".join(
        f"total_{m} = total_{m} + excluded.total_{m},"
        f" best_{m} = {_best(m)}(best_{m}, excluded.best_{m})"
        for m in Measure
    )
    db.execute(
        "INSERT INTO days SELECT width, height, mines,"
        " ifnull(date(played_at, 'unixepoch', 'localtime'), '') AS day, mode,"
        f" count(*), max(played_at), {fresh} FROM games WHERE {where} AND {_CHARTED}"
        " GROUP BY width, height, mines, day, mode"
        " ON CONFLICT (width, height, mines, day, mode) DO UPDATE SET wins = wins + excluded.wins,"
        f" last_at = max(last_at, excluded.last_at), {merged}",
        values,
    )


def wins(db: Connection, selection: Selection, measure: Measure) -> list[Wins]:
    """Return the wins on one board, the earliest first. The table of days must be filtered."""
    where, values = selection.unfiltered.where()
    query = f"SELECT total(wins), count(DISTINCT day) FROM days WHERE {where}"
    count, days = db.execute(query, values).fetchone()
    if count > MOST_GAMES and days > 1:
        rows = db.execute(
            f"SELECT max(last_at), sum(wins), sum(total_{measure}) / sum(wins),"
            f" {_best(measure)}(best_{measure}) FROM days WHERE {where} GROUP BY day ORDER BY day",
            values,
        )
        return [
            Wins(int(at), int(games), float(mean), float(best)) for at, games, mean, best in rows
        ]
    where, values = selection.where()
    rows = db.execute(
        f"SELECT played_at, {_COLUMNS[measure]}, key FROM games INDEXED BY by_rank"
        f" WHERE {where} AND {_CHARTED} ORDER BY played_at DESC, id DESC LIMIT ?",
        [*values, MOST_GAMES],
    )
    return [Wins(int(at), 1, float(value), float(value), key) for at, value, key in rows][::-1]


def rolling_average(points: Sequence[Wins], games: int) -> list[float]:
    """Return, at each point, the mean of the fewest points up to it that hold this many games."""
    means, first, count, total = [], 0, 0, 0.0
    for point in points:
        count, total = count + point.games, total + point.games * point.mean
        while count - (oldest := points[first]).games >= games:
            first, count, total = (
                first + 1,
                count - oldest.games,
                total - oldest.games * oldest.mean,
            )
        means.append(total / count)
    return means


def _best(measure: Measure) -> str:
    return "min" if measure is Measure.TIME else "max"
