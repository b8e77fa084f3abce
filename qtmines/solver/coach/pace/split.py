"""Splitting the time before each click into reading, moving and clicking.

Fast players never hold the mouse still, so motion alone does not show that they have decided.
Time counts as moving only while the pointer gets nearer to the cell that is clicked next than
it has been yet, and only as much of it as that progress needs at a slow hand's speed. Clicking
takes a fixed time out of what is left, and reading is the rest, so the parts always add up.
"""

from bisect import bisect_right
from collections.abc import Sequence
from math import dist, hypot, log2

from qtmines.core.grid import Cell, Grid
from qtmines.core.record import PATH_UNIT, Point, Record
from qtmines.solver.coach.pace.findings import Split

CLICK_MS = 80  # The median time for which a button is held, in recorded games of people.
SLOWEST_MS_PER_CELL = 250  # A pointer that is slower than this is drifting, not travelling.
FITTS_MS = 100  # Without a path, travel over d cells is taken as this times log2(1 + d).
_ARRIVED = 0.5  # Cells from the middle of the target.
_LONGEST_SAMPLE_MS = 60  # Before a later sample than this, the pointer was at rest.


def distance(grid: Grid, first: Cell, second: Cell) -> float:
    return dist(grid.place(first), grid.place(second))


def splits(record: Record, clicks: Sequence[int]) -> dict[int, Split]:
    """Split the time that leads up to each of these moves, given by their indexes."""
    grid, found = record.rules.grid, {}
    path = list({point.ms: point for point in record.path}.values())  # The last at each time.
    times = [point.ms for point in path]
    before = None
    for index in clicks:
        move = record.moves[index]
        since = before.ms if before else 0
        gap = move.ms - since
        if len(path) > 1:
            start = max(bisect_right(times, since) - 1, 0)
            points = path[start : bisect_right(times, move.ms)]
            travel = _approach_ms(points, since, *grid.place(move.cell))
        else:
            travel = FITTS_MS * log2(1 + distance(grid, (before or move).cell, move.cell))
        moving = min(round(travel), gap)
        clicking = min(CLICK_MS, gap - moving)
        found[index] = Split(gap - moving - clicking, moving, clicking)
        before = move
    return found


def _approach_ms(points: Sequence[Point], since_ms: int, row: int, column: int) -> float:
    total, nearest, last_ms = 0.0, None, since_ms
    for ms, x, y in points:
        away = max(hypot(x / PATH_UNIT - column - 0.5, y / PATH_UNIT - row - 0.5), _ARRIVED)
        if nearest is None:
            nearest = away
        elif away < nearest:
            total += min(ms - last_ms, _LONGEST_SAMPLE_MS, (nearest - away) * SLOWEST_MS_PER_CELL)
            nearest = away
        last_ms = max(ms, since_ms)
    return total
