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

_Wish = tuple[Sequence[Cell], Sequence[Cell]]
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
    wishes: list[_Wish]
    if would_lose and not odds.safe and odds.mined.isdisjoint(targets):
        wishes = [(targets, [])]
    elif unproven and odds.safe and odds.exact and not would_lose:
        wishes = [(unproven[:first], [cell]) for first, cell in enumerate(unproven)]
    else:
        return board
    dice = Dice(seed)
    if odds.exact:
        try:
            return _lay_again(known, wishes, dice) or board
        except TooComplexError:
            pass
    return _lay_again_nearby(known, board, wishes, dice) or board


def _lay_again(known: Knowledge, wishes: list[_Wish], dice: Dice) -> Board | None:
    """Draw uniformly from the layouts that grant a wish. No layout may grant two."""
    bits, budget = known.bits, Budget(STATE_BUDGET)
    options: list[tuple[Bits, LayoutCount]] = []
    for safe, mined in wishes:
        supposed = replace(known)
        supposed.learn(bits.of(safe), bits.of(mined))
        try:
            census = LayoutCount.of(supposed.reduced(), budget)
        except ContradictionError:
            continue
        options.append((supposed.mined, census))
    if not options:
        return None
    proven, census = options[weighted_index([option[1].layouts for option in options], dice)]
    return Board(bits.grid, frozenset(bits.cells(proven) + census.draw(dice)))


def _lay_again_nearby(
    known: Knowledge, board: Board, wishes: list[_Wish], dice: Dice
) -> Board | None:
    """Like `_lay_again`, but leave the frontier as it is beyond the least reach that serves."""
    bits = known.bits
    mines = bits.of(board.mines)
    near = bits.of(cell for safe, mined in wishes for cell in (*safe, *mined))
    for _reach in range(_WIDEST_REACH):
        near = bits.grow(near)
        kept = bits.grow(known.opened) & ~near
        pinned = replace(known)
        pinned.learn(kept & ~mines, kept & mines)
        try:
            if found := _lay_again(pinned, wishes, dice):
                return found
        except TooComplexError:
            break
    return None
