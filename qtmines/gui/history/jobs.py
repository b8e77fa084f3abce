"""Studying the player's games, for a worker process. It reads the history there."""

from collections.abc import Callable, Sequence

from qtmines.solver.coach.pace.across_games import Moment, Profile, profile
from qtmines.solver.coach.pace.drills import TimedDrill, drill_set
from qtmines.storage import pace_cache
from qtmines.storage.history.entry import Selection
from qtmines.storage.history.store import History


def study_history(
    selection: Selection, progress: Callable[[int, int], None]
) -> tuple[Profile, list[str]]:
    """Return the profile of the player's latest games, and any faults met on the way."""
    faults: list[str] = []
    history = History(faults.append)
    entries = pace_cache.latest_games(history, selection)
    return profile(pace_cache.studied(history, entries, faults.append, progress)), faults


def cut_drills(moments: Sequence[Moment]) -> list[TimedDrill]:
    return drill_set(moments, History(lambda _message: None).record)  # A fault raises too.
