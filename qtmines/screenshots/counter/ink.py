"""Find the separate marks in a part of a picture: letters, digits, dots and icons."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PIL import Image, ImageChops

from qtmines.screenshots.patches import patches

_FAINTEST = 22  # Of 255.
_MOST_RUNS = 12_000  # More are a photograph or a page of text, and would take long.
_SPECK = 4  # Its width and height together.
_WIDEST_SLIT = 14


class Mark(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def joined(self, other: "Mark") -> "Mark":
        return Mark(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def moved(self, x: int, y: int) -> "Mark":
        return Mark(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def gap(self, other: "Mark") -> int:
        """The room between the two from side to side, which is negative if they overlap."""
        return max(self.left - other.right, other.left - self.right)

    def gap_down(self, other: "Mark") -> int:
        return max(self.top - other.bottom, other.top - self.bottom)

    def overlaps(self, other: "Mark") -> bool:
        return self.gap(other) < 0 and self.gap_down(other) < 0


class Ink(NamedTuple):
    """All that stands out from its ground in one way."""

    strength: Image.Image
    marks: list[Mark]  # From left to right.
    is_red: bool


def inks(picture: Image.Image, thickest: int) -> Iterator[Ink]:
    """Yield the red, the light and the dark strokes that are thinner than `thickest`."""
    thickest = min(thickest, *picture.size)
    redness = _redness(picture)
    grey = picture.convert("L", (0.4, 0.4, 0.2, 0))
    # A red display's unlit segments have up to half the strength of its lit ones.
    for levels, share in ((redness, 0.53), (grey, 0.4), (ImageChops.invert(grey), 0.4)):
        if levels is redness and not any(levels.histogram()[4 * _FAINTEST :]):
            continue
        darkest = _spread(levels, ImageChops.darker, 0, thickest)
        ground = _spread(darkest, ImageChops.lighter, 1 - thickest, thickest)
        strength = ImageChops.subtract(levels, ground)
        least = [max(_FAINTEST, round(share * level)) for level in range(256)]
        is_red = levels is redness
        reach = thickest * (5 if is_red else 1)  # A whole place of a display may be unlit.
        inked = ImageChops.subtract(strength, _strongest_near(strength, reach).point(least))
        yield Ink(strength, _whole(_pieces(inked, 4 * thickest), is_red), is_red)


def _redness(picture: Image.Image) -> Image.Image:
    red, green, blue = picture.split()
    redness = ImageChops.subtract(red, ImageChops.lighter(green, blue))
    # Smoothed text has a red fringe on one side of each stroke, and a blue one on the other.
    return ImageChops.subtract(redness, _strongest_near(ImageChops.subtract(blue, red), 7))


def _spread(
    levels: Image.Image,
    pick: Callable[[Image.Image, Image.Image], Image.Image],
    start: int,
    size: int,
) -> Image.Image:
    """Pick from the square that starts so far from each pixel. Pillow's filters take far longer."""
    width, height = levels.size
    spread = levels.crop((start, start, width, height))
    reach = 1
    while reach < size:
        step = min(reach, size - reach)
        for x, y in ((step, 0), (0, step)):
            spread = pick(spread, spread.crop((x, y, x + spread.width, y + spread.height)))
        reach += step
    return spread.crop((0, 0, width, height))


def _strongest_near(strength: Image.Image, reach: int) -> Image.Image:
    return _spread(strength, ImageChops.lighter, -reach // 2, reach)


def _pieces(inked: Image.Image, longest: int) -> list[Mark]:
    """Return the box of each connected piece, but for lines and frames."""
    marks = []
    for patch in patches(inked, _MOST_RUNS):
        mark = Mark(*patch[:4])
        filled = patch.pixels / (mark.width * mark.height)
        is_frame = filled < 0.25 and mark.width > 1.4 * mark.height
        is_line = mark.width > 9 * mark.height or mark.height > max(longest, 16 * mark.width)
        if not is_frame and not is_line:
            marks.append(mark)
    return marks


def _whole(pieces: list[Mark], is_red: bool) -> list[Mark]:
    """Join the pieces that stand one above the other, as a digit's segments do."""
    done = [piece for piece in pieces if piece.width + piece.height <= _SPECK]
    growing: list[Mark] = []
    for piece in sorted(set(pieces).difference(done)):
        done += [mark for mark in growing if mark.right < piece.left]
        growing = [mark for mark in growing if mark.right >= piece.left]
        whole = piece
        while other := next((one for one in growing if _are_stacked(one, whole, is_red)), None):
            growing.remove(other)
            whole = whole.joined(other)
        growing.append(whole)
    marks = sorted(done + growing)
    return _with_sides(marks) if is_red else marks


def _with_sides(marks: list[Mark]) -> list[Mark]:
    """Join the upright segments that a slit parts from the rest of their digit."""
    found: list[Mark] = []
    for mark in marks:
        if mark.height > 3 * mark.width + _SPECK:
            rest = next((one for one in found[::-1] if _is_side_of(mark, one)), None)
            if rest:
                found[found.index(rest)] = rest.joined(mark)
                continue
        found.append(mark)
    return found


def _is_side_of(side: Mark, rest: Mark) -> bool:
    shorter, height = sorted((side.height, rest.height))
    if side.gap_down(rest) > -0.7 * shorter or side.gap(rest) > max(1, height / 16):
        return False
    return shorter > 0.4 * height and side.right - rest.left <= 0.68 * height


def _are_stacked(one: Mark, other: Mark, is_red: bool) -> bool:
    """Red pieces may lie further apart: they are mostly segments, with no other text near."""
    if (gap := one.gap_down(other)) > _WIDEST_SLIT:
        return False
    has_bar = one.width > 1.5 * one.height or other.width > 1.5 * other.height
    if one.gap(other) >= has_bar:
        return False
    if gap < -0.6 * max(one.height, other.height):
        return False  # Side by side, as a slash leans over a digit.
    shorter, longer = sorted(max(mark.width, mark.height) for mark in (one, other))
    if is_red:
        return gap <= min(0.8 * longer, shorter + 1)
    narrower, wider = sorted((one.width, other.width))
    return gap <= min(0.3 * longer, 0.4 * shorter + 1) and wider <= 8 * narrower + 4
