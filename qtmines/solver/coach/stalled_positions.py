"""Small positions in which one and two numbers prove nothing, for the later lessons."""

from collections.abc import Iterator

from qtmines.core.board import Board
from qtmines.core.dealing import Dice, random_board
from qtmines.core.position import COVERED, Position
from qtmines.core.rules import Rules
from qtmines.solver.deal.repair import random_cells
from qtmines.solver.deal.sweep import Sweep
from qtmines.solver.logic.bits import Bits, bit_grid

_MOST_GUESSES = 3  # In one game. More would scatter numbers all over the board.


def stalled_positions(rules: Rules, dice: Dice, provable: bool) -> Iterator[Position]:
    """Play random boards for ever, and yield their stalls, with the known mines flagged.

    `provable` chooses the stalls where some cell can be proved, or else those where none can.
    """
    bits = bit_grid(rules.grid)
    while True:
        start = dice.below(rules.grid.size)
        board = random_board(rules, start, dice)
        sweep, guesses = Sweep(bits, bits.of(board.mines), start), 0
        while sweep.use_single_numbers() and sweep.hidden_safe and guesses <= _MOST_GUESSES:
            if sweep.decide(sweep.pair_cells()):
                continue
            proven = sweep.provable_cells()
            if bool(proven) == provable:
                yield position_of(board, sweep.opened, sweep.mines ^ sweep.hidden_mines)
            guesses += not proven
            sweep.decide(proven or random_cells(sweep.hidden_safe, 1, dice))


def position_of(board: Board, opened: Bits, flags: Bits) -> Position:
    bits = bit_grid(board.grid)
    shown = zip(board.numbers, bits.marks(opened), strict=True)
    numbers = bytes(number if is_open else COVERED for number, is_open in shown)
    return Position(board.grid, len(board.mines), numbers, frozenset(bits.cells(flags)))
