"""Cut a board into cells and describe each one."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from math import dist, hypot
from statistics import median

from PIL import Image

from qtmines.core.grid import Cell
from qtmines.screenshots.cell_look import SIDE, CellLook, Colour, Vector, look_of
from qtmines.screenshots.lattice import Lattice
from qtmines.screenshots.signs import DIGITS, FLAG, MINE, NOTHING, SIGNS, sign_costs

_CLEAR = 0.15  # The cost of a sign that the network has little doubt about.
_BLANK_COSTS = {name: 0.0 if name == NOTHING else 14.0 for name in SIGNS}
_SAMPLED = 36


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
    may_be_zero: bool = False

    @property
    def doubt(self) -> float:
        return self.costs[self.likeliest]

    def is_clearly(self, signs: str) -> bool:
        return self.likeliest in signs and self.doubt < _CLEAR

    def sign_distance(self, other: "Group") -> float:
        """About 1 between the most different pictures of one sign."""
        if not self.shape or not other.shape:
            return 0 if self.shape == other.shape else 9
        # Blur weakens the ink of small digits, so its hue counts more than its strength.
        own, others = hypot(*self.ink) + 1, hypot(*other.ink) + 1
        hue = dist([part / own for part in self.ink], [part / others for part in other.ink])
        ink = min(1, hue + 0.3 * abs(own - others) / max(own, others))
        return hypot(dist(self.shape, other.shape) / 2.6, ink / 0.35)


class Cells:
    def __init__(self, picture: Image.Image, lattice: Lattice) -> None:
        self._picture = picture
        # Half pixels are exact enough, and let equal cells come out equal.
        xs = [min(picture.width, max(0, round(2 * x) / 2)) for x in lattice.columns.lines()]
        ys = [min(picture.height, max(0, round(2 * y) / 2)) for y in lattice.rows.lines()]
        self._boxes = [
            (left, top, max(left, right), max(top, bottom))
            for top, bottom in pairwise(ys)
            for left, right in pairwise(xs)
        ]

    def picture(self, cell: Cell) -> Image.Image:
        return self._picture.resize((SIDE, SIDE), Image.Resampling.BICUBIC, self._boxes[cell])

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

    def look_like_text(self) -> bool:
        """Tell from a few cells whether ink runs across their sides, as it does on a page."""
        count = len(self._boxes)
        sample = {index * 7919 % count for index in range(_SAMPLED)}
        signs = [
            one for cell in sample if (one := _described(look_of(self.picture(cell)), [])).shape
        ]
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
        pictures = [Image.frombytes("RGB", (SIDE, SIDE), pixels) for pixels in same]
        groups = [
            _described(look_of(picture), cells)
            for picture, cells in zip(pictures, same.values(), strict=True)
        ]
        face = _open_face(groups)
        usual = median([group.contrast for group in groups if group.is_clearly(DIGITS)] or [80])
        if face:
            groups = [_on_face(*pair, face) for pair in zip(groups, pictures, strict=True)]
        return [
            Group(one.cells, one.tile, contrast=one.contrast)
            if _is_shine(one, usual, face)
            else one
            for one in groups
        ]


def _described(look: CellLook, cells: list[Cell]) -> Group:
    tile = (*look.face, *[0.3 * side for side in look.rim])
    if sign := look.sign:
        costs = sign_costs(sign)
        if costs[NOTHING] > 0.3:
            likeliest = min(costs, key=costs.__getitem__)
            return Group(cells, tile, sign.shape, sign.ink, sign.contrast, likeliest, costs)
    return Group(cells, tile, contrast=sign.contrast if sign else 0)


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


def _on_face(group: Group, picture: Image.Image, face: Colour) -> Group:
    """Look again at an unclear sign: it may be so large that it was taken for the tile."""
    if (
        not group.contrast
        or group.is_clearly(DIGITS + FLAG + MINE)
        or dist(group.tile[:3], face) < 10
    ):
        return group
    again = _described(look_of(picture, face), group.cells)
    better = again.is_clearly(DIGITS) or (
        again.likeliest in DIGITS and again.doubt < group.doubt / 2
    )
    return again if better else group


def _is_shine(group: Group, usual: float, face: Colour | None) -> bool:
    """Beside the board's digits, a much fainter sign is only the shine or the grain of a tile."""
    if group.contrast >= min(45, usual / 3) or group.is_clearly(DIGITS + MINE):
        return False
    if group.likeliest in DIGITS and face and dist(group.tile[:3], face) < 25:
        return group.contrast < 20
    return group.likeliest != FLAG or group.doubt > 0.3 or group.contrast < 24
