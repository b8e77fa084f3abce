"""Choosing the guess that is most likely to win the game, which is not always the safest."""

from collections import defaultdict
from contextlib import suppress
from heapq import nsmallest
from itertools import islice
from math import isclose

from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Position
from qtmines.solver.guess.endgame import best_play
from qtmines.solver.guess.fifty_fifties import tosses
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
_TOSS_WEIGHT = 0.9  # Of the coin tosses that a move heads off.


def best_guess(position: Position, odds: Odds) -> Cell:
    """Return the cell to open next: a safe one if there is one.

    The position must have a covered cell that is not proven to be a mine.
    """
    if odds.safe:
        return min(odds.safe - position.flags or odds.safe)
    if not odds.exact:
        return _roughly_safest(position, odds)
    known = Knowledge.of(position)
    known.learn(0, known.bits.of(odds.mined))
    with suppress(TooComplexError):
        lookahead = Lookahead(known, Budget(_LOOKAHEAD_BUDGET))
        cell = _search_endgame(lookahead)
        if cell is None:
            cell = _look_ahead(lookahead, odds.chance)
        if cell is not None:
            return cell
    return min(known.bits.cells(known.undecided), key=odds.chance.__getitem__)


def _roughly_safest(position: Position, odds: Odds) -> Cell:
    """Judge each cell by the most crowded number that it touches."""
    around = position.grid.around
    unknown = [cell for cell in position.covered() if cell not in odds.mined]
    risk: dict[Cell, float] = {}
    for cell, number in enumerate(position.numbers):
        if number != COVERED:
            covered = [near for near in around(cell) if position.numbers[near] == COVERED]
            unproven = [near for near in covered if near not in odds.mined]
            for near in unproven:
                need = number - len(covered) + len(unproven)
                risk[near] = max(risk.get(near, 0), need / len(unproven))
    density = (position.mines - len(odds.mined)) / len(unknown)
    return min(unknown, key=lambda cell: (risk.get(cell, density), len(around(cell))))


def _search_endgame(lookahead: Lookahead) -> Cell | None:
    """Play perfectly in a pocket that nothing else bears on, or on the whole board."""
    budget = Budget(_ENDGAME_BUDGET)
    for census in (*_pockets(lookahead, budget), lookahead.census):
        groups = [cells for one in census.components for cells in one.groups.values()]
        cells = [cell for group in (*groups, census.interior) for cell in group]
        if census.layouts <= _ENDGAME_LAYOUTS and len(cells) <= _ENDGAME_CELLS:
            with suppress(TooComplexError):
                return best_play(lookahead.known.bits, cells, census.every_layout(), budget)
    return None


def _pockets(lookahead: Lookahead, budget: Budget) -> list[LayoutCount]:
    """Return the components with a fixed mine count and no other undecided cell beside them."""
    found = []
    for component in lookahead.census.components:
        if len(component.ways) == 1:
            cells = {cell for group in component.groups.values() for cell in group}
            if all(cells.issuperset(lookahead.around(cell)) for cell in cells):
                found.append(LayoutCount([component], [], component.fewest, budget))
    return found


def _look_ahead(lookahead: Lookahead, chance: dict[Cell, float]) -> Cell | None:
    """Return the cell with the best prospect, or None if no likely cell can tell us anything."""
    averted: dict[Cell, float] = defaultdict(float)  # The tosses that opening a cell heads off.
    for toss in tosses(lookahead):
        for cell in toss.heads + toss.tails:
            # Only ever a mine in a toss: the risk cannot be avoided, so learn from it now.
            if isclose(toss.share, chance[cell]):
                return cell
        for cell in toss.heads + toss.tails + toss.witnesses:
            averted[cell] += toss.share
    ceilings = {}
    for cell in _candidates(lookahead, chance):
        safety = 1 - chance[cell]
        ceilings[cell] = safety + _TOSS_WEIGHT * min(averted[cell], chance[cell], safety)
    best, to_beat = None, 0.0
    with suppress(TooComplexError):
        for cell in sorted(ceilings, key=ceilings.__getitem__, reverse=True):
            safety, sequel = _sequel(lookahead, chance, cell, to_beat / ceilings[cell])
            if ceilings[cell] * safety > to_beat:
                to_beat = ceilings[cell] * safety
                # A safer cell that we would open next in any case is better opened first.
                best = sequel if sequel is not None and chance[sequel] < chance[cell] else cell
    return best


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


def _sequel(
    lookahead: Lookahead, chance: dict[Cell, float], cell: Cell, to_beat: float
) -> tuple[float, Cell | None]:
    """Return the mean safety of the move after `cell`, and that move if it is always the same.

    The safety is given as 0 once it cannot pass `to_beat`, and when the cell's number is foregone.
    """
    safety = 1.0  # An upper limit, lowered by each outcome.
    if safety <= to_beat:
        return 0.0, None
    moves = []
    for census in lookahead.outcomes(cell, sum(chance[near] for near in lookahead.around(cell))):
        risk, move = _next_move(lookahead, census)
        moves.append(move)
        safety -= risk * (census.layouts / lookahead.census.layouts) / (1 - chance[cell])
        if safety <= to_beat:
            return 0.0, None
    return safety if len(moves) > 1 else 0.0, moves[0] if len(set(moves)) == 1 else None


def _next_move(lookahead: Lookahead, census: LayoutCount) -> tuple[float, Cell | None]:
    """Return the risk of the safest cells that can tell us anything, and the one clear best."""
    chance = {cell: mines / out_of for cells, mines, out_of in census.shares() for cell in cells}
    neighbours = lookahead.known.bits.neighbours

    def is_telling(cell: Cell) -> bool:
        # A whole number of mines expected in its block nearly always means a foregone number.
        block = chance[cell] + sum(chance.get(near, 0) for near in neighbours[cell])
        return chance[cell] < 1 and abs(block - round(block)) > 1e-9

    safest = list(islice(filter(is_telling, sorted(chance, key=chance.__getitem__)), 2))
    if not safest:
        return min((risk for risk in chance.values() if 0 < risk < 1), default=0), None
    least, runner_up = chance[safest[0]], chance[safest[-1]]
    risk = least + _RUNNER_UP_WEIGHT * (runner_up - least)
    return risk, safest[0] if least < runner_up else None
