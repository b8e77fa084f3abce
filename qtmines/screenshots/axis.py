"""The columns or the rows of a board, and fitting them to the lines in a picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil
from operator import mul
from statistics import linear_regression, median

from PIL import Image

from qtmines.screenshots.edges import STRIP

_FINE = 4  # Samples for each pixel.
_SQUARED = [level * level // 255 for level in range(256)]


@dataclass(frozen=True, slots=True)
class CellAxis:
    start: float
    pitch: float
    count: int
    offsets: tuple[float, ...] = ()  # Of each line from its even place, if they are uneven.

    @classmethod
    def through(cls, lines: Sequence[float]) -> "CellAxis":
        start, pitch = lines[0], (lines[-1] - lines[0]) / (len(lines) - 1)
        offsets = tuple(line - start - index * pitch for index, line in enumerate(lines))
        return cls(start, pitch, len(lines) - 1, offsets)

    @property
    def end(self) -> float:
        return self.line(self.count)

    def line(self, index: float) -> float:
        return self.start + index * self.pitch

    def lines(self) -> list[float]:
        return [self.line(index) + self._offset(index) for index in range(self.count + 1)]

    def _offset(self, index: int) -> float:
        """Beyond an end, uneven lines are taken to drift on as they did before it."""
        if not self.offsets:
            return 0
        if 0 <= index <= self.count:
            return self.offsets[index]
        end, inside = (0, 3) if index < 0 else (self.count, self.count - 3)
        drift = (self.offsets[end] - self.offsets[inside]) / (end - inside)
        return self.offsets[end] + drift * min(max(index - end, -2), 2)

    def placed(self, factor: int, shift: float) -> "CellAxis":
        offsets = tuple(offset * factor for offset in self.offsets)
        return CellAxis(self.start * factor + shift, self.pitch * factor, self.count, offsets)

    def part(self, first: int, last: int) -> "CellAxis":
        """Return the cells from one line to another, which may lie outside."""
        offsets = tuple(map(self._offset, range(first, last + 1))) if self.offsets else ()
        return CellAxis(self.line(first), self.pitch, last - first, offsets)


def fit(edges: Image.Image, axis: CellAxis, other: CellAxis, slack: float) -> CellAxis:
    """Move an axis onto the upright edges that lie within the `other` one.

    All its cells are laid over each other. The right pitch is the one at which their edges pile
    up most sharply, and the middle of the pile is the line. An end may move by `slack` cells.
    """
    top, bottom = max(0, other.start / STRIP), min(edges.height, other.end / STRIP)
    if bottom <= top or axis.count < 2:
        return axis
    profile = edges.resize((edges.width, 1), Image.Resampling.BOX, (0, top, edges.width, bottom))
    # Squaring favours lines, which run through every cell, over the strokes of digits.
    fine = profile.point(_SQUARED).resize((edges.width * _FINE, 1), Image.Resampling.BILINEAR)
    margin = ceil(5 * axis.pitch * _FINE)
    samples = bytes(margin) + fine.tobytes()
    middle, length = axis.line(axis.count / 2), round(axis.pitch * _FINE)

    def around_lines(axis: CellAxis) -> list[bytes]:
        lines = axis.lines()[1:-1]
        starts = (max(0, margin + round(line * _FINE) - length // 2) for line in lines)
        return [samples[start : start + length].ljust(length, b"\0") for start in starts]

    def pile(axis: CellAxis) -> list[int]:
        return list(map(sum, zip(*around_lines(axis), strict=True)))

    def sharpness(axis: CellAxis) -> int:
        heights = pile(axis)
        return length * sum(map(mul, heights, heights)) - sum(heights) ** 2

    def even(pitch: float, shift: float = 0) -> CellAxis:
        return CellAxis(middle + shift - pitch * axis.count / 2, pitch, axis.count)

    pitch, step = axis.pitch, 2 * slack * axis.pitch / axis.count / 5
    for reach in (5, 3):
        trials = [pitch + trial * step for trial in sorted(range(-reach, reach + 1), key=abs)]
        if abs(other.pitch / pitch - 1) < 0.05:  # Most cells are square.
            trials.append(other.pitch)
        pitch = max(map(even, trials), key=sharpness).pitch
        step /= 4
    best = even(pitch, _peak(pile(even(pitch)), 0.5))
    uneven = _with_offsets(best, [_peak(list(part), 0.25) for part in around_lines(best)])
    return uneven if sharpness(uneven) > 1.05 * sharpness(best) else best


def _peak(ring: list[int], reach: float) -> float:
    """Return how many pixels from the middle of a cell-long profile its edges gather."""
    length = len(ring)
    radius = max(1, round(length * 0.1))
    for _pass in range(3):
        sums = [0, *accumulate(ring[-radius:] + ring + ring[:radius])]
        ring = [high - low for low, high in zip(sums, sums[2 * radius + 1 :], strict=False)]
    places = range(round(length * (0.5 - reach)), round(length * (0.5 + reach)))
    if not any(ring):
        return 0
    # An edge is marked on the pixel after it, whose middle is half a pixel further on.
    return (max(places, key=ring.__getitem__) - length // 2 + 0.5) / _FINE - 0.5


def _with_offsets(axis: CellAxis, inner: list[float]) -> CellAxis:
    """Follow lines that drift: some toolkits give their spare pixels to the first few cells."""
    if len(inner) < 5:
        return axis
    offsets = [median(inner[at : at + 3]) for at in range(len(inner) - 2)]
    first = median([inner[0], offsets[0], 3 * offsets[0] - 2 * offsets[1]])
    last = median([inner[-1], offsets[-1], 3 * offsets[-1] - 2 * offsets[-2]])
    offsets = [first, *offsets, last]
    if max(offsets) - min(offsets) < max(1.6, 0.06 * axis.pitch):
        return axis
    offsets = [(4 * offsets[0] - offsets[3]) / 3, *offsets, (4 * offsets[-1] - offsets[-4]) / 3]
    slope, shift = linear_regression(range(len(offsets)), offsets)
    rest = tuple(offset - shift - slope * index for index, offset in enumerate(offsets))
    return CellAxis(axis.start + shift, axis.pitch + slope, axis.count, rest)
