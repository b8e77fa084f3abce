"""Read a position from a picture: find the cells, group them by look, and name the groups."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, sqrt

from PIL import Image

from qtmines.core.i18n import _
from qtmines.core.position import Edge
from qtmines.core.rules import MAX_SIDE
from qtmines.screenshots.attempt import Attempt, attempt, attempt_by_rules
from qtmines.screenshots.axis import Axis
from qtmines.screenshots.cells import Cells
from qtmines.screenshots.cut_edges import USUAL_SIZES, margins
from qtmines.screenshots.decode import decode
from qtmines.screenshots.lattice import Lattice, LatticeFinder
from qtmines.screenshots.outline import corrected
from qtmines.screenshots.reading import Box, NoBoardFound, Reading
from qtmines.screenshots.repeats import repeating
from qtmines.screenshots.stamp import HEADER_VALUES, has_stamp, stamp_in

_SEARCHED_PIXELS = 4_200_000  # A larger picture is searched at a smaller scale first.
_LATTICES_READ = 2  # At each scale.
_MOST_CELLS = 700  # Once so many are read, no other lattice is tried.
_SMALLEST_CELL = 6  # Pixels, when the player gives the size.
_CONVINCING = 0.85


def read(data: bytes, box: Box | None = None, size: tuple[int, int] | None = None) -> Reading:
    """Read a PNG or a JPEG. `box` says roughly where the board is, `size` its columns and rows."""
    picture = decode(data)
    if not (box or size) and (own := _stamp(picture)):
        return own
    if box or size:
        attempts = _guided_attempts(picture, box or (0, 0, *picture.size), size)
    else:
        attempts = _attempts(picture, (0, 0, *picture.size))
    best, cells = None, 0
    for tried in attempts:
        if not best or tried.agreeing > best.agreeing:
            best = tried
        cells += tried.reading.grid.size
        if (best.share > _CONVINCING and best.agreeing > 5) or cells > _MOST_CELLS:
            break
    if not best or not (size or _is_board(best)):
        raise NoBoardFound(_("No Minesweeper board was found in the picture."))
    if best.share < 0.5 and set("".join(best.reading.rows)) != {"H"}:
        return replace(best.reading, unsure=frozenset(range(best.reading.grid.size)))
    return best.reading


def _stamp(picture: Image.Image) -> Reading | None:
    top = max(0, picture.height - ceil(HEADER_VALUES / 3 / picture.width))
    last_rows = picture.crop((0, top, *picture.size))
    return stamp_in(picture.tobytes()) if has_stamp(last_rows.tobytes()) else None


def _is_board(best: Attempt) -> bool:
    grid = best.reading.grid
    return (grid.width, grid.height) in USUAL_SIZES or (
        best.share > 0.3 and best.agreeing >= (1 if grid.size >= 36 else 3)
    )


def _attempts(
    picture: Image.Image, area: Box, size: tuple[int, int] | None = None
) -> Iterator[Attempt]:
    """Read the likeliest lattices in an area. A smaller scale shows faint, blurred lines."""
    width, height = area[2] - area[0], area[3] - area[1]
    first = ceil(sqrt(width * height / _SEARCHED_PIXELS))
    tried: list[Lattice] = []
    for factor in (1, 2) if first == 1 else (first, first - 1, 2 * first):
        if min(width, height) < 30 * factor:
            continue
        finder = LatticeFinder(picture.reduce(factor, area))
        for _search in range(2):
            pages, read = [], 0
            for found in finder.candidates():
                lattice = corrected(picture, found.placed(factor, area[0], area[1]))
                counts = lattice.columns.count, lattice.rows.count
                if not read and found.has_few_lines:
                    yield from _read_repeats(picture, lattice, size)
                if max(counts) > MAX_SIDE or size not in (None, counts):
                    continue
                if any(lattice.has_same_cells(other) for other in tried):
                    continue
                if not size and Cells(picture, lattice).look_like_text():
                    pages.append(found)
                    continue
                tried.append(lattice)
                yield from _read_lattice(picture, lattice, finder.running_on(found))
                if (read := read + 1) == _LATTICES_READ:
                    break
            if not pages:
                break
            for page in pages:
                finder.leave_out(page)


def _read_repeats(
    picture: Image.Image, rough: Lattice, size: tuple[int, int] | None
) -> Iterator[Attempt]:
    lattice = repeating(picture, rough) if 36 < rough.grid.size < _MOST_CELLS else None
    if lattice and size in (None, (lattice.columns.count, lattice.rows.count)):
        yield from filter(
            None, [attempt_by_rules(lattice, Cells(picture, lattice).thumbnails(rim=False))]
        )


def _guided_attempts(
    picture: Image.Image, box: Box, size: tuple[int, int] | None
) -> Iterator[Attempt]:
    left, right = sorted(min(max(x, 0), picture.width) for x in box[::2])
    top, bottom = sorted(min(max(y, 0), picture.height) for y in box[1::2])
    columns, rows = size or (1, 1)
    if not (1 <= columns <= MAX_SIDE and 1 <= rows <= MAX_SIDE):
        message = _("A board has 1 to {most} columns and rows.")
        raise NoBoardFound(message.format(most=MAX_SIDE))
    width, height = (right - left) / columns, (bottom - top) / rows
    if min(width, height) < _SMALLEST_CELL:
        raise NoBoardFound(_("The box is too small for a board of that size."))
    spare = round(width * 0.7) if size else 8
    area = (
        max(0, round(left - spare)),
        max(0, round(top - spare)),
        min(picture.width, round(right + spare)),
        min(picture.height, round(bottom + spare)),
    )
    yield from _attempts(picture, area, size)
    if size:
        even = Lattice(Axis(left, width, columns), Axis(top, height, rows))
        fitted = LatticeFinder(picture.crop(area)).fitted(even.placed(1, -area[0], -area[1]), 0.45)
        yield from _read_lattice(picture, even, frozenset())
        fitted = fitted.placed(1, area[0], area[1])
        if min(margins(fitted, picture.size).values()) > -0.5:
            yield from _read_lattice(picture, fitted, frozenset())


def _read_lattice(
    picture: Image.Image, lattice: Lattice, running_on: frozenset[Edge]
) -> Iterator[Attempt]:
    maybe_cut = frozenset(
        edge
        for edge, margin in margins(lattice, picture.size).items()
        if margin < (1 if edge in running_on else 0.2)
    )
    cells = Cells(picture, lattice)
    by_shape = attempt(lattice, cells.described(), maybe_cut, running_on)
    if by_shape.share < _CONVINCING and (other := attempt_by_rules(lattice, cells.thumbnails())):
        yield other
    yield by_shape
