"""Guess beyond which edges the board goes on."""

from dataclasses import replace

from qtmines.core.position import Edge, Position
from qtmines.screenshots.lattice import Lattice
from qtmines.solver.logic.conflict import conflicting_numbers

# Beginner, Intermediate and Expert, their older or upright forms, and Google's three.
USUAL_SIZES = {(9, 9), (8, 8), (16, 16), (30, 16), (16, 30), (10, 8), (18, 14), (24, 20)}


def margins(lattice: Lattice, size: tuple[int, int]) -> dict[Edge, float]:
    """Return how much of the picture lies beyond each edge, in cells."""
    columns, rows = lattice.columns, lattice.rows
    return {
        Edge.TOP: rows.start / rows.pitch,
        Edge.RIGHT: (size[0] - columns.end) / columns.pitch,
        Edge.BOTTOM: (size[1] - rows.end) / rows.pitch,
        Edge.LEFT: columns.start / columns.pitch,
    }


def cut_edges(position: Position, running_on: frozenset[Edge]) -> frozenset[Edge]:
    """Narrow down `position.cut`, the edges that lie too near the picture's own to show a frame.

    An edge is cut if the lines run on past it. One that is flush with the picture is taken for
    cut too, which claims less, unless the size is a usual one or its numbers show otherwise.
    """
    grid = position.grid
    if not position.cut:
        return position.cut
    if (grid.width, grid.height) in USUAL_SIZES and _possible(position, frozenset()):
        return frozenset()
    rows = position.rows()
    along = {
        Edge.TOP: rows[0],
        Edge.RIGHT: "".join(row[-1] for row in rows),
        Edge.BOTTOM: rows[-1],
        Edge.LEFT: "".join(row[0] for row in rows),
    }
    cut = position.cut
    for edge in position.cut_edges():
        numbers = sum(mark in "12345678" for mark in along[edge])
        if edge not in running_on and numbers >= 4 and _possible(position, cut - {edge}):
            cut -= {edge}
    return cut


def _possible(position: Position, cut: frozenset[Edge]) -> bool:
    return not conflicting_numbers(replace(position, cut=cut))
