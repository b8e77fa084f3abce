"""What slows a player across games.

Harder deductions take everybody longer, and form changes from game to game. So each time to act
is divided by its own game's time for one-number moves, and a kind is a weakness only if that
ratio is surely above what is normal for the kind. Times are skewed, so the test is on their
logarithms; and moves of one game are alike, so its error is estimated from whole games.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import log, sqrt
from statistics import fmean, median
from typing import NamedTuple

from qtmines.solver.coach.pace.findings import DEDUCTIONS, Pace, Task

FEWEST_GAMES = 10
NORMAL_RATIOS = {
    Task.MULTI_STEP: 1.5,
    Task.ONE_ONE: 2.0,
    Task.ONE_TWO: 2.0,
    Task.ONE_TWO_ONE: 2.0,
    Task.ONE_TWO_TWO_ONE: 2.0,
    Task.CHAIN: 4.0,
    Task.MINE_COUNT: 4.0,
}
"""Of a kind's time to act to that of a one-number move. docs/pace.md gives their source."""

_FEWEST_SIMPLE_ACTS = 5  # A game with fewer one-number moves gives nothing to compare with.
_FEWEST_ACTS, _FEWEST_GAMES_WITH_KIND = 10, 5
_LONGEST_MS = 10_000  # Past this the player was most likely away.
_OFFSET_MS = 50  # Keeps a time near zero from having a huge logarithm.
_MOMENTS_PER_KIND = 2  # Kept of each game.
_PERIODS = 6


class Moment(NamedTuple):
    """A slow deduction, from which a drill can be cut."""

    key: str  # Of its game.
    move: int
    task: Task
    act_ms: int


class GameTimes(NamedTuple):
    """All that is needed of one game."""

    act_ms: Mapping[Task, Sequence[int]]
    moments: Sequence[Moment]

    @classmethod
    def of(cls, key: str, pace: Pace) -> "GameTimes":
        times, moments = {}, []
        for task in DEDUCTIONS:
            if acts := [act for act in pace.acts if act.task is task]:
                times[task] = [min(act.act_ms, _LONGEST_MS) for act in acts]
            slow = [act for act in acts if pace.usual_ms < act.act_ms < _LONGEST_MS]
            for act in sorted(slow, key=lambda act: -act.act_ms)[:_MOMENTS_PER_KIND]:
                moments.append(Moment(key, act.move, task, act.act_ms))
        return cls(times, moments)

    @property
    def usable(self) -> bool:
        return len(self.act_ms.get(Task.ONE_NUMBER, ())) >= _FEWEST_SIMPLE_ACTS


class Trend(StrEnum):
    FASTER = "faster"
    SLOWER = "slower"
    STEADY = "steady"


class Kind(NamedTuple):
    """One kind of deduction over all the games."""

    task: Task
    times: int
    median_ms: int
    cost_ms: int  # In an average game, beyond as many one-number moves.
    trend: Trend | None  # The later half of the games against the earlier. None: too few.
    medians_ms: tuple[int, ...]  # Of successive runs of its games.
    weak: bool | None  # None: too few.
    moments: tuple[Moment, ...]  # The slowest first.


@dataclass(frozen=True, slots=True)
class Profile:
    games: int
    kinds: tuple[Kind, ...]

    @property
    def too_few(self) -> bool:
        return self.games < FEWEST_GAMES or all(kind.weak is None for kind in self.kinds)

    @property
    def weakness(self) -> Kind | None:
        """The costliest of the kinds that are surely slower than normal."""
        weak = [kind for kind in self.kinds if kind.weak and not self.too_few]
        return max(weak, key=lambda kind: kind.cost_ms, default=None)


def profile(games: Sequence[GameTimes]) -> Profile:
    """Sum up a player's games, given from the earliest."""
    games = [game for game in games if game.usable]
    met = [task for task in DEDUCTIONS if any(task in game.act_ms for game in games)]
    return Profile(len(games), tuple(_kind(task, games) for task in met))


def _kind(task: Task, games: Sequence[GameTimes]) -> Kind:
    with_kind = [game for game in games if task in game.act_ms]
    times = [game.act_ms[task] for game in with_kind]
    simple = [game.act_ms[Task.ONE_NUMBER] for game in with_kind]
    cost = sum(sum(own) - len(own) * fmean(base) for own, base in zip(times, simple, strict=True))
    weak = None
    if task in NORMAL_RATIOS and _enough(times):
        normal = [fmean(_logs(base)) + log(NORMAL_RATIOS[task]) for base in simple]
        excess, error = _mean_and_error(
            [[each - at for each in _logs(own)] for own, at in zip(times, normal, strict=True)]
        )
        weak = excess > _sure(len(times)) * error
    count = min(_PERIODS, len(times))
    periods = [
        times[len(times) * at // count : len(times) * (at + 1) // count] for at in range(count)
    ]
    moments = [moment for game in with_kind for moment in game.moments if moment.task is task]
    return Kind(
        task,
        sum(map(len, times)),
        _median(times),
        max(round(cost / len(games)), 0),
        _trend(times) if len(games) >= FEWEST_GAMES else None,
        tuple(map(_median, periods)),
        weak,
        tuple(sorted(moments, key=lambda moment: -moment.act_ms)),
    )


def _trend(times: Sequence[Sequence[int]]) -> Trend | None:
    halves = times[: len(times) // 2], times[len(times) // 2 :]
    if not all(map(_enough, halves)):
        return None
    (early, early_error), (late, late_error) = (
        _mean_and_error(list(map(_logs, half))) for half in halves
    )
    if abs(late - early) <= _sure(len(times)) * sqrt(early_error**2 + late_error**2):
        return Trend.STEADY
    return Trend.FASTER if late < early else Trend.SLOWER


def _enough(times: Sequence[Sequence[int]]) -> bool:
    return len(times) >= _FEWEST_GAMES_WITH_KIND and sum(map(len, times)) >= _FEWEST_ACTS


def _sure(games: int) -> float:
    """Return the standard errors that chance exceeds about once in 400 (Student's t)."""
    return 2.8 + 8 / (games - 2)


def _mean_and_error(groups: Sequence[Sequence[float]]) -> tuple[float, float]:
    """Return the mean of all the values, and its standard error with each group as one draw."""
    count = sum(map(len, groups))
    mean = sum(map(sum, groups)) / count
    spread = sum((sum(group) - len(group) * mean) ** 2 for group in groups)
    return mean, sqrt(spread * len(groups) / (len(groups) - 1)) / count


def _logs(times: Sequence[int]) -> list[float]:
    return [log(ms + _OFFSET_MS) for ms in times]


def _median(times: Sequence[Sequence[int]]) -> int:
    return round(median(ms for game in times for ms in game))
