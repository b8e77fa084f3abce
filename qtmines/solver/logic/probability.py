"""Each covered cell's exact chance of a mine."""

from collections.abc import Iterable
from dataclasses import dataclass

from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.solver.logic.component import STATE_BUDGET, Budget, Component, TooComplexError
from qtmines.solver.logic.deduce import ImpossiblePosition, Knowledge, impossible
from qtmines.solver.logic.frontier import ContradictionError, Frontier, split
from qtmines.solver.logic.layout_count import LayoutCount, Share, shares_of

__all__ = ["STATE_BUDGET", "ImpossiblePosition", "Odds", "solve"]


@dataclass(frozen=True, slots=True)
class Odds:
    chance: dict[Cell, float]  # Of a mine, for every covered cell.
    safe: frozenset[Cell]
    mined: frozenset[Cell]
    exact: bool  # False when too complex: `chance` then holds only cells known to be certain.


def solve(position: Position) -> Odds:
    """Weigh every layout that agrees with the numbers and the mine total. Flags are ignored."""
    known = Knowledge.of(position)
    try:
        shares, exact = _count(known.reduced())
        if not exact:
            known.use_pairs()
    except ContradictionError as contradiction:
        raise impossible(position, contradiction) from None
    safe, mined = known.bits.cells(known.safe), known.bits.cells(known.mined)
    chance = dict.fromkeys(safe, 0.0) | dict.fromkeys(mined, 1.0)
    for cells, mines, out_of in shares:
        if mines == 0:
            safe += cells
        elif mines == out_of:
            mined += cells
        elif not exact:
            continue
        share = mines / out_of
        for cell in cells:
            chance[cell] = share
    return Odds(chance, frozenset(safe), frozenset(mined), exact)


def _count(frontier: Frontier) -> tuple[Iterable[Share], bool]:
    """Return the shares, and whether they are exact rather than right only where certain."""
    budget = Budget(STATE_BUDGET)
    components: list[Component] = []
    try:
        for part in sorted(split(frontier.groups), key=len):  # A hopeless one starves no other.
            components.append(Component(part, frontier.needs, budget))
        return LayoutCount(components, frontier.interior, frontier.mines, budget).shares(), True
    except TooComplexError:
        _check_total(frontier)
        return [share for one in components for share in shares_of(one, [1] * len(one.ways))], False


def _check_total(frontier: Frontier) -> None:
    """Refuse a mine total that is plainly out of reach, without counting."""
    cells = sum(map(len, frontier.groups.values()))
    needed = sum(frontier.needs.values())  # This counts a mine once for each number it touches.
    most_touched = max(map(len, frontier.groups))
    if not needed / most_touched <= frontier.mines <= min(cells, needed) + len(frontier.interior):
        raise ContradictionError(None)
