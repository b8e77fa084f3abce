"""Cut a board into cells, and gather those that look alike."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import dist, hypot
from statistics import fmean, median

from PIL import Image

from qtmines.core.grid import Cell, Grid
from qtmines.screenshots.cell_look import SIDE, CellLook, Vector, look_of
from qtmines.screenshots.lattice import Lattice
from qtmines.screenshots.signs import DIGITS, MINE, NOTHING, SIGNS, sign_costs
from qtmines.screenshots.zeros import possible_zeros

MAX_GROUPS = 90
_SAME_TILE = 5.0
_BLANK_COSTS = {name: 0.0 if name == NOTHING else 14.0 for name in SIGNS}


@dataclass(slots=True)
class Group:
    """Cells that look alike, described by the first of them."""

    tile: Vector
    shape: Vector  # Empty on a blank tile, as are the next two.
    ink: Vector
    colour: Vector
    likeliest: str  # Of SIGNS.
    contrast: int
    may_be_zero: bool = False
    cells: list[Cell] = field(default_factory=list)
    costs: dict[str, float] = field(default_factory=dict)  # The cells' mean `sign_costs`.

    def ink_distance(self, other: "Group") -> float:
        """From 0 to 1. Blur weakens the ink of small digits, so its strength counts little."""
        own, others = hypot(*self.ink) + 1, hypot(*other.ink) + 1
        hue = dist([part / own for part in self.ink], [part / others for part in other.ink])
        return min(1, hue + 0.3 * abs(own - others) / max(own, others))

    def sign_distance(self, other: "Group") -> float:
        """About 1 between the most different pictures of one sign."""
        if not self.shape or not other.shape:
            return 0 if self.shape == other.shape else 9
        return hypot(dist(self.shape, other.shape) / 2.6, self.ink_distance(other) / 0.35)


def groups_in(picture: Image.Image, lattice: Lattice) -> list[Group]:
    """Return the groups of a board's cells, the largest first."""
    by_pixels: dict[bytes, Group] = {}
    for index, cell in enumerate(_cells(picture, lattice)):
        pixels = cell.tobytes()
        if pixels not in by_pixels:
            by_pixels[pixels] = _described(look_of(cell))
        by_pixels[pixels].cells.append(index)
    singles = _without_faint_signs(list(by_pixels.values()))
    singles = _split_by_zeros(Grid(lattice.columns.count, lattice.rows.count), singles)
    singles.sort(key=lambda single: single.costs[single.likeliest])
    tolerance = 1.0
    while not (groups := _merged(singles, tolerance)):
        tolerance *= 1.4
    return sorted(groups, key=lambda group: -len(group.cells))


def _without_faint_signs(singles: list[Group]) -> list[Group]:
    """Beside the board's digits, a much fainter sign is only the shine or the grain of a tile."""
    clear = [one for one in singles if one.likeliest in DIGITS and one.costs[one.likeliest] < 0.1]
    least = min(45, 0.33 * median([one.contrast for one in clear] or [80]))
    return [
        _blank(one.tile, one.cells)
        if one.contrast < least
        and not (one.likeliest in DIGITS + MINE and one.costs[one.likeliest] < 0.1)
        else one
        for one in singles
    ]


def _split_by_zeros(grid: Grid, singles: list[Group]) -> list[Group]:
    """Keep blanks that may be zeros apart from the others: some skins draw both nearly alike."""
    marks = {cell: one.likeliest if one.shape else "" for one in singles for cell in one.cells}
    zeros = possible_zeros(grid, [marks[cell] for cell in range(grid.size)])
    return [
        replace(single, cells=cells, may_be_zero=zero)
        for single in singles
        for zero in (False, True)
        if (cells := [cell for cell in single.cells if (cell in zeros) == zero])
    ]


def _cells(picture: Image.Image, lattice: Lattice) -> list[Image.Image]:
    # Half pixels are exact enough, and let equal cells come out equal.
    xs = [min(picture.width, max(0, round(2 * x) / 2)) for x in lattice.columns.lines()]
    ys = [min(picture.height, max(0, round(2 * y) / 2)) for y in lattice.rows.lines()]
    return [
        picture.resize((SIDE, SIDE), Image.Resampling.BICUBIC, (left, top, right, bottom))
        for top, bottom in pairwise(ys)
        for left, right in pairwise(xs)
    ]


def _described(look: CellLook) -> Group:
    tile = look.face + tuple([0.3 * side for side in look.rim])
    if look.sign:
        costs = sign_costs(look.sign)
        if costs[NOTHING] > 0.3:
            colour = tuple(map(sum, zip(look.face, look.sign.ink, strict=True)))
            likeliest = min(costs, key=costs.__getitem__)
            return Group(
                tile,
                look.sign.shape,
                look.sign.ink,
                colour,
                likeliest,
                look.sign.contrast,
                costs=costs,
            )
    return _blank(tile, [])


def _blank(tile: Vector, cells: list[Cell]) -> Group:
    return Group(tile, (), (), (), NOTHING, 0, cells=cells, costs=_BLANK_COSTS)


def _merged(singles: list[Group], tolerance: float) -> list[Group]:
    """Join each to the first that is near enough. Return none if that leaves too many."""
    sets: list[list[Group]] = []
    for single in singles:
        reach = _SAME_TILE * tolerance * (3.5 if single.shape else 1)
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
            if len(sets) > MAX_GROUPS:
                return []
    return [_joined(members) for members in sets]


def _joined(members: list[Group]) -> Group:
    first, sizes = members[0], [len(member.cells) for member in members]
    tile = tuple(fmean(part, sizes) for part in zip(*(one.tile for one in members), strict=True))
    costs = {name: fmean([member.costs[name] for member in members], sizes) for name in SIGNS}
    cells = sorted(cell for member in members for cell in member.cells)
    return replace(first, tile=tile, cells=cells, costs=costs)
