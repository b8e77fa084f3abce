"""Naming the simplest deduction that justifies a move."""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import reduce
from itertools import permutations
from operator import or_
from typing import NamedTuple

from qtmines.core.game import Game, Status
from qtmines.core.grid import Cell, Grid
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Move
from qtmines.solver.coach.pace.findings import Task
from qtmines.solver.logic.bits import Bits, bit_grid
from qtmines.solver.logic.component import Budget, Component, TooComplexError
from qtmines.solver.logic.deduce import Knowledge
from qtmines.solver.logic.layout_count import LayoutCount, Share, shares_of

_MOST_CELLS_COUNTED = 80  # With more cells in doubt, nobody counts the mines.
_STATE_BUDGET = 20_000
_WALLS = (Task.ONE_TWO_ONE, (1, 2, 1)), (Task.ONE_TWO_TWO_ONE, (1, 2, 2, 1))
_FIRST_SEEN = (Task.ONE_TWO_ONE, Task.ONE_TWO_TWO_ONE, Task.ONE_ONE, Task.ONE_TWO)


class Justification(NamedTuple):
    task: Task
    numbers: tuple[Cell, ...] = ()  # Of a pattern.
    safe: Bits = 0
    mined: Bits = 0


class _Clue(NamedTuple):
    need: int  # The number, less its known mines.
    cells: Bits  # Its undecided neighbours.


class Reader:
    """Names the deductions of one game. Show it each move before the game plays it.

    As in a review, right flags are known mines, and the simplest kind of reasoning counts.
    """

    def __init__(self, game: Game) -> None:
        self._game, self._bits = game, bit_grid(game.grid)
        self._safe: Bits = 0  # What single numbers have proved. It stays so, and is rarely redone.
        self._mined: Bits = 0
        self._shown: Bits = 0  # By the last deduction.

    def deduce(self, move: Move, paused: bool = True) -> Justification | None:
        """Name what a move needs. None unless it opens or rightly flags.

        A player who `paused` is not taken to be following up the deduction before.
        """
        game, cell = self._game, move.cell
        if game.status is not Status.PLAYING:
            return None
        mines, targets = game.board.mines, game.targets(move.action, cell)
        if move.action is Action.CHORD:  # Its deduction was counted when the flags were placed.
            return _ONE_NUMBER if targets and mines.isdisjoint(targets) else None
        flags_mine = move.action is Action.FLAG and game.cells[cell] == COVERED and cell in mines
        if not (targets or flags_mine):
            return None
        found = self.explain(cell, paused)
        blunder = targets and cell in mines and found.task is not Task.GUESS
        return None if blunder else found

    def explain(self, cell: Cell, paused: bool = True) -> Justification:
        """Say what it takes to decide a covered cell."""
        game, bits, cells = self._game, self._bits, self._game.cells
        flags = game.flags & game.board.mines
        numbers = [near for near in bits.neighbours[cell] if cells[near] < COVERED]
        if self._one_decides(numbers, flags, cell in game.board.mines):
            return _ONE_NUMBER
        if self._shown >> cell & 1 and not paused:
            return Justification(Task.FOLLOW_UP)
        if not (self._safe | self._mined) >> cell & 1:
            known = Knowledge.of(game.position())
            known.learn(self._safe, self._mined | sum(1 << flag for flag in flags - {cell}))
            known.use_single_numbers()
            self._safe, self._mined = known.safe, known.mined
            if known.undecided >> cell & 1:
                found = _beyond_single_numbers(known, cell)
                self._shown = found.safe | found.mined
                return found
        self._shown = 0
        for number in numbers:
            if ((block := bits.block(number)) & self._mined).bit_count() == cells[number]:
                self._shown |= block
        return Justification(Task.MULTI_STEP)

    def _one_decides(self, numbers: list[Cell], flags: set[Cell], is_mine: bool) -> bool:
        cells, neighbours = self._game.cells, self._bits.neighbours
        if is_mine:
            return any(
                sum(cells[near] >= COVERED for near in neighbours[number]) == cells[number]
                for number in numbers
            )
        for number in numbers:
            if cells[number] <= len(flags) and cells[number] == len(
                flags.intersection(neighbours[number])
            ):
                return True
        return False


_ONE_NUMBER = Justification(Task.ONE_NUMBER)


def _beyond_single_numbers(whole: Knowledge, cell: Cell) -> Justification:
    bits, target = whole.bits, 1 << cell
    if bits.block(cell) & whole.opened:
        known = _linked(whole, cell)
        near = bits.grow(bits.grow(bits.block(cell)))
        patterns = _patterns(known, near)
        for pattern in patterns:
            if (pattern.safe | pattern.mined) & target:
                return pattern
        for pattern in patterns:
            after = copy(known)
            after.learn(pattern.safe, pattern.mined)
            after.use_single_numbers()
            if not after.undecided & target:
                return pattern._replace(safe=pattern.safe | target)
        if _numbers_decide(known, cell):
            after = copy(known)
            after.use_pairs()
            patterns = (
                [] if after.undecided & target else patterns or _patterns(known, known.opened)
            )
            return patterns[0] if patterns else Justification(Task.CHAIN)
    return Justification(Task.MINE_COUNT if _count_decides(whole, cell) else Task.GUESS)


def _linked(whole: Knowledge, cell: Cell) -> Knowledge:
    """Return a copy with only the numbers that bear on a cell, and the cells that they touch."""
    known, grow = copy(whole), whole.bits.grow
    numbers, cells = 0, 1 << cell
    while (more := grow(cells) & whole.opened) != numbers:
        numbers, cells = more, grow(more) & whole.undecided
    known.opened, known.undecided = numbers, cells
    return known


def _patterns(known: Knowledge, area: Bits) -> list[Justification]:
    return sorted(_pairs(known, area), key=lambda pattern: _FIRST_SEEN.index(pattern.task))


def _pairs(known: Knowledge, area: Bits) -> Iterator[Justification]:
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
        pair = low, high
        if not mined:
            yield Justification(Task.ONE_ONE, pair, safe)
        elif wall := _wall(bits.grid, clues, low, high):
            yield wall
        else:
            yield Justification(Task.ONE_TWO, pair, safe, mined)


def _wall(grid: Grid, clues: dict[Cell, _Clue], one: Cell, two: Cell) -> Justification | None:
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
            return Justification(task, numbers, safe, mined)
    return None


def _numbers_decide(known: Knowledge, cell: Cell) -> bool:
    frontier = known.frontier()
    try:
        component = Component(frontier.groups, frontier.needs, Budget(_STATE_BUDGET))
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
