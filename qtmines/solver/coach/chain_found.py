"""Telling whether the player of a won game followed a chain of numbers."""

from qtmines.core.game import Game
from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.core.record import Record
from qtmines.core.verdict import Reasoning
from qtmines.solver.deal.sweep import Sweep
from qtmines.solver.logic.bits import bit_grid
from qtmines.solver.logic.probability import solve
from qtmines.solver.proofs.prove import prove
from qtmines.solver.proofs.steps import hardest

_MOST_CELLS = 2000  # A larger board could take minutes.


def has_chain(record: Record) -> bool:
    """Look for an open that a chain proves, and that one or two numbers at a time never reach."""
    if record.board is None or record.rules.grid.size > _MOST_CELLS:
        return False
    game, bits, simple = Game(record.until(0)), bit_grid(record.rules.grid), None
    for move in record.moves:
        for cell in game.targets(move.action, move.cell):
            if simple is None:
                simple = Sweep(bits, bits.of(record.board.mines), cell)
            elif not simple.hidden_safe >> cell & 1:
                continue
            elif _chain_proves(game.position(), cell):
                return True
            simple.decide(1 << cell)
            simple.use_single_numbers()
            while simple.hidden_safe and simple.decide(simple.pair_cells()):
                simple.use_single_numbers()
            if not simple.hidden_safe:
                return False
        game.play(move)
    return False


def _chain_proves(position: Position, cell: Cell) -> bool:
    if cell not in solve(position).safe:
        return False
    return hardest(prove(position, frozenset([cell]), False)).idea.reasoning is Reasoning.CHAIN
