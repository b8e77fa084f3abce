"""Choosing the guess that is most likely to win the game, which is not always the safest.

With few layouts left, every line of play is searched. Otherwise a 50/50 that cannot be avoided
is taken at once, since its number may help elsewhere. Failing that, each likely cell is scored
by the chance of surviving both it and the move after it.
"""

from collections import defaultdict
from contextlib import suppress
from enum import Enum, auto
from heapq import nsmallest
from itertools import islice
from math import isclose
from typing import NamedTuple

from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Position
from qtmines.solver.guess.endgame import best_play
from qtmines.solver.guess.fifty_fifties import fifty_fifties
from qtmines.solver.guess.lookahead import Lookahead
from qtmines.solver.logic.component import Budget, TooComplexError
from qtmines.solver.logic.deduce import Knowledge
from qtmines.solver.logic.layout_count import LayoutCount
from qtmines.solver.logic.probability import Odds

_LOOKAHEAD_BUDGET = 300_000
_ENDGAME_BUDGET = 250_000
_ENDGAME_LAYOUTS = 2000
_ENDGAME_CELLS = 100  # This also bounds the depth of the search.
_INTERIOR_CANDIDATES = 12
_CANDIDATE_SAFETY = 0.8  # Of the safest cell's.
# The form of the score and these weights follow David Hill's JSMinesweeper.
_RUNNER_UP_WEIGHT = 0.2  # Of the second safest next move, beside the safest.
_PREVENTION_WEIGHT = 0.9  # Of the 50/50s that a move keeps from forming.


class Reason(Enum):
    """Why a guess is the best."""

    SAFEST = auto()
    ENDGAME = auto()  # The rest of the game was searched.
    CUT_OFF = auto()  # It is among cells that nothing else bears on, and they were searched.
    FIFTY_FIFTY = auto()  # No number can ever settle it.
    SAFE_OR_FIFTY_FIFTY = auto()
    PREVENTS_FIFTY_FIFTY = auto()
    TELLS_MORE = auto()  # The move after it is likely to be safer.


class Choice(NamedTuple):
    cell: Cell
    reason: Reason = Reason.SAFEST
    success: float | None = None  # The chance of clearing all the cells that were searched.
    area: frozenset[Cell] = frozenset()  # The cells of the 50/50, or those that are cut off.


def best_guess(position: Position, odds: Odds) -> Cell:
    """Return the cell to open next: a safe one if there is one.

    The position must have a covered cell that is not proven to be a mine.
    """
    if odds.safe:
        return min(odds.safe - position.flags or odds.safe)
    return choose_guess(position, odds).cell


def choose_guess(position: Position, odds: Odds) -> Choice:
    """Return the best guess in a position with no safe cell, and why it is the best."""
    if not odds.exact:
        return Choice(_roughly_safest(position.with_unsure_covered(), odds))
    if position.total is None or position.unsure:  # Looking ahead needs the whole truth.
        return Choice(min(sorted(odds.chance), key=odds.chance.__getitem__))
    known = Knowledge.given(position, odds.mined)
    with suppress(TooComplexError):
        lookahead = Lookahead(known, Budget(_LOOKAHEAD_BUDGET))
        if choice := _search_endgame(lookahead) or _look_ahead(lookahead, odds.chance):
            return choice
    return Choice(min(known.bits.cells(known.undecided), key=odds.chance.__getitem__))


def _roughly_safest(position: Position, odds: Odds) -> Cell:
    """Judge each cell by the most crowded number that it touches."""
    around = position.grid.around
    unknown = [cell for cell in position.sure_covered() if cell not in odds.mined]
    risk: dict[Cell, float] = {}
    for cell, number in enumerate(position.numbers):
        if number != COVERED:
            covered = [near for near in around(cell) if position.numbers[near] == COVERED]
            unproven = [near for near in covered if near not in odds.mined]
            for near in unproven:
                need = number - len(covered) + len(unproven)
                risk[near] = max(risk.get(near, 0), need / len(unproven))
    total = position.total
    density = (odds.density or 0) if total is None else (total - len(odds.mined)) / len(unknown)
    return min(unknown, key=lambda cell: (risk.get(cell, density), len(around(cell))))


def _search_endgame(lookahead: Lookahead) -> Choice | None:
    """Play perfectly among cells that nothing else bears on, or on the whole board."""
    budget = Budget(_ENDGAME_BUDGET)
    for count in (*_cut_off(lookahead, budget), lookahead.counted):
        groups = [cells for one in count.components for cells in one.groups.values()]
        cells = [cell for group in (*groups, count.interior) for cell in group]
        if count.layouts <= _ENDGAME_LAYOUTS and len(cells) <= _ENDGAME_CELLS:
            with suppress(TooComplexError):
                cell, wins = best_play(lookahead.known.bits, cells, count.every_layout(), budget)
                if len(cells) == len(lookahead.undecided):
                    return Choice(cell, Reason.ENDGAME, wins / count.layouts)
                reason = Reason.FIFTY_FIFTY if count.layouts == 2 else Reason.CUT_OFF
                return Choice(cell, reason, wins / count.layouts, frozenset(cells))
    return None


