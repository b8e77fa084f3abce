"""All that the overview and the table of records show of a selection, read in one go."""

from typing import NamedTuple

from qtmines.core.metrics import Measure
from qtmines.core.rules import LEVELS, Level, Mode
from qtmines.storage.history.bests import Category
from qtmines.storage.history.breakdown import PlaySession
from qtmines.storage.history.entry import Entry, Selection, Shape
from qtmines.storage.history.store import History
from qtmines.storage.history.totals import Summary
from qtmines.storage.history.trend import Wins

_MOST_CUSTOM_ROWS = 2


class Contents(NamedTuple):
    boards: list[Shape]  # Those played, the favourite first.
    years: range
    summary: Summary
    today: PlaySession
    charted: Shape
    measure: Measure
    wins: list[Wins]
    tabled: list[Shape]  # The rows of the best times.
    best: dict[tuple[Shape, Mode], Entry]
    records: dict[Category, dict[Measure, Entry]]
    games: int  # With those that the summary leaves out.


def read(history: History, selection: Selection, measure: Measure) -> Contents:
    boards = history.boards()
    everywhere = history.records(selection._replace(shape=None, mode=None))
    records = {
        category: held
        for category, held in everywhere.items()
        if selection.shape in (None, category.shape) and selection.mode in (None, category.mode)
    }
    times = [held[Measure.TIME] for held in everywhere.values() if Measure.TIME in held]
    times.sort(key=lambda game: game.time_ms, reverse=True)
    best = {(game.shape, game.mode): game for game in times}  # The fastest comes last, and stays.
    # Times on different boards do not compare, so the chart is always of one.
    won = {category.shape for category in records}
    levels = [board for board in boards if board in LEVELS.values()]
    likeliest = [*(board for board in boards if board in won), *levels, LEVELS[Level.BEGINNER]]
    charted = selection.shape or likeliest[0]
    timed = {shape for shape, _mode in best}
    rows = dict.fromkeys([*LEVELS.values(), charted, *(one for one in boards if one in timed)])
    tabled = [*rows][: len(LEVELS) + _MOST_CUSTOM_ROWS]
    return Contents(
        boards,
        history.years(),
        history.summary(selection),
        history.today(selection.shape, selection.mode),
        charted,
        measure,
        history.wins(selection._replace(shape=charted), measure),
        tabled,
        {place: game for place, game in best.items() if place[0] in tabled},
        records,
        history.count(selection),
    )
