"""A game's pace: the 3BV solved over time."""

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
