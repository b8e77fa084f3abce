"""Finding the numbers that contradict each other, so that a player can see which to correct.

The solver only names the number at which it got stuck. The search starts there and takes in
the numbers that share a covered cell with those it has, until they cannot all be satisfied.
Then it tries leaving out each one in turn, and keeps it only if the rest would agree without it.
What remains is impossible as a whole but possible without any one member, so at least one of
its members is wrong.
"""

from collections.abc import Iterable

from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Position
from qtmines.solver.logic.component import STATE_BUDGET, Budget, Component, TooComplexError
from qtmines.solver.logic.deduce import Knowledge
from qtmines.solver.logic.frontier import ContradictionError, Groups, Numbers, split
from qtmines.solver.logic.impossible import numbers_without_room


def conflicting_numbers(position: Position) -> frozenset[Cell]:
    """Return numbers of which at least one is wrong, or none if they agree for some mine total.

    These are all the numbers that are wrong by themselves, or else one group that conflicts.
    """
    padded = position.padded()
    return padded.inners(numbers_without_room(padded.position) or _one_conflict(padded.position))


def _one_conflict(position: Position) -> list[Cell]:
    stuck = _stuck_at(position)
    if stuck is None:
        return []
    budget = Budget(STATE_BUDGET)
    suspects, newest = [stuck], [stuck]
    try:
        while newest and _agree(position, suspects, budget):
            newest = sorted(_sharing_a_cell(position, newest).difference(suspects))
            suspects += newest
    except TooComplexError:
        return [stuck]
    try:
        for number in suspects[::-1]:  # The farthest first, which keeps the group together.
            rest = [other for other in suspects if other != number]
            if not _agree(position, rest, budget):
                suspects = rest
    except TooComplexError:
        pass  # They still conflict, though fewer might.
    return suspects


def _stuck_at(position: Position) -> Cell | None:
    budget = Budget(STATE_BUDGET)
    try:
        known = Knowledge.of(position)
        known.use_pairs()
        frontier = known.frontier()
        for part in sorted(split(frontier.groups), key=len):
            Component(part, frontier.needs, budget)
    except ContradictionError as contradiction:
        return contradiction.cell
    except TooComplexError:
        pass
    return None


def _covered_around(position: Position, cell: Cell) -> list[Cell]:
    return [near for near in position.grid.around(cell) if position.numbers[near] == COVERED]


def _sharing_a_cell(position: Position, numbers: Iterable[Cell]) -> set[Cell]:
    covered = {cell for number in numbers for cell in _covered_around(position, number)}
    around = {near for cell in covered for near in position.grid.around(cell)}
    return {cell for cell in around if position.numbers[cell] != COVERED}


def _agree(position: Position, numbers: list[Cell], budget: Budget) -> bool:
    """Tell whether some layout satisfies these numbers, whatever the others say."""
    budget.spend(10 * len(numbers))
    touched: dict[Cell, Numbers] = {}
    for number in sorted(numbers):
        for cell in _covered_around(position, number):
            touched[cell] = (*touched.get(cell, ()), number)
    groups: Groups = {}
    for cell, its_numbers in touched.items():
        groups.setdefault(its_numbers, []).append(cell)
    needs = {number: position.numbers[number] for number in numbers}
    try:
        for part in split(groups):
            Component(part, needs, budget)
    except ContradictionError:
        return False
    return True
