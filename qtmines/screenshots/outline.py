"""Correct a lattice's outer rows and columns by their colours.

Lines alone can mislead: the icons of a header may line up with the board, and compression wipes
out the faint lines of a chequered one. So an outer row is dropped if its tiles have colours that
the board has not, and rows are added if they look just like cells of the board.
"""

from dataclasses import replace
from itertools import product, repeat
from math import dist, sqrt
from statistics import median

from PIL import Image

from qtmines.core.position import Edge
from qtmines.screenshots.axis import CellAxis
from qtmines.screenshots.lattice import MIN_CELLS, OVERHANG, Lattice

_SIDE = 5  # Pixels of a cell's thumbnail.
_SAMPLES = 150  # Cells of the board that others are compared with.
_OTHER_COLOUR = 34
_SAME_LOOK = 7 * sqrt(3 * _SIDE * _SIDE)
_SAME_COLOUR = 16
_MOST_ADDED = 30

Thumbnail = tuple[int, ...]


def corrected(picture: Image.Image, lattice: Lattice) -> Lattice:
    for step, upright, at_end in product((_trimmed, _extended), (True, False), (False, True)):
        axis = step(_Side(picture, lattice, upright, at_end))
        lattice = replace(lattice, columns=axis) if upright else replace(lattice, rows=axis)
    return lattice


def lines_like_cells(picture: Image.Image, lattice: Lattice, edge: Edge) -> int:
    """Count the lines beyond an edge that look roughly like the board's cells."""
    upright, at_end = edge in (Edge.LEFT, Edge.RIGHT), edge in (Edge.RIGHT, Edge.BOTTOM)
    return _lines_alike(_Side(picture, lattice, upright, at_end), 3 * _SAME_LOOK)


class _Side:
    """The lines of cells along one side, counted outwards: -1 is the board's last."""

    def __init__(self, picture: Image.Image, lattice: Lattice, upright: bool, at_end: bool) -> None:
        self._picture, self._upright, self._at_end = picture, upright, at_end
        self.axis, self._other = (lattice.columns, lattice.rows)[:: 1 if upright else -1]

    def moved(self, lines: int) -> CellAxis:
        count = self.axis.count
        return self.axis.part(0, count + lines) if self._at_end else self.axis.part(-lines, count)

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


def _trimmed(side: _Side) -> CellAxis:
    if side.axis.count < MIN_CELLS + 3 or not (inside := side.inside(2)):
        return side.axis
    known, dropped = set(map(_colour, inside)), 0
    for depth in (1, 2):
        colours = list(map(_colour, side.cells(-depth)))
        if colours and _distances(colours, known)[len(colours) // 4] > _OTHER_COLOUR:
            dropped = depth
    return side.moved(-dropped)


def _extended(side: _Side) -> CellAxis:
    added = _lines_alike(side, _SAME_LOOK)
    return side.moved(added) if added and _ends_at(side, added) else side.axis


def _lines_alike(side: _Side, tolerance: float) -> int:
    known, count = side.inside(0), 0
    while known and count < _MOST_ADDED and (cells := side.cells(count)):
        if _distances(cells, known)[len(cells) * 3 // 4] > tolerance:
            break
        count += 1
    return count


def _ends_at(side: _Side, line: int) -> bool:
    """A plain page can look like plain cells, but it would not end just where a cell does."""
    beyond = list(map(_colour, side.cells(line, 0.25)))
    last = set(map(_colour, side.cells(line - 1)))
    return not beyond or median(_distances(beyond, last)) > _SAME_COLOUR
