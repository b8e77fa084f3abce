"""The small, separate patches of ink in a picture. Digits are among them."""

import re
from typing import NamedTuple

from PIL import Image, ImageChops

from qtmines.screenshots.edges import threshold

_FAINTEST = 28  # The step from a pixel to the next at the outline of a sign, of 255.
_MOST_RUNS = 90_000  # More is a photograph or noise, and would be slow.
_RUN = re.compile(rb"\xff+")


class Blot(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def height(self) -> int:
        return self.bottom - self.top


def blots(picture: Image.Image) -> list[Blot]:
    """Return the boxes round the outlines that have about the shape of a digit."""
    steps = (
        ImageChops.difference(picture, ImageChops.offset(picture, *by)) for by in ((1, 0), (0, 1))
    )
    red, green, blue = ImageChops.lighter(*steps).split()
    outlines = threshold(ImageChops.lighter(red, ImageChops.lighter(green, blue)), _FAINTEST)
    # An outline is marked on the pixel after it, so it ends one pixel late.
    found = (
        Blot(left, top, right - 1, bottom - 1) for left, top, right, bottom in _joined(outlines)
    )
    return [
        one for one in found if 6 <= one.height <= 160 and one.right - one.left <= 1.15 * one.height
    ]


def _joined(marked: Image.Image) -> list[list[int]]:
    """Return the box round each set of white pixels that touch, joining them run by run."""
    pixels, width = marked.tobytes(), marked.width
    boxes: list[list[int]] = []
    parents: list[int] = []
    above: list[tuple[int, int, int]] = []
    runs = 0
    for y in range(marked.height):
        row, first = [], 0
        for run in _RUN.finditer(pixels[y * width : (y + 1) * width]):
            (start, end), own = run.span(), -1
            while first < len(above) and above[first][1] < start:
                first += 1
            for at in range(first, len(above)):
                if above[at][0] > end:
                    break
                other = above[at][2]
                while parents[other] != other:
                    other = parents[other]
                if own < 0:
                    own = other
                elif other != own:
                    parents[other], box, more = own, boxes[own], boxes[other]
                    box[:3] = min(box[0], more[0]), min(box[1], more[1]), max(box[2], more[2])
            if own < 0:
                parents.append(own := len(boxes))
                boxes.append([start, y, end, y + 1])
            else:
                box = boxes[own]
                box[0], box[2], box[3] = min(box[0], start), max(box[2], end), y + 1
            row.append((start, end, own))
        above = row
        if (runs := runs + len(row)) > _MOST_RUNS:
            return []
    return [box for index, box in enumerate(boxes) if parents[index] == index]
