"""The readings that a picture allows, the likeliest first. Each is made only when asked for."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import cycle
from math import ceil, floor, sqrt

from PIL import Image

from qtmines.core.grid import Grid
from qtmines.core.position import Edge
from qtmines.core.rules import MAX_SIDE
from qtmines.screenshots.attempt import ReadAttempt, attempt, attempt_by_rules
from qtmines.screenshots.axis import CellAxis
from qtmines.screenshots.cells import Cells
from qtmines.screenshots.cut_edges import margins
from qtmines.screenshots.digit_lattice import digit_lattices
from qtmines.screenshots.extent import whole_board
from qtmines.screenshots.lattice import MIN_CELLS, OVERHANG, Lattice, LatticeFinder
from qtmines.screenshots.outline import corrected, lines_like_cells
from qtmines.screenshots.reading import Box, Memory
from qtmines.screenshots.repeats import repeating
from qtmines.screenshots.same_game import Taught, recognised
from qtmines.screenshots.surround import KnownEdges, Surround

_SEARCHED_PIXELS = 4_200_000  # A larger picture is searched at a smaller scale first.
_SEARCHED_FOR_DIGITS = 2_100_000
_LATTICES_READ = 2  # In each search.
_MOST_GIVEN_BACK = 4  # Lines at an edge.


class BoardSearch:
    def __init__(self, picture: Image.Image, taught: Taught) -> None:
        self._picture, self._taught = picture, taught

    def in_area(self, area: Box, grid: Grid | None = None) -> Iterator[ReadAttempt | None]:
        """Look for a board of a given size or of any, by lines and by digits in turn.

        A turn that brings nothing new gives None.
        """
        picture, tried = self._picture, list[Lattice]()
        most_digits = 0.0
        searches = _by_lines(picture, area, skip_text=grid is None), _by_digits(picture, area)
        for lattice in _in_turn(*searches):
            if not lattice or any(map(lattice.has_same_cells, tried)):
                yield None
                continue
            tried.append(lattice)
            if grid:
                yield self.on(lattice) if grid == lattice.grid else None
            else:
                found = self._trimmed(lattice)
                is_largest = found.agreeing > most_digits
                most_digits = max(most_digits, found.agreeing)
                yield self._grown(found, lattice, area) if is_largest else found
            is_tiled = lattice.has_few_lines and len(tried) <= 2 * _LATTICES_READ
            tiled = repeating(picture, lattice) if is_tiled else None
            if tiled and grid in (None, tiled.grid):
                cells = Cells(picture, tiled)
                by_rules = attempt_by_rules(
                    tiled, cells.thumbnails(rim=False), Surround(picture, tiled)
                )
                if by_rules:
                    yield self._with_memory(by_rules, tiled, cells.looks())

    def in_box(self, box: Box, grid: Grid | None) -> Iterator[ReadAttempt | None]:
        """Search around a roughly drawn box. Given the size, go on to divide the box itself."""
        picture, (left, top, right, bottom) = self._picture, box
        spare = round(0.7 * (right - left) / grid.width) if grid else 8
        area = (
            max(0, left - spare),
            max(0, top - spare),
            min(picture.width, right + spare),
            min(picture.height, bottom + spare),
        )
        yield from self.in_area(area, grid)
        if grid:
            columns = CellAxis(left, (right - left) / grid.width, grid.width)
            even = Lattice(columns, CellAxis(top, (bottom - top) / grid.height, grid.height))
            finder = LatticeFinder(picture.crop(area))
            fitted = finder.fitted(even.placed(1, -area[0], -area[1]), 0.45)
            for lattice in (even, fitted.placed(1, area[0], area[1])):
                if min(margins(lattice, picture.size).values()) > -0.5:
                    yield self.on(lattice)

    def on(self, lattice: Lattice, edges: KnownEdges | None = None) -> ReadAttempt:
        """Read the cells of a lattice."""
        cells, surround = Cells(self._picture, lattice), edges or Surround(self._picture, lattice)
        looks = cells.looks()
        found = attempt(lattice, cells.described(), surround, recognised(looks, self._taught))
        if found.is_poor and (by_rules := attempt_by_rules(lattice, cells.thumbnails(), surround)):
            found = by_rules.checked_against(found)
        return self._with_memory(found, lattice, looks)

    def _grown(self, found: ReadAttempt, lattice: Lattice, area: Box) -> ReadAttempt:
        """Where the cells are seen to go on, try the lattice as far as they seem to."""
        reading = found.reading
        if not found.is_convincing or reading.grid != lattice.grid:
            return found
        for larger in _extended(self._picture, lattice, area, reading.cut - reading.unsure_edges):
            grown = self._trimmed(larger)
            is_sound = not grown.stray and len(grown.reading.unsure) <= len(reading.unsure) + 3
            if is_sound and grown.score > found.score:
                return grown
        return found

    def _trimmed(self, lattice: Lattice, trims: int = 2) -> ReadAttempt:
        found = self.on(lattice)
        smaller = lattice.without(found.stray)
        is_left = min(smaller.columns.count, smaller.rows.count) >= MIN_CELLS
        if found.stray and trims and is_left and not found.is_poor:
            trimmed = self._given_back(self._trimmed(smaller, trims - 1), lattice, found.stray)
            return max(trimmed, found, key=lambda one: one.score)
        return found

    def _given_back(
        self, trimmed: ReadAttempt, lattice: Lattice, stray: Mapping[Edge, int]
    ) -> ReadAttempt:
        """On a wide page, a line of the board is mostly page too, and may have been dropped."""
        for _line in range(_MOST_GIVEN_BACK):
            goes_on = trimmed.reading.cut - trimmed.reading.unsure_edges
            if not trimmed.is_convincing or not any(map(stray.get, goes_on)):
                break
            stray = {edge: max(0, lines - (edge in goes_on)) for edge, lines in stray.items()}
            larger = self.on(lattice.without(stray))
            if larger.stray or larger.score <= trimmed.score:
                break
            trimmed = larger
        return trimmed

    def _with_memory(
        self, found: ReadAttempt, lattice: Lattice, looks: tuple[bytes, ...]
    ) -> ReadAttempt:
        lines = tuple(lattice.columns.lines()), tuple(lattice.rows.lines())
        memory = Memory(self._picture.size, lines, looks, tuple(self._taught.items()))
        return found._replace(reading=replace(found.reading, memory=memory))


def _extended(
    picture: Image.Image, lattice: Lattice, area: Box, edges: Collection[Edge]
) -> Iterator[Lattice]:
    """Yield a lattice with more cells beyond some edges: fitted to the lines anew, and as it is."""
    left, top, right, bottom = area
    alike = {edge: lines_like_cells(picture, lattice, edge) for edge in edges}
    lattice = lattice.placed(1, -left, -top)
    room = margins(lattice, (right - left, bottom - top))
    added = {edge: min(floor(room[edge] + OVERHANG), lines) for edge, lines in alike.items()}
    larger = lattice.without({edge: -lines for edge, lines in added.items() if lines > 0})
    if larger.grid != lattice.grid and max(larger.columns.count, larger.rows.count) <= MAX_SIDE:
        for one in (LatticeFinder(picture.crop(area)).fitted(larger, 0.2), larger):
            if min(margins(one := one.placed(1, left, top), picture.size).values()) > -0.5:
                yield one


def _in_turn(first: Iterator[Lattice], second: Iterator[Lattice]) -> Iterator[Lattice | None]:
    ended = 0
    for search in cycle((first, second)):
        lattice = next(search, None)
        ended = 0 if lattice else ended + 1
        if ended == 2:
            return
        yield lattice


def _by_digits(picture: Image.Image, area: Box) -> Iterator[Lattice]:
    width, height = area[2] - area[0], area[3] - area[1]
    first = ceil(sqrt(width * height / _SEARCHED_FOR_DIGITS))
    for factor in range(first, max(0, first - 2), -1):
        for core in digit_lattices(picture.reduce(factor, area)):
            lattice = core.placed(factor, area[0], area[1])
            if min(margins(lattice, picture.size).values()) < -0.6:
                continue
            cells = Cells(picture, lattice)
            if cells.show_digits() and not cells.look_like_text():
                lattice = whole_board(picture, lattice)
                sides = lattice.columns.count, lattice.rows.count
                if MIN_CELLS <= min(sides) <= max(sides) <= MAX_SIDE:
                    yield lattice


def _by_lines(picture: Image.Image, area: Box, skip_text: bool) -> Iterator[Lattice]:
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
                    yield lattice
                    if (boards := boards + 1) == _LATTICES_READ:
                        break
            if not pages:
                break
            for page in pages:
                finder.leave_out(page)
