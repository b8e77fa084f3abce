"""Which blank cells may be zeros.

A zero touches no covered cell, so blanks that touch are all zeros or all covered. They can be
zeros only if the digits beside them have room for their mines elsewhere.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from math import dist

from qtmines.core.grid import Cell, Grid
from qtmines.core.position import Edge
from qtmines.screenshots.cells import Group
from qtmines.screenshots.cut_edges import along
from qtmines.screenshots.signs import DIGITS, FLAG, MINE, OTHER

_FEWEST_PRINTED = 4  # Fewer may be rings that a player drew.
_FEWEST_MINES = 0.06  # Of the cells.


def prints_zeros(singles: Sequence[Group]) -> bool:
    """Tell whether zeros are written out as the other digits are. Then no blank is one."""
    digits = [one for one in singles if one.is_clearly(DIGITS)][:40]
    zeros = [
        one
        for one in singles
        if one.likeliest == "0"
        and (one.may_be_zero or any(_is_in_style(one, digit) for digit in digits))
    ]
    count = sum(len(one.cells) for one in zeros)
    return count >= max(_FEWEST_PRINTED, sum(len(one.cells) for one in digits) / 8)


def with_drawn_zeros(grid: Grid, singles: list[Group]) -> list[Group]:
    """Take a strange sign for the zero if it fills openings, as some games' icons do.

    It must be fenced in by digits, which have room for their mines elsewhere. Flags and a
    player's other marks lie beside blanks, or where a digit needs them.
    """
    strange = [one for one in singles if one.shape and one.likeliest == OTHER]
    if not strange:
        return singles
    usual = min(strange, key=lambda one: one.doubt / len(one.cells))
    alike = [one for one in strange if one.sign_distance(usual) < 1.3]
    cells = {cell for one in alike for cell in one.cells}
    digits = {
        cell: int(one.likeliest)
        for one in singles
        if one.likeliest in DIGITS and one.doubt < 0.5
        for cell in one.cells
    }
    fence = {near for cell in cells for near in grid.around(cell)} - cells
    if min(len(cells), len(fence)) < 2 * _FEWEST_PRINTED or not fence <= digits.keys():
        return singles
    opened = cells | digits.keys()
    if any(len(set(grid.around(cell)) - opened) < digits[cell] for cell in fence):
        return singles
    return [
        replace(one.surely("0"), may_be_zero=True) if one.cells[0] in cells else one
        for one in singles
    ]


def _is_in_style(one: Group, digit: Group) -> bool:
    return dist(one.tile, digit.tile) < 12 and dist(one.outline[:3], digit.outline[:3]) < 1.6


def zeros_by_tile(singles: Sequence[Group]) -> set[Cell]:
    """Return the blanks whose tile is much more like the digits' than most other blanks' is."""
    if prints_zeros(singles):
        return set()
    digits = [one.tile for one in singles if one.is_clearly(DIGITS)][:40]
    blanks = [one for one in singles if digits and not one.shape]
    distances = [min([dist(one.tile, tile) for tile in digits]) for one in blanks]
    near = min(12, max(distances, default=0) / 3)
    return {
        cell for one, far in zip(blanks, distances, strict=True) if far < near for cell in one.cells
    }


def possible_zeros(
    grid: Grid,
    guesses: Mapping[Cell, str],
    cut: Collection[Edge] = (),
    misread: float = 0.1,
    first: Collection[Cell] = (),
) -> set[Cell]:
    """`guesses` names the sign of each cell that is not blank. A share of them may be `misread`.

    Where only one of two areas can be zeros, it is the one with more cells of `first`, or else
    the larger, unless that leaves too few cells for a game's mines.
    """
    signs = [guesses.get(cell, "") for cell in range(grid.size)]
    around = [grid.around(cell) for cell in range(grid.size)]
    digits = {cell: int(sign) for cell, sign in enumerate(signs) if sign.isdigit()}
    spare = {
        cell: sum(near not in digits for near in around[cell]) - digit
        for cell, digit in digits.items()
    }
    for edge in cut:
        for cell in digits.keys() & along(grid, edge):
            spare[cell] += 3
    zeros: set[Cell] = set()
    areas = _blank_areas(grid, signs, first)
    most = (1 - _FEWEST_MINES) * grid.size - len(digits)
    for area in sorted(
        areas, key=lambda area: (-len(area.intersection(first)), len(area) > most, -len(area))
    ):
        border = Counter(near for cell in area for near in around[cell] if signs[near])
        objections = sum(
            taken > spare[cell] if cell in digits else signs[cell] in FLAG + MINE + "H"
            for cell, taken in border.items()
        )
        if objections < len(border) * misread and digits.keys() & border:
            zeros |= area
            for cell in digits.keys() & border:
                spare[cell] -= border[cell]
    return zeros


def _blank_areas(
    grid: Grid, signs: Sequence[str], look_open: Collection[Cell]
) -> Iterator[set[Cell]]:
    """Some games leave the cells at a zero's corners covered, so there the tiles must match too."""

    def are_joined(one: Cell, other: Cell) -> bool:
        return abs(one - other) in (1, grid.width) or (one in look_open) == (other in look_open)

    left = {cell for cell, sign in enumerate(signs) if not sign}
    while left:
        area = newest = {left.pop()}
        while newest:
            newest = {
                near
                for cell in newest
                for near in left.intersection(grid.around(cell))
                if are_joined(cell, near)
            }
            left -= newest
            area |= newest
        yield area
