"""What one cell looks like: its tile, and the sign on it, whatever their size and colours."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import compress
from math import log
from operator import itemgetter
from typing import NamedTuple

from PIL import Image, ImageChops

SIDE = 24  # Every cell is scaled to this.
_SHAPE_SIDE = 12
_FAINTEST_SIGN = 12  # Of 255.
_CONTRAST = (0.35, 0.45, 0.2, 0)  # The weights of red, green and blue in a contrast.

Vector = tuple[float, ...]
Colour = tuple[int, ...]
Area = Callable[[bytes], tuple[int, ...]]
"""Picks some pixels from one channel of a cell."""


class SignOutline(NamedTuple):
    """What all the digits of one game share. Lengths are in pixels of a scaled cell."""

    height: float = 0
    x: float = 0  # Of the middle.
    y: float = 0
    spread: float = 0  # How much the ink's colour varies, for its contrast.


@dataclass(frozen=True, slots=True)
class Sign:
    shape: Vector  # The ink from 0 to 1, scaled to fill a small square.
    measures: Vector  # Its size, place, contrast and colours, each of the order of 1.
    ink: Vector  # Red, green and blue, less those of the tile.
    contrast: int
    outline: SignOutline


@dataclass(frozen=True, slots=True)
class CellLook:
    face: Colour
    rim: Vector  # How much lighter than the face each side is, at its edge and just inside.
    sign: Sign | None


def _pixels(left: int, top: int, right: int, bottom: int) -> set[int]:
    return {y * SIDE + x for y in range(top, bottom) for x in range(left, right)}


def _every_other(pixels: set[int]) -> Area:
    return itemgetter(*(pixel for pixel in pixels if sum(divmod(pixel, SIDE)) % 2))


def _bits(pixels: set[int]) -> int:
    """The first pixel is the highest bit."""
    return sum(1 << SIDE * SIDE - 1 - pixel for pixel in pixels)


_AROUND_SIGN = _every_other(_pixels(3, 3, 21, 21) - _pixels(8, 6, 16, 18))
_AROUND_LARGE_SIGN = _every_other(_pixels(1, 1, 23, 23) - _pixels(3, 3, 21, 21))
_SIDES: list[Area] = [
    itemgetter(*_pixels(*box))
    for box in ((4, 1, 20, 4), (4, 20, 20, 23), (1, 4, 4, 20), (20, 4, 23, 20))
]
_CENTRE: Area = itemgetter(*_pixels(6, 6, 18, 18))
_INSIDE, _MIDDLE = _bits(_pixels(2, 2, 22, 22)), _bits(_pixels(7, 7, 17, 17))
_NEAR_RIM = (2, 3, 4, 19, 20, 21)
_RIM_LINES = [_bits(_pixels(0, y, SIDE, y + 1)) for y in _NEAR_RIM]
_RIM_LINES += [_bits(_pixels(x, 0, x + 1, SIDE)) for x in _NEAR_RIM]


def look_of(cell: Image.Image, face: Colour | None = None, is_thin: bool = False) -> CellLook:
    """Describe an RGB picture of a cell, SIDE pixels square. `face` is its tile's, if known.

    The strokes of a sign that `is_thin` fade in places, so fainter ink joins them.
    """
    values = cell.tobytes()
    channels = [values[0::3], values[1::3], values[2::3]]
    face, ink = (face, _ink(cell, face)) if face else _face_and_ink(cell, channels)
    grey = cell.convert("L")
    level = 0.299 * face[0] + 0.587 * face[1] + 0.114 * face[2]
    across = grey.reduce((2, 12), (0, 6, SIDE, 18)).tobytes()
    down = grey.reduce((12, 2), (6, 0, 18, SIDE)).tobytes()
    sides = across[0], across[-1], down[0], down[-1], across[1], across[-2], down[1], down[-2]
    rim, sign = [side - level for side in sides], _sign(cell, channels, face, ink, is_thin)
    if sign and sign.contrast > 40:  # A tall sign reaches into the rim, and is no part of it.
        top, bottom = (sign.outline.y + way * sign.outline.height / 2 for way in (-1, 1))
        rim[6:] = 0 if top < 4 else rim[6], 0 if bottom > SIDE - 4 else rim[7]
    return CellLook(face, tuple(rim), sign)


def inner_face(cell: Image.Image) -> Colour:
    """Return the colour inside a cell's rim, which is its tile's unless a sign is very large."""
    return tuple([_median(_AROUND_SIGN(channel.tobytes())) for channel in cell.split()])


def _face_and_ink(cell: Image.Image, channels: list[bytes]) -> tuple[Colour, Image.Image]:
    """Take the tile's colour from inside its rim, unless a large sign fills that part."""
    inner = tuple([_median(_AROUND_SIGN(channel)) for channel in channels])
    ink = _ink(cell, inner)
    strengths = _AROUND_SIGN(ink.tobytes())
    if sorted(strengths)[len(strengths) * 2 // 3] <= 2:
        return inner, ink
    outer = tuple([_median(_AROUND_LARGE_SIGN(channel)) for channel in channels])
    gap = round(
        sum(share * abs(a - b) for share, a, b in zip(_CONTRAST, inner, outer, strict=False))
    )
    near = (gap // 4 + 2).__gt__
    own = sum(map(near, strengths))
    if gap < 5 or own >= 0.66 * len(strengths):
        return inner, ink
    other_ink = _ink(cell, outer)
    others = other_ink.tobytes()
    # The face shows on every side of a sign. A bevel's light and shadow take two sides each.
    everywhere = all(sum(map(near, side(others))) >= 4 for side in _SIDES)
    fits = everywhere and sum(map(near, _AROUND_SIGN(others))) > 0.3 * own
    return (outer, other_ink) if fits else (inner, ink)


def _median(values: Iterable[int]) -> int:
    ordered = sorted(values)
    return ordered[len(ordered) // 2]


def _ink(cell: Image.Image, face: Colour) -> Image.Image:
    return ImageChops.difference(cell, Image.new("RGB", cell.size, face)).convert("L", _CONTRAST)


def _sign(
    cell: Image.Image, channels: list[bytes], face: Colour, ink: Image.Image, is_thin: bool
) -> Sign | None:
    strengths = ink.tobytes()
    contrast = sorted(_CENTRE(strengths))[-8]
    if contrast < _FAINTEST_SIGN:
        return None
    marked = _joined_to_middle(_at_least(strengths, round(contrast * (0.25 if is_thin else 0.45))))
    if not (solid := marked & _at_least(strengths, round(contrast * 0.6))):
        return None
    left, top, right, bottom = box = _bounds(marked)
    width, height = right - left, bottom - top
    spare = max(0, height * 0.55 - width) / 2  # A thin 1 must not be stretched into a block.
    frame = (max(0, left - spare), top, min(SIDE, right + spare), bottom)
    shape = ink.resize((_SHAPE_SIDE, _SHAPE_SIDE), Image.Resampling.BILINEAR, frame).tobytes()
    chosen = f"{solid:0{SIDE * SIDE}b}".encode().replace(b"0", b"\0")
    parts = [sorted(compress(channel, chosen)) for channel in channels]
    count = len(parts[0])
    spread = max([part[count * 85 // 100] - part[count * 15 // 100] for part in parts])
    red, green, blue = (part[count // 2] for part in parts)
    halves = cell.resize((1, 2), Image.Resampling.BOX, box).tobytes()
    measures = (
        width / 6 - 2,
        height / 6 - 2,
        (left + right - SIDE) / 6,
        (top + bottom - SIDE) / 6,
        log(contrast / 60),
        min(spread / contrast, 3),
        (red - green) / 150,
        (blue - green) / 150,
        (halves[0] - halves[1] - halves[3] + halves[4]) / 40,  # A flag is redder at the top.
    )
    scaled = tuple([level / contrast if level < contrast else 1.0 for level in shape])
    outline = SignOutline(height, (left + right) / 2, (top + bottom) / 2, spread / contrast)
    return Sign(
        scaled, measures, (red - face[0], green - face[1], blue - face[2]), contrast, outline
    )


def _at_least(strengths: bytes, least: int) -> int:
    return int(strengths.translate(b"0" * least + b"1" * (256 - least)), 2)


def _joined_to_middle(marked: int) -> int:
    """Keep the ink that is connected to the middle of the cell, and is no part of its rim."""
    ink = marked & _INSIDE
    for line in _RIM_LINES:
        if (marked & line).bit_count() >= SIDE - 2:
            ink &= ~line
    kept, before = ink & _MIDDLE, 0
    while kept != before:
        before = kept
        kept = (kept | kept << 1 | kept >> 1 | kept << SIDE | kept >> SIDE) & ink
    return kept


def _bounds(marked: int) -> tuple[int, int, int, int]:
    digits = f"{marked:0{SIDE * SIDE}b}"
    columns = [x for x in range(SIDE) if "1" in digits[x::SIDE]]
    return columns[0], digits.index("1") // SIDE, columns[-1] + 1, digits.rindex("1") // SIDE + 1
