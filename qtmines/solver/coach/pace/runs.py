"""A game's 3BV solved over time, and two games compared at the same share of their boards."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from qtmines.core.bbbv import bbbv
from qtmines.core.metrics import RunningFigures
from qtmines.core.record import Record
from qtmines.solver.coach.pace.findings import Curve


def curve(record: Record) -> Curve:
    points, solved = {0: 0}, 0
    if record.board is not None:
        running = RunningFigures(record)
        for count, move in enumerate(record.moves, 1):
            if (now := running.at(count).solved_bbbv) > solved:
                points[move.ms] = solved = now
    points[record.time_ms] = solved
    return tuple(points.items())


class Run(NamedTuple):
    record: Record
    curve: Curve
    bbbv: int

    @classmethod
    def of(cls, record: Record) -> "Run":
        return cls(record, curve(record), bbbv(record.board) if record.board else 1)

    def share_at(self, ms: int) -> float:
        """Return the share of the 3BV that was solved by then."""
        return self.curve[bisect_right(self.curve, ms, key=lambda at: at[0]) - 1][1] / self.bbbv

    def ms_at(self, share: float) -> int | None:
        """Return when that share was first solved, or None if it never was."""
        at = bisect_left(self.curve, share * self.bbbv - 1e-6, key=lambda point: point[1])
        return self.curve[at][0] if at < len(self.curve) else None

    def behind_ms(self, other: "Run", ms: int) -> int | None:
        """Return how much later than the other this run came as far as it was at `ms`.

        In a stall it falls behind from when the other would have gone on.
        """
        share = self.share_at(ms)
        own, its = self.ms_at(share), other.ms_at(share)
        if own is None or its is None:
            return None
        went_on = other.ms_at((int(share * other.bbbv + 1e-6) + 1) / other.bbbv)
        return own - its if went_on is None else max(own - its, ms - went_on)
