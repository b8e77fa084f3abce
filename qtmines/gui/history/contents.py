"""All that the statistics' pages show of a board and a mode, read in one go."""

from typing import NamedTuple

from qtmines.core.metrics import Measure
from qtmines.core.rules import LEVELS, Level, Mode
from qtmines.storage.history.bests import Kind
from qtmines.storage.history.entry import Entry, Selection, Shape
from qtmines.storage.history.store import History
from qtmines.storage.history.tallies import Summary
from qtmines.storage.history.trend import Span, Wins

_MOST_LOOKED_AT = 12  # Of the most played boards, for one with a win.
_MOST_CUSTOM_ROWS = 2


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
    looked_at = [*filter(None, [scope.shape]), *boards[:_MOST_LOOKED_AT], *LEVELS.values()]
    best = history.best_games([*dict.fromkeys(looked_at)])
    won = [*dict.fromkeys(shape for shape, _mode in best)]
    chartable = [shape for shape, mode in best if scope.mode in (None, mode)]
    # Times on different boards do not compare, so the chart is always of one.
    levels = [board for board in boards if board in LEVELS.values()]
    charted = scope.shape or next(iter([*chartable, *levels]), LEVELS[Level.BEGINNER])
    custom = [board for board in dict.fromkeys([charted, *won]) if board not in LEVELS.values()]
    tabled = [*LEVELS.values(), *custom[:_MOST_CUSTOM_ROWS]]
    return Contents(
        boards,
        history.summary(scope.shape, scope.mode),
        charted,
        measure,
        history.wins(charted, scope.mode, measure, span),
        tabled,
        {kind: entry for kind, entry in best.items() if kind[0] in tabled},
        history.records(scope),
        history.unmeasured(),
        history.count(scope),
    )
