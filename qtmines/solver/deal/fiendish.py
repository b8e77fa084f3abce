"""Building fiendish boards, as `stalls.py` defines them.

The board is cleared from the start, and changed on the way. Where a stall is due, mines on the
frontier are moved until the one- and two-number rules prove nothing, and then so that a short
chain proves a cell. Only undecided cells change, so the simple steps so far stay valid. A move
may still spoil an earlier stall, so this is repeated until the layout passes the test as it is.

Making stalls draws mines towards the start. So at the end mines are moved back out, one at a
time and only if the board stays fiendish, until they are spread as in the random layout.

Every choice here is part of what a seed means, in this release and all later ones.
"""

from copy import copy

from qtmines.core.dealing import Dice
from qtmines.core.grid import Cell
from qtmines.core.rules import Grade
from qtmines.solver.deal.repair import Repairer, random_cells
from qtmines.solver.deal.short_chains import chain_cells, near_misses
from qtmines.solver.deal.stalls import CHAIN_ROUNDS, PAIR_ROUNDS, StallCounter
from qtmines.solver.deal.sweep import Sweep
from qtmines.solver.logic.bits import BitGrid, Bits
from qtmines.solver.logic.component import Budget

_PASSES = 12  # Over one layout, before a fresh layout is tried.
_MOST_FLIPS = 5  # Frontier cells changed to give a stall a chain.
_WIDEST_GAP = 18  # Mines found between one stall and the time when the next is due.
_MOST_FOUND = 250  # With more mines found than this, the frontier is too long to stall.
_RINGS = 5  # Equal parts of the board, by distance from the start.
_SPREADING_WORK = 20_000  # Moves tried, times the cells of the board.
_MINES_PER_MISPLACED = 30  # Spreading stops when at most one in so many is in the wrong ring.


