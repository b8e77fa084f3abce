"""Find a board by its digits, which stand on a lattice even where no line does.

Digits of one height have neighbours at one distance, both across and down. Letters do not: they
stand closer than they are tall.
"""

from bisect import bisect_left
from collections.abc import Iterator
from statistics import fmean, linear_regression, median

from PIL import Image, ImageFilter

from qtmines.screenshots.axis import CellAxis
from qtmines.screenshots.blots import Blot, blots
from qtmines.screenshots.lattice import Lattice

_FEWEST_DIGITS = 5
_MOST_BLOTS = 4000
_OFF_CENTRE = 0.17  # Of a cell. A thin 1 is seldom in the very middle.
_WIDEST_GAP = 8  # Cells without a digit, between two parts of one board.

_Places = dict[tuple[int, int], Blot]
"""By column and row."""


def digit_lattices(picture: Image.Image) -> Iterator[Lattice]:
    """Yield lattices that just hold some digits, the fullest first."""
    yield from _lattices(blots(picture))
    yield from _lattices(blots(picture.filter(ImageFilter.BoxBlur(1))))  # Against dither and grain.


def _lattices(found: list[Blot]) -> Iterator[Lattice]:
    found = sorted(found, key=lambda one: one.y)[:_MOST_BLOTS]
    across, down = _steps(found)
    tried: set[Blot] = set()
    for _trial in range(2):
        corners = [
            (one, across[one], down[one])
            for one in across.keys() & down.keys() - tried
            if 0.8 < across[one] / down[one] < 1.25
        ]
        if not corners:
            return

        def support(corner: tuple[Blot, float, float]) -> tuple[int, Blot]:
            one, width, height = corner
            counts = (
                sum(
                    abs(step - pitch) < 0.12 * pitch and _as_tall(one, other) and other not in tried
                    for other, step in steps.items()
                )
                for steps, pitch in ((across, width), (down, height))
            )
            return min(counts), one

        seed, width, height = max(sorted(corners)[:: 1 + len(corners) // 60], key=support)
        alike = [one for one in found if _as_tall(seed, one)]
        width = fmean(
            s for one, s in across.items() if abs(s / width - 1) < 0.12 and _as_tall(seed, one)
        )
        height = fmean(
            s for one, s in down.items() if abs(s / height - 1) < 0.12 and _as_tall(seed, one)
        )
        places, lattice = _spread(seed, alike, width, height)
        tried.update(places.values(), [seed])
        if len(places) >= _FEWEST_DIGITS:
            yield lattice


def _as_tall(one: Blot, other: Blot) -> bool:
    return abs(one.height - other.height) <= 1 + 0.12 * one.height


def _steps(found: list[Blot]) -> tuple[dict[Blot, float], dict[Blot, float]]:
    """Return how far each blot is from the next of its height, in its row and in its column."""
    ys = [one.y for one in found]
    across, down = {}, {}
    for one in found:
        tall = one.height
        near = found[bisect_left(ys, one.y - 0.2 * tall) : bisect_left(ys, one.y + 5 * tall)]
        offsets = [
            (abs(other.x - one.x), other.y - one.y)
            for other in near
            if abs(other.left - one.left) < 5 * tall and other is not one and _as_tall(one, other)
        ]
        beside = min((x for x, y in offsets if y < 0.2 * tall), default=0)
        below = min((y for x, y in offsets if x < 0.3 * tall and y > tall), default=0)
        if beside > 1.1 * tall:
            across[one] = beside
        if below > 1.1 * tall and not 0 < beside <= 1.1 * tall:
            down[one] = below
    return across, down


def _spread(seed: Blot, alike: list[Blot], width: float, height: float) -> tuple[_Places, Lattice]:
    """Take in the blots that are on the lattice, the nearest first, and fit it anew each time."""
    columns, rows = (
        CellAxis(seed.x, width, 0),
        CellAxis(seed.y, height, 0),
    )  # Lines through the digits.
    places: _Places = {(0, 0): seed}
    for reach in (2, 2, 3, 4, *[_WIDEST_GAP] * 12):
        xs, ys = (sorted(part) for part in zip(*places, strict=True))
        before = len(places)
        for one in alike:
            x, y = (one.x - columns.start) / columns.pitch, (one.y - rows.start) / rows.pitch
            column, row = round(x), round(y)
            if (
                abs(x - column) < _OFF_CENTRE
                and abs(y - row) < 0.6 * _OFF_CENTRE
                and xs[0] - reach <= column <= xs[-1] + reach
                and ys[0] - reach <= row <= ys[-1] + reach
                and not _is_in_a_word(one, alike)
            ):
                places[column, row] = one
        columns = _fitted(columns, [(column, one.x) for (column, _row), one in places.items()])
        rows = _fitted(rows, [(row, one.y) for (_column, row), one in places.items()])
        if len(places) == before and reach == _WIDEST_GAP:
            break
    # A number on a board has another beside it, unless it is all that is open there.
    grouped = [
        (x, y)
        for x, y in places
        if sum((x + i, y + j) in places for i in (-1, 0, 1) for j in (-1, 0, 1)) > 1
    ]
    xs, ys = (sorted(part) for part in zip(*grouped or places, strict=True))
    return places, Lattice(
        CellAxis(columns.line(xs[0] - 0.5), columns.pitch, xs[-1] - xs[0] + 1),
        CellAxis(rows.line(ys[0] - 0.5), rows.pitch, ys[-1] - ys[0] + 1),
    )


def _is_in_a_word(one: Blot, alike: list[Blot]) -> bool:
    first, last = (bisect_left(alike, one.y + by, key=lambda other: other.y) for by in (-3, 3))
    return any(0 < abs(other.x - one.x) < one.height for other in alike[first:last])


def _fitted(axis: CellAxis, points: list[tuple[int, float]]) -> CellAxis:
    indices, places = zip(*points, strict=True)
    pitch = (
        linear_regression(indices, places).slope if max(indices) - min(indices) > 2 else axis.pitch
    )
    return CellAxis(median(place - index * pitch for index, place in points), pitch, 0)
