"""The edges of a board, and what its numbers say about them."""

from collections.abc import Mapping
from dataclasses import replace

from qtmines.core.grid import Cell, Grid
from qtmines.core.position import Edge, Position
from qtmines.screenshots.lattice import Lattice
from qtmines.solver.logic.conflict import conflicting_numbers

# Beginner, Intermediate and Expert, their older or upright forms, and Google's three.
_USUAL_SIZES = {(9, 9), (8, 8), (16, 16), (30, 16), (16, 30), (10, 8), (18, 14), (24, 20)}


def has_usual_size(grid: Grid) -> bool:
    return (grid.width, grid.height) in _USUAL_SIZES


def margins(lattice: Lattice, size: tuple[int, int]) -> dict[Edge, float]:
    """Return how much of the picture lies beyond each edge, in cells."""
    columns, rows = lattice.columns, lattice.rows
    return {
        Edge.TOP: rows.start / rows.pitch,
        Edge.RIGHT: (size[0] - columns.end) / columns.pitch,
        Edge.BOTTOM: (size[1] - rows.end) / rows.pitch,
        Edge.LEFT: columns.start / columns.pitch,
    }


def edges_without_room(grid: Grid, signs: Mapping[Cell, str]) -> frozenset[Edge]:
    """Return the edges whose digits need more covered cells than are shown, unlike the others.

    That happens where a board is scrolled, or partly behind another window.
    """
    digits = {cell: int(sign) for cell, sign in signs.items() if sign.isdigit()}
    short = {
        cell
        for cell, digit in digits.items()
        if digit > sum(near not in digits for near in grid.around(cell))
    }
    sides = {edge: set(along(grid, edge)[1:-1]) for edge in Edge}
    inland = short.difference(*(along(grid, edge) for edge in Edge))
    return frozenset(edge for edge in Edge if len(short & sides[edge]) >= 2 + len(inland))


def along(grid: Grid, edge: Edge, depth: int = 0) -> range:
    """Return the cells of the line at an edge, or of one so many lines further in."""
    width, size = grid.width, grid.size
    return {
        Edge.TOP: range(depth * width, (depth + 1) * width),
        Edge.RIGHT: range(width - 1 - depth, size, width),
        Edge.BOTTOM: range(size - (depth + 1) * width, size - depth * width),
        Edge.LEFT: range(depth, size, width),
    }[edge]


def needing_room(position: Position) -> frozenset[Edge]:
    """Return the edges to cut as well, if the numbers agree only once that is done."""
    ends = [edge for edge in Edge if edge not in position.cut]
    if not ends or not conflicting_numbers(position):
        return frozenset()
    if conflicting_numbers(replace(position, cut=frozenset(Edge))):
        return frozenset()
    enough = (e for e in ends if not conflicting_numbers(replace(position, cut=position.cut | {e})))
    return frozenset(enough) or frozenset(ends)
