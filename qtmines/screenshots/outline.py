"""Correct a lattice's outer rows and columns by their colours.

Lines alone can mislead: the icons of a header may line up with the board, and compression wipes
out the faint lines of a chequered one. So an outer row is dropped if its tiles have colours that
the board has not, and rows are added if they look just like cells of the board.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product, repeat
from math import dist, sqrt
from statistics import median, median_low
from typing import cast

from PIL import Image

from qtmines.screenshots.axis import Axis
from qtmines.screenshots.cut_edges import has_usual_size
from qtmines.screenshots.lattice import MIN_CELLS, OVERHANG, Lattice

_SIDE = 5  # Pixels of a cell's thumbnail.
_SAMPLES = 150  # Cells of the board that others are compared with.
_OTHER_COLOUR = 34
_SAME_LOOK = 7 * sqrt(3 * _SIDE * _SIDE)
_SAME_COLOUR = 16
_MOST_ADDED = 30

Thumbnail = tuple[int, ...]


def corrected(picture: Image.Image, lattice: Lattice) -> Lattice:
    steps = [_trimmed, _extended]
    if lattice.has_few_lines:
        steps += [_extended_by_colour] * 2
    lattice = _adjusted(picture, lattice, steps)
    if lattice.has_few_lines and not has_usual_size(lattice.grid):
        # A covered border may have colours that the middle lacks, so this needs a size to back it.
        smaller = _adjusted(picture, lattice, [_trimmed_to_middle] * 2)
        return smaller if has_usual_size(smaller.grid) else lattice
    return lattice


def _adjusted(
    picture: Image.Image, lattice: Lattice, steps: Sequence[Callable[["_Side"], Axis]]
) -> Lattice:
    for step, upright, at_end in product(steps, (True, False), (False, True)):
        axis = step(_Side(picture, lattice, upright, at_end))
        lattice = replace(lattice, columns=axis) if upright else replace(lattice, rows=axis)
    return lattice


class _Side:
    """The lines of cells along one side, counted outwards: -1 is the board's last."""

    def __init__(self, picture: Image.Image, lattice: Lattice, upright: bool, at_end: bool) -> None:
        self._picture, self._upright, self._at_end = picture, upright, at_end
        self.axis, self._other = (lattice.columns, lattice.rows)[:: 1 if upright else -1]

    def moved(self, lines: int) -> Axis:
        count = self.axis.count
        return self.axis.part(0, count + lines) if self._at_end else self.axis.part(-lines, count)

    def page_colour(self) -> Thumbnail:
        """Return the usual colour along the picture's own left and right edges."""
        height = self._picture.height
        places = [(x, height * step // 20) for x in (0, -1) for step in range(20)]
        colours = [cast(Thumbnail, self._picture.getpixel(place)) for place in places]
        return tuple(median_low(channel) for channel in zip(*colours, strict=True))

    def inside(self, skipped: int) -> set[Thumbnail]:
        depth = max(3, _SAMPLES // self._other.count)
        lines = range(max(-self.axis.count, -skipped - depth), -skipped)
        return {cell for line in lines for cell in self.cells(line)}

    def cells(self, line: int, share: float = 1) -> list[Thumbnail]:
        """Return a line's cells, or the nearest share of each. Past the picture: none."""
        axis, other = self.axis, self._other
        near = self.axis.count + line if self._at_end else -line
        start, end = sorted(
            (axis.line(near), axis.line(near + (share if self._at_end else -share)))
        )
        length, breadth = self._picture.size[:: 1 if self._upright else -1]
        if max(-start, end - length) > OVERHANG * share * axis.pitch:
            return []
        start, end, low, high = (
            max(0, start),
            min(length, end),
            max(0, other.start),
            min(breadth, other.end),
        )
        if self._upright:
            size, box = (_SIDE, _SIDE * other.count), (start, low, end, high)
            strip = self._picture.resize(size, Image.Resampling.BOX, box)
        else:
            size, box = (_SIDE * other.count, _SIDE), (low, start, high, end)
            strip = self._picture.resize(size, Image.Resampling.BOX, box)
            strip = strip.transpose(Image.Transpose.TRANSPOSE)
        values, each = strip.tobytes(), 3 * _SIDE * _SIDE
        return [tuple(values[at : at + each]) for at in range(0, len(values), each)]


def _colour(cell: Thumbnail) -> Thumbnail:
    return tuple([sorted(cell[channel::3])[_SIDE * _SIDE // 2] // 4 * 4 for channel in range(3)])


def _distances(cells: list[Thumbnail], known: set[Thumbnail]) -> list[float]:
    nearest = {cell: min(map(dist, repeat(cell), known)) for cell in set(cells)}
    return sorted(map(nearest.__getitem__, cells))


def _trimmed(side: _Side) -> Axis:
    if side.axis.count < MIN_CELLS + 3 or not (inside := side.inside(2)):
        return side.axis
    known, dropped = set(map(_colour, inside)), 0
    for depth in (1, 2):
        colours = list(map(_colour, side.cells(-depth)))
        if colours and _distances(colours, known)[len(colours) // 4] > _OTHER_COLOUR:
            dropped = depth
    return side.moved(-dropped)


def _trimmed_to_middle(side: _Side) -> Axis:
    middle, dropped = side.axis.count // 2, 0
    known = set()
    for line in range(-middle - 2, -middle + 1):
        cells = side.cells(line)
        known |= set(map(_colour, cells[len(cells) // 4 : -len(cells) // 4]))
    while known and dropped < middle - 2 and (cells := side.cells(-dropped - 1)):
        if _distances(list(map(_colour, cells)), known)[len(cells) // 3] < _OTHER_COLOUR:
            break
        dropped += 1
    return side.moved(-dropped)


def _extended(side: _Side) -> Axis:
    known, added = side.inside(0), 0
    while known and added < _MOST_ADDED and (cells := side.cells(added)):
        if _distances(cells, known)[len(cells) * 3 // 4] > _SAME_LOOK:
            break
        added += 1
    return side.moved(added) if added and _ends_at(side, added) else side.axis


def _extended_by_colour(side: _Side) -> Axis:
    """Where there are few lines to go by, add what has the board's colours and is not bare page."""
    known, added, page = set(map(_colour, side.inside(0))), 0, side.page_colour()
    while known and added < _MOST_ADDED and (cells := side.cells(added)):
        if _distances(list(map(_colour, cells)), known)[len(cells) * 7 // 8] > _SAME_COLOUR:
            break
        if _distances(cells, {page * _SIDE**2})[-1] < _SAME_LOOK:
            return side.moved(added)
        added += 1
    return side.moved(added) if added and _ends_at(side, added) else side.axis


def _ends_at(side: _Side, line: int) -> bool:
    """A plain page can look like plain cells, but it would not end just where a cell does."""
    beyond = list(map(_colour, side.cells(line, 0.25)))
    last = set(map(_colour, side.cells(line - 1)))
    return not beyond or median(_distances(beyond, last)) > _SAME_COLOUR
