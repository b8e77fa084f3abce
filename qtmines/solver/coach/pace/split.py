"""Splitting the time before each click into reading, moving and clicking.

Fast players never hold the mouse still, so motion alone does not show that they have decided.
Time counts as moving only while the pointer gets nearer to the cell that is clicked next than
it has been yet, and only as much of it as that progress needs at a slow hand's speed. Clicking
takes a fixed time out of what is left, and reading is the rest, so the parts always add up.
"""

from bisect import bisect_right
from collections.abc import Sequence
from math import hypot, log2

from qtmines.core.record import PATH_UNIT, Move, Point, Record
from qtmines.solver.coach.pace.findings import TimeSplit

CLICK_MS = 80  # The median time for which a button is held, in recorded games of people.
SLOWEST_MS_PER_CELL = 250  # A pointer that is slower than this is drifting, not travelling.
FITTS_MS = 100  # Without a path, travel over d cells is taken as this times log2(1 + d).
_ARRIVED = 0.5  # Cells from the middle of the target.
_LONGEST_SAMPLE_MS = 60  # Before a later sample than this, the pointer was at rest.


class Splitter:
    """Give it the clicks of a record in order."""

    def __init__(self, record: Record) -> None:
        self._grid = record.rules.grid
        last_at = {point[0]: point for point in record.path}
        self._times, self._path = list(last_at), list(last_at.values())
        self._before: Move | None = None

    def split(self, move: Move) -> TimeSplit:
        """Split the time since the click before."""
        before, self._before = self._before, move
        since = before.ms if before else 0
        gap = move.ms - since
        if len(self._path) > 1:
            start = max(bisect_right(self._times, since) - 1, 0)
            points = self._path[start : bisect_right(self._times, move.ms)]
            travel = _approach_ms(points, since, *self._grid.place(move.cell))
        else:
            travel = FITTS_MS * log2(1 + self._grid.distance((before or move).cell, move.cell))
        moving = min(round(travel), gap)
        clicking = min(CLICK_MS, gap - moving)
        return TimeSplit(gap - moving - clicking, moving, clicking)


def _approach_ms(points: Sequence[Point], since_ms: int, row: int, column: int) -> float:
    """This meets every point of every game studied, so it calls neither `min` nor `max`."""
    if not points:
        return 0
    to_x, to_y = (column + 0.5) * PATH_UNIT, (row + 0.5) * PATH_UNIT
    arrived, slowest = _ARRIVED * PATH_UNIT, SLOWEST_MS_PER_CELL / PATH_UNIT
    ms, x, y = points[0]
    total, nearest, last_ms = 0.0, hypot(x - to_x, y - to_y), max(ms, since_ms)
    for ms, x, y in points[1:] if nearest > arrived else ():
        away = hypot(x - to_x, y - to_y)
        if away < nearest:
            needed = (nearest - (away if away > arrived else arrived)) * slowest
            taken = ms - last_ms if ms - last_ms < _LONGEST_SAMPLE_MS else _LONGEST_SAMPLE_MS
            total += needed if needed < taken else taken
            if away <= arrived:
                break
            nearest = away
        last_ms = ms
    return total
