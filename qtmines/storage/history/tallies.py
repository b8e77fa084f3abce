"""Running totals, which make the statistics as quick with many games as with few."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from qtmines.core.rules import Mode
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.storage.history.entry import Entry, Selection, Shape, checked

_ANY_SHAPE = (0, 0, 0)
_SCOPE = "width = ? AND height = ? AND mines = ? AND mode = ?"


class Week(NamedTuple):
    """The ranked wins of a week."""

    monday: date
    wins: int
    mean_ms: int
    best_ms: int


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
    played: int = 0  # This and the next three are of first tries only.
    won: int = 0
    streak: int = 0
    longest_streak: int = 0
    # Of all the player's own losses. The verdict None counts those not judged yet.
    verdicts: Counter[Verdict | None] = field(default_factory=Counter)
    missed: Counter[Reasoning] = field(default_factory=Counter)


def count_in(db: Connection, entry: Entry) -> None:
    """Add a game that has just been stored."""
    count_outcome(db, entry, 1)
    if entry.counted:
        for scope in _scopes(entry):
            _store_streak(db, scope, _streak(db, scope).after([entry.won]))
    if entry.ranked and entry.won:
        db.execute(
            "INSERT INTO weeks VALUES (?, ?, ?, ?, ?, 1, ?, ?)"
            " ON CONFLICT (width, height, mines, week, mode) DO UPDATE SET wins = wins + 1,"
            " total_ms = total_ms + excluded.total_ms, best_ms = min(best_ms, excluded.best_ms)",
            (*entry.shape, entry.week, entry.mode, entry.time_ms, entry.time_ms),
        )


def count_out(db: Connection, entries: list[Entry]) -> None:
    """Take away games that have just been deleted. Streaks and bests need a fresh count."""
    for entry in entries:
        count_outcome(db, entry, -1)
    for scope in {scope for entry in entries if entry.counted for scope in _scopes(entry)}:
        where, values = scope.where()
        rows = db.execute(
            f"SELECT won FROM games NOT INDEXED WHERE {where} AND NOT (seen OR imported)"
            " ORDER BY id",
            values,
        )
        _store_streak(db, scope, _Streak().after(won for (won,) in rows))
    for kind in {(*entry.shape, entry.mode) for entry in entries if entry.ranked and entry.won}:
        db.execute(f"DELETE FROM weeks WHERE {_SCOPE}", kind)
        db.execute(
            "INSERT INTO weeks SELECT width, height, mines, week, mode, count(*), sum(time_ms),"
            f" min(time_ms) FROM games WHERE {_SCOPE} AND ranked AND won GROUP BY week",
            kind,
        )


def count_outcome(db: Connection, entry: Entry, change: int) -> None:
    judgement = entry.verdict or "", entry.reasoning or ""
    db.execute(
        "INSERT INTO outcomes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (width, height, mines, mode, won, seen, imported, verdict, reasoning)"
        " DO UPDATE SET games = games + excluded.games",
        (*entry.shape, entry.mode, entry.won, entry.seen, entry.imported, *judgement, change),
    )


def count(db: Connection, selection: Selection) -> int:
    where, values = selection.where()
    return int(db.execute(f"SELECT total(games) FROM outcomes WHERE {where}", values).fetchone()[0])


def boards(db: Connection) -> list[Shape]:
    rows = db.execute(
        "SELECT width, height, mines FROM outcomes WHERE games > 0"
        " GROUP BY width, height, mines ORDER BY sum(games) DESC, mines"
    )
    return [(int(width), int(height), int(mines)) for width, height, mines in rows]


def summary(db: Connection, shape: Shape | None, mode: Mode | None) -> Summary:
    scope = Selection(shape, mode)
    result = Summary()
    result.streak, result.longest_streak = _streak(db, scope)
    where, values = scope.where()
    for won, seen, verdict, reasoning, games in db.execute(
        "SELECT won, seen, verdict, reasoning, games FROM outcomes"
        f" WHERE {where} AND games > 0 AND NOT imported",
        values,
    ):
        if not seen:
            result.played += games
            result.won += games if won else 0
        if not won:
            result.verdicts[Verdict(verdict) if verdict else None] += games
            if reasoning:
                result.missed[Reasoning(reasoning)] += games
    return result


def weeks(db: Connection, shape: Shape, mode: Mode | None, latest: int) -> list[Week]:
    where, values = Selection(shape, mode).where()
    rows = db.execute(
        "SELECT week, sum(wins), sum(total_ms) / sum(wins), min(best_ms) FROM weeks"
        f" WHERE {where} GROUP BY week ORDER BY week DESC LIMIT ?",
        [*values, latest],
    ).fetchall()
    return [Week(date.fromordinal(week), *map(int, figures)) for week, *figures in reversed(rows)]


def _scopes(entry: Entry) -> list[Selection]:
    return [Selection(shape, mode) for shape in (entry.shape, None) for mode in (entry.mode, None)]


def _scope_key(scope: Selection) -> tuple[object, ...]:
    return *(scope.shape or _ANY_SHAPE), scope.mode or ""


def _streak(db: Connection, scope: Selection) -> _Streak:
    query = f"SELECT streak, longest FROM streaks WHERE {_SCOPE}"
    row = db.execute(query, _scope_key(scope)).fetchone()
    return _Streak(*(checked(value, int) for value in row or ()))


def _store_streak(db: Connection, scope: Selection, streak: _Streak) -> None:
    db.execute("REPLACE INTO streaks VALUES (?, ?, ?, ?, ?, ?)", (*_scope_key(scope), *streak))
