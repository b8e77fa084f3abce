"""A player's mean time in parts, set against a reference.

Boards differ, so each game is weighed by the work that it held. A board with more 3BV takes
longer, but less than in proportion: players compare games by time to the power 1.7 over 3BV, and
the same law is used here. A lost game counts for the share of its board that was solved.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from heapq import nlargest
from math import hypot, sqrt
from statistics import fmean, median
from typing import NamedTuple

from qtmines.core.bbbv import bbbv
from qtmines.core.game import Status
from qtmines.core.metrics import solved_bbbv
from qtmines.core.record import Record
from qtmines.solver.coach.pace.findings import DEDUCTIONS, Part, Task
from qtmines.solver.coach.pace.rounding import to_tenths
from qtmines.solver.coach.pace.timing import Spent, Timing, timing

LATEST_GAMES = 50  # They stand for the player of today.
LATEST_CHOICES = 20, LATEST_GAMES, 200
FEWEST_GAMES = 10
FEWEST_AGAINST = 3
BBBV_STUDIED = range(6, 2000)  # Solved. Less tells nothing, and more is no game of speed.
LEAST_SHARE = 1 / 3  # Of the 3BV. A shorter loss is mostly an opening.
MOMENTS_SHOWN = 3

_GROWTH = 1 / 1.7
_BEST_SHARE = 1 / 5
_AWAY_MS = 30_000  # After a pause this long, the player was most likely away.
_PERIODS = 6
_RECENT_S = 90 * 24 * 3600  # Before the latest games.
_MOMENTS_KEPT = 24  # Of each part. Drills are drawn from them, so that each set differs.
_SURE = 3  # Standard errors. With ten parts, fewer would often take luck for a gap.


class Moment(NamedTuple):
    """Where a game spent most on one part."""

    key: str  # Of its game.
    played_at: int
    part: Part
    move: int
    at_ms: int  # When that move was made.
    ms: int


class GameTimes(NamedTuple):
    """All that is needed of one game."""

    bbbv: int
    solved_bbbv: int
    parts: Mapping[Part, int]
    act_ms: Mapping[Task, Sequence[int]]
    moments: Sequence[Moment]

    @classmethod
    def of(cls, record: Record, key: str) -> "GameTimes | None":
        """Study a game, unless it ended too early to tell anything."""
        if record.board is None:
            return None
        timed = timing(record)
        whole = bbbv(record.board)
        solved = whole if timed.status is Status.WON else solved_bbbv(record)
        if solved not in BBBV_STUDIED or solved < whole * LEAST_SHARE:
            return None
        act_ms: dict[Task, list[int]] = {}
        for act in timed.acts:
            act_ms.setdefault(act.task, []).append(act.act_ms)
        moments = [
            Moment(key, record.started_at, part, move, record.moves[move].ms, ms)
            for part, move, ms in _costliest(timed)
        ]
        return cls(whole, solved, timed.parts(), act_ms, moments)

    @property
    def work(self) -> float:
        return float(self.solved_bbbv / self.bbbv * self.bbbv**_GROWTH)


def _costliest(timed: Timing) -> list[Spent]:
    """Return each part's costliest moment. Single clicks are all alike, so runs stand for them."""
    runs: dict[int, int] = {}  # The time of the follow-ups of each deduction, by its move.
    first = 0
    for act in timed.acts:
        if act.task is Task.FOLLOW_UP:
            runs[first] = runs.get(first, 0) + act.ms - act.since_ms
        else:
            first = act.move
    spent = [one for one in timed.spent if one.part is not Part.CLICKS]
    spent += (Spent(Part.CLICKS, move, ms) for move, ms in runs.items())
    best: dict[Part, Spent] = {}
    for one in spent:
        if (best[one.part].ms if one.part in best else 0) < one.ms < _AWAY_MS:
            best[one.part] = one
    return list(best.values())


class Basis(StrEnum):
    """What the player's games are set against."""

    BEST = "best"  # The quickest fifth of the same games.
    EARLIER = "earlier"
    PLAYER = "player"
    FILES = "files"
    TARGET = "target"  # The best games' parts, stretched to a time.


class Reference(NamedTuple):
    basis: Basis = Basis.BEST
    games: Sequence[GameTimes] = ()  # Unless they are the best ones.
    target_ms: int = 0
    name: str = ""  # Of the player or the period.


class Trend(StrEnum):
    FASTER = "faster"
    SLOWER = "slower"
    STEADY = "steady"


class PartTime(NamedTuple):
    """One part in a mean game, on a board of the player's mean 3BV."""

    part: Part
    ms: int
    against_ms: int | None  # None if the reference has too few games.
    by_chance: bool  # The games differ so much among themselves that the gap may be luck.
    trend: Trend | None  # The later half of the games against the earlier. None: too few.
    periods_ms: tuple[int, ...]  # In successive runs of the games.
    moments: tuple[Moment, ...]  # From the latest games, the costliest first.

    @property
    def gap_ms(self) -> int:
        return 0 if self.against_ms is None else self.ms - self.against_ms


class DeductionTime(NamedTuple):
    task: Task
    times: int
    median_ms: int


