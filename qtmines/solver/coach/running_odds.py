"""The odds of single cells all through one game, without counting the whole board each time.

A move changes only the components that it touches, so the others are kept. Multiplying all the
components' lists of ways, as polynomials, gives the ways for the frontier to hold each number of
mines. That product is kept too: a component that goes is divided out, and a new one multiplied
in. All of it is exact.
"""

from dataclasses import replace
from itertools import accumulate
from operator import mul

from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.solver.logic.bits import Bits
from qtmines.solver.logic.component import STATE_BUDGET, Budget, Component, TooComplexError
from qtmines.solver.logic.deduce import Knowledge
from qtmines.solver.logic.frontier import Frontier, split
from qtmines.solver.logic.layout_count import convolve, shares_of
from qtmines.solver.logic.probability import Odds

_QUICK_BUDGET = 20_000  # Past this, it pays to apply the two-number rule first.

_Key = tuple[tuple[tuple[Cell, ...], ...], tuple[tuple[Cell, ...], ...], tuple[int, ...]]


class RunningOdds:
    """Give it the positions of one game, in order."""

    def __init__(self) -> None:
        self._known: Knowledge | None = None
        self._components: dict[_Key, Component] = {}
        self._ways = [1]  # For the frontier to hold its fewest mines, one more, and so on.
        self._gave_up = False

    def known(self, position: Position) -> Knowledge:
        """Return what single numbers prove, with all that was proved in earlier positions."""
        before = self._known
        if before and before.position.numbers == position.numbers:
            return before
        known = self._known = Knowledge.of(position)
        if before:
            known.learn(before.safe, before.mined)
        known.use_single_numbers()
        return known

    def odds(self, position: Position, cell: Cell) -> Odds | None:
        """Return all the certain cells, and the chance of `cell` alone.

        Gives None if it is too complex, or if the mine total could make more cells certain.
        """
        known = self.known(position)
        interior = known.undecided & ~known.bits.grow(known.opened)
        left = self._count(known, interior)
        if left is None:
            return None
        spare = left - sum(one.fewest for one in self._components.values())
        if not len(self._ways) <= spare < interior.bit_count():
            return None
        safe, mined = (frozenset(known.bits.cells(bits)) for bits in (known.safe, known.mined))
        if cell in safe or cell in mined:
            return Odds({cell: float(cell in mined)}, safe, mined, exact=True)
        return Odds(
            {cell: self._chance(cell, interior.bit_count(), spare)}, safe, mined, exact=True
        )

    def _count(self, known: Knowledge, interior: Bits) -> int | None:
        """Bring the components up to date, and return the mines that they and `interior` hold."""
        for states in () if self._gave_up else (_QUICK_BUDGET, STATE_BUDGET):
            try:
                # Without the interior, whose cells would take longer to list than all the rest.
                frontier = replace(known, undecided=known.undecided ^ interior).frontier()
                self._update(frontier, known, Budget(states))
            except TooComplexError:
                known.use_pairs()
            else:
                return frontier.mines
        self._gave_up = True
        return None

    def _update(self, frontier: Frontier, known: Knowledge, budget: Budget) -> None:
        """Count the components that are new, and add their certain cells to `known`."""
        before, now = self._components, {}
        for part in split(frontier.groups):
            needs = tuple(frontier.needs[number] for numbers in part for number in numbers)
            key = tuple(part), tuple(map(tuple, part.values())), needs
            now[key] = before.get(key) or Component(part, frontier.needs, budget)
        for key in before.keys() - now.keys():
            self._ways = _divided(self._ways, before[key].ways)
        safe: list[Cell] = []
        mined: list[Cell] = []
        for key in now.keys() - before.keys():
            self._ways = convolve(self._ways, now[key].ways)
            for cells, mines, out_of in shares_of(now[key]):
                safe += cells if mines == 0 else ()
                mined += cells if mines == out_of else ()
        if safe or mined:
            known.learn(known.bits.of(safe), known.bits.of(mined))
        self._components = now

    def _chance(self, cell: Cell, interior: int, spare: int) -> float:
        outside = _interior_weights(interior, spare, len(self._ways))
        for component in self._components.values():
            if any(cell in cells for cells in component.groups.values()):
                others = _divided(self._ways, component.ways)
                extras = range(len(component.ways))
                weights = [sum(map(mul, others, outside[extra:])) for extra in extras]
                shares = shares_of(component, weights)
                return next(mines / out_of for cells, mines, out_of in shares if cell in cells)
        weights = list(map(mul, self._ways, outside))
        mines = sum(weight * (spare - extra) for extra, weight in enumerate(weights))
        return mines / (sum(weights) * interior)


def _interior_weights(cells: int, mines: int, length: int) -> list[int]:
    """Return numbers in proportion to the ways to lay `mines` in `cells`, one fewer, and so on.

    The ways themselves have thousands of digits on a large board; these have far fewer.
    """
    falling = accumulate(range(mines, mines - length + 1, -1), mul, initial=1)
    rising = accumulate(range(cells - mines + length - 1, cells - mines, -1), mul, initial=1)
    return list(map(mul, falling, reversed(list(rising))))


def _divided(product: list[int], factor: list[int]) -> list[int]:
    """Undo `convolve`."""
    rest, quotient = list(product), []
    for start in range(len(product) - len(factor) + 1):
        quotient.append(rest[start] // factor[0])
        for index, ways in enumerate(factor, start):
            rest[index] -= quotient[-1] * ways
    return quotient
