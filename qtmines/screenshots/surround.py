"""What lies just beyond each edge of a lattice: a frame or a margin, more cells, or no telling.

A line of pixels that runs along an edge, outside it, is compared with the line at the same depth
in the board's own cells. A frame or a margin is plain from end to end, and unlike any of those.
A task bar or another window is so too, but it runs straight on past the board's corners, across
whatever lies beside the board. A frame turns the corner.
"""

from collections.abc import Collection
from enum import Enum, auto
from itertools import repeat
from math import dist, floor
from typing import NamedTuple

from PIL import Image

from qtmines.core.grid import Cell
from qtmines.core.position import Edge, Position
from qtmines.screenshots.lattice import Lattice

_MOST_SAMPLES = 24  # Across a cell.
_AROUND = 1.2  # Cells around the board that are looked at.
_GAP = 0.2  # So much of a cell may be the gap between tiles, or an error of the lattice.
_OTHER_COLOUR = 14
_FAINTEST_LINE = 7
_PLAIN = 20  # The most contrast in a plain line. Compression makes some.
_SAME_BAR = 26
_SAME_MARGIN = 10
_MOST_KNOWN = 700  # Cells.

# What turns each edge to the bottom, and the edges that are then on the left and on the right.
_TURNS = {
    Edge.TOP: (Image.Transpose.FLIP_TOP_BOTTOM, Edge.LEFT, Edge.RIGHT),
    Edge.RIGHT: (Image.Transpose.TRANSPOSE, Edge.TOP, Edge.BOTTOM),
    Edge.BOTTOM: (None, Edge.LEFT, Edge.RIGHT),
    Edge.LEFT: (Image.Transpose.ROTATE_90, Edge.TOP, Edge.BOTTOM),
}


class Beyond(Enum):
    END = auto()
    MORE = auto()  # The cells are seen to go on.
    UNKNOWN = auto()


class _Piece(NamedTuple):
    """One cell's length of a line of pixels."""

    colour: tuple[int, ...]
    contrast: int  # Where it meets the next one.

    def is_like(self, other: "_Piece") -> bool:
        lacks_line = other.contrast >= _FAINTEST_LINE and 3 * self.contrast < other.contrast
        return not lacks_line and dist(self.colour, other.colour) < _OTHER_COLOUR


class KnownEdges(NamedTuple):
    """What stands in for a look at the surround, in a later picture of a game."""

    position: Position

    def beyond(self, covered: Collection[Cell] | None = None) -> dict[Edge, Beyond]:
        cut = dict.fromkeys(self.position.cut, Beyond.MORE)
        return dict.fromkeys(Edge, Beyond.END) | cut


class Surround:
    def __init__(self, picture: Image.Image, lattice: Lattice) -> None:
        samples = min(_MOST_SAMPLES, round(min(lattice.columns.pitch, lattice.rows.pitch)))
        spans = []
        for axis, side in zip((lattice.columns, lattice.rows), picture.size, strict=True):
            start, *_lines, end = axis.lines()
            step = (end - start) / axis.count / samples
            before, after = (
                floor(min(room / step + 0.01, _AROUND * samples)) for room in (start, side - end)
            )
            spans.append(
                (max(0, start - before * step), min(side, end + after * step), before, after)
            )
        (x, far_x, left, right), (y, far_y, top, bottom) = spans
        grid = lattice.grid
        size = left + grid.width * samples + right, top + grid.height * samples + bottom
        even = picture.resize(size, Image.Resampling.BOX, (x, y, far_x, far_y))
        room = dict(zip(Edge, (top, right, bottom, left), strict=True))
        rows = [range(first, first + grid.width) for first in range(0, grid.size, grid.width)]
        columns = [range(first, grid.size, grid.width) for first in range(grid.width)]
        lines = dict(zip(Edge, (rows[::-1], columns, rows, columns[::-1]), strict=True))
        self._sides = {
            edge: _EdgeView(
                even if turn is None else even.transpose(turn),
                samples,
                lines[edge],
                room[edge],
                (room[left], room[right]),
            )
            for edge, (turn, left, right) in _TURNS.items()
        }

    def beyond(self, covered: Collection[Cell] | None = None) -> dict[Edge, Beyond]:
        """A page of the open cells' colour is a margin too, if the `covered` ones are known."""
        sides = self._sides
        margins = {edge: side.margin(covered) for edge, side in sides.items()}
        found, is_scrolled = {}, False
        for edge, side in sides.items():
            depth, goes_on = margins[edge], side.goes_on()
            beside = _TURNS[edge][1:]
            corners = [at for at, other in enumerate(beside) if sides[other].has_plain_line()]
            turns = depth is not None and side.turns(depth, corners)
            if goes_on and (depth := side.plain_line()) is not None:
                is_scrolled |= side.turns(depth, corners)
            found[edge] = Beyond.MORE if goes_on else Beyond.END if turns else Beyond.UNKNOWN
        if is_scrolled:  # The frame slices cells, so it is a window onto a larger board.
            return {
                edge: Beyond.UNKNOWN if one is Beyond.END else one for edge, one in found.items()
            }
        return found


