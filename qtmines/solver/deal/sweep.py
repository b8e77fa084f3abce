"""Clearing a known layout by logic alone, as fast as can be.

Knowing the layout makes the rules cheap without making them any stronger. A number has all its
mines exactly when it touches no undecided mine, so nothing needs to be added up.
"""

from itertools import combinations

from qtmines.core.grid import Cell
from qtmines.solver.logic.bits import BitGrid, Bits
from qtmines.solver.logic.component import STATE_BUDGET, Budget
from qtmines.solver.logic.frontier import Frontier
from qtmines.solver.logic.layout_count import LayoutCount

_FEW_CELLS = 8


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
        """Apply the one-number rule until it gives no more, and return the rounds taken.

        Dealing spends most of its time here, so `BitGrid.grow` is written out: each pair of
        lines spreads a set along its rows, and then up and down.
        """
        width = self.bits.grid.width
        has_left, has_right = self.bits.has_left, self.bits.has_right
        opened, safe, mines = self.opened, self.hidden_safe, self.hidden_mines
        rounds, near_mines = 0, None
        while True:
            rounds += 1
            row = safe | (safe & has_right) << 1 | (safe & has_left) >> 1
            tight = opened ^ opened & (row | row << width | row >> width)
            row = tight | (tight & has_right) << 1 | (tight & has_left) >> 1
            found = mines & (row | row << width | row >> width)
            if found or near_mines is None:
                mines ^= found
                row = mines | (mines & has_right) << 1 | (mines & has_left) >> 1
                near_mines = row | row << width | row >> width
            full = opened ^ opened & near_mines
            row = full | (full & has_right) << 1 | (full & has_left) >> 1
            proven = safe & (row | row << width | row >> width)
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
        if self.undecided.bit_count() <= _FEW_CELLS:
            return self._provable_among_few()
        bits = self.bits
        lacking = bits.touching(self.hidden_mines)
        needs = {number: lacking[number] for number in bits.cells(self.unfinished)}
        frontier = Frontier.of(bits, needs, self.undecided, self.hidden_mines.bit_count())
        shares = LayoutCount.of(frontier, Budget(STATE_BUDGET)).shares()
        proven = (cell for cells, mines, out_of in shares if mines in (0, out_of) for cell in cells)
        return bits.of(proven)

    def _provable_among_few(self) -> Bits:
        """Try every layout of the last few cells, which is quicker than setting up a count."""
        bits, undecided, mines = self.bits, self.undecided, self.hidden_mines
        cells = [1 << cell for cell in bits.cells(undecided)]
        layouts = list(map(sum, combinations(cells, mines.bit_count())))
        for around in {bits.block(number) & undecided for number in bits.cells(self.unfinished)}:
            need = (around & mines).bit_count()
            layouts = [layout for layout in layouts if (layout & around).bit_count() == need]
        in_doubt = 0
        for layout in layouts:
            in_doubt |= layout ^ mines
        return undecided ^ in_doubt
