"""The readings that a picture allows, the likeliest first. Each is made only when asked for."""

from collections.abc import Iterator
from math import ceil, sqrt

from PIL import Image

from qtmines.core.grid import Grid
from qtmines.core.position import Edge
from qtmines.core.rules import MAX_SIDE
from qtmines.screenshots.attempt import Attempt, attempt, attempt_by_rules
from qtmines.screenshots.axis import Axis
from qtmines.screenshots.cells import Cells
from qtmines.screenshots.cut_edges import margins
from qtmines.screenshots.lattice import Lattice, LatticeFinder
from qtmines.screenshots.outline import corrected
from qtmines.screenshots.reading import Box
from qtmines.screenshots.repeats import repeating

_SEARCHED_PIXELS = 4_200_000  # A larger picture is searched at a smaller scale first.
_LATTICES_READ = 2  # In each search.


def attempts(picture: Image.Image, area: Box, grid: Grid | None = None) -> Iterator[Attempt]:
    """Search an area for a board, of a given size or of any."""
    tried: list[Lattice] = []
    for lattice, running_on in _lattices(picture, area, skip_text=grid is None):
        if any(map(lattice.has_same_cells, tried)):
            continue
        tried.append(lattice)
        if grid in (None, lattice.grid):
            yield _read(picture, lattice, running_on)
        tiled = (
            repeating(picture, lattice)
            if lattice.has_few_lines and len(tried) <= _LATTICES_READ
            else None
        )
        if tiled and grid in (None, tiled.grid):
            thumbnails = Cells(picture, tiled).thumbnails(rim=False)
            yield from filter(None, [attempt_by_rules(tiled, thumbnails)])


def attempts_in_box(picture: Image.Image, box: Box, grid: Grid | None) -> Iterator[Attempt]:
    """Search around a roughly drawn box. Given the size, go on to divide the box itself."""
    left, top, right, bottom = box
    spare = round(0.7 * (right - left) / grid.width) if grid else 8
    area = (
        max(0, left - spare),
        max(0, top - spare),
        min(picture.width, right + spare),
        min(picture.height, bottom + spare),
    )
    yield from attempts(picture, area, grid)
    if grid:
        columns = Axis(left, (right - left) / grid.width, grid.width)
        even = Lattice(columns, Axis(top, (bottom - top) / grid.height, grid.height))
        fitted = LatticeFinder(picture.crop(area)).fitted(even.placed(1, -area[0], -area[1]), 0.45)
        for lattice in (even, fitted.placed(1, area[0], area[1])):
            if min(margins(lattice, picture.size).values()) > -0.5:
                yield _read(picture, lattice, frozenset())


def _lattices(
    picture: Image.Image, area: Box, skip_text: bool
) -> Iterator[tuple[Lattice, frozenset[Edge]]]:
    """Yield lattices, with the edges that their lines run on past."""
    width, height = area[2] - area[0], area[3] - area[1]
    first = ceil(sqrt(width * height / _SEARCHED_PIXELS))
    # A smaller scale shows faint, blurred lines.
    for factor in (1, 2) if first == 1 else (first, first - 1, 2 * first):
        if min(width, height) < 30 * factor:
            continue
        finder = LatticeFinder(picture.reduce(factor, area))
        for _search in range(2):
            pages, boards = [], 0
            for found in finder.candidates():
                lattice = corrected(picture, found.placed(factor, area[0], area[1]))
                if skip_text and Cells(picture, lattice).look_like_text():
                    pages.append(found)
                elif max(lattice.columns.count, lattice.rows.count) <= MAX_SIDE:
                    yield lattice, finder.running_on(found)
                    if (boards := boards + 1) == _LATTICES_READ:
                        break
            if not pages:
                break
            for page in pages:
                finder.leave_out(page)


def _read(picture: Image.Image, lattice: Lattice, running_on: frozenset[Edge]) -> Attempt:
    maybe_cut = frozenset(
        edge
        for edge, margin in margins(lattice, picture.size).items()
        if margin < (1 if edge in running_on else 0.2)
    )
    cells = Cells(picture, lattice)
    by_shape = attempt(lattice, cells.described(), maybe_cut, running_on)
    return (by_shape.is_poor and attempt_by_rules(lattice, cells.thumbnails())) or by_shape
