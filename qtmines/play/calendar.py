"""The daily boards of every day, how each stands, and the streak."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from enum import Enum, auto
from typing import NamedTuple

from qtmines.core.rules import LEVELS
from qtmines.play.dailies import Daily
from qtmines.storage.history.achievements import DailyGame

ONE_DAY = timedelta(days=1)
_BY_SHAPE = {shape: Daily(level) for level, shape in LEVELS.items()}


class Stage(Enum):
    NEW = auto()
    LOST = auto()  # Every try so far.
    WAITING = auto()  # Half played.
    SOLVED = auto()


class DailyState(NamedTuple):
    stage: Stage = Stage.NEW
    time_ms: int = 0  # Of the win, or on the clock of the game that waits.
    assisted: bool = False
    late: bool = False  # The win was begun after its day.
    key: str = ""  # Of the win.


class Calendar:
    def __init__(
        self, today: date, games: Iterable[DailyGame], waiting: Mapping[tuple[date, Daily], int]
    ) -> None:
        """`games` are in the order of play. `waiting` has the clock of each half-played board."""
        self.today = today
        self._states: dict[tuple[date, Daily], DailyState] = {}
        for game in games:
            daily = Daily.FIENDISH if game.fiendish else _BY_SHAPE.get(game.shape)
            if daily and self.state(game.day, daily).stage is not Stage.SOLVED:
                won = DailyState(Stage.SOLVED, game.time_ms, game.assisted, game.late, game.key)
                self._states[game.day, daily] = won if game.won else DailyState(Stage.LOST)
        for board, clock_ms in waiting.items():
            if self.state(*board).stage is not Stage.SOLVED:
                self._states[board] = DailyState(Stage.WAITING, clock_ms)
        self.days_kept = {
            day
            for (day, _daily), state in self._states.items()
            if state.stage is Stage.SOLVED and not state.late
        }

    def state(self, day: date, daily: Daily) -> DailyState:
        return self._states.get((day, daily), DailyState())

    def solved(self, day: date) -> list[Daily]:
        return [daily for daily in Daily if self.state(day, daily).stage is Stage.SOLVED]

    def waiting(self, day: date) -> list[Daily]:
        return [daily for daily in Daily if self.state(day, daily).stage is Stage.WAITING]

    def is_untried(self, day: date) -> bool:
        return all(self.state(day, daily).stage is Stage.NEW for daily in Daily)

    @property
    def left_over(self) -> tuple[date, Daily] | None:
        """The latest half-played board of an earlier day."""
        waiting = (board for board, state in self._states.items() if state.stage is Stage.WAITING)
        earlier = (board for board in waiting if board[0] < self.today)
        return max(earlier, key=lambda board: board[0], default=None)

    def next_board(self, day: date) -> Daily | None:
        """Return one that waits, or else the easiest that is not solved."""
        stages = {daily: self.state(day, daily).stage for daily in Daily}
        left = [daily for daily, stage in stages.items() if stage is not Stage.SOLVED]
        return min(left, key=lambda daily: stages[daily] is not Stage.WAITING, default=None)

    @property
    def streak(self) -> int:
        """The days in a row with a daily board solved on time. Today counts once it has one."""
        return self._run_until(self.today) or self._run_until(self.today - ONE_DAY)

    @property
    def longest_streak(self) -> int:
        ends = (day for day in self.days_kept if day + ONE_DAY not in self.days_kept)
        return max(map(self._run_until, ends), default=0)

    def _run_until(self, day: date) -> int:
        length = 0
        while day - length * ONE_DAY in self.days_kept:
            length += 1
        return length
