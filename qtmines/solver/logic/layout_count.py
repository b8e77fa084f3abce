"""Counting the layouts of a whole frontier: its components, its interior and the mine total."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from math import comb, gcd
from operator import mul

from qtmines.core.dealing import Dice
from qtmines.core.grid import Cell
from qtmines.solver.logic.component import Budget, Component, weighted_index
from qtmines.solver.logic.frontier import ContradictionError, Frontier, split

Share = tuple[list[Cell], int, int]
"""Interchangeable cells, and the chance of a mine in each as a numerator and a denominator."""


class LayoutCount:
    """All the layouts of `mines` mines over some components and the interior."""

    def __init__(
        self, components: Sequence[Component], interior: list[Cell], mines: int, budget: Budget
    ) -> None:
        self.components, self.interior = components, interior
        self._spare = mines - sum(component.fewest for component in components)
        self._rigid = [component for component in components if len(component.ways) == 1]
        self._flexible = [component for component in components if len(component.ways) > 1]
        # _before[i][extra]: ways for the first i flexible components to hold `extra` spare mines.
        self._before = [[1]]
        for component in self._flexible:
            ways = self._before[-1]
            budget.spend(len(ways) * len(component.ways) * (1 + (len(ways) // 200) ** 2) // 4)
            self._before.append(convolve(ways, component.ways))
        outside = _interior_ways(len(interior), self._spare, len(self._before[-1]))
        common = gcd(*outside) or 1
        self._outside = [ways // common for ways in outside]
        self._weights = list(map(mul, self._before[-1], self._outside))
        self.layouts = sum(self._weights) * common
        for component in self._rigid:
            self.layouts *= component.ways[0]
        if not self.layouts:
            raise ContradictionError(None)

    @classmethod
    def of(cls, frontier: Frontier, budget: Budget) -> "LayoutCount":
        if frontier.mines is None:
            raise ValueError("Layouts can be counted only for a known mine total.")
        components = [Component(part, frontier.needs, budget) for part in split(frontier.groups)]
        return cls(components, frontier.interior, frontier.mines, budget)

    def shares(self) -> Iterator[Share]:
        """Yield the exact chance of a mine for every cell."""
        after = self._outside
        for index in reversed(range(len(self._flexible))):
            component, before = self._flexible[index], self._before[index]
            ways = component.ways
            weights = [sum(map(mul, before, after[extra:])) for extra in range(len(ways))]
            yield from shares_of(component, weights)
            after = [sum(map(mul, ways, after[n : n + len(ways)])) for n in range(len(before))]
        for component in self._rigid:
            yield from shares_of(component)
        if self.interior:
            mines = sum(weight * (self._spare - n) for n, weight in enumerate(self._weights))
            yield self.interior, mines, sum(self._weights) * len(self.interior)

    def draw(self, dice: Dice) -> list[Cell]:
        """Return the mines of one layout, drawn uniformly."""
        spare = weighted_index(self._weights, dice)
        mines = dice.draw(list(self.interior), self._spare - spare)
        for index in reversed(range(len(self._flexible))):
            extra = weighted_index(self._splits(index, spare), dice)
            mines += self._flexible[index].draw(extra, dice)
            spare -= extra
        for component in self._rigid:
            mines += component.draw(0, dice)
        return mines

    def every_layout(self) -> list[tuple[Cell, ...]]:
        """Return the mines of each layout. Look at `layouts` first."""
        partial = [
            (spare, laid)
            for spare, weight in enumerate(self._weights)
            if weight
            for laid in combinations(self.interior, self._spare - spare)
        ]
        for index in reversed(range(len(self._flexible))):
            layouts = cache(self._flexible[index].layouts)
            partial = [
                (spare - extra, laid + more)
                for spare, laid in partial
                for extra, ways in enumerate(self._splits(index, spare))
                if ways
                for more in layouts(extra)
            ]
        found = [laid for _spare, laid in partial]
        for component in self._rigid:
            found = [laid + more for more in component.layouts(0) for laid in found]
        return found

    def _splits(self, index: int, spare: int) -> list[int]:
        """Count the ways for a flexible component to take 0, 1, ... of `spare` mines,
        and those before it the rest."""
        before = self._before[index]
        return [
            ways * before[spare - extra] if 0 <= spare - extra < len(before) else 0
            for extra, ways in enumerate(self._flexible[index].ways)
        ]


def shares_of(component: Component, weights: list[int] | None = None) -> list[Share]:
    """`weights` are as for `Component.tally`. Without them, every layout counts once."""
    layouts, totals = component.tally(weights or [1] * len(component.ways))
    groups = zip(component.groups.values(), totals, strict=True)
    return [(cells, total, layouts * len(cells)) for cells, total in groups]


def convolve(first: list[int], second: list[int]) -> list[int]:
    product = [0] * (len(first) + len(second) - 1)
    for start, factor in enumerate(second):
        for index, ways in enumerate(first, start):
            product[index] += ways * factor
    return product


def _interior_ways(cells: int, mines: int, length: int) -> list[int]:
    """Return the ways to lay `mines` in the interior, then one mine fewer, and so on."""
    found, ways = [], 0
    for left in range(mines, mines - length, -1):
        if not 0 <= left <= cells:
            ways = 0
        else:
            ways = ways * (left + 1) // (cells - left) if ways else comb(cells, left)
        found.append(ways)
    return found
