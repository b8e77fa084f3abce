"""What is left to decide in a position, as constraints on cells."""

from dataclasses import dataclass

from qtmines.core.grid import Cell
from qtmines.solver.logic.bits import BitGrid, Bits

Numbers = tuple[Cell, ...]
"""The open numbers that a covered cell touches, in reading order."""

Groups = dict[Numbers, list[Cell]]
"""Undecided cells by the numbers that they touch. Cells of one group are interchangeable."""


class ContradictionError(Exception):
    """No layout fits. `cell` is a number at fault, or None when the mine total is."""

    def __init__(self, cell: Cell | None) -> None:
        super().__init__(cell)
        self.cell = cell


@dataclass(slots=True)
class Frontier:
    needs: dict[Cell, int]  # The mines that each unfinished number still lacks.
    groups: Groups
    interior: list[Cell]  # Undecided cells that touch no number.
    mines: int | None  # Among the groups and the interior together, if the total is known.

    @classmethod
    def of(
        cls, bits: BitGrid, needs: dict[Cell, int], undecided: Bits, mines: int | None
    ) -> "Frontier":
        neighbours, is_undecided = bits.neighbours, bits.marks(undecided)
        touched: dict[Cell, Numbers] = {}
        for number in needs:
            own = (number,)
            for cell in neighbours[number]:
                if is_undecided[cell]:
                    touched[cell] = touched[cell] + own if cell in touched else own
        groups: Groups = {}
        for cell, numbers in touched.items():
            groups.setdefault(numbers, []).append(cell)
        return cls(needs, groups, bits.cells(undecided & ~bits.grow(bits.of(needs))), mines)


def split(groups: Groups) -> list[Groups]:
    """Split groups into parts that share no number, each in a good order for counting.

    Counting slows with every number that is begun and not finished, so the order always
    goes on with the begun number that is nearest to its end.
    """
    waiting: dict[Cell, list[Numbers]] = {}
    for numbers in groups:
        for number in numbers:
            if number in waiting:
                waiting[number].append(numbers)
            else:
                waiting[number] = [numbers]
    parts = []
    for first, its_groups in waiting.items():
        if not its_groups:
            continue
        part: Groups = {}
        begun = {first: its_groups}
        while begun:
            nearest = min(begun.values(), key=len)
            while nearest:
                numbers = nearest[-1]
                part[numbers] = groups[numbers]
                for number in numbers:
                    rest = begun[number] = waiting[number]
                    rest.remove(numbers)
                    if not rest:
                        del begun[number]
        parts.append(part)
    return parts
