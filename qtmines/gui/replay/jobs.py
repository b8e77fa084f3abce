"""Reviewing and studying a game, for a worker process. It reads the history there."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from qtmines.core.record import Record

if TYPE_CHECKING:
    from qtmines.core.metrics import RunningFigures
    from qtmines.solver.coach.pace.findings import Curve, Pace
    from qtmines.solver.coach.review import Review

Progress = Callable[[int, int], None]


class GameStudy(NamedTuple):
    pace: Pace
    figures: RunningFigures
    best: Curve | None  # Of the player's best game of this kind, which may be this one.
    faults: list[str]


class FewestClicks(NamedTuple):
    line: Record
    line_figures: RunningFigures
    own_figures: RunningFigures


def fewest_clicks(record: Record) -> FewestClicks:
    from qtmines.core.fewest_clicks import fewest_click_game
    from qtmines.core.metrics import RunningFigures

    line = fewest_click_game(record)
    return FewestClicks(line, RunningFigures(line), RunningFigures(record))


def study_game(record: Record, progress: Progress) -> GameStudy:
    from qtmines.core.metrics import RunningFigures
    from qtmines.solver.coach.pace.study import study
    from qtmines.storage.history.store import History
    from qtmines.storage.pace_cache import best_curve

    faults: list[str] = []
    best = best_curve(History(faults.append), record, faults.append)
    return GameStudy(study(record, progress), RunningFigures(record), best, faults)


def review(record: Record, progress: Progress) -> Review:
    from qtmines.solver.coach.review import review

    return review(record, progress)
