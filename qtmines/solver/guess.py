"""Choosing the guess that is most likely to win the game, which is not always the safest."""

from collections import defaultdict
from contextlib import suppress
from heapq import nsmallest
from math import isclose

from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Position
from qtmines.solver.census import Census
from qtmines.solver.component import Budget, TooComplexError
from qtmines.solver.deduce import Knowledge
from qtmines.solver.endgame import best_play
from qtmines.solver.outlook import Outlook
from qtmines.solver.probability import Odds
from qtmines.solver.tosses import tosses

_LOOKAHEAD_BUDGET = 300_000
_ENDGAME_BUDGET = 250_000
_ENDGAME_LAYOUTS = 2000
_ENDGAME_CELLS = 100  # This also bounds the depth of the search.
_INTERIOR_CANDIDATES = 12
_CANDIDATE_SAFETY = 0.8  # Of the safest cell's.
# The form of the score and these three weights follow David Hill's JSMinesweeper.
_PROGRESS_BONUS = 0.052  # For leading to a move that is no guess.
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
        outlook = Outlook(known, Budget(_LOOKAHEAD_BUDGET))
        cell = _search_endgame(outlook)
        if cell is None:
            cell = _look_ahead(outlook, odds.chance)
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


def _search_endgame(outlook: Outlook) -> Cell | None:
    """Play perfectly in a pocket that nothing else bears on, or on the whole board."""
    budget = Budget(_ENDGAME_BUDGET)
    for census in (*_pockets(outlook, budget), outlook.census):
        groups = [cells for one in census.components for cells in one.groups.values()]
        cells = [cell for group in (*groups, census.interior) for cell in group]
        if census.layouts <= _ENDGAME_LAYOUTS and len(cells) <= _ENDGAME_CELLS:
            with suppress(TooComplexError):
                return best_play(outlook.known.bits, cells, census.every_layout(), budget)[0]
    return None


def _pockets(outlook: Outlook, budget: Budget) -> list[Census]:
    """Return the components with a fixed mine count and no other undecided cell beside them."""
    found = []
    for component in outlook.census.components:
        if len(component.ways) == 1:
            cells = {cell for group in component.groups.values() for cell in group}
            if all(cells.issuperset(outlook.around(cell)) for cell in cells):
                found.append(Census([component], [], component.fewest, budget))
    return found


def _look_ahead(outlook: Outlook, chance: dict[Cell, float]) -> Cell | None:
    """Return the cell with the best prospect, or None if no likely cell can tell us anything."""
    averted: dict[Cell, float] = defaultdict(float)  # The tosses that opening a cell heads off.
    for toss in tosses(outlook):
        for cell in toss.heads + toss.tails:
            # Only ever a mine in a toss: the risk cannot be avoided, so learn from it now.
            if isclose(toss.share, chance[cell]):
                return cell
        for cell in toss.heads + toss.tails + toss.witnesses:
            averted[cell] += toss.share
    ceilings = {}
    for cell in _candidates(outlook, chance):
        safety = 1 - chance[cell]
        ceilings[cell] = safety + _TOSS_WEIGHT * min(averted[cell], chance[cell], safety)
    best, to_beat = None, 0.0
    with suppress(TooComplexError):
        for cell in sorted(ceilings, key=ceilings.__getitem__, reverse=True):
            prospect = ceilings[cell] * _prospect(outlook, chance, cell, to_beat / ceilings[cell])
            if prospect > to_beat:
                best, to_beat = cell, prospect
    return best


def _candidates(outlook: Outlook, chance: dict[Cell, float]) -> list[Cell]:
    """Return the safer frontier cells, and the interior ones most likely to lead somewhere."""
    interior = set(outlook.frontier.interior)
    kinds: dict[tuple[int, tuple[Cell, ...]], Cell] = {}  # One cell stands for all that are alike.
    for cell in outlook.frontier.interior:
        around = outlook.around(cell)
        on_frontier = tuple(near for near in around if near not in interior)
        kinds.setdefault((len(around) - len(on_frontier), on_frontier), cell)
    promising = nsmallest(_INTERIOR_CANDIDATES, kinds, key=lambda kind: (kind[0], len(kind[1])))
    cells = sorted(outlook.undecided - interior) + [kinds[kind] for kind in promising]
    least = _CANDIDATE_SAFETY * max(1 - chance[cell] for cell in cells)
    return [cell for cell in cells if 1 - chance[cell] >= least]


def _prospect(outlook: Outlook, chance: dict[Cell, float], cell: Cell, to_beat: float) -> float:
    """Score what follows if a cell is safe: the next move's safety, and more if it is no guess.

    Return 0 as soon as the score cannot pass `to_beat`, and for a cell whose number is foregone.
    """
    safety, progress = 1.0, 1.0  # Upper limits, lowered by each outcome.
    clears: list[tuple[float, set[Cell]]] = []
    expected = sum(chance[near] for near in outlook.around(cell))
    pending = outlook.outcomes(cell, expected)
    while safety * (1 + _PROGRESS_BONUS * progress) > to_beat:
        census = next(pending, None)
        if census is None:
            if len(clears) < 2:
                break
            # A cell that is safe whatever the number is no reward for reading it.
            anyway = set.intersection(*(safe for _likelihood, safe in clears))
            progress = sum(likelihood for likelihood, safe in clears if safe - anyway)
            return safety * (1 + _PROGRESS_BONUS * progress)
        likelihood = census.layouts / outlook.census.layouts / (1 - chance[cell])
        risk, safe = _next_move(outlook, census)
        clears.append((likelihood, safe))
        safety -= likelihood * risk
        progress -= 0 if safe else likelihood
    return 0.0


def _next_move(outlook: Outlook, census: Census) -> tuple[float, set[Cell]]:
    """Return the risk of the next move that can tell us anything, and such cells as are safe."""
    chance = {cell: mines / out_of for cells, mines, out_of in census.shares() for cell in cells}
    neighbours = outlook.known.bits.neighbours
    risks: list[float] = []
    safe = set()
    for cell in sorted(chance, key=chance.__getitem__):
        risk = chance[cell]
        if risk == 1 or (risk and len(risks) > 1):
            break
        # A whole number of mines expected in its block nearly always means a foregone number.
        block = risk + sum(chance.get(near, 0) for near in neighbours[cell])
        if abs(block - round(block)) > 1e-9:
            risks.append(risk)
            if not risk:
                safe.add(cell)
    if not risks:
        return min((risk for risk in chance.values() if 0 < risk < 1), default=0), safe
    return risks[0] + _RUNNER_UP_WEIGHT * (risks[:2][-1] - risks[0]), safe
