"""Clearing a known layout by logic alone, as fast as can be.

Knowing the layout makes the rules cheap without making them any stronger. A number has all its
mines exactly when it touches no undecided mine, so nothing needs to be added up.
"""

from qtmines.core.grid import Cell
from qtmines.solver.logic.bits import BitGrid, Bits
from qtmines.solver.logic.component import STATE_BUDGET, Budget
from qtmines.solver.logic.frontier import Frontier
from qtmines.solver.logic.layout_count import LayoutCount


class Sweep:
    """A game in which only proven cells are opened. It is won when `hidden_safe` is empty."""

    def __init__(self, bits: BitGrid, mines: Bits, start: Cell) -> None:
        self.bits = bits
        self.mines = mines
        self.opened: Bits = 1 << start
        self.hidden_mines = mines  # Those not yet proven.
        self.hidden_safe = bits.everything ^ mines ^ self.opened

    @property
    def undecided(self) -> Bits:
        return self.hidden_mines | self.hidden_safe

    @property
    def frontier(self) -> Bits:
        """The undecided cells that touch an open number."""
        return self.undecided & self.bits.grow(self.opened)

    @property
    def unfinished(self) -> Bits:
        """The open numbers that touch an undecided cell."""
        return self.opened & self.bits.grow(self.undecided)

    def decide(self, cells: Bits) -> bool:
        """Open or mark these cells, whichever is right, and return whether any was undecided."""
        safe, mined = cells & self.hidden_safe, cells & self.hidden_mines
        self.opened |= safe
        self.hidden_safe ^= safe
        self.hidden_mines ^= mined
        return bool(safe or mined)

    def flip(self, cells: Bits) -> None:
        """Turn undecided mines into safe cells, and undecided safe cells into mines."""
        self.mines ^= cells
        self.hidden_mines ^= cells
        self.hidden_safe ^= cells

    def use_single_numbers(self) -> int:
        """Apply the one-number rule until it gives no more, and return the rounds taken."""
        grow = self.bits.grow
        opened, safe, mines = self.opened, self.hidden_safe, self.hidden_mines
        rounds = 0
        while True:
            rounds += 1
            mines ^= mines & grow(opened ^ opened & grow(safe))
            proven = safe & grow(opened ^ opened & grow(mines))
            if not proven:
                break
            opened |= proven
            safe ^= proven
        self.opened, self.hidden_safe, self.hidden_mines = opened, safe, mines
        return rounds

    def single_number_cells(self) -> Bits:
        """Return what one round of the one-number rule would decide."""
        grow, opened = self.bits.grow, self.opened
        safe, mines = self.hidden_safe, self.hidden_mines
        return mines & grow(opened & ~grow(safe)) | safe & grow(opened & ~grow(mines))

    def pair_cells(self) -> Bits:
        """Return what one round of the two-number rule would decide.

        Two numbers prove the cells that they do not share exactly when the first one's are all
        mines and the second one's all safe.
        """
        proven = self.bits.lopsided_pairs(self.unfinished, self.hidden_safe, self.hidden_mines)
        return proven & self.undecided

    def provable_cells(self) -> Bits:
        """Return all that the numbers and the mine total prove."""
        bits = self.bits
        lacking = bits.touching(self.hidden_mines)
        needs = {number: lacking[number] for number in bits.cells(self.unfinished)}
        frontier = Frontier.of(bits, needs, self.undecided, self.hidden_mines.bit_count())
        shares = LayoutCount.of(frontier, Budget(STATE_BUDGET)).shares()
        proven = (cell for cells, mines, out_of in shares if mines in (0, out_of) for cell in cells)
        return bits.of(proven)