class FiendishBuilder:
    """Works on layouts for one start. Raises `TooComplexError` when the budget is spent."""

    def __init__(self, bits: BitGrid, start: Cell, dice: Dice, budget: Budget) -> None:
        self._bits, self._start, self._dice, self._budget = bits, start, dice, budget
        self._repairer = Repairer(bits, start, Grade.MEDIUM, dice, budget)

    def mend(self, mines: Bits) -> tuple[Bits, Grade] | None:
        """Return a fiendish layout made from `mines`, or None."""
        if mines & self._bits.block(self._start):
            return None
        original = mines
        for _attempt in range(_PASSES):
            changed = _Pass(self._counter(mines), self._repairer, self._dice).run()
            if changed is None:
                return None
            mines, counter = changed, self._counter(changed)
            if counter.is_fiendish():
                return self._spread(mines, original, counter.frontiers), Grade.FIENDISH
        return None

    def _counter(self, mines: Bits) -> StallCounter:
        sweep = Sweep(self._bits, mines, self._start)
        sweep.decide(self._bits.block(self._start))
        return StallCounter(sweep, self._budget)

    def _spread(self, mines: Bits, original: Bits, frontiers: Bits) -> Bits:
        """Move mines between rings until each ring has about as many as in `original`."""
        rings, start = self._rings(), self._bits.block(self._start)
        for _attempt in range(_SPREADING_WORK // self._bits.grid.size):
            sources = targets = misplaced = 0
            for ring in rings:
                gain = (ring & mines).bit_count() - (ring & original).bit_count()
                misplaced += max(gain, 0)
                sources |= ring & mines if gain > 0 else 0
                targets |= ring & ~(mines | start) if gain < 0 else 0
            if misplaced <= mines.bit_count() // _MINES_PER_MISPLACED:
                break
            move = random_cells(sources & ~frontiers or sources, 1, self._dice)
            move |= random_cells(targets & ~frontiers or targets, 1, self._dice)
            counter = self._counter(mines ^ move)
            if counter.is_fiendish():
                mines, frontiers = mines ^ move, counter.frontiers
        return mines

    def _rings(self) -> list[Bits]:
        grid = self._bits.grid
        start_row, start_column = grid.place(self._start)

        def distance(cell: Cell) -> int:
            row, column = grid.place(cell)
            return (row - start_row) ** 2 + (column - start_column) ** 2

        cells = sorted(range(grid.size), key=distance)
        edges = [grid.size * ring // _RINGS for ring in range(_RINGS + 1)]
        return [self._bits.of(cells[edges[ring] : edges[ring + 1]]) for ring in range(_RINGS)]


class _Pass:
    """One sweep from the start, which makes the missing stalls and repairs dead ends."""

    def __init__(self, counter: StallCounter, repairer: Repairer, dice: Dice) -> None:
        self._counter, self._repairer, self._dice = counter, repairer, dice
        self._sweep, self._bits = counter.sweep, counter.sweep.bits
        self._tried: Bits = 0  # The last frontier that was searched for a chain to make.

    def run(self) -> Bits | None:
        """Return the changed layout, or None if the board ended before it had its stalls."""
        counter, sweep = self._counter, self._sweep
        total, needed = sweep.mines.bit_count(), counter.missing
        gap = min((total - counter.endgame) // (needed + 1), _WIDEST_GAP)
        while counter.missing:
            due = total - (needed - counter.missing) * gap
            last_chance = counter.endgame + (counter.missing - 1) * gap // 2
            if not (chains := self._find_stall(last_chance) or self._make_stall(due, last_chance)):
                return None
            counter.pass_stall(chains)
        while sweep.hidden_safe:
            stuck = not sweep.decide(counter.next_chains(sweep)) and sweep.hidden_safe
            if stuck and not self._unblock():
                return sweep.mines ^ self._repairer.last_resort(sweep)
        return sweep.mines

    def _find_stall(self, last_chance: int) -> Bits:
        """Go to the next stall if it has chains and over `last_chance` mines left. Return those."""
        ahead = copy(self._sweep)
        chains = self._counter.next_chains(ahead)
        if not chains or ahead.hidden_mines.bit_count() <= last_chance:
            return 0
        self._sweep.decide(~ahead.undecided)
        return chains

    def _make_stall(self, due: int, last_chance: int) -> Bits:
        """Likewise, but make the stall, starting when `due` mines are left."""
        sweep = self._sweep
        last_chance = max(last_chance, sweep.mines.bit_count() - _MOST_FOUND)
        while sweep.hidden_safe and sweep.hidden_mines.bit_count() > last_chance:
            if sweep.hidden_mines.bit_count() <= due:
                self._block_simple_steps()
            if sweep.decide(self._simple_cells()):
                continue
            if chains := self._counter.next_chains(sweep) or self._make_chain():
                return chains
            if not self._unblock():
                break
            sweep.decide(self._simple_cells())  # Before the new step can be blocked again.
        return 0

    def _block_simple_steps(self) -> None:
        """Move mines so that the one- and two-number rules prove fewer cells."""
        simple = self._simple_cells()
        for cell in self._movable_cells(self._bits.grow(simple)):
            if self._bits.grow(cell) & simple:
                self._sweep.flip(cell)
                after = self._simple_cells()
                if after.bit_count() < simple.bit_count() and self._restore_total(cell):
                    simple = after
                else:
                    self._sweep.flip(cell)

    def _make_chain(self) -> Bits:
        """Move mines at a stall, keeping it one, so that chains prove cells. Return those."""
        sweep, grow = self._sweep, self._bits.grow
        movable = sweep.frontier & grow(grow(sweep.frontier & ~self._tried))
        movable &= ~self._counter.frontiers
        self._tried = sweep.frontier
        self._counter.spend(CHAIN_ROUNDS * movable.bit_count())
        for cells in self._shuffled(near_misses(sweep, movable, _MOST_FLIPS) if movable else []):
            sweep.flip(cells)
            if not self._has_simple_step() and self._restore_total(cells):
                return chain_cells(sweep)
            sweep.flip(cells)
        return 0

    def _unblock(self) -> bool:
        """Give a dead end a simple step, without changing an earlier stall if possible."""
        for cell in self._movable_cells(self._bits.everything):
            self._sweep.flip(cell)
            if self._has_simple_step() and self._restore_total(cell):
                return True
            self._sweep.flip(cell)
        return self._repairer.unblock(self._sweep)

    def _movable_cells(self, within: Bits) -> list[Bits]:
        """Return the frontier cells that are part of no stall, each as a set of its own."""
        cells = self._bits.cells(within & self._sweep.frontier & ~self._counter.frontiers)
        self._counter.spend(2 + len(cells))
        return self._shuffled([1 << cell for cell in cells])

    def _shuffled(self, flips: list[Bits]) -> list[Bits]:
        """Shuffle flips. If the interior is short of mines, put first those that give it most."""
        mines, interior = self._sweep.mines, self._interior()
        flips = self._dice.draw(flips, len(flips))
        even_share = interior.bit_count() * mines.bit_count() // self._bits.grid.size
        if (interior & mines).bit_count() < even_share:
            flips.sort(key=lambda cells: -_mines_over_safe(cells, mines))
        return flips

    def _restore_total(self, flipped: Bits) -> bool:
        """Make up for flipped cells by flipping interior ones. Return whether that was possible."""
        self._counter.spend(4)
        sweep = self._sweep
        gained = _mines_over_safe(flipped, sweep.mines)
        partners = self._interior() & (sweep.mines if gained > 0 else ~sweep.mines)
        if partners.bit_count() < abs(gained):
            return False
        sweep.flip(random_cells(partners, abs(gained), self._dice))
        return True

    def _interior(self) -> Bits:
        return self._sweep.undecided ^ self._sweep.frontier

    def _has_simple_step(self) -> bool:
        self._counter.spend(2)
        return bool(self._sweep.single_number_cells() or self._simple_cells())

    def _simple_cells(self) -> Bits:
        self._counter.spend(PAIR_ROUNDS)
        return self._sweep.single_number_cells() | self._sweep.pair_cells()


def _mines_over_safe(cells: Bits, mines: Bits) -> int:
    """Return how many more of these cells are mines than are safe."""
    return 2 * (cells & mines).bit_count() - cells.bit_count()
