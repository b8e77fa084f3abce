"""The study of time, for a worker process. It reads the history there, and not in the window."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from qtmines.core.record import Record

if TYPE_CHECKING:
    from qtmines.core.metrics import RunningFigures
    from qtmines.solver.coach.pace.across_games import Moment, Profile
    from qtmines.solver.coach.pace.drills import TimedDrill
    from qtmines.solver.coach.pace.findings import Curve, Pace
    from qtmines.storage.history.entry import Selection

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


def study_history(selection: Selection, progress: Progress) -> tuple[Profile, list[str]]:
    """Return the profile of the player's latest games, and any faults met on the way."""
    from qtmines.solver.coach.pace.across_games import profile
    from qtmines.storage import pace_cache
    from qtmines.storage.history.store import History

    faults: list[str] = []
    history = History(faults.append)
    entries = pace_cache.latest_games(history, selection)
    return profile(pace_cache.studied(history, entries, faults.append, progress)), faults


def cut_drills(moments: Sequence[Moment]) -> list[TimedDrill]:
    from qtmines.solver.coach.pace.drills import drill_set
    from qtmines.storage.history.store import History

    return drill_set(moments, History(lambda _message: None).record)  # A fault raises too.
