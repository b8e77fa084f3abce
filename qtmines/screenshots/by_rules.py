"""Name the cells by the rules alone, for skins that draw dots, gems or signposts for numbers.

Once it is known which groups are covered, the rest follows: each cell of an open group has at least
its number of covered neighbours, and among many cells some have exactly that many. So every choice
of up to three covered groups is tried, and one is kept if it gives each open group a number of its
own and breaks no rule.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import dist, sqrt
from typing import NamedTuple

from qtmines.core.grid import Cell, Grid
from qtmines.screenshots.rule_check import RuleCheck

_MOST_GROUPS = 12
_TOLERANCES = (3, 4.5, 6.5, 9, 13)  # Between cells of one group, in levels of 255 for each value.
_FEW_CELLS = 6  # A group smaller than this says too little to be sure of.


class Named(NamedTuple):
    marks: str
    groups: list[list[Cell]]
    unsure: set[Cell]


def named_by_rules(grid: Grid, thumbnails: Sequence[tuple[int, ...]]) -> Named | None:
    for tolerance in _TOLERANCES:
        groups = _grouped(thumbnails, tolerance * sqrt(len(thumbnails[0])))
        if not groups:
            continue
        rules = RuleCheck(grid, groups, ())
        if namings := list(_namings(grid, groups, rules)):
            names = namings[0]
            marks = {
                cell: name for name, cells in zip(names, groups, strict=True) for cell in cells
            }
            unsure = {
                cell
                for index, cells in enumerate(groups)
                if len(cells) < _FEW_CELLS or any(other[index] != names[index] for other in namings)
                for cell in cells
            }
            return Named("".join(marks[cell] for cell in range(grid.size)), groups, unsure)
    return None


def _grouped(thumbnails: Sequence[tuple[int, ...]], reach: float) -> list[list[Cell]]:
    """Return the groups, the largest first, or none if there are too many."""
    groups: list[list[Cell]] = []
    for cell, thumbnail in enumerate(thumbnails):
        near, index = min(
            ((dist(thumbnail, thumbnails[cells[0]]), at) for at, cells in enumerate(groups)),
            default=(reach, 0),
        )
        if near < reach:
            groups[index].append(cell)
        elif len(groups) == _MOST_GROUPS:
            return []
        else:
            groups.append([cell])
    return sorted(groups, key=len, reverse=True)


def _namings(grid: Grid, groups: list[list[Cell]], rules: RuleCheck) -> Iterator[list[str]]:
    """Yield the namings that fit with the fewest covered groups."""
    owners = {cell: index for index, cells in enumerate(groups) for cell in cells}
    around = [
        {tuple(sorted(owners[near] for near in grid.around(cell))) for cell in cells}
        for cells in groups
    ]
    found = False
    for count in (1, 2, 3):
        for covered in combinations(range(len(groups)), count):
            names = _numbered(groups, around, covered)
            large = {
                name for name, cells in zip(names, groups, strict=False) if len(cells) >= _FEW_CELLS
            }
            if {"0", "1", "2"} <= large and _mended(groups, names, rules):
                found = True
                yield names
        if found:
            return


def _mended(groups: list[list[Cell]], names: list[str], rules: RuleCheck) -> bool:
    """Lower the numbers of small groups, which may have no tight cell, until no rule is broken."""
    cost = rules.faults(names).cost
    for index, cells in enumerate(groups):
        if cost and len(cells) < _FEW_CELLS and names[index].isdigit():
            for lower in map(str, range(int(names[index]) - 1, 0, -1)):
                trial = [*names[:index], lower, *names[index + 1 :]]
                if (its_cost := rules.faults(trial).cost) < cost:
                    names[index], cost = lower, its_cost
    return not cost


def _numbered(
    groups: list[list[Cell]], around: list[set[tuple[int, ...]]], covered: tuple[int, ...]
) -> list[str]:
    """Return each group's name, or none if two large ones would get one number.

    `around` lists the groups around each cell of each group.
    """
    is_covered = covered.__contains__
    names: list[str] = []
    for index, neighbours in enumerate(around):
        if index in covered:
            names.append("F")
            continue
        name = str(min(sum(map(is_covered, near)) for near in neighbours))
        if name in names and len(groups[index]) >= _FEW_CELLS:
            return []
        names.append(name)
    # Flags stand beside numbers, so the plain covered cells are those most often away from them.
    plain = max(covered, key=lambda at: sum(all(map(is_covered, near)) for near in around[at]))
    names[plain] = "H"
    return names
