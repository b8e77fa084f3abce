"""The quick rules: what one number, or two together, prove about their neighbours."""

from collections.abc import Iterable
from dataclasses import dataclass

from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.solver.logic.bits import BitGrid, Bits, Counts, bit_grid
from qtmines.solver.logic.frontier import ContradictionError, Frontier
from qtmines.solver.logic.impossible import impossible

_LONG_FRONTIER = 150  # Numbers. From here on the two-number rule saves more than it costs.


@dataclass(slots=True)
class Knowledge:
    """A position with no cut edge, and the covered cells that are proven so far."""

    position: Position
    bits: BitGrid
    counts: Counts
    opened: Bits
    undecided: Bits
    mined: Bits = 0

    @classmethod
    def of(cls, position: Position) -> "Knowledge":
        bits = bit_grid(position.grid)
        counts = bits.counts(position.numbers)
        covered = counts[0] & counts[3]  # COVERED is the one value with both its 1 and 8 on.
        return cls(position, bits, counts, bits.everything ^ covered, covered)

    @classmethod
    def given(cls, position: Position, mines: Iterable[Cell]) -> "Knowledge":
        """Start from cells that are already known to be mines."""
        known = cls.of(position)
        known.learn(0, known.bits.of(mines))
        return known

    @property
    def safe(self) -> Bits:
        return self.bits.everything ^ (self.opened | self.undecided | self.mined)

    def learn(self, safe: Bits, mined: Bits) -> None:
        self.mined |= mined & self.undecided
        self.undecided &= ~(safe | mined)

    def use_single_numbers(self) -> None:
        """Decide the neighbours of numbers that have all their mines, or no cell to spare."""
        bits, opened, counts = self.bits, self.opened, self.counts
        while True:
            before = self.undecided
            tight = opened & ~bits.miscounted(self.mined | before, counts)
            self.learn(0, bits.grow(tight))
            lacking = opened & bits.miscounted(self.mined, counts)
            self.learn(bits.grow(opened ^ lacking), 0)
            if self.undecided == before:
                break
        if stranded := lacking & ~bits.grow(before):
            raise ContradictionError(bits.cells(stranded)[0])

    def use_pairs(self) -> None:
        """Apply the one- and two-number rules until neither gives more."""
        self.use_single_numbers()
        safe, mined = _follow_pairs(self.frontier())
        self.learn(self.bits.of(safe), self.bits.of(mined))
        self.use_single_numbers()

    def reduced(self) -> Frontier:
        """Apply the rules that are quicker than counting, and return what is left."""
        self.use_single_numbers()
        if (self.opened & self.bits.grow(self.undecided)).bit_count() > _LONG_FRONTIER:
            self.use_pairs()
        return self.frontier()

    def frontier(self) -> Frontier:
        bits, numbers = self.bits, self.position.numbers
        found, room = bits.touching(self.mined), bits.touching(self.undecided)
        needs = {}
        for number in bits.cells(self.opened & bits.grow(self.undecided)):
            needs[number] = numbers[number] - found[number]
            if not 0 <= needs[number] <= room[number]:
                raise ContradictionError(number)
        total = self.position.total
        left = None if total is None else total - self.mined.bit_count()
        return Frontier.of(bits, needs, self.undecided, left)


def certain_cells(position: Position) -> tuple[frozenset[Cell], frozenset[Cell]]:
    """Return the safe and the mined cells that the one- and two-number rules prove."""
    padded = position.padded()
    known = Knowledge.of(padded.position)
    try:
        known.use_pairs()
    except ContradictionError as contradiction:
        raise impossible(position, contradiction) from None
    safe, mined = known.bits.cells(known.safe), known.bits.cells(known.mined)
    return padded.inners(safe), padded.inners(mined)


def _follow_pairs(frontier: Frontier) -> tuple[list[Cell], list[Cell]]:
    """Return the safe and mined cells, looking again only where something has changed."""
    needs = dict(frontier.needs)
    touching = {cell: numbers for numbers, cells in frontier.groups.items() for cell in cells}
    around: dict[Cell, set[Cell]] = {number: set() for number in needs}
    for cell, numbers in touching.items():
        for number in numbers:
            around[number].add(cell)
    found: tuple[list[Cell], list[Cell]] = [], []
    pending = dict.fromkeys(needs)

    def decide(safe: set[Cell], mined: set[Cell]) -> None:
        for cell in sorted(safe | mined):
            is_mine = cell in mined
            found[is_mine].append(cell)
            for number in touching[cell]:
                around[number].remove(cell)
                needs[number] -= is_mine
                if not 0 <= needs[number] <= len(around[number]):
                    raise ContradictionError(number)
                pending[number] = None

    while pending:
        number = pending.popitem()[0]
        own = around[number]
        if needs[number] == 0:
            decide(set(own), set())
        elif needs[number] == len(own):
            decide(set(), set(own))
        for other in sorted({other for cell in own for other in touching[cell]} - {number}):
            only_own, only_other = own - around[other], around[other] - own
            surplus = needs[number] - needs[other]
            if surplus == len(only_own):
                decide(only_other, only_own)
            elif -surplus == len(only_other):
                decide(only_own, only_other)
    return found
