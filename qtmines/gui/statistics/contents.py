"""All that the statistics' pages show of a board and a mode, read in one go."""

from typing import NamedTuple

from qtmines.core.metrics import Measure
from qtmines.core.rules import LEVELS, Level, Mode
from qtmines.storage.history.bests import Kind
from qtmines.storage.history.entry import Entry, Selection, Shape
from qtmines.storage.history.store import History
from qtmines.storage.history.tallies import Summary
from qtmines.storage.history.trend import Span, Wins


class Contents(NamedTuple):
    boards: list[Shape]  # Those played, the favourite first.
    summary: Summary
    charted: Shape
    measure: Measure
    wins: list[Wins]
    tabled: list[Shape]  # The rows of the best times.
    best: dict[tuple[Shape, Mode], Entry]
    records: dict[Kind, dict[Measure, Entry]]
    unmeasured: int
    games: int  # With those that the summary leaves out.


def read(history: History, scope: Selection, measure: Measure, span: Span) -> Contents:
    boards = history.boards()
    # Times on different boards do not compare, so the chart is always of one.
    charted = scope.shape or next(iter(boards), LEVELS[Level.BEGINNER])
    custom = [board for board in (charted, *boards) if board not in LEVELS.values()]
    tabled = [*LEVELS.values(), *custom[:1]]
    return Contents(
        boards,
        history.summary(scope.shape, scope.mode),
        charted,
        measure,
        history.wins(charted, scope.mode, measure, span),
        tabled,
        history.best_games(tabled),
        history.records(scope),
        history.unmeasured(),
        history.count(scope),
    )
