"""What the history says of daily boards and milestones. Nothing here writes."""

from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from qtmines.core.milestones import MILESTONES, Feat, Milestone
from qtmines.core.rules import LEVELS, Grade, Level
from qtmines.storage.history.entry import OWN, Shape

_LEAST_MINES = LEVELS[Level.BEGINNER][2]  # A custom board with fewer shows no skill.
_UNAIDED = f"ranked AND mines >= {_LEAST_MINES}"
_OF_ONE_GAME = [each for each in MILESTONES if each.feat is not Feat.CHAIN]


class DailyGame(NamedTuple):
    key: str
    day: date
    shape: Shape
    fiendish: bool
    won: bool
    time_ms: int
    assisted: bool
    late: bool


def daily_games(db: Connection) -> list[DailyGame]:
    """Return the player's finished tries at daily boards, from the first."""
    rows = db.execute(
        "SELECT key, daily, width, height, mines, grade IS ?, won, time_ms, assisted, late"
        " FROM games INDEXED BY by_daily WHERE daily != '' AND NOT imported ORDER BY id",
        [Grade.FIENDISH],
    )
    return [
        DailyGame(
            key,
            date.fromisoformat(day),
            (width, height, mines),
            bool(fiendish),
            bool(won),
            int(time_ms),
            bool(assisted),
            bool(late),
        )
        for key, day, width, height, mines, fiendish, won, time_ms, assisted, late in rows
    ]


def reached(db: Connection) -> dict[Milestone, int]:
    """Return when each milestone was first reached, as Unix time. The chain is not among them."""
    firsts = ", ".join(f"min(CASE WHEN {_test(each)} THEN played_at END)" for each in _OF_ONE_GAME)
    row = db.execute(f"SELECT {firsts} FROM games NOT INDEXED WHERE won AND {OWN}").fetchone()
    return {each: int(at) for each, at in zip(_OF_ONE_GAME, row, strict=True) if at is not None}


def first_reached_by(db: Connection, key: str) -> list[Milestone]:
    """Return the milestones that this game reaches, and that none stored before it did."""
    tests = ", ".join(map(_test, _OF_ONE_GAME))
    query = f"SELECT id, {tests} FROM games WHERE key = ? AND won AND {OWN}"
    if not (row := db.execute(query, [key]).fetchone()):
        return []
    # A recent game is the likeliest to be as good, so the search runs backwards.
    earlier = f"SELECT 1 FROM games NOT INDEXED WHERE id < ? AND won AND {OWN} AND {{}}"
    earlier += " ORDER BY id DESC LIMIT 1"
    return [
        each
        for each, passes in zip(_OF_ONE_GAME, row[1:], strict=True)
        if passes and not db.execute(earlier.format(_test(each)), [row[0]]).fetchone()
    ]


def is_nth_win(db: Connection, key: str, level: Level, count: int) -> bool:
    """Tell whether this game is the player's unaided win number `count` on a level."""
    query = f"SELECT key FROM games WHERE ranked AND won AND {_on(level)} ORDER BY id LIMIT ?"
    keys = [each for (each,) in db.execute(query, [count])]
    return keys[count - 1 :] == [key]


def unaided_wins(db: Connection, skipped: int, limit: int) -> list[tuple[str, int]]:
    """Return the key and Unix time of some of the wins that count for milestones, oldest first."""
    query = f"SELECT key, played_at FROM games NOT INDEXED WHERE won AND {_UNAIDED} ORDER BY id"
    return list(db.execute(f"{query} LIMIT ? OFFSET ?", [limit, skipped]))


def _on(level: Level) -> str:
    return "width = {} AND height = {} AND mines = {}".format(*LEVELS[level])


def _test(milestone: Milestone) -> str:
    """Return the SQL condition that one of the player's wins must meet."""
    match milestone:
        case Milestone(Feat.FIRST_WIN):
            return "clicks > 1"
        case Milestone(Feat.LEVEL, Level() as level):
            return f"ranked AND {_on(level)}"
        case Milestone(Feat.TIME, Level() as level, seconds=seconds):
            return f"ranked AND NOT paused AND {_on(level)} AND time_ms < {seconds * 1000}"
        case Milestone(Feat.GRADE, grade=Grade() as least):
            grades = ", ".join(f"'{each}'" for each in list(Grade)[list(Grade).index(least) :])
            return f"{_UNAIDED} AND grade IN ({grades})"
        case Milestone(Feat.NO_FLAGS):
            levels = f"{_on(Level.INTERMEDIATE)} OR {_on(Level.EXPERT)}"
            return f"ranked AND NOT used_flags AND ({levels})"
    return _UNAIDED
