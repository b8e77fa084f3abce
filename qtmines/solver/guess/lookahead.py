"""What a position would become if some cells were decided."""

from collections.abc import Collection, Iterator

from qtmines.core.grid import Cell
from qtmines.solver.logic.component import Budget, Component
from qtmines.solver.logic.deduce import Knowledge
from qtmines.solver.logic.frontier import ContradictionError, Groups, split
from qtmines.solver.logic.layout_count import LayoutCount


class Lookahead:
    """A counted position. Each supposition counts again only the components that it touches."""

    def __init__(self, known: Knowledge, budget: Budget) -> None:
        self.known, self._budget = known, budget
        self.frontier = known.reduced()
        self.counted = LayoutCount.of(self.frontier, budget)
        self._left = self.frontier.mines or 0  # Layouts are counted only where it is known.
        self.undecided = frozenset(known.bits.cells(known.undecided))
        self._owner = {
            cell: component
            for component in self.counted.components
            for cells in component.groups.values()
            for cell in cells
        }
        # What one more count costs beyond its states, which is much on a large board.
        self._overhead = 2 * len(self.frontier.groups) + len(self.frontier.interior) // 4

    def around(self, cell: Cell) -> list[Cell]:
        """Return a cell's undecided neighbours."""
        return [near for near in self.known.bits.neighbours[cell] if near in self.undecided]

    def share(self, safe: Collection[Cell], mined: Collection[Cell]) -> float:
        """Return the share of layouts in which these cells are safe and those are mines."""
        decided = {*safe, *mined}
        touched, others, interior = self._take_out(decided)
        needs = dict(self.frontier.needs)
        groups: Groups = {}
        room: dict[Cell, int] = {}
        for numbers, cells in touched.items():
            if rest := [cell for cell in cells if cell not in decided]:
                groups[numbers] = rest
            laid = sum(cell in mined for cell in cells) if len(rest) < len(cells) else 0
            for number in numbers:
                needs[number] -= laid
                room[number] = room.get(number, 0) + len(rest)
        if not all(0 <= needs[number] <= cells for number, cells in room.items()):
            return 0.0
        count = self._count(split(groups), needs, others, interior, len(mined))
        return count.layouts / self.counted.layouts if count else 0.0

    def outcomes(self, cell: Cell, likeliest: float) -> Iterator[LayoutCount]:
        """Yield a count for each number that a cell could show.

        Those with about `likeliest` more mines around the cell come first.
        """
        around = self.around(cell)
        touched, others, interior = self._take_out({cell, *around})
        groups: Groups = {}
        for numbers, cells in touched.items():
            for near in cells:
                if near != cell:
                    groups.setdefault((*numbers, cell) if near in around else numbers, []).append(
                        near
                    )
        if fresh := [near for near in around if near not in self._owner]:
            groups[cell,] = fresh
        parts, needs = split(groups), dict(self.frontier.needs)
        for need in sorted(range(len(around) + 1), key=lambda need: abs(need - likeliest)):
            needs[cell] = need
            if count := self._count(parts, needs, others, interior, 0):
                yield count

    def _take_out(self, cells: set[Cell]) -> tuple[Groups, list[Component], list[Cell]]:
        """Return the groups of the components that hold these cells, and all that is left."""
        owners = {self._owner.get(cell) for cell in cells}
        groups: Groups = {}
        others = []
        for component in self.counted.components:
            if component in owners:
                groups |= component.groups
            else:
                others.append(component)
        return groups, others, [cell for cell in self.frontier.interior if cell not in cells]

    def _count(
        self,
        parts: list[Groups],
        needs: dict[Cell, int],
        others: list[Component],
        interior: list[Cell],
        laid: int,
    ) -> LayoutCount | None:
        self._budget.spend(self._overhead)
        try:
            fresh = [Component(part, needs, self._budget) for part in parts]
            return LayoutCount(others + fresh, interior, self._left - laid, self._budget)
        except ContradictionError:
            return None