class _EdgeView:
    """One edge, turned to the bottom. Depths count lines of pixels down from it."""

    def __init__(
        self,
        picture: Image.Image,
        samples: int,
        lines: list[range],
        room: int,
        beside: tuple[int, int],
    ) -> None:
        self._picture, self._samples, self._room, self._beside = picture, samples, room, beside
        self._lines, self._edge = lines, picture.height - room
        self._gap = round(_GAP * samples) + 1
        self._rows: dict[int, list[_Piece]] = {}
        self._foreign: dict[int, bool] = {}
        count, left, reach = len(lines[0]), beside[0], self._gap - 1
        # The last piece ends at the board's corner, so it takes the join before it.
        joins = (left + min(index + 1, max(1, count - 1)) * samples for index in range(count))
        self._joins = [slice(max(0, join - reach), join + reach) for join in joins]
        self._greys = picture.convert("L").tobytes()
        halves = picture.crop(
            (left + samples // 4, 0, left + samples // 4 + count * samples, picture.height)
        )
        halves = halves.resize((2 * count, picture.height), Image.Resampling.BOX)
        middles = halves.transform(
            (count, picture.height), Image.Transform.AFFINE, (2, 0, -0.5, 0, 1, 0)
        )
        self._middles = middles.point([level & ~3 for level in range(256)] * 3).tobytes()

    def margin(self, covered: Collection[Cell] | None) -> int | None:
        """Return the depth at which a frame or a margin is plain to see."""
        for depth in range(min(self._room - 1, round(0.7 * self._samples))):
            if self._is_foreign(depth) and self._is_foreign(depth + 1):
                return depth + 1
            if depth >= self._gap and (covered is None or not self._is_foreign(depth, covered)):
                return None
        return self._gap if self._room >= 0.45 * self._samples else None

    def goes_on(self) -> bool:
        """Tell whether the last cells are sliced, or the lines between cells run on."""
        inside = -self._gap - 1
        if self._room < -1.5 - 0.05 * self._samples:
            return True
        if self._room > inside + 1 and all(map(self._is_foreign, (inside, inside + 1))):
            return True
        depth = self._gap // 3
        return self._room > depth + 1 and all(map(self._is_ruled, (depth, depth + 1)))

    def plain_line(self) -> int | None:
        """Return the depth of the first line that is no part of any cell."""
        depths = range(-self._gap, min(self._room, self._samples) - 1)
        return next(
            (at + 1 for at in depths if self._is_foreign(at) and self._is_foreign(at + 1)), None
        )

    def has_plain_line(self) -> bool:
        depths = range(min(self._room, self._samples // 2))
        return sum(self._is_plain(depth) for depth in depths) >= max(2, len(depths) / 2)

    def turns(self, depth: int, corners: list[int]) -> bool:
        """Tell whether what lies at a depth goes round the corners. 0 is the left one."""
        return bool(corners) and not any(self._runs_on(depth, corner) for corner in corners)

    def _runs_on(self, depth: int, corner: int) -> bool:
        room, width = self._beside[corner], self._picture.width
        xs = range(width - room - 2, width) if corner else range(room + 1, -1, -1)
        ys = range(max(0, self._edge - round(0.7 * self._samples)), self._edge + depth + 1)
        rows = [[row[3 * x : 3 * x + 3] for x in xs] for row in map(self._colours, ys)]
        if any(dist(colour, rows[-1][0]) > _SAME_BAR for colour in rows[-1]):
            return False
        steps = [_has_step(down) for down in zip(*rows, strict=True)]
        return all(steps[min(depth + 1, len(steps) - 1) : depth + 5])

    def _is_plain(self, depth: int) -> bool:
        return _most([piece.contrast < _PLAIN for piece in self._pieces(self._edge + depth)])

    def _is_foreign(self, depth: int, cells: Collection[Cell] | None = None) -> bool:
        """Tell whether a line is plain, and unlike that in each of some cells, or of all."""
        if cells is None:
            if depth not in self._foreign:
                self._foreign[depth] = self._is_foreign(
                    depth, range(len(self._lines) * len(self._joins))
                )
            return self._foreign[depth]
        if not self._is_plain(depth):
            return False
        known = self._known(depth, cells)
        pieces = self._pieces(self._edge + depth)
        unlike = {piece: not any(map(piece.is_like, known)) for piece in set(pieces)}
        return _most([unlike[piece] for piece in pieces])

    def _is_ruled(self, depth: int) -> bool:
        """Tell whether lines cross a line of pixels where cells would meet, and not all along."""
        width, half = self._picture.width, self._samples // 2
        greys = self._greys[(self._edge + depth) * width :][:width]
        between = (
            greys[max(0, join.start - half) : join.stop - half] or b"\0" for join in self._joins
        )
        lined = [
            piece.colour
            for piece, middle in zip(self._pieces(self._edge + depth), between, strict=True)
            if piece.contrast >= _OTHER_COLOUR + max(middle) - min(middle)
        ]
        enough = max(2, 0.4 * len(self._joins))
        if len(lined) < enough:
            return False
        known = [one.colour for one in self._known(depth, None) if one.contrast >= _OTHER_COLOUR]
        gaps = (min(map(dist, repeat(colour), known), default=255) for colour in lined)
        return sum(gap < _OTHER_COLOUR for gap in gaps) >= enough

    def _known(self, depth: int, cells: Collection[Cell] | None) -> set[_Piece]:
        """Return the pieces at about this depth in the board's cells, bar a line that is tested."""
        known: set[_Piece] = set()
        lines = self._lines[::-1][: max(3, _MOST_KNOWN // len(self._lines[0]))]
        for back, line in enumerate(lines, 1):
            for y in range(-1, 2):
                y += self._edge - back * self._samples + depth
                if 0 <= y < min(self._edge, self._picture.height):
                    pairs = zip(line, self._pieces(y), strict=True)
                    known.update(piece for cell, piece in pairs if cells is None or cell in cells)
        return known

    def _pieces(self, y: int) -> list[_Piece]:
        if y not in self._rows:
            width = self._picture.width
            greys = self._greys[y * width : (y + 1) * width]
            colours = self._middles[y * 3 * len(self._joins) : (y + 1) * 3 * len(self._joins)]
            means = zip(colours[0::3], colours[1::3], colours[2::3], strict=True)
            joins = (greys[join] or b"\0" for join in self._joins)
            self._rows[y] = [
                _Piece(mean, max(join) - min(join)) for mean, join in zip(means, joins, strict=True)
            ]
        return self._rows[y]

    def _colours(self, y: int) -> bytes:
        return self._picture.crop((0, y, self._picture.width, y + 1)).tobytes()


def _has_step(colours: tuple[bytes, ...]) -> bool:
    """Tell whether a sharp step ends a margin. Where there is no noise, a faint one will do."""
    steps = sorted(map(dist, colours, colours[2:]))
    least = _SAME_MARGIN if any(steps[:-3]) else 3
    return min(dist(colours[0], colours[-1]), steps[-1]) > least


def _most(answers: list[bool]) -> bool:
    """A pointer or a button may lie over one cell in eight."""
    return 8 * answers.count(False) <= len(answers)
