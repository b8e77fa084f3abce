"""What makes a board fiendish: one- and two-number logic stalls often, and short chains go on.

A stall counts only if all that was provable at the last counted one has been decided. Knowing
more never makes a rule prove less, so a player who finds every provable cell at each stall still
meets as many stalls. For the same reason, wherever any player stalls, a short chain goes on.
"""

from qtmines.core.grid import Cell
from qtmines.solver.deal.short_chains import chain_cells
from qtmines.solver.deal.sweep import Sweep
from qtmines.solver.logic.bits import BitGrid, Bits
from qtmines.solver.logic.component import Budget

PAIR_ROUNDS, CHAIN_ROUNDS, _COUNTING_ROUNDS = 12, 30, 100  # Costs, in one-number rounds.


def stalls_needed(mines: int) -> int:
    """Return 2 for a beginner board, 3 for intermediate and 4 for expert, up to 6."""
    return min(2 + mines // 40, 4) + min(mines // 200, 2)


def endgame_mines(mines: int) -> int:
    """A stall counts only while more mines than this are left."""
    return min(mines // 4, 10)


def stalls_early(bits: BitGrid, mines: Bits, start: Cell) -> bool:
    """Whether one and two numbers stop proving anything before the endgame."""
    sweep = Sweep(bits, mines, start)
    while sweep.use_single_numbers() and sweep.decide(sweep.pair_cells()):
        pass
    left = sweep.hidden_mines.bit_count()
    return bool(sweep.hidden_safe) and left > endgame_mines(mines.bit_count())


class StallCounter:
    """Sweeps from stall to stall. Raises `TooComplexError` when the budget is spent."""

    def __init__(self, sweep: Sweep, budget: Budget) -> None:
        self.sweep, self._budget = sweep, budget
        self.missing = stalls_needed(sweep.mines.bit_count())
        self.endgame = endgame_mines(sweep.mines.bit_count())
        self.frontiers: Bits = 0  # Of the counted stalls. Changing these cells changes a stall.
        self._provable: Bits = 0

    def is_fiendish(self) -> bool:
        """Sweep as far as chains lead, and return whether that is a win with enough stalls."""
        while chains := self.next_chains(self.sweep):
            self.pass_stall(chains)
        return not (self.sweep.hidden_safe or self.missing)

    def next_chains(self, sweep: Sweep) -> Bits:
        """Apply the one- and two-number rules until they stall. Return what chains then prove."""
        while True:
            self.spend(sweep.use_single_numbers() + PAIR_ROUNDS)
            if not sweep.hidden_safe:
                return 0
            if not sweep.decide(sweep.pair_cells()):
                self.spend(CHAIN_ROUNDS + sweep.frontier.bit_count())
                return chain_cells(sweep)

    def pass_stall(self, chains: Bits) -> None:
        """Count the stall that the sweep is at, if it counts, and open what its chains prove."""
        sweep = self.sweep
        early = sweep.hidden_mines.bit_count() > self.endgame
        if self.missing and early and not self._provable & sweep.undecided:
            self.missing -= 1
            self.frontiers |= sweep.frontier
            if self.missing:
                self.spend(_COUNTING_ROUNDS + 4 * sweep.frontier.bit_count())
                self._provable = sweep.provable_cells()
        sweep.decide(chains)

    def spend(self, rounds: int) -> None:
        self._budget.spend(rounds * (1 + self.sweep.bits.grid.size // 2500))
