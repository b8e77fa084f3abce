"""Studying the player's games, for a worker process. It reads the history there."""

from collections.abc import Sequence
from typing import NamedTuple

from qtmines.core.record import Record
from qtmines.solver.coach.pace.across_games import Moment, Profile
from qtmines.solver.coach.pace.drills import Drill, drill_set
from qtmines.storage import pace_cache
from qtmines.storage.history.entry import Selection, Shape
from qtmines.storage.history.store import History
from qtmines.storage.pace_cache import Against, Progress


class HistoryStudy(NamedTuple):
    profile: Profile
    shape: Shape | None
    references: list[Against]  # The periods and players on offer.
    faults: list[str]
    filtered_out: bool  # The filters leave no game at all.


def study_history(
    selection: Selection, count: int, against: Against, progress: Progress
) -> HistoryStudy:
    faults: list[str] = []
    history = History(faults.append)
    asked, selection = selection, pace_cache.one_board(history, selection)
    found = pace_cache.compare(history, selection, count, against, faults.append, progress)
    references = pace_cache.references(history, selection, count)
    filtered_out = not found.games and asked != Selection() and not history.count(asked)
    return HistoryStudy(found, selection.shape, references, faults, filtered_out)


def make_drills(moments: Sequence[Moment]) -> list[Drill]:
    return drill_set(moments, History(lambda _message: None).record)  # A fault raises too.


def with_records(moments: Sequence[Moment]) -> list[tuple[Record, Moment]]:
    history = History(lambda _message: None)
    return [(history.record(moment.key), moment) for moment in moments]
