"""Running totals, which make the statistics as quick with many games as with few."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import NamedTuple

from qtmines.core.rules import Mode
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.storage.history import bests, trend
from qtmines.storage.history.entry import COUNTED, OWN, Entry, Selection, Shape, checked

Scope = tuple[int, int, int, str]

_ANY_SHAPE = (0, 0, 0)
SCOPE = "width, height, mines, mode"
"""The columns by which the totals are kept."""
_SCOPE = f"({SCOPE}) = (?, ?, ?, ?)"


class _Streak(NamedTuple):
    current: int = 0
    longest: int = 0

    def after(self, results: Iterable[bool]) -> "_Streak":
        current, longest = self
        for won in results:
            current = current + 1 if won else 0
            longest = max(longest, current)
        return _Streak(current, longest)


@dataclass
class Summary:
    own: int = 0  # All the player's games.
    played: int = 0  # This and the next three are of first tries only.
    won: int = 0
    streak: int = 0
    longest_streak: int = 0
    # Of all the player's own losses. The verdict None counts those not judged yet.
    verdicts: Counter[Verdict | None] = field(default_factory=Counter)
    missed: Counter[Reasoning] = field(default_factory=Counter)


def count_in(db: Connection, where: str, values: Sequence[object] = ()) -> None:
    """Add the games that meet an SQL condition to all the totals but the streaks."""
    for counter in _COUNTERS.values():
        counter(db, where, values)


def count_outcomes(db: Connection, where: str, values: Sequence[object], sign: int = 1) -> None:
    db.execute(
        f"INSERT INTO outcomes SELECT width, height, mines, mode, won, {COUNTED}, {OWN},"
        f" ifnull(verdict, ''), ifnull(reasoning, ''), {sign} * count(*) FROM games WHERE {where}"
        " GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9"
        " ON CONFLICT (width, height, mines, mode, won, counted, own, verdict, reasoning)"
        " DO UPDATE SET games = games + excluded.games",
        values,
    )


_COUNTERS: dict[str, Callable[[Connection, str, Sequence[object]], None]] = {
    "outcomes": count_outcomes,
    "days": trend.count_in,
    "times": bests.count_times,
    "bests": bests.count_in,
}


def extend_streaks(db: Connection, entry: Entry) -> None:
    if entry.counted:
        for scope in _scopes(entry.shape, entry.mode):
            _store_streak(db, scope, _streak(db, scope).after([entry.won]))


def recount(db: Connection, changed: Iterable[Scope]) -> None:
    """Count afresh for each width, height, mines and mode: a best cannot be subtracted."""
    scopes = set()
    for kind in changed:
        for table in _COUNTERS:
            db.execute(f"DELETE FROM {table} WHERE {_SCOPE}", kind)
        count_in(db, _SCOPE, kind)
        scopes.update(_scopes(kind[:3], Mode(kind[3])))
    for scope in scopes:
        _store_streak(db, scope, _counted_streak(db, scope))


def _counted_streak(db: Connection, selection: Selection) -> _Streak:
    where, values = selection.where()
    query = f"SELECT won FROM games NOT INDEXED WHERE {where} AND {COUNTED} ORDER BY id"
    return _Streak().after(won for (won,) in db.execute(query, values))


def apply_filters(db: Connection, selection: Selection, table: str) -> Selection:
    """Make a table of totals hold only the selected games, for as long as this connection lasts.

    A temporary table hides the stored one. Return what is left of the selection to look up in it.
    """
    if selection != selection.unfiltered:
        (sql,) = db.execute("SELECT sql FROM sqlite_master WHERE name = ?", (table,)).fetchone()
        db.execute(sql.replace("TABLE", "TEMP TABLE", 1))
        _COUNTERS[table](db, *selection.where())
    return selection.unfiltered


def count(db: Connection, selection: Selection) -> int:
    where, values = selection.where()
    is_totalled = selection == selection.unfiltered
    counted = "total(games) FROM outcomes" if is_totalled else "count(*) FROM games"
    return int(db.execute(f"SELECT {counted} WHERE {where}", values).fetchone()[0])


def boards(db: Connection) -> list[Shape]:
    rows = db.execute(
        "SELECT width, height, mines FROM outcomes WHERE games > 0"
        " GROUP BY width, height, mines ORDER BY sum(games) DESC, mines"
    )
    return [(int(width), int(height), int(mines)) for width, height, mines in rows]


def summary(db: Connection, selection: Selection) -> Summary:
    scope, result = apply_filters(db, selection, "outcomes"), Summary()
    streak = _streak(db, scope) if scope == selection else _counted_streak(db, selection)
    result.streak, result.longest_streak = streak
    where, values = scope.where()
    for won, counted, verdict, reasoning, games in db.execute(
        "SELECT won, counted, verdict, reasoning, games FROM outcomes"
        f" WHERE {where} AND games > 0 AND own",
        values,
    ):
        result.own += games
        if counted:
            result.played += games
            result.won += games if won else 0
        if not won:
            result.verdicts[Verdict(verdict) if verdict else None] += games
            if reasoning:
                result.missed[Reasoning(reasoning)] += games
    return result


def _scopes(shape: Shape, mode: Mode) -> list[Selection]:
    return [Selection(one, other) for one in (shape, None) for other in (mode, None)]


def _scope_key(scope: Selection) -> tuple[object, ...]:
    return *(scope.shape or _ANY_SHAPE), scope.mode or ""


def _streak(db: Connection, scope: Selection) -> _Streak:
    query = f"SELECT streak, longest FROM streaks WHERE {_SCOPE}"
    row = db.execute(query, _scope_key(scope)).fetchone()
    return _Streak(*(checked(value, int) for value in row or ()))


def _store_streak(db: Connection, scope: Selection, streak: _Streak) -> None:
    db.execute("REPLACE INTO streaks VALUES (?, ?, ?, ?, ?, ?)", (*_scope_key(scope), *streak))
