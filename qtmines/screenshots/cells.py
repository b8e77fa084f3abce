"""Cut a board into cells and describe each one."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from math import dist, hypot
from statistics import median
from typing import NamedTuple

from PIL import Image

from qtmines.core.grid import Cell
from qtmines.screenshots.cell_look import SIDE, Colour, SignOutline, Vector, inner_face, look_of
from qtmines.screenshots.lattice import Lattice
from qtmines.screenshots.signs import DIGITS, FLAG, MINE, NOTHING, OTHER, SIGNS, sign_costs

_CLEAR = 0.15  # The cost of a sign that the network has little doubt about.
_BLANK_COSTS = {name: 0.0 if name == NOTHING else 14.0 for name in SIGNS}
_SAMPLED = 36
_REMEMBERED = 1500
_SMALL_DIGIT = 8.5  # Its height in a scaled cell.
_SMALLEST_WINDOW = 14  # Pixels of the picture.
_BRIGHTEST_SHINE = 45
_OBLONG = 1.3


@dataclass(frozen=True, slots=True)
class Group:
    """Cells that look alike."""

    cells: list[Cell]
    tile: Vector  # The face's colour, then the rim.
    shape: Vector = ()  # Empty on a blank tile.
    ink: Vector = ()
    contrast: int = 0  # A blank has some if a faint sign on it was dismissed.
    likeliest: str = NOTHING  # Of SIGNS.
    costs: dict[str, float] = field(default_factory=lambda: _BLANK_COSTS)  # See `sign_costs`.
    outline: SignOutline = field(default_factory=SignOutline)
    may_be_zero: bool = False

    @property
    def doubt(self) -> float:
        return self.costs[self.likeliest]

    def is_clearly(self, signs: str) -> bool:
        return self.likeliest in signs and self.doubt < _CLEAR

    def taught(self, mark: str) -> "Group":
        """Return the group with a look that leaves no doubt about its mark."""
        if mark in "0H" or not self.shape:
            return Group(self.cells, self.tile)
        return self.surely(mark)

    def surely(self, sign: str) -> "Group":
        return replace(self, likeliest=sign, costs={name: 14.0 * (name != sign) for name in SIGNS})

    def shape_distance(self, other: "Group") -> float:
        return dist(self.shape, other.shape) / 2.6 if self.shape and other.shape else 9

    def sign_distance(self, other: "Group") -> float:
        """About 1 between the most different pictures of one sign."""
        if not self.shape or not other.shape:
            return 0 if self.shape == other.shape else 9
        # Blur weakens the ink of small digits, so its hue counts more than its strength.
        own, others = hypot(*self.ink) + 1, hypot(*other.ink) + 1
        hue = dist([part / own for part in self.ink], [part / others for part in other.ink])
        ink = min(1, hue + 0.3 * abs(own - others) / max(own, others))
        return hypot(self.shape_distance(other), ink / 0.35)


class _Window(NamedTuple):
    """A square part of every cell. Lengths are in pixels of a scaled cell."""

    x: float
    y: float
    width: float
    height: float


class Cells:
    def __init__(self, picture: Image.Image, lattice: Lattice) -> None:
        self._picture = picture
        self._pictures: dict[Cell, Image.Image] = {}
        # Half pixels are exact enough, and let equal cells come out equal.
        xs = [min(picture.width, max(0, round(2 * x) / 2)) for x in lattice.columns.lines()]
        ys = [min(picture.height, max(0, round(2 * y) / 2)) for y in lattice.rows.lines()]
        self._boxes = [
            (left, top, max(left, right), max(top, bottom))
            for top, bottom in pairwise(ys)
            for left, right in pairwise(xs)
        ]

    def picture(self, cell: Cell) -> Image.Image:
        if cell not in self._pictures:
            size, box = (SIDE, SIDE), self._boxes[cell]
            self._pictures[cell] = self._picture.resize(size, Image.Resampling.BICUBIC, box)
        return self._pictures[cell]

    def looks(self) -> tuple[bytes, ...]:
        """Return each cell at a size at which digits can still be told apart."""
        return tuple(self.picture(cell).reduce(2).tobytes() for cell in range(len(self._boxes)))

    def thumbnails(self, rim: bool = True) -> list[tuple[int, ...]]:
        """Return each cell's colour values at a small size, with or without its rim."""
        side, inset = (7, 0) if rim else (8, 0.16)
        boxes = (
            (left + x, top + y, right - x, bottom - y)
            for left, top, right, bottom in self._boxes
            for x, y in [((right - left) * inset, (bottom - top) * inset)]
        )
        small = (
            self._picture.resize((side, side), Image.Resampling.BILINEAR, box) for box in boxes
        )
        return [tuple(cell.tobytes()) for cell in small]

    def _sample(self) -> list[Group]:
        count = len(self._boxes)
        cells = {index * 7919 % count for index in range(_SAMPLED)}
        groups = [replace(_described(self.picture(cell).tobytes()), cells=[cell]) for cell in cells]
        left, top, right, bottom = self._boxes[count // 2]
        is_oblong = not 1 / _OBLONG < (right - left) / max(1, bottom - top) < _OBLONG
        window = self._sign_window(groups) if is_oblong else None
        return [self._looked_closer(one, window) for one in groups] if window else groups

    def show_digits(self) -> bool:
        """Tell from a few cells whether some hold a clear digit."""
        return sum(one.is_clearly(DIGITS) for one in self._sample()) >= 2

    def look_like_text(self) -> bool:
        """Tell from a few cells whether ink runs across their sides, as it does on a page."""
        sample = self._sample()
        signs = [one for one in sample if one.shape]
        if len(signs) < len(sample) / 3:
            return False
        twins = sum(
            any(one is not other and one.sign_distance(other) < 1 for other in signs)
            for one in signs
        )
        return twins + sum(one.is_clearly(DIGITS + FLAG + MINE) for one in signs) < 0.75 * len(
            signs
        )

    def described(self) -> list[Group]:
        """Return a group for each set of cells with the very same pixels."""
        same: dict[bytes, list[Cell]] = {}
        for cell in range(len(self._boxes)):
            same.setdefault(self.picture(cell).tobytes(), []).append(cell)
        groups = [replace(_described(pixels), cells=cells) for pixels, cells in same.items()]
        if window := self._sign_window(groups):
            groups = [self._looked_closer(one, window) for one in groups]
        face = _open_face(groups)
        usual = median([group.contrast for group in groups if group.is_clearly(DIGITS)] or [80])
        if face:
            bare = {_rounded(one.tile[:3]) for one in groups if not one.contrast}
            groups = [_on_face(*pair, face, bare) for pair in zip(groups, same, strict=True)]
        return [
            Group(one.cells, one.tile, contrast=one.contrast)
            if _is_shine(one, usual, face)
            else one
            for one in groups
        ]

    def _sign_window(self, groups: list[Group]) -> _Window | None:
        """Return where to look again, if digits are small in their cells or those are oblong."""
        signs = [one for one in groups if one.shape for _cell in one.cells]
        # The smallest digits are not known for digits yet.
        digits = [one for one in signs if one.likeliest in DIGITS]
        outlines = [one.outline for one in (digits if len(digits) > len(signs) / 4 else signs)]
        if len(outlines) < 3:
            return None
        left, top, right, bottom = self._boxes[len(self._boxes) // 2]
        width, height = right - left, bottom - top
        tall, x, y, _spread = (median(part) for part in zip(*outlines, strict=True))
        side = min(width, height, max(_SMALLEST_WINDOW, 2 * tall * height / SIDE))
        is_small = tall < _SMALL_DIGIT and side < 0.8 * height
        if not is_small and max(width, height) < _OBLONG * min(width, height):
            return None
        across, down = SIDE * side / width, SIDE * side / height
        x, y = (min(max(at - size / 2, 0), SIDE - size) for at, size in ((x, across), (y, down)))
        return _Window(x, y, across, down)

    def _looked_closer(self, group: Group, window: _Window) -> Group:
        """Describe the sign from a part of the cell. The tile, and a larger sign, stay as seen."""
        if group.outline.height > 0.85 * window.height or group.is_clearly(FLAG + MINE):
            return group
        left, top, right, bottom = self._boxes[group.cells[0]]
        across, down = (right - left) / SIDE, (bottom - top) / SIDE
        x, y = left + window.x * across, top + window.y * down
        box = x, y, min(right, x + window.width * across), min(bottom, y + window.height * down)
        pixels = self._picture.resize((SIDE, SIDE), Image.Resampling.BICUBIC, box).tobytes()
        closer = _described(pixels, tuple(map(round, group.tile[:3])))
        if not (closer.shape and (group.contrast or closer.is_clearly(DIGITS))):
            return group
        if group.likeliest in FLAG + MINE and closer.likeliest == OTHER:
            return group
        tall, x, y, spread = closer.outline
        if max(abs(x - SIDE / 2), abs(y - SIDE / 2)) > SIDE / 6:
            return group  # A part of something else.
        across, down = window.width / SIDE, window.height / SIDE
        outline = SignOutline(tall * down, window.x + x * across, window.y + y * down, spread)
        return replace(closer, cells=group.cells, tile=group.tile, outline=outline)


@lru_cache(maxsize=_REMEMBERED)
def _described(pixels: bytes, face: Colour | None = None) -> Group:
    """Return a group with no cells yet. The next picture of a game has mostly the same pixels."""
    cell = Image.frombytes("RGB", (SIDE, SIDE), pixels)
    look = look_of(cell, face)
    tile = (*look.face, *[0.3 * side for side in look.rim])
    if sign := look.sign:
        costs = sign_costs(sign)
        likeliest = min(costs, key=costs.__getitem__)
        is_vague = likeliest == NOTHING or (likeliest == OTHER and sign.contrast < _BRIGHTEST_SHINE)
        if is_vague and not face and (inner := inner_face(cell)) != look.face:
            return _described(pixels, inner)  # The tile's shine was taken for a large sign.
        thin = look_of(cell, look.face, is_thin=True).sign if likeliest == OTHER else None
        if thin and thin.outline.height > sign.outline.height + 1:
            again = sign_costs(thin)
            if again[digit := min(DIGITS, key=again.__getitem__)] < 2 * _CLEAR:
                sign, costs, likeliest = thin, again, digit
        if costs[NOTHING] > 0.3:
            return Group(
                [], tile, sign.shape, sign.ink, sign.contrast, likeliest, costs, sign.outline
            )
    return Group([], tile, contrast=sign.contrast if sign else 0)


def _open_face(groups: list[Group]) -> Colour | None:
    """Return the usual colour behind the thinnest digit that was read."""
    for signs in ("1", DIGITS):
        faces = Counter[Vector]()
        for group in groups:
            if group.is_clearly(signs):
                faces[group.tile[:3]] += len(group.cells)
        if faces:
            return tuple(round(median(part)) for part in zip(*faces.elements(), strict=True))
    return None


def _rounded(colour: Vector) -> Colour:
    return tuple([round(part / 4) * 4 for part in colour])


def _on_face(group: Group, pixels: bytes, face: Colour, bare: set[Colour]) -> Group:
    """Look again at an unclear sign: it may be so large that it was taken for the tile.

    It was not if one of the `bare` tiles has that colour too.
    """
    if (
        not group.contrast
        or group.is_clearly(DIGITS + FLAG + MINE)
        or dist(group.tile[:3], face) < 10
        or any(dist(group.tile[:3], other) < 12 for other in bare)
    ):
        return group
    again = replace(_described(pixels, face), cells=group.cells)
    better = again.is_clearly(DIGITS) or (
        again.likeliest in DIGITS and again.doubt < group.doubt / 2
    )
    return again if better else group


def _is_shine(group: Group, usual: float, face: Colour | None) -> bool:
    """Beside the board's digits, a much fainter sign is only the shine or the grain of a tile."""
    if group.contrast >= min(_BRIGHTEST_SHINE, usual / 3) or group.is_clearly(DIGITS + MINE):
        return False
    if group.likeliest in DIGITS and face and dist(group.tile[:3], face) < 25:
        return group.contrast < 20
    return group.likeliest != FLAG or group.doubt > 0.3 or group.contrast < 24
