"""What one cell looks like: its tile, and the sign on it, whatever their size and colours."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate
from math import log

from PIL import Image, ImageChops

from qtmines.screenshots.edges import threshold

SIDE = 24  # Every cell is scaled to this.
_SHAPE_SIDE = 12
_FAINTEST_SIGN = 12  # Of 255.

Vector = tuple[float, ...]
Colour = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Sign:
    shape: Vector  # The ink from 0 to 1, scaled to fill a small square.
    measures: Vector  # Its size, place, contrast and colours, each of the order of 1.
    ink: Vector  # Red, green and blue, less those of the tile.
    contrast: int


@dataclass(frozen=True, slots=True)
class CellLook:
    face: Colour
    rim: Vector  # How much lighter than the face each side is, at its edge and just inside.
    sign: Sign | None


def _square(left: int, top: int, right: int, bottom: int) -> int:
    """Return a rectangle as bits, in the order in which Pillow packs a one-bit picture."""
    row = (1 << right - left) - 1 << SIDE - right
    return sum(row << SIDE * (SIDE - 1 - y) for y in range(top, bottom))


def _mask(bits: int) -> Image.Image:
    return Image.frombytes("1", (SIDE, SIDE), bits.to_bytes(SIDE * SIDE // 8)).convert("L")


_INSIDE = _square(2, 2, 22, 22)
_MIDDLE = _square(7, 7, 17, 17)
_NEAR_RIM = (2, 3, 4, 19, 20, 21)
_RIM_LINES = [_square(0, y, SIDE, y + 1) for y in _NEAR_RIM]
_RIM_LINES += [_square(x, 0, x + 1, SIDE) for x in _NEAR_RIM]
_AROUND_SIGN = _mask(_square(3, 3, 21, 21) ^ _square(8, 6, 16, 18))
_AROUND_LARGE_SIGN = _mask(_square(1, 1, 23, 23) ^ _square(3, 3, 21, 21))
_CONTRAST = (0.35, 0.45, 0.2, 0)


def look_of(cell: Image.Image, face: Colour | None = None) -> CellLook:
    """Describe an RGB picture of a cell, SIDE pixels square. `face` is its tile's, if known."""
    face = face or _face(cell)
    grey = cell.convert("L")
    level = 0.299 * face[0] + 0.587 * face[1] + 0.114 * face[2]
    across = grey.reduce((2, 12), (0, 6, SIDE, 18)).tobytes()
    down = grey.reduce((12, 2), (6, 0, 18, SIDE)).tobytes()
    outer = across[0], across[-1], down[0], down[-1]
    inner = across[1], across[-2], down[1], down[-2]
    return CellLook(face, tuple([side - level for side in outer + inner]), _sign(cell, face))


def _face(cell: Image.Image) -> Colour:
    """Return the colour of the tile: from inside its rim, unless a large sign fills that part."""
    inner, outer = _median(cell, _AROUND_SIGN), _median(cell, _AROUND_LARGE_SIGN)
    gap = round(
        sum(share * abs(a - b) for share, a, b in zip(_CONTRAST, inner, outer, strict=False))
    )
    if gap < 5:
        return inner

    def share_of(colour: Colour) -> float:
        counts = _ink(cell, colour).histogram(_AROUND_SIGN)
        return sum(counts[: gap // 4 + 2]) / sum(counts)

    own = share_of(inner)
    return outer if own < 0.66 and share_of(outer) > 0.3 * own else inner


def _median(cell: Image.Image, mask: Image.Image) -> Colour:
    counts = cell.histogram(mask)
    return tuple([_quantile(counts[start : start + 256], 0.5) for start in (0, 256, 512)])


def _ink(cell: Image.Image, face: Colour) -> Image.Image:
    return ImageChops.difference(cell, Image.new("RGB", cell.size, face)).convert("L", _CONTRAST)


def _quantile(counts: list[int], share: float) -> int:
    sums = list(accumulate(counts))
    return bisect_left(sums, sums[-1] * share)


def _sign(cell: Image.Image, face: Colour) -> Sign | None:
    ink = _ink(cell, face)
    contrast = _quantile(ink.crop((6, 6, 18, 18)).histogram(), 0.95)
    if contrast < _FAINTEST_SIGN:
        return None
    mask = _joined_to_middle(threshold(ink, round(contrast * 0.45)))
    if not (box := mask.getbbox()):
        return None
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    spare = max(0, height * 0.55 - width) / 2  # A thin 1 must not be stretched into a block.
    frame = (max(0, left - spare), top, min(SIDE, right + spare), bottom)
    shape = ink.resize((_SHAPE_SIDE, _SHAPE_SIDE), Image.Resampling.BILINEAR, frame).tobytes()
    counts = cell.histogram(ImageChops.darker(mask, threshold(ink, round(contrast * 0.6))))
    channels = [counts[start : start + 256] for start in (0, 256, 512)]
    spread = max(_quantile(part, 0.85) - _quantile(part, 0.15) for part in channels)
    red, green, blue = colour = [_quantile(part, 0.5) for part in channels]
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
    change = tuple(part - base for part, base in zip(colour, face, strict=True))
    scaled = [level / contrast if level < contrast else 1.0 for level in shape]
    return Sign(tuple(scaled), measures, change, contrast)


def _joined_to_middle(mask: Image.Image) -> Image.Image:
    """Keep the ink that is connected to the middle of the cell, and is no part of its rim."""
    packed = mask.convert("1", dither=Image.Dither.NONE).tobytes()
    marked = int.from_bytes(packed)
    ink = marked & _INSIDE
    for line in _RIM_LINES:
        if (marked & line).bit_count() >= SIDE - 2:
            ink &= ~line
    kept, before = ink & _MIDDLE, 0
    while kept != before:
        before = kept
        kept = (kept | kept << 1 | kept >> 1 | kept << SIDE | kept >> SIDE) & ink
    return _mask(kept)
