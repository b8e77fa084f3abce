"""Counters and timers in random styles: printed text, seven segments, and their icons."""

import math
from pathlib import Path
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from screenshots.symbols import SIDE, Colour, flag, mine

# The segments of each digit: top, upper right, lower right, bottom, lower left, upper left, middle.
_LIT = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")
_ENDS = {
    "a": (0, 0, 1, 0),
    "b": (1, 0, 1, 1),
    "c": (1, 1, 1, 2),
    "d": (0, 2, 1, 2),
    "e": (0, 1, 0, 2),
    "f": (0, 0, 0, 1),
    "g": (0, 1, 1, 1),
}
_WHITE = (255, 255, 255)


def printed(text: str, font: Path | None, size: int, spacing: float = 0) -> Image.Image:
    """Return the ink of a line of text. `spacing` is added after each character, in pixels."""
    face = ImageFont.truetype(font, size) if font else ImageFont.load_default(size)
    ink = Image.new("L", (round((size + spacing) * (len(text) + 1)), 2 * size))
    draw, x = ImageDraw.Draw(ink), 2.0
    for part in text if spacing else [text]:
        draw.text((x, 1.4 * size), part, 255, face, "ls")
        x += face.getlength(part) + spacing
    return ink.crop(ink.getbbox())


def segments(random: Random, text: str, height: int, unlit: float = 0) -> Image.Image:
    """Return the ink of a seven-segment display, whose other segments glow by `unlit`."""
    thick = random.uniform(3, 8)  # Half a segment, in a digit 92 high.
    wide, tall = random.uniform(42, 58) - 2 * thick, 46 - thick
    pitch = wide + 2 * thick + random.uniform(7, 20)
    slit, mitred = random.choice([0, 1, 2, 3, 4]), random.random() < 0.5
    slant = random.choice([0, 0, 0, 0.1])
    hook = "f" * (random.random() < 0.3)  # Of a 7.
    ink = Image.new("L", (round(pitch * len(text) + 12), 92))
    draw = ImageDraw.Draw(ink)
    for place, digit in enumerate(text):
        lit = _LIT[int(digit)] + hook * (digit == "7")
        for name, (x0, y0, x1, y1) in _ENDS.items():
            # A mitred segment has its points at the digit's outer side.
            out = thick * mitred * {"a": -1, "f": -1, "e": -1, "g": 0}.get(name, 1)
            start = -thick * mitred * (name in "adfb") + slit
            end = (wide if y0 == y1 else tall) + thick * mitred * (name in "adec") - slit
            points = [(start, out), (start + thick + out, -thick), (end - thick - out, -thick)]
            points += [(end, out), (end - thick + out, thick), (start + thick - out, thick)]
            x, y = place * pitch + thick + x0 * wide, thick + y0 * tall
            corners = [(x + a, y + b) if x0 != x1 else (x + b, y + a) for a, b in points]
            level = 255 if name in lit else round(255 * unlit)
            if level:
                draw.polygon([(x + slant * (92 - y), y) for x, y in corners], level)
    return ink.resize((round(ink.width * height / 92), height), Image.Resampling.BILINEAR)


def icon(random: Random, kind: str, side: int) -> Image.Image:
    """Return the ink of a "flag", a "mine" or a "clock"."""
    if kind == "clock":
        ink = _clock(random)
    else:
        symbol = flag(random, _WHITE, _WHITE) if kind == "flag" else mine(random, _WHITE)
        ink = symbol.getchannel("A")
        if kind == "flag" and random.random() < 0.3:  # In outline.
            ink = ImageChops.subtract(ink, ink.filter(ImageFilter.BoxBlur(6)).point(_is_inside))
    ink = ink.crop(ink.getbbox())
    return ink.resize((max(1, side * ink.width // ink.height), side), Image.Resampling.BILINEAR)


def _is_inside(level: int) -> int:
    return 255 * (level > 250)


def _clock(random: Random) -> Image.Image:
    ink = Image.new("L", (SIDE, SIDE))
    draw, pen = ImageDraw.Draw(ink), random.randint(5, 10)
    is_solid = random.random() < 0.4
    draw.ellipse((12, 20, 84, 92), 255 * is_solid, 255, pen)
    if random.random() < 0.6:  # A stopwatch.
        half = random.uniform(6, 14)
        draw.rectangle((48 - half, 6, 48 + half, 13), 255)
        draw.line((48, 8, 48, 22), 255, pen)
        draw.line((72, 32, 82, 22), 255, pen * random.randrange(2))
    for angle in (0, random.uniform(0.8, 5.5))[: random.randint(1, 2)]:
        tip = 48 + 22 * math.sin(angle), 56 - 22 * math.cos(angle)
        draw.line((48, 56, *tip), 255 * (not is_solid), pen)
    return ink


def coloured(ink: Image.Image, colour: Colour, ground: Colour, margin: int) -> Image.Image:
    picture = Image.new("RGB", (ink.width + 2 * margin, ink.height + 2 * margin), ground)
    picture.paste(colour, (margin, margin), ink)
    return picture


def dithered(ink: Image.Image) -> Image.Image:
    """Draw the unlit segments on every other pixel only, as the classic display does."""
    odd = bytes(255 * ((x + y) % 2) for y in range(ink.height) for x in range(ink.width))
    lit = ink.point(lambda level: 255 * (level > 170))
    unlit = ink.point(lambda level: 128 * (level > 40))
    return ImageChops.lighter(lit, ImageChops.darker(unlit, Image.frombytes("L", ink.size, odd)))
