"""Read a position from a picture: find the cells, group them by look, and name the groups."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, dist, sqrt
from typing import NamedTuple

from PIL import Image

from qtmines.core.grid import Cell, Grid
from qtmines.core.i18n import _
from qtmines.core.position import Edge, Position
from qtmines.core.rules import MAX_SIDE
from qtmines.screenshots.axis import Axis
from qtmines.screenshots.cut_edges import USUAL_SIZES, cut_edges, margins
from qtmines.screenshots.decode import decode
from qtmines.screenshots.groups import Group, groups_in
from qtmines.screenshots.lattice import Lattice, LatticeFinder
from qtmines.screenshots.naming import Naming
from qtmines.screenshots.reading import Box, NoBoardFound, Reading
from qtmines.screenshots.signs import DIGITS, OTHER
from qtmines.screenshots.stamp import HEADER_VALUES, has_stamp, stamp_in
from qtmines.solver.logic.conflict import conflicting_numbers

_SEARCHED_PIXELS = 4_200_000  # A larger picture is searched at a smaller scale first.
_LATTICES_READ = 2  # At each scale.
_SMALLEST_CELL = 6  # Pixels, when the player gives the size.
_CONVINCING = 0.85


class _Attempt(NamedTuple):
    reading: Reading
    agreeing: float  # How many digits are clear and keep the rules, less those that break them.
    share: float  # The same, as a share of all digits.


def read(data: bytes, box: Box | None = None, size: tuple[int, int] | None = None) -> Reading:
    """Read a PNG or a JPEG. `box` says roughly where the board is, `size` its columns and rows."""
    picture = decode(data)
    if not (box or size) and (own := _stamp(picture)):
        return own
    if box or size:
        attempts = _guided_attempts(picture, box or (0, 0, *picture.size), size)
    else:
        attempts = _attempts(picture, (0, 0, *picture.size))
    best = None
    for attempt in attempts:
        if not best or attempt.agreeing > best.agreeing:
            best = attempt
        if best.share > _CONVINCING and best.agreeing > 5:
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


def _is_board(attempt: _Attempt) -> bool:
    grid = attempt.reading.grid
    return (grid.width, grid.height) in USUAL_SIZES or (
        attempt.share > 0.3 and attempt.agreeing >= (1 if grid.size >= 36 else 3)
    )


def _attempts(
    picture: Image.Image, area: Box, size: tuple[int, int] | None = None
) -> Iterator[_Attempt]:
    """Read the likeliest lattices in an area. A smaller scale shows faint, blurred lines."""
    pixels = (area[2] - area[0]) * (area[3] - area[1])
    first = ceil(sqrt(pixels / _SEARCHED_PIXELS))
    tried: list[Lattice] = []
    for factor in (1, 2) if first == 1 else (first, first - 1, 2 * first):
        if min(area[2] - area[0], area[3] - area[1]) < 30 * factor:
            continue
        finder = LatticeFinder(picture.reduce(factor, area))
        for found in finder.candidates()[:_LATTICES_READ]:
            lattice = found.placed(factor, area[0], area[1])
            counts = lattice.columns.count, lattice.rows.count
            if max(counts) > MAX_SIDE or size not in (None, counts):
                continue
            if not any(lattice.has_same_cells(other) for other in tried):
                tried.append(lattice)
                yield _attempt(picture, lattice, finder.running_on(found))


def _guided_attempts(
    picture: Image.Image, box: Box, size: tuple[int, int] | None
) -> Iterator[_Attempt]:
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
        yield _attempt(picture, even, frozenset())
        fitted = fitted.placed(1, area[0], area[1])
        if min(margins(fitted, picture.size).values()) > -0.5:
            yield _attempt(picture, fitted, frozenset())


def _attempt(picture: Image.Image, lattice: Lattice, running_on: frozenset[Edge]) -> _Attempt:
    grid = Grid(lattice.columns.count, lattice.rows.count)
    maybe_cut = frozenset(
        edge
        for edge, margin in margins(lattice, picture.size).items()
        if margin < (1 if edge in running_on else 0.2)
    )
    naming = Naming(grid, groups_in(picture, lattice), maybe_cut)
    marks = naming.marks()
    rows = [marks[start : start + grid.width] for start in range(0, grid.size, grid.width)]
    position = Position.from_rows(rows, None, maybe_cut)
    faulty = naming.faulty() or conflicting_numbers(position)
    unsure = naming.doubtful() | faulty
    # The misread cell may be any that a faulty number counts.
    unsure |= {near for cell in faulty for near in grid.around(cell)}
    columns, down = lattice.columns, lattice.rows
    reading = Reading(
        tuple(position.rows()),
        (round(columns.start), round(down.start), round(columns.end), round(down.end)),
        frozenset(unsure),
        _look_alikes(naming),
        cut_edges(position, running_on),
        shown_mines=frozenset(cell for cell, mark in enumerate(marks) if mark == "*"),
    )
    digits = {cell for cell, mark in enumerate(marks) if mark in DIGITS}
    unclear = {
        cell
        for group, name in zip(naming.groups, naming.names, strict=True)
        if (group.shape and group.costs.get(name, 0) > 0.7)
        or (group.likeliest in DIGITS and name not in DIGITS)
        for cell in group.cells
    }
    agreeing = len(digits) - 0.5 * len(unclear) - 2 * len(faulty)
    strange = sum(len(group.cells) for group in naming.groups if group.likeliest == OTHER)
    return _Attempt(reading, agreeing, agreeing / max(1, len(digits), strange / 2))


def _look_alikes(naming: Naming) -> tuple[frozenset[Cell], ...]:
    """Join the groups that have one name and that a player would not tell apart."""
    joined: list[tuple[Group, str, set[Cell]]] = []
    for group, name in zip(naming.groups, naming.names, strict=True):
        for first, its_name, cells in joined:
            if (
                its_name == name
                and dist(first.tile, group.tile) < 28
                and first.sign_distance(group) < 1.5
            ):
                cells.update(group.cells)
                break
        else:
            joined.append((group, name, set(group.cells)))
    return tuple(frozenset(cells) for _group, _name, cells in joined)
