"""The small, separate patches of ink in a picture. Digits are among them."""

from typing import NamedTuple

from PIL import Image, ImageChops

from qtmines.screenshots.edges import threshold
from qtmines.screenshots.patches import patches

_FAINTEST = 28  # The step from a pixel to the next at the outline of a sign, of 255.
_MOST_RUNS = 90_000  # More is a photograph or noise, and would be slow.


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
        Blot(left, top, right - 1, bottom - 1)
        for left, top, right, bottom, _pixels in patches(outlines, _MOST_RUNS)
    )
    return [
        one for one in found if 6 <= one.height <= 160 and one.right - one.left <= 1.15 * one.height
    ]
