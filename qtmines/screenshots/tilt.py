"""Straightening a picture that is turned by a few degrees, as a photograph of a screen is."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from math import ceil, cos, radians, sin
from typing import cast

from PIL import Image, ImageChops

from qtmines.core.position import Edge
from qtmines.screenshots.reading import Reading

_MOST_DEGREES = 10
_LEAST_DEGREES = 0.25  # Less does no harm.
_LEAST_GAIN = 1.5
_ASIDE = cast(tuple[int, int], (0.5, 0.5))  # Pillow takes fractions too.
_SIDE = 400  # Pixels. The angle is measured at about this size.
_STEPS = [min(255, 6 * max(0, level - 2)) for level in range(256)]


def tilt_of(picture: Image.Image, thorough: bool) -> float:
    """Return the turn to the left, in degrees, that lines up the picture's edges best.

    Unless `thorough`, it is enough that they line up better now than at a slight turn either way.
    """
    grey = picture.reduce(ceil(max(picture.size) / _SIDE)).convert("L")
    if min(grey.size) < 30:
        return 0
    steps = (ImageChops.difference(grey, ImageChops.offset(grey, *by)) for by in ((1, 0), (0, 1)))
    # The picture's own border is no evidence: it is always straight.
    edges = ImageChops.lighter(*steps).point(_STEPS).crop((2, 2, grey.width - 2, grey.height - 2))

    def sharpness(angle: float) -> float:
        # Half a pixel aside, so that no angle gains by being sampled without blur.
        turned = edges.rotate(angle, Image.Resampling.BILINEAR, translate=_ASIDE).convert("F")
        width, height = turned.size
        profiles = (
            turned.resize(size, Image.Resampling.BOX).tobytes()
            for size in ((width, 1), (1, height))
        )
        return sum(
            (a - b) ** 2 for one in profiles for a, b in pairwise(memoryview(one).cast("f")[2:-2])
        )

    if not thorough and sharpness(0) > 1.2 * max(sharpness(-0.8), sharpness(0.8)):
        return 0
    best = 0.0
    for step, reach in ((0.8, int(_MOST_DEGREES / 0.8)), (0.2, 3), (0.05, 2)):
        best = max((best + step * trial for trial in range(-reach, reach + 1)), key=sharpness)
    is_clear = abs(best) >= _LEAST_DEGREES and sharpness(best) > _LEAST_GAIN * sharpness(0)
    return round(best, 2) if is_clear else 0


def straightened(picture: Image.Image, tilt: float) -> Image.Image:
    if not tilt:
        return picture
    return picture.rotate(tilt, Image.Resampling.BICUBIC, expand=True, fillcolor="grey")


def within_original(reading: Reading, size: tuple[int, int], turned: tuple[int, int]) -> Reading:
    """Trust nothing in the corners that straightening added: they look like a margin."""
    is_seen, grid = _seen(reading, size, turned), reading.grid
    width, height, out = grid.width, grid.height, 0.3
    ends = {
        Edge.TOP: ((0, -out), (width, -out)),
        Edge.RIGHT: ((width + out, 0), (width + out, height)),
        Edge.BOTTOM: ((0, height + out), (width, height + out)),
        Edge.LEFT: ((-out, 0), (-out, height)),
    }
    unseen = {edge for edge in Edge if not all(is_seen(*end) for end in ends[edge])} - reading.cut
    sliced = {
        cell
        for cell in range(grid.size)
        for row, column in [grid.place(cell)]
        if not all(is_seen(column + x, row + y) for x in (0.15, 0.85) for y in (0.15, 0.85))
    }
    return replace(
        reading,
        unsure=reading.unsure | sliced,
        cut=reading.cut | unseen,
        unsure_edges=reading.unsure_edges | unseen,
    )


def _seen(
    reading: Reading, size: tuple[int, int], turned: tuple[int, int]
) -> Callable[[float, float], bool]:
    """Return a test for whether a place on the board, in cells, lies in the original picture."""
    (left, top, right, bottom), angle = reading.box, radians(reading.tilt)

    def is_seen(column: float, row: float) -> bool:
        x = left + column * (right - left) / reading.grid.width - turned[0] / 2
        y = top + row * (bottom - top) / reading.grid.height - turned[1] / 2
        across, down = x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)
        return abs(across) < size[0] / 2 and abs(down) < size[1] / 2

    return is_seen
