"""Moving back and forth through a record."""

from bisect import bisect_left, bisect_right

from qtmines.core.game import Game
from qtmines.core.grid import Cell
from qtmines.core.record import Point, Record

CHECKPOINTS = 16  # Keeping every position of a large board would take hundreds of megabytes.


class Playback:
    def __init__(self, record: Record) -> None:
        self.record = record
        self._stride = len(record.moves) // CHECKPOINTS + 1
        self._checkpoints: list[Game] = []
        self.end = Game(record.until(0))
        for index, move in enumerate(record.moves):
            if index % self._stride == 0:
                self._checkpoints.append(self.end.fork())
            self.end.play(move)
        self.game = Game(record.until(0))

    @property
    def count(self) -> int:
        """How many moves `game` has been given."""
        return len(self.game.record.moves)

    def count_at(self, ms: int) -> int:
        return bisect_right(self.record.moves, ms, key=lambda move: move.ms)

    def count_after_step(self, step: int) -> int:
        """Return the count one visible move on (1) or back (-1)."""
        visible = self.end.effective
        done = bisect_left(visible, self.count) + step
        return visible[min(done, len(visible)) - 1] + 1 if done > 0 and visible else 0

    def seek(self, count: int) -> set[Cell] | None:
        """Go to the position after `count` moves. Return the changed cells, or None for any."""
        count = max(0, min(count, len(self.end.record.moves)))
        jump = not 0 <= count - self.count <= self._stride
        if jump:
            nearest = min(count // self._stride, len(self._checkpoints) - 1)
            self.game = self._checkpoints[nearest].fork()
        changed: set[Cell] = set()
        for move in self.record.moves[self.count : count]:
            changed |= self.game.play(move)
        return None if jump else changed

    def trail(self, ms: int, length_ms: int) -> list[Point]:
        """Return the pointer's last positions up to `ms`: at least one, if it has moved."""
        path = self.record.path
        end = bisect_right(path, ms, key=lambda point: point.ms)
        start = bisect_left(path, ms - length_ms, key=lambda point: point.ms)
        return path[max(min(start, end - 1), 0) : end]
