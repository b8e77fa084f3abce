"""The rungs of the puzzle ladder, and the rating that places a player on them."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

RUNG_POINTS = 200  # Rung N has the ratings from 200 N up.
SOLVED_AT_PAR = 0.75  # Of the puzzles whose difficulty is the player's rating.
_TENFOLD_ODDS = 400  # Points of difference, as in chess.
_FIRST_STAKE, _LEAST_STAKE = 1200, 80
_AFTER_MISS, _AFTER_HINT, _AFTER_RUN = 0.55, 0.8, 1.3  # What the stake is multiplied by.
_LONG_RUN = 5  # Puzzles solved in a row that suggest a rating too low.
_MOST_REGAINED_STAKE = 600
_MOST_GAINED, _MOST_LOST = 300, 240  # So that no one puzzle throws a player far.
_HINTED_SHARE = 0.5  # Of the gain.


class Rung(IntEnum):
    ONE_NUMBER = 1
    MINE_FIRST = auto()
    SEVERAL_MINES = auto()
    TWO_NUMBERS = auto()
    HIDDEN_PATTERNS = auto()
    TWO_PATTERNS = auto()
    THREE_NUMBERS = auto()
    COUNTING = auto()
    CHAINS = auto()
    LONG_PROOFS = auto()

    @property
    def floor(self) -> int:
        """The lowest rating on this rung."""
        return self * RUNG_POINTS

    @classmethod
    def at(cls, points: int) -> "Rung":
        return cls(min(max(points // RUNG_POINTS, 1), len(cls)))


class Outcome(Enum):
    SOLVED = auto()
    HINTED = auto()  # Solved after a hint.
    MISSED = auto()


class Rating(NamedTuple):
    """An Elo rating whose stake starts high, shrinks with each miss and grows on a long run.

    So it climbs fast until the player's limit is met, and then stays near it.
    """

    points: int = Rung.ONE_NUMBER.floor + RUNG_POINTS // 2
    stake: int = _FIRST_STAKE  # The gain for a solve and the loss for a miss add up to this.
    run: int = 0  # Puzzles solved in a row without a hint.

    @property
    def rung(self) -> Rung:
        return Rung.at(self.points)

    @property
    def is_settled(self) -> bool:
        return self.stake <= _MOST_REGAINED_STAKE

    def after(self, difficulty: int, outcome: Outcome) -> "Rating":
        chance = chance_of_solving(self.points, difficulty)
        if outcome is Outcome.MISSED:
            stake = max(round(self.stake * _AFTER_MISS), _LEAST_STAKE)
            points = self.points - min(max(round(stake * chance), 1), _MOST_LOST)
            return Rating(max(points, Rung.ONE_NUMBER.floor), stake)
        gain = min(max(round(self.stake * (1 - chance)), 2), _MOST_GAINED)
        if outcome is Outcome.HINTED:
            stake = max(round(self.stake * _AFTER_HINT), _LEAST_STAKE)
            return Rating(self.points + round(gain * _HINTED_SHARE), stake)
        stake, run = self.stake, self.run + 1
        if run >= _LONG_RUN:
            stake = max(stake, min(round(stake * _AFTER_RUN), _MOST_REGAINED_STAKE))
        return Rating(self.points + gain, stake, run)


def chance_of_solving(points: float, difficulty: float) -> float:
    odds = SOLVED_AT_PAR / (1 - SOLVED_AT_PAR) * 10 ** ((points - difficulty) / _TENFOLD_ODDS)
    return odds / (1 + odds)
