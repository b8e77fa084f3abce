"""Gather the cells that look alike."""

from collections.abc import Collection
from dataclasses import replace
from math import dist
from statistics import fmean

from qtmines.core.grid import Cell
from qtmines.screenshots.cells import Group
from qtmines.screenshots.signs import SIGNS

_MOST_GROUPS = 50  # Of blanks, and again of signs. More would slow the naming.
_MOST_EVER = 120
_SAME_BLANK_TILE = 5.0
_SAME_TILE = 25.0


def gather_signs(singles: list[Group]) -> list[Group]:
    return _gathered(sorted((one for one in singles if one.shape), key=lambda one: one.doubt))


def gather_blanks(singles: list[Group], zeros: Collection[Cell]) -> list[Group]:
    """Blanks that may be zeros are kept apart: some skins draw both nearly alike."""
    return _gathered(
        [
            replace(single, cells=cells, may_be_zero=zero)
            for single in singles
            for zero in (False, True)
            if not single.shape
            and (cells := [cell for cell in single.cells if (cell in zeros) == zero])
        ]
    )


def _gathered(singles: list[Group]) -> list[Group]:
    """Return the groups, the largest first. A noisy picture gets a wider tolerance."""
    tolerance = 1.0
    while (sets := _near_sets(singles, tolerance)) is None:
        tolerance *= 1.4
    return sorted(map(_joined, sets), key=lambda group: -len(group.cells))


def _near_sets(singles: list[Group], tolerance: float) -> list[list[Group]] | None:
    """Put each with the first that is near enough. Return None if that makes too many sets."""
    sets: list[list[Group]] = []
    for single in singles:
        reach = tolerance * (_SAME_TILE if single.shape else _SAME_BLANK_TILE)
        for members in sets:
            first = members[0]
            if (
                first.likeliest == single.likeliest
                and first.may_be_zero == single.may_be_zero
                and dist(first.tile, single.tile) < reach
                and first.sign_distance(single) < tolerance
            ):
                members.append(single)
                break
        else:
            sets.append([single])
            if len(sets) > (_MOST_GROUPS if tolerance < 1.9 else _MOST_EVER):
                return None
    return sets


def _joined(members: list[Group]) -> Group:
    sizes = [len(member.cells) for member in members]
    tile = tuple(fmean(part, sizes) for part in zip(*(one.tile for one in members), strict=True))
    costs = {name: fmean([member.costs[name] for member in members], sizes) for name in SIGNS}
    cells = sorted(cell for member in members for cell in member.cells)
    return replace(members[0], cells=cells, tile=tile, costs=costs)
