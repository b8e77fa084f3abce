"""From the cells that hold a board's digits to the whole board, by the colours of its tiles."""

from dataclasses import dataclass
from itertools import product, repeat
from math import ceil, dist, floor, sqrt

from PIL import Image

from qtmines.core.rules import MAX_SIDE
from qtmines.screenshots.axis import CellAxis
from qtmines.screenshots.lattice import OVERHANG, Lattice

_SIDE = 8  # Pixels of a cell's thumbnail.
_RING = [y * _SIDE + x for y in range(1, 7) for x in range(1, 7) if x in (1, 6) or y in (1, 6)]
_MIDDLE = [y * _SIDE + x for y in range(2, 6) for x in range(2, 6)]
_SAME_COLOUR = 20
_SAME_LOOK = 9 * sqrt(3 * _SIDE * _SIDE)
_FLAT = 3  # The most that a bare page varies, of 255.
_MOST_KNOWN = 200

_Colour = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class _Tile:
    values: tuple[int, ...]
    face: _Colour
    is_even: bool  # Whether the face shows all round the middle.
    has_sign: bool


def whole_board(picture: Image.Image, core: Lattice) -> Lattice:
    """Add lines of cells on each side for as long as they are made of the board's own tiles."""
    board = _Board(picture, core)
    while any([board.grow(axis, step) for axis in (0, 1) for step in (-1, 1)]):  # noqa: C419
        pass
    across, down = board.spans
    return Lattice(core.columns.part(*across), core.rows.part(*down))


class _Board:
    def __init__(self, picture: Image.Image, core: Lattice) -> None:
        self._picture, self._axes = picture, (core.columns, core.rows)
        self._limits = [_limits(*pair) for pair in zip(self._axes, picture.size, strict=True)]
        self.spans = [
            [max(0, first), min(axis.count, last)]
            for axis, (first, last) in zip(self._axes, self._limits, strict=True)
        ]
        self._tiles: dict[tuple[int, int], _Tile] = {}
        tiles = {tile for row in range(*self.spans[1]) for tile in self._line(1, row)}
        self._looks = sorted(tile.values for tile in tiles)
        self._looks = self._looks[:: 1 + len(self._looks) // _MOST_KNOWN]
        self._faces = {tile.face for tile in tiles if tile.is_even}
        signed = [tile.face for tile in tiles if tile.has_sign and tile.is_even]
        # Flags are signs too, but fewer.
        self._open = {
            face
            for face in set(signed)
            if 3 * sum(_near(face, {one}) for one in signed) > len(signed)
        }
        if not any(self._is_covered(tile) and not tile.has_sign for tile in tiles):
            self._learn_covered()

    def _learn_covered(self) -> None:
        """If no covered cell lies between the digits, most of what lies around them is covered."""
        (left, right), (top, bottom) = self._limits
        around = {
            (column + x, row + y)
            for (column, row), tile in self._tiles.items()
            if tile.has_sign
            for x, y in product((-1, 0, 1), repeat=2)
            if left <= column + x < right and top <= row + y < bottom
        }
        tiles = [self._tile(*place) for place in sorted(around - self._tiles.keys())]
        tiles = [one for one in tiles if not one.has_sign and not _near(one.face, self._open)]
        if tiles:
            usual = max(
                tiles, key=lambda one: sum(_near(one.face, {other.face}) for other in tiles)
            )
            self._faces.add(usual.face)
            self._looks.append(usual.values)

    def grow(self, axis: int, step: int) -> bool:
        span, (first, last) = self.spans[axis], self._limits[axis]
        index = span[1] if step > 0 else span[0] - 1
        if not first <= index < last or not 0 < span[1] - span[0] < MAX_SIDE:
            return False
        line = self._line(axis, index)
        if not line or 4 * sum(map(self._is_known, line)) < 3 * len(line):
            return False
        if not any(map(self._is_covered, line)):
            # Tiles of the open cells' colour may be the page. A zero touches no covered cell.
            if any(map(self._is_covered, self._line(axis, index - step))):
                return False
            if 8 * sum(map(self._has_twin, line)) < 7 * len(line):
                return False
            if _is_flat(line) and not self._is_framed(axis, index, step):
                return False
        span[step > 0] += step
        return True

    def _is_framed(self, axis: int, index: int, step: int) -> bool:
        """Tell whether flat lines end just where a cell does, as a page would only by chance."""
        first, last = self._limits[axis]
        while first <= index < last:
            line = self._line(axis, index)
            if not _is_flat(line) or not _near(line[0].face, self._open):
                rims = [self._rim(tile, axis, step) for tile in line]
                return not any(_near(rim, self._open) for rim in rims)
            index += step
        return False

    @staticmethod
    def _rim(tile: _Tile, axis: int, step: int) -> _Colour:
        """Return the colour at the middle of the side that faces the board."""
        place = [_SIDE // 2] * 2
        place[axis] = 0 if step > 0 else _SIDE - 1
        start = 3 * (place[1] * _SIDE + place[0])
        return tile.values[start : start + 3]

    def _is_known(self, tile: _Tile) -> bool:
        return (tile.is_even and _near(tile.face, self._faces)) or self._has_twin(tile)

    def _is_covered(self, tile: _Tile) -> bool:
        """Tell whether its colour alone shows that a tile is covered."""
        return _near(tile.face, self._faces) and not _near(tile.face, self._open)

    def _has_twin(self, tile: _Tile) -> bool:
        return min(map(dist, repeat(tile.values), self._looks), default=_SAME_LOOK) < _SAME_LOOK

    def _line(self, axis: int, index: int) -> list[_Tile]:
        others = range(*self.spans[1 - axis])
        return [self._tile(*((other, index) if axis else (index, other))) for other in others]

    def _tile(self, column: int, row: int) -> _Tile:
        if (column, row) not in self._tiles:
            (columns, rows), (width, height) = self._axes, self._picture.size
            left, top = max(0, columns.line(column)), max(0, rows.line(row))
            box = left, top, min(width, columns.line(column + 1)), min(height, rows.line(row + 1))
            values = tuple(
                self._picture.resize((_SIDE, _SIDE), Image.Resampling.BOX, box).tobytes()
            )
            ring, middle = (
                [values[3 * at : 3 * at + 3] for at in part] for part in (_RING, _MIDDLE)
            )
            face = tuple([sorted(channel)[len(ring) // 2] for channel in zip(*ring, strict=True)])
            odd, inked = (
                sum(dist(one, face) > _SAME_COLOUR for one in part) for part in (ring, middle)
            )
            self._tiles[column, row] = _Tile(values, face, odd <= 4, inked > 1)
        return self._tiles[column, row]


def _limits(axis: CellAxis, side: int) -> tuple[int, int]:
    """Return the first and the last line that leave most of a cell in the picture."""
    return ceil(-axis.start / axis.pitch - OVERHANG), floor(
        (side - axis.start) / axis.pitch + OVERHANG
    )


def _near(colour: _Colour, others: set[_Colour]) -> bool:
    return any(dist(colour, other) < _SAME_COLOUR for other in others)


def _is_flat(line: list[_Tile]) -> bool:
    """The outermost pixels are left out of the first and the last cell: they may be a frame's."""
    greens = [tile.values[3 * at + 1] for tile in line for at in (*_RING, *_MIDDLE)]
    sides = [value for tile in line[1:-1] for value in tile.values[1::3]]
    usual = sorted(greens)[len(greens) // 2]
    differing = sum(abs(value - usual) > _FLAT for value in sides)
    return max(greens) - min(greens) <= _FLAT and differing <= len(sides) / _SIDE
