"""The fair mode: a forced guess never loses, and a needless one always does."""

from collections.abc import Sequence
from dataclasses import replace

from qtmines.core.board import Board
from qtmines.core.dealing import Dice
from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.solver.logic.bits import Bits
from qtmines.solver.logic.component import STATE_BUDGET, Budget, TooComplexError, weighted_index
from qtmines.solver.logic.deduce import Knowledge
from qtmines.solver.logic.frontier import ContradictionError
from qtmines.solver.logic.layout_count import LayoutCount
from qtmines.solver.logic.probability import solve

_Demand = tuple[Sequence[Cell], Sequence[Cell]]
"""Cells that must be safe, and cells that must be mines."""

_WIDEST_REACH = 12


def rule(
    position: Position, board: Board, targets: Sequence[Cell], seed: int | None = None
) -> Board:
    """Return the layout on which to open `targets`: `board` itself when nothing need move.

    In a position too complex to count, a target that is safe stays safe, since it may be
    provably so. A mined one is cleared by moving nearby mines, unless a safe cell is known.
    """
    known = Knowledge.of(position)
    known.use_single_numbers()
    if not known.bits.of(targets) & known.undecided:
        return board
    odds = solve(position)
    unproven = [cell for cell in targets if cell not in odds.safe]
    would_lose = not board.mines.isdisjoint(targets)
    demands: list[_Demand]
    if would_lose and not odds.safe and odds.mined.isdisjoint(targets):
        demands = [(targets, [])]
    elif unproven and odds.safe and odds.exact and not would_lose:
        demands = [(unproven[:first], [cell]) for first, cell in enumerate(unproven)]
    else:
        return board
    dice = Dice(seed)
    if odds.exact:
        try:
            return _lay_again(known, demands, dice) or board
        except TooComplexError:
            pass
    return _lay_again_nearby(known, board, demands, dice) or board


def _lay_again(known: Knowledge, demands: list[_Demand], dice: Dice) -> Board | None:
    """Draw uniformly from the layouts that meet a demand. No layout may meet two."""
    bits, budget = known.bits, Budget(STATE_BUDGET)
    options: list[tuple[Bits, LayoutCount]] = []
    for safe, mined in demands:
        supposed = replace(known)
        supposed.learn(bits.of(safe), bits.of(mined))
        try:
            count = LayoutCount.of(supposed.reduced(), budget)
        except ContradictionError:
            continue
        options.append((supposed.mined, count))
    if not options:
        return None
    proven, count = options[weighted_index([option[1].layouts for option in options], dice)]
    return Board(bits.grid, frozenset(bits.cells(proven) + count.draw(dice)))


def _lay_again_nearby(
    known: Knowledge, board: Board, demands: list[_Demand], dice: Dice
) -> Board | None:
    """Like `_lay_again`, but leave the frontier as it is beyond the least reach that serves."""
    bits = known.bits
    mines = bits.of(board.mines)
    near = bits.of(cell for safe, mined in demands for cell in (*safe, *mined))
    for _reach in range(_WIDEST_REACH):
        near = bits.grow(near)
        kept = bits.grow(known.opened) & ~near
        pinned = replace(known)
        pinned.learn(kept & ~mines, kept & mines)
        try:
            if found := _lay_again(pinned, demands, dice):
                return found
        except TooComplexError:
            break
    return None