@dataclass(frozen=True, slots=True)
class Profile:
    games: int
    reference: Reference  # Without its games.
    against_games: int
    parts: tuple[PartTime, ...]
    deductions: tuple[DeductionTime, ...]

    @property
    def too_few(self) -> bool:
        return self.games < FEWEST_GAMES or self.against_games < FEWEST_AGAINST

    @property
    def ms(self) -> int:
        return sum(part.ms for part in self.parts)

    @property
    def gap_ms(self) -> int:
        return sum(part.gap_ms for part in self.parts)

    @property
    def widest(self) -> PartTime | None:
        """The part that accounts for most of the gap, whichever side is the quicker."""
        return None if self.too_few else self.by_gap()[0]

    def by_gap(self) -> list[PartTime]:
        """Return the parts, those first that account for most of the gap."""
        sign = 1 if self.gap_ms < 0 else -1
        return sorted(self.parts, key=lambda part: sign * part.gap_ms)

    @property
    def weakness(self) -> PartTime | None:
        """The part in which the player is farthest behind, if any."""
        behind = [part for part in self.parts if part.gap_ms > 0 and not self.too_few]
        return max(behind, key=lambda part: part.gap_ms, default=None)

    def as_shown(self) -> "Profile":
        """Return it in tenths of a second, so that each row and each column adds up."""
        own = to_tenths([part.ms for part in self.parts])
        against = to_tenths([part.against_ms or 0 for part in self.parts])
        parts = (
            part._replace(ms=ms, against_ms=None if part.against_ms is None else against_ms)
            for part, ms, against_ms in zip(self.parts, own, against, strict=True)
        )
        return replace(self, parts=tuple(parts))


def profile(games: Sequence[GameTimes], reference: Reference) -> Profile:
    """Sum up a player's games, given from the earliest."""
    is_own = reference.basis in (Basis.BEST, Basis.TARGET)
    others = _best(games) if is_own else reference.games
    reference = reference._replace(games=())
    if not games:
        return Profile(0, reference, len(others), (), ())
    board = fmean(game.bbbv**_GROWTH for game in games)
    stretch = board
    if reference.basis is Basis.TARGET:
        stretch = reference.target_ms / (sum(_rate(others, part)[0] for part in Part) or 1)
    count, middle, parts = min(_PERIODS, len(games)), len(games) // 2, []
    periods = [
        games[len(games) * at // count : len(games) * (at + 1) // count] for at in range(count)
    ]
    recent = _recent_moments(games)
    for part in Part:
        moments = (moment for moment in recent if moment.part is part)
        parts.append(
            PartTime(
                part,
                round(_rate(games, part)[0] * board),
                round(_rate(others, part)[0] * stretch) if others else None,
                not is_own and bool(others) and not _surely_differ(games, others, part),
                _trend(games[:middle], games[middle:], part),
                tuple(round(_rate(period, part)[0] * board) for period in periods),
                tuple(nlargest(_MOMENTS_KEPT, moments, key=lambda moment: moment.ms)),
            )
        )
    return Profile(len(games), reference, len(others), tuple(parts), _deductions(games))


def _recent_moments(games: Sequence[GameTimes]) -> list[Moment]:
    """Return those of the latest games, and go back past a break only to have three."""
    moments = [moment for game in games[-LATEST_GAMES:] for moment in game.moments]
    dates = [moment.played_at for game in games[-MOMENTS_SHOWN:] for moment in game.moments]
    since = min(dates, default=0) - _RECENT_S
    return [moment for moment in moments if moment.played_at >= since]


def _best(games: Sequence[GameTimes]) -> list[GameTimes]:
    """A loss has no endgame, and so would pass for quick: wins come first."""
    order = sorted(games, key=lambda g: (g.solved_bbbv < g.bbbv, sum(g.parts.values()) / g.work))
    return order[: max(round(len(games) * _BEST_SHARE), FEWEST_AGAINST)]


def _rate(games: Sequence[GameTimes], part: Part) -> tuple[float, float]:
    """Return a part's time for each unit of work, and its standard error."""
    works = [game.work for game in games]
    rate = sum(game.parts[part] for game in games) / sum(works)
    spread = sum((g.parts[part] - rate * work) ** 2 for g, work in zip(games, works, strict=True))
    return rate, sqrt(spread * len(games) / max(len(games) - 1, 1)) / sum(works)


def _surely_differ(some: Sequence[GameTimes], others: Sequence[GameTimes], part: Part) -> bool:
    (rate, error), (other_rate, other_error) = _rate(some, part), _rate(others, part)
    return abs(rate - other_rate) > _SURE * hypot(error, other_error)


def _trend(earlier: Sequence[GameTimes], later: Sequence[GameTimes], part: Part) -> Trend | None:
    if len(earlier) + len(later) < FEWEST_GAMES:
        return None
    if not _surely_differ(earlier, later, part):
        return Trend.STEADY
    return Trend.FASTER if _rate(later, part)[0] < _rate(earlier, part)[0] else Trend.SLOWER


def _deductions(games: Sequence[GameTimes]) -> tuple[DeductionTime, ...]:
    times = {task: [ms for g in games for ms in g.act_ms.get(task, ())] for task in DEDUCTIONS}
    return tuple(
        DeductionTime(task, len(each), round(median(each))) for task, each in times.items() if each
    )
