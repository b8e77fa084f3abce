"""Naming the simplest deduction that justifies a move."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from functools import reduce
from itertools import permutations
from operator import or_
from typing import NamedTuple

from qtmines.core.game import Game
from qtmines.core.grid import Cell, Grid
from qtmines.solver.coach.pace.findings import Task
from qtmines.solver.logic.bits import Bits
from qtmines.solver.logic.component import Budget, Component, TooComplexError
from qtmines.solver.logic.deduce import Knowledge
from qtmines.solver.logic.frontier import split
from qtmines.solver.logic.layout_count import LayoutCount, Share, shares_of

_SIGHT = 7  # Cells from a move, within which its numbers are sought.
_MOST_CELLS_COUNTED = 80  # With more cells in doubt, nobody counts the mines.
_STATE_BUDGET = 20_000
_WALLS = (Task.ONE_TWO_ONE, (1, 2, 1)), (Task.ONE_TWO_TWO_ONE, (1, 2, 2, 1))
_FIRST_SEEN = (Task.ONE_TWO_ONE, Task.ONE_TWO_TWO_ONE, Task.ONE_ONE, Task.ONE_TWO)


class Deduction(NamedTuple):
    task: Task
    numbers: Mapping[Cell, int] = {}  # Of a pattern, less their known mines.
    safe: Bits = 0
    mined: Bits = 0


class _Clue(NamedTuple):
    need: int  # The number, less its known mines.
    cells: Bits  # Its undecided neighbours.


def deduction(whole: Knowledge, cell: Cell) -> Deduction:
    """Say what it takes to decide a covered cell, and what else that shows nearby.

    A person sees a pattern sooner than the end of a long run of single numbers. So the order is:
    one number, two in turn, a pattern that decides the cell itself, any run of single numbers,
    a pattern with such a run after it, and all the rest.
    """
    known, bits = _in_sight(whole, cell), whole.bits
    target, beside = 1 << cell, bits.block(cell)
    used = bits.grow(beside)  # The cells that the numbers beside it touch.
    near = bits.grow(used)
    if _evident_mines(known, beside) & target:
        return Deduction(Task.ONE_NUMBER, mined=_evident_mines(known, beside))
    if _evident_safe(known, beside) & target:
        return Deduction(Task.ONE_NUMBER)
    known.learn(0, _evident_mines(known, near))
    if _evident_safe(known, beside) & target:
        return Deduction(Task.MULTI_STEP, mined=known.mined & used)
    for pattern in _patterns(known, near):
        if (pattern.safe | pattern.mined) & target:
            return pattern._replace(mined=pattern.mined | known.mined & used)
    known.use_single_numbers()
    if not known.undecided & target:
        return Deduction(Task.MULTI_STEP, {}, known.safe & used, known.mined & used)
    for pattern in _patterns(known, near):
        after = copy(known)
        after.learn(pattern.safe, pattern.mined)
        after.use_single_numbers()
        if not after.undecided & target:
            return pattern._replace(safe=after.safe & near, mined=after.mined & near)
    if _numbers_decide(known, cell):
        return Deduction(Task.CHAIN)
    return Deduction(Task.MINE_COUNT if _count_decides(whole, cell) else Task.GUESS)


def _in_sight(whole: Knowledge, cell: Cell) -> Knowledge:
    """Return a copy with only the numbers near a cell, so that a large board costs little more."""
    known, area = copy(whole), 1 << cell
    for _ring in range(_SIGHT):
        area = known.bits.grow(area)
    known.opened &= area
    known.undecided &= known.bits.grow(area)
    return known


def _evident_mines(known: Knowledge, area: Bits) -> Bits:
    """Return the undecided cells of the numbers in an area that have no cell to spare."""
    loose = known.bits.miscounted(known.mined | known.undecided, known.counts)
    return known.bits.grow(known.opened & area & ~loose) & known.undecided


def _evident_safe(known: Knowledge, area: Bits) -> Bits:
    """Return the undecided cells of the numbers in an area that have all their mines."""
    lacking = known.bits.miscounted(known.mined, known.counts)
    return known.bits.grow(known.opened & area & ~lacking) & known.undecided


def _patterns(known: Knowledge, area: Bits) -> list[Deduction]:
    return sorted(_pairs(known, area), key=lambda pattern: _FIRST_SEEN.index(pattern.task))


def _pairs(known: Knowledge, area: Bits) -> Iterator[Deduction]:
    """Yield what pairs of numbers in an area prove.

    If one number lacks k more mines than another, and has just k cells that the other does
    not touch, then those are mines and the other's own cells are safe.
    """
    bits, clues = known.bits, {}
    for number in bits.cells(area & known.opened & bits.grow(known.undecided)):
        block = bits.block(number)
        need = known.position.numbers[number] - (block & known.mined).bit_count()
        clues[number] = _Clue(need, block & known.undecided)
    for (low, small), (high, large) in permutations(clues.items(), 2):
        if not (small.need and small.cells & large.cells) or small.cells == large.cells:
            continue
        safe, mined = small.cells & ~large.cells, large.cells & ~small.cells
        if large.need - small.need != mined.bit_count():
            continue
        pair = {low: small.need, high: large.need}
        if not mined:
            yield Deduction(Task.ONE_ONE, pair, safe)
        elif wall := _wall(bits.grid, clues, low, high):
            yield wall
        else:
            yield Deduction(Task.ONE_TWO, pair, safe, mined)


def _wall(grid: Grid, clues: dict[Cell, _Clue], one: Cell, two: Cell) -> Deduction | None:
    """Return the 1-2-1 or 1-2-2-1 that starts with these two numbers, if there is one."""
    (row, column), (next_row, next_column) = grid.place(one), grid.place(two)
    down, across = next_row - row, next_column - column
    for task, needs in _WALLS if abs(down) + abs(across) == 1 else ():
        places = (grid.at(row + down * at, column + across * at) for at in range(len(needs)))
        numbers = tuple(cell for cell in places if cell is not None and cell in clues)
        line = [clues[number] for number in numbers]
        if tuple(clue.need for clue in line) != needs:
            continue
        ends = line[1].cells & ~line[0].cells, line[-2].cells & ~line[-1].cells
        mined = ends[0] | ends[1]
        if all(end.bit_count() == 1 for end in ends) and all(
            (clue.cells & mined).bit_count() == clue.need for clue in line
        ):
            safe = reduce(or_, (clue.cells for clue in line)) ^ mined
            return Deduction(task, dict(zip(numbers, needs, strict=True)), safe, mined)
    return None


def _numbers_decide(known: Knowledge, cell: Cell) -> bool:
    if not known.bits.block(cell) & known.opened:
        return False
    frontier = known.frontier()
    part = next(part for part in split(frontier.groups) if any(cell in c for c in part.values()))
    try:
        component = Component(part, frontier.needs, Budget(_STATE_BUDGET))
    except TooComplexError:
        return False  # No player worked it out either.
    return _is_certain(cell, shares_of(component))


def _count_decides(whole: Knowledge, cell: Cell) -> bool:
    if whole.undecided.bit_count() > _MOST_CELLS_COUNTED:
        return False
    try:
        return _is_certain(cell, LayoutCount.of(whole.frontier(), Budget(_STATE_BUDGET)).shares())
    except TooComplexError:
        return False


def _is_certain(cell: Cell, shares: Iterable[Share]) -> bool:
    return any(cell in cells and mines in (0, out_of) for cells, mines, out_of in shares)


class Memory:
    """What the player has worked out so far, so that each deduction is counted once."""

    def __init__(self) -> None:
        self.safe: Bits = 0
        self.mined: Bits = 0

    def explain(self, game: Game, cell: Cell) -> Deduction:
        """Name the deduction behind a move on a covered cell, and remember all that it gives."""
        if (self.safe | self.mined) >> cell & 1:
            return Deduction(Task.ONE_NUMBER)
        known = Knowledge.of(game.position())
        known.learn(self.safe, self.mined)
        found = deduction(known, cell)
        self.safe |= found.safe
        self.mined |= found.mined | (cell in game.board.mines) << cell
        return found