def _cut_off(lookahead: Lookahead, budget: Budget) -> list[LayoutCount]:
    """Return the components with a fixed mine count and no other undecided cell beside them."""
    found = []
    for component in lookahead.counted.components:
        if len(component.ways) == 1:
            cells = {cell for group in component.groups.values() for cell in group}
            if all(cells.issuperset(lookahead.around(cell)) for cell in cells):
                found.append(LayoutCount([component], [], component.fewest, budget))
    return found


def _look_ahead(lookahead: Lookahead, chance: dict[Cell, float]) -> Choice | None:
    """Return the cell with the best prospect, or None if no likely cell can tell us anything."""
    prevented: dict[Cell, float] = defaultdict(float)  # The 50/50s that opening a cell prevents.
    for pair in fifty_fifties(lookahead):
        cells = pair.first + pair.second
        for cell in cells:
            # This cell is either safe or half of a 50/50 that nothing can settle, so opening it
            # now costs nothing extra.
            if isclose(pair.share, chance[cell]):
                sure = isclose(pair.share, 0.5)
                reason = Reason.FIFTY_FIFTY if sure else Reason.SAFE_OR_FIFTY_FIFTY
                return Choice(cell, reason, area=frozenset(cells))
        for cell in cells + pair.deciders:
            prevented[cell] += pair.share
    best_scores = {}
    for cell in _candidates(lookahead, chance):
        safety = 1 - chance[cell]
        best_scores[cell] = safety + _PREVENTION_WEIGHT * min(prevented[cell], chance[cell], safety)
    best, to_beat = None, 0.0
    with suppress(TooComplexError):
        for cell in sorted(best_scores, key=best_scores.__getitem__, reverse=True):
            safety, next_cell = _safety_after(lookahead, chance, cell, to_beat / best_scores[cell])
            if best_scores[cell] * safety > to_beat:
                to_beat = best_scores[cell] * safety
                # A safer cell that we would open next in any case is better opened first.
                best = (
                    next_cell
                    if next_cell is not None and chance[next_cell] < chance[cell]
                    else cell
                )
    if best is None:
        return None
    return Choice(best, Reason.PREVENTS_FIFTY_FIFTY if prevented[best] else Reason.TELLS_MORE)


def _candidates(lookahead: Lookahead, chance: dict[Cell, float]) -> list[Cell]:
    """Return the safer frontier cells, and the interior ones most likely to lead somewhere."""
    interior = set(lookahead.frontier.interior)
    kinds: dict[tuple[int, tuple[Cell, ...]], Cell] = {}  # One cell stands for all that are alike.
    for cell in lookahead.frontier.interior:
        around = lookahead.around(cell)
        on_frontier = tuple(near for near in around if near not in interior)
        kinds.setdefault((len(around) - len(on_frontier), on_frontier), cell)
    promising = nsmallest(_INTERIOR_CANDIDATES, kinds, key=lambda kind: (kind[0], len(kind[1])))
    cells = sorted(lookahead.undecided - interior) + [kinds[kind] for kind in promising]
    least = _CANDIDATE_SAFETY * max(1 - chance[cell] for cell in cells)
    return [cell for cell in cells if 1 - chance[cell] >= least]


def _safety_after(
    lookahead: Lookahead, chance: dict[Cell, float], cell: Cell, to_beat: float
) -> tuple[float, Cell | None]:
    """Return the mean safety of the move after `cell`, and that move if it is always the same.

    The safety is given as 0 once it cannot pass `to_beat`, and if only one number can show.
    """
    safety = 1.0  # An upper limit, lowered by each outcome.
    if safety <= to_beat:
        return 0.0, None
    moves = []
    for count in lookahead.outcomes(cell, sum(chance[near] for near in lookahead.around(cell))):
        risk, move = _next_move(lookahead, count)
        moves.append(move)
        safety -= risk * (count.layouts / lookahead.counted.layouts) / (1 - chance[cell])
        if safety <= to_beat:
            return 0.0, None
    return safety if len(moves) > 1 else 0.0, moves[0] if len(set(moves)) == 1 else None


def _next_move(lookahead: Lookahead, count: LayoutCount) -> tuple[float, Cell | None]:
    """Return the risk of the safest cells that can tell us anything, and the one clear best."""
    chance = {cell: mines / out_of for cells, mines, out_of in count.shares() for cell in cells}
    neighbours = lookahead.known.bits.neighbours

    def is_informative(cell: Cell) -> bool:
        # If a whole number of mines is expected in its block, its number is nearly always known.
        block = chance[cell] + sum(chance.get(near, 0) for near in neighbours[cell])
        return chance[cell] < 1 and abs(block - round(block)) > 1e-9

    safest = list(islice(filter(is_informative, sorted(chance, key=chance.__getitem__)), 2))
    if not safest:
        return min((risk for risk in chance.values() if 0 < risk < 1), default=0), None
    least, runner_up = chance[safest[0]], chance[safest[-1]]
    risk = least + _RUNNER_UP_WEIGHT * (runner_up - least)
    return risk, safest[0] if least < runner_up else None
