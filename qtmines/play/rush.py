"""The rush: as many puzzles as three minutes and three lives allow, from the lowest rung up."""

from qtmines.core.clock import Clock
from qtmines.core.rating import Rung

RUSH_MS = 180_000
LIVES = 3
_SOLVED_ON_A_RUNG = 3


class Rush:
    """Its clock is to run only while a puzzle can be answered."""

    def __init__(self) -> None:
        self.clock = Clock()
        self.score, self.lives = 0, LIVES

    @property
    def ms_left(self) -> int:
        return max(RUSH_MS - self.clock.ms, 0)

    @property
    def is_over(self) -> bool:
        return not (self.lives and self.ms_left)

    def note(self, solved: bool) -> None:
        """Count an answer, unless it came after the end."""
        self.clock.stop()
        if not self.is_over:
            self.score += solved
            self.lives -= not solved


def rung_after(score: int) -> Rung:
    return Rung(min(1 + score // _SOLVED_ON_A_RUNG, len(Rung)))
