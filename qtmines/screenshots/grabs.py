"""Pixels from the screen, and painting our own window out of them."""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from PIL import Image, ImageChops

from qtmines.screenshots.reading import Box

PAINT = (255, 0, 255)  # No game has cells of this colour.
_TILE = 24  # Pixels. Our window is compared with the screen in squares of this side.
_TOLERANCE = 12  # Of 255, for a screen's colour correction.
_PROBE, _PROBE_COLOURS, _PROBES = 48, 8, 16  # The pixels in a probe, its least colours, how many.


class Grab(NamedTuple):
    width: int
    height: int
    bgrx: bytes  # Four bytes a pixel, as a screen gives them.

    def image(self) -> Image.Image:
        return Image.frombytes("RGB", (self.width, self.height), self.bgrx, "raw", "BGRX")


class Frame(NamedTuple):
    """A part of the screen, and what our own window draws there, if anything."""

    screen: Grab
    window: Grab | None = None
    corner: tuple[int, int] = (0, 0)  # Of `window`, in `screen`.
    title: int = 0  # The height of the title bar above `window`, which the system draws.


def picture_of(frame: Frame) -> Image.Image:
    """Return the frame with our own window painted out, wherever that is not hidden."""
    picture = frame.screen.image()
    if frame.window:
        _paint_out(picture, frame.window.image(), frame.corner, frame.title)
    return picture


def without_window(picture: Image.Image, window: Grab) -> Image.Image:
    """Paint our window out of a screenshot, if that has its very pixels anywhere."""
    ours = window.image()
    corner = _corner_of(ours, picture)
    if corner is not None:
        picture = picture.copy()
        _paint_out(picture, ours, corner, 0)
    return picture


def contrast(picture: Image.Image, box: tuple[float, float, float, float]) -> int:
    values = set(picture.crop(box).convert("L").tobytes())
    return max(values) - min(values)


def _paint_out(
    picture: Image.Image, window: Image.Image, corner: tuple[int, int], title: int
) -> None:
    """We know what the window shows, so it is in sight exactly where the picture agrees."""
    left, top = corner
    shown = picture.crop((left, top, left + window.width, top + window.height))
    difference = ImageChops.difference(shown, window).convert("L")

    def tile(x: int, y: int) -> Box:
        return x, y, min(x + _TILE, window.width), min(y + _TILE, window.height)

    def has_pattern(x: int, y: int) -> bool:
        return contrast(window, tile(x, y)) > 2 * _TOLERANCE

    differs = difference.point(lambda value: value > _TOLERANCE)
    corners = product(range(0, window.width, _TILE), range(0, window.height, _TILE))
    same = {at for at in corners if not differs.crop(tile(*at)).getbbox()}
    # A plain square may be another window's too, so it goes only beside one with a pattern.
    steps = list(product((-_TILE, 0, _TILE), repeat=2))
    for x, y in same & {(x + dx, y + dy) for x, y in same if has_pattern(x, y) for dx, dy in steps}:
        _x, _y, right, bottom = tile(x, y)
        picture.paste(PAINT, (left + x, top + (y or -title), left + right, top + bottom))


def _corner_of(window: Image.Image, picture: Image.Image) -> tuple[int, int] | None:
    """Return where two runs of the window's pixels agree that it lies."""
    pixels, corners = picture.tobytes(), set[tuple[int, int]]()
    for x, y, probe in islice(_probes(window), _PROBES):
        if (at := pixels.find(probe)) >= 0:
            row, column = divmod(at // 3, picture.width)
            if (corner := (column - x, row - y)) in corners:
                return corner
            corners.add(corner)
    return None


def _probes(window: Image.Image) -> Iterator[tuple[int, int, bytes]]:
    """Yield runs of pixels that occur once in the window, from all over it."""
    pixels = window.tobytes()
    places = list(product(range(0, window.width - _PROBE, _PROBE), range(0, window.height, 7)))
    for index in range(len(places)):
        x, y = places[index * 7919 % len(places)]
        start = 3 * (y * window.width + x)
        probe = pixels[start : start + 3 * _PROBE]
        if len(set(probe[1::3])) >= _PROBE_COLOURS and pixels.count(probe) == 1:
            yield x, y, probe
