"""Outer lines of a lattice that are a part of the window, and were taken for covered cells."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, takewhile
from math import dist
from statistics import median

from qtmines.core.grid import Cell, Grid
from qtmines.core.position import Edge
from qtmines.screenshots.cells import Group
from qtmines.screenshots.cut_edges import along
from qtmines.screenshots.signs import DIGITS, FLAG

_SAME_FACE = 16


def stray_lines(
    grid: Grid,
    singles: Sequence[Group],
    marks: str,
    look_open: Collection[Cell],
    doubtful: Collection[Cell],
) -> dict[Edge, int]:
    """Return how many lines to drop at each edge. They have no digit, and no tile of the board."""
    owners = {cell: one for one in singles for cell in one.cells}
    blanks = {cell for cell, one in owners.items() if marks[cell] == "H"}
    digits = [
        cell for cell, one in owners.items() if marks[cell] in DIGITS and one.is_clearly(DIGITS)
    ]
    if not digits:
        return {}
    covered = _like_those_among(grid, owners, blanks.difference(look_open), digits)
    strange = {
        cell
        for cell, one in owners.items()
        if marks[cell] in "HF" and cell not in covered and not one.is_clearly(FLAG)
    }
    strange.update(cell for cell in doubtful if owners[cell].shape)
    strange |= _unlike_zeros(owners, marks)
    strange |= _unlined(grid, owners, covered, digits)
    counts = {edge: _count(grid, edge, owners, strange, digits) for edge in Edge}
    return {edge: count for edge, count in counts.items() if count}


def _unlike_zeros(owners: Mapping[Cell, Group], marks: str) -> set[Cell]:
    """Return the cells that were read as zeros, but have quite another colour than most do."""
    faces = {cell: one.tile[:3] for cell, one in owners.items() if marks[cell] == "0"}
    usual = [median(part) for part in zip(*faces.values(), strict=True)]
    return {cell for cell, face in faces.items() if dist(face, usual) > 4 * _SAME_FACE}


def _unlined(
    grid: Grid, owners: Mapping[Cell, Group], covered: set[Cell], digits: Sequence[Cell]
) -> set[Cell]:
    """Return the blanks with no lines round them, if the covered cells by the digits have them."""
    rows, columns = _spans(grid, digits)
    inside = {
        cell for cell in covered if cell // grid.width in rows and cell % grid.width in columns
    }
    joins = [
        max(abs(owners[cell].tile[4 + side]), abs(owners[cell + step].tile[3 + side]))
        for cell in inside
        for step, side in ((1, 0), (grid.width, 2))
        if cell + step in inside
    ]
    usual = median(joins) if len(joins) >= 3 else 0
    return {cell for cell in covered if 3 * sorted(map(abs, owners[cell].tile[3:7]))[2] + 1 < usual}


def _count(
    grid: Grid, edge: Edge, owners: Mapping[Cell, Group], strange: set[Cell], digits: Sequence[Cell]
) -> int:
    # A header has digits too, and must not be the measure of its own lines.
    outer = {*along(grid, edge), *along(grid, edge, 1)}
    inner = [cell for cell in digits if cell not in outer]
    rows, columns = _spans(grid, inner if len(inner) > 0.9 * len(digits) else digits)
    inside = sorted(
        _rim(owners[row * grid.width + column], edge) for row in rows for column in columns
    )
    faintest = inside[len(inside) // 20]  # If every cell has a rim, a line without one is no cells.
    level = median(owners[cell].outline.y for cell in digits)

    def is_stray(depth: int) -> bool:
        line = along(grid, edge, depth)
        if edge in (Edge.TOP, Edge.BOTTOM) and _is_text([owners[cell] for cell in line], level):
            return True
        if 8 * sum(owners[cell].is_clearly(DIGITS + FLAG) for cell in line) > len(line):
            return False
        odd = sum(cell in strange or 3 * _rim(owners[cell], edge) + 1 < faintest for cell in line)
        return 4 * odd >= 3 * len(line)

    depths = range(grid.height if edge in (Edge.TOP, Edge.BOTTOM) else grid.width)
    return len(list(takewhile(is_stray, depths)))


def _is_text(line: Sequence[Group], level: float) -> bool:
    """Tell whether a row has many signs, mostly unlike each other and off the digits' level."""
    signs = [one for one in line if one.shape]
    return (
        len(signs) >= max(3, len(line) / 3)
        and all(abs(one.outline.y - level) > 3 for one in signs)
        and sum(one.sign_distance(other) < 1 for one, other in combinations(signs, 2))
        < len(signs) / 3
    )


def _spans(grid: Grid, cells: Sequence[Cell]) -> tuple[range, range]:
    rows, columns = zip(*map(grid.place, cells), strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def _like_those_among(
    grid: Grid, owners: Mapping[Cell, Group], blanks: set[Cell], digits: Sequence[Cell]
) -> set[Cell]:
    """Return the blanks with the colour of those between the digits, or one that fades into it."""
    rows, columns = _spans(grid, digits)
    faces = {cell: tuple(round(part / 4) * 4 for part in owners[cell].tile[:3]) for cell in blanks}
    known = {
        faces[cell]
        for cell in blanks
        if cell // grid.width in rows and cell % grid.width in columns
    }
    beside = Counter(faces[near] for cell in digits for near in grid.around(cell) if near in blanks)
    newest = known = known or {face for face, _count in beside.most_common(2)}
    others = set(faces.values()) - known
    while newest:
        newest = {face for face in others if any(dist(face, one) < _SAME_FACE for one in newest)}
        others -= newest
    return {cell for cell in blanks if faces[cell] not in others}


def _rim(one: Group, edge: Edge) -> float:
    """Return how much a tile's rim stands out, on the two sides that cross an edge."""
    sides = (0, 1, 4, 5) if edge in (Edge.TOP, Edge.BOTTOM) else (2, 3, 6, 7)
    return max(abs(one.tile[3 + side]) for side in sides)
