"""Guess beyond which edges the board goes on."""

from collections.abc import Mapping
from dataclasses import replace

from qtmines.core.grid import Cell, Grid
from qtmines.core.position import COVERED, Edge, Position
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


def along(grid: Grid, edge: Edge) -> range:
    return {
        Edge.TOP: range(grid.width),
        Edge.RIGHT: range(grid.width - 1, grid.size, grid.width),
        Edge.BOTTOM: range(grid.size - grid.width, grid.size),
        Edge.LEFT: range(0, grid.size, grid.width),
    }[edge]


def cut_edges(position: Position, running_on: frozenset[Edge]) -> frozenset[Edge]:
    """Narrow down `position.cut`, the edges that lie too near the picture's own to show a frame.

    An edge is cut if the lines run on past it. One that is flush with the picture is taken for
    cut too, which claims less, unless the size is a usual one or its numbers show otherwise.
    """
    grid = position.grid
    if not position.cut:
        return position.cut
    if has_usual_size(grid) and _possible(position, frozenset()):
        return frozenset()
    cut = position.cut
    for edge in position.cut_edges():
        numbers = sum(0 < position.numbers[cell] < COVERED for cell in along(grid, edge))
        if edge not in running_on and numbers >= 4 and _possible(position, cut - {edge}):
            cut -= {edge}
    return cut


def _possible(position: Position, cut: frozenset[Edge]) -> bool:
    return not conflicting_numbers(replace(position, cut=cut))
