"""Each covered cell's exact chance of a mine."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.solver.logic.component import STATE_BUDGET, Budget, Component, TooComplexError
from qtmines.solver.logic.deduce import Knowledge
from qtmines.solver.logic.density import Density, assumed_density, level_total
from qtmines.solver.logic.frontier import ContradictionError, Frontier, split
from qtmines.solver.logic.impossible import ImpossiblePosition, impossible
from qtmines.solver.logic.layout_count import LayoutCount, Share, shares_of

__all__ = ["ImpossiblePosition", "Odds", "allows_total", "solve", "standard_total"]


@dataclass(frozen=True, slots=True)
class Odds:
    chance: dict[Cell, float]  # Of a mine, for every covered cell that is not unsure.
    safe: frozenset[Cell]
    mined: frozenset[Cell]
    exact: bool  # False when too complex: `chance` then holds only cells known to be certain.
    density: float | None = None  # The share of mines that is assumed for want of a total.


def solve(position: Position) -> Odds:
    """Weigh every layout that agrees with the numbers and the mine total. Flags prove nothing.

    Without a total, the safe and mined cells are those that hold for every total.
    """
    padded = position.padded()
    density = None
    if position.total is None:
        density = assumed_density(position.grid, standard_total(position))
    try:
        odds = _solve(padded.position, density)
    except ContradictionError as contradiction:
        raise impossible(position, contradiction) from None
    if padded.position is position:
        return odds
    chances = ((padded.inner(cell), chance) for cell, chance in odds.chance.items())
    return replace(
        odds,
        chance={cell: chance for cell, chance in chances if cell is not None},
        safe=padded.inners(odds.safe),
        mined=padded.inners(odds.mined),
    )


def standard_total(position: Position) -> int | None:
    """Return the mines of the standard level of this size, if the position allows that many."""
    mines = level_total(position)
    return mines if mines is not None and allows_total(position, mines) else None


def allows_total(position: Position, mines: int) -> bool:
    """Tell whether the numbers can agree with a total. Part of a board says little of it."""
    if position.cut:
        return mines >= len(position.flags)
    try:
        _solve(replace(position.padded().position, mines=mines), None)
    except ContradictionError:
        return False
    return True


def _solve(position: Position, density: Density | None) -> Odds:
    known = Knowledge.of(position)
    shares, exact = _count(known.reduced(), density)
    if not exact:
        known.use_pairs()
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
    return Odds(
        chance, frozenset(safe), frozenset(mined), exact, float(density) if density else None
    )


def _count(frontier: Frontier, density: Density | None) -> tuple[Iterable[Share], bool]:
    """Return the shares, and whether they are exact rather than right only where certain."""
    budget = Budget(STATE_BUDGET)
    components: list[Component] = []
    try:
        for part in sorted(split(frontier.groups), key=len):  # Small ones first, in case it fails.
            components.append(Component(part, frontier.needs, budget))
        if density:
            return _shares_at(density, components, frontier.interior), True
        assert frontier.mines is not None
        return LayoutCount(components, frontier.interior, frontier.mines, budget).shares(), True
    except TooComplexError:
        _check_total(frontier)
        return [share for one in components for share in shares_of(one)], False


def _shares_at(
    density: Density, components: list[Component], interior: list[Cell]
) -> Iterator[Share]:
    """Yield the shares if each cell was mined by itself, with a chance of `density`.

    The components then do not affect each other, and each further mine in a layout multiplies
    its weight by density / (1 - density). No weight is zero, so a cell comes out as certain
    only if it is the same in every layout, whatever the total.
    """
    mine, safe = density.mines, density.cells - density.mines
    for component in components:
        most = len(component.ways) - 1
        weights = [mine**extra * safe ** (most - extra) for extra in range(most + 1)]
        yield from shares_of(component, weights)
    yield interior, mine, mine + safe


def _check_total(frontier: Frontier) -> None:
    """Refuse a mine total that is plainly out of reach, without counting."""
    if frontier.mines is None:
        return
    cells = sum(map(len, frontier.groups.values()))
    needed = sum(frontier.needs.values())  # This counts a mine once for each number it touches.
    most_touched = max(map(len, frontier.groups))
    if not needed / most_touched <= frontier.mines <= min(cells, needed) + len(frontier.interior):
        raise ContradictionError(None)
