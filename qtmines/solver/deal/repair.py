"""Turning a random layout into one that needs no guess, by moving the mines that block logic.

Every choice here is part of what a seed means, in this release and all later ones.
"""

from qtmines.core.dealing import Dice
from qtmines.core.grid import Cell
from qtmines.core.rules import Grade
from qtmines.solver.deal.sweep import Sweep
from qtmines.solver.logic.bits import BitGrid, Bits, nth_cell
from qtmines.solver.logic.component import Budget

_PASSES = 40  # Over one layout, before a fresh layout is tried.
# Counting is slow, so unless it is asked for it waits for the very end. Two cells are a 50/50.
_ENDGAME_CELLS = range(3, 9)
_COUNTED_CELLS = 48  # The longest frontier that a hard board asks anyone to think through.
_NUMBERS_PER_REPAIR = 24  # A long stuck frontier is mended in several places at once.
_PAIR_ROUNDS, _COUNTING_ROUNDS, _REPAIR_ROUNDS = 10, 40, 6  # Costs, in one-number rounds.


class Repairer:
    """Mends layouts for one start. Raises `TooComplexError` when the budget is spent."""

    def __init__(
        self, bits: BitGrid, start: Cell, wanted: Grade | None, dice: Dice, budget: Budget
    ) -> None:
        self._bits, self._start, self._wanted = bits, start, wanted
        self._dice, self._budget = dice, budget
        self._round_cost = 1 + bits.grid.size // 2500

    def mend(self, mines: Bits) -> tuple[Bits, Grade] | None:
        """Return a layout near `mines` that logic clears, with its grade, or None."""
        for _attempt in range(_PASSES):
            sweep = Sweep(self._bits, mines, self._start)
            counted = self._advance(sweep)
            sound = True
            while sweep.hidden_safe and self.unblock(sweep):
                sound = not counted  # Counting rests on the undecided cells, which have changed.
                counted |= self._advance(sweep)
            mines = sweep.mines
            if sweep.hidden_safe:
                mines ^= self.last_resort(sweep)
            elif sound:
                return mines, Grade.HARD if counted else self._lower_grade(mines)
        return None

    def _lower_grade(self, mines: Bits) -> Grade:
        """Grade a layout that needs no counting. A repair may have made early steps easier."""
        sweep = Sweep(self._bits, mines, self._start)
        self._spend(sweep.use_single_numbers())
        return Grade.MEDIUM if sweep.hidden_safe else Grade.EASY

    def _advance(self, sweep: Sweep) -> bool:
        """Sweep on, always by the simplest rule that works. Return whether counting helped."""
        counted = False
        while True:
            self._spend(sweep.use_single_numbers())
            if not sweep.hidden_safe or self._wanted is Grade.EASY:
                return counted
            self._spend(_PAIR_ROUNDS)
            if not sweep.decide(sweep.pair_cells()):
                if not (self._may_count(sweep) and sweep.decide(sweep.provable_cells())):
                    return counted
                counted = True

    def _may_count(self, sweep: Sweep) -> bool:
        if self._wanted is Grade.HARD:
            cells = sweep.frontier.bit_count()
            allowed = cells <= _COUNTED_CELLS
        else:
            cells = sweep.undecided.bit_count()
            allowed = self._wanted is None and cells in _ENDGAME_CELLS
        if allowed:
            self._spend(_COUNTING_ROUNDS + 4 * cells)
        return allowed

    def unblock(self, sweep: Sweep) -> bool:
        """Make some stuck numbers easy, and return whether that was possible.

        Only undecided cells change, which leaves every one- and two-number step so far valid.
        """
        numbers = sweep.unfinished
        if not numbers:
            return False
        repairs = range(1 + numbers.bit_count() // _NUMBERS_PER_REPAIR)
        return sum(self._settle(sweep, self._pick(numbers, 1)) for _repair in repairs) > 0

    def _settle(self, sweep: Sweep, number: Bits) -> bool:
        """Empty or fill a number's undecided neighbours, trading with other undecided cells."""
        self._spend(_REPAIR_ROUNDS)
        around = self._bits.grow(number)
        mines, safe = sweep.hidden_mines, sweep.hidden_safe
        empty, fill = (mines & around, safe & ~around), (safe & around, mines & ~around)
        # Always emptying would push the mines to the far side of the board.
        for cells, partners in (fill, empty) if self._should_fill(sweep, around) else (empty, fill):
            if cells.bit_count() <= partners.bit_count():
                sweep.flip(cells | self._pick(partners, cells.bit_count()))
                return True
        return False

    def _should_fill(self, sweep: Sweep, around: Bits) -> bool:
        """Whether the cells ahead are crowded, and there is a way on if these become a wall."""
        hidden, cells = sweep.hidden_mines.bit_count(), sweep.undecided.bit_count()
        crowded = hidden * self._bits.grid.size > sweep.mines.bit_count() * cells
        ways_on = sweep.hidden_safe & self._bits.grow(sweep.opened) & ~around
        return crowded and ways_on.bit_count() > 2

    def last_resort(self, sweep: Sweep) -> Bits:
        """Return mines and safe cells to swap, when undecided cells alone will not do."""
        bits = self._bits
        reach = bits.grow(sweep.opened)
        if stuck := sweep.hidden_mines & reach:
            free = bits.everything & ~(sweep.mines | bits.block(self._start))
            return self._pick(stuck, 1) | self._pick(free, 1) if free else 0
        wall = sweep.mines & reach & bits.grow(sweep.undecided)
        swaps = min(wall.bit_count(), sweep.hidden_safe.bit_count(), 1 + bits.grid.size // 500)
        return self._pick(wall, swaps) | self._pick(sweep.hidden_safe, swaps)

    def _pick(self, cells: Bits, count: int) -> Bits:
        return random_cells(cells, count, self._dice)

    def _spend(self, rounds: int) -> None:
        self._budget.spend(rounds * self._round_cost)


def random_cells(cells: Bits, count: int, dice: Dice) -> Bits:
    """Return `count` of these cells at random."""
    left = cells
    for taken in range(count):
        left ^= 1 << nth_cell(left, dice.below(cells.bit_count() - taken))
    return cells ^ left
