"""The length of the walk that frees a position."""

from qtmines.core.position import Position
from qtmines.solver.proofs.prove import prove
from qtmines.solver.proofs.steps import Cells


def walk_length(position: Position, safe: Cells, known_mines: Cells) -> int:
    """Count the steps of the shortest walk found to one of the certain cells `safe`."""
    return sum(len(step.clues) + 1 for step in prove(position, safe, False, known_mines))
