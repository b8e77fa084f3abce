"""Digits, flags, mines and other signs in random styles, each on a clear square."""

import math
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

Colour = tuple[int, int, int]
SIDE = 96

# Strokes through points of a 3 x 5 grid, each point as two digits: its column and its row.
_STROKES = {
    "0": ["00 20 24 04 00"],
    "1": ["10 14", "01 10 14", "01 10 14,04 24", "00 10 14,04 24", "01 10 14,04 24"],
    "2": ["00 20 22 02 04 24", "01 00 20 21 03 04 24"],
    "3": ["00 20 24 04,12 22", "00 20 24 04,02 22", "00 20 21 12 23 24 04"],
    "4": ["00 02 22,20 24", "10 02 22,20 24", "24 20 03 23", "00 03 23,21 24"],
    "5": ["20 00 02 22 24 04"],
    "6": ["20 00 04 24 22 02", "10 01 04 24 22 02"],
    "7": ["00 20 21 14", "00 20 24", "01 00 20 21 13 14"],
    "8": ["00 20 24 04 00,02 22"],
    "?": ["01 00 20 22 12 13,14 14"],
}
POINTER = [(0, 0), (0, 16), (4, 12), (7, 19), (9, 18), (7, 11), (11, 11)]


def all_fonts(folder: Path = Path("/usr/share/fonts")) -> list[Path]:
    return sorted(folder.rglob("*.[ot]tf"))


def is_for_text(font: Path) -> bool:
    unwanted = ("ital", "obli", "thin", "light", "symbol", "d05", "z003", "math", "emoji")
    return not any(word in font.name.lower() for word in (*unwanted, "awesome", "icons"))


@cache
def system_fonts() -> list[Path]:
    """Return the upright fonts of this system that are made for text."""
    return list(filter(is_for_text, all_fonts()))


class Lettering:
    """One style of digits: a font made bolder or wider, or square strokes."""

    def __init__(self, random: Random, fonts: list[Path], blocky: bool = False) -> None:
        self._font = (
            ImageFont.truetype(random.choice(fonts), 70) if fonts else ImageFont.load_default(70)
        )
        self._strokes = {sign: random.choice(ways) for sign, ways in _STROKES.items()}
        self._blocky = blocky or random.random() < 0.15
        self._bolder = random.choice([0, 0, 0, 1, 2, 3])
        self._pen = random.randint(8, 15), random.uniform(1, 1.6)
        self._pixels = self._blocky and random.random() < 0.5
        self._height = random.uniform(0.56, 0.8) if blocky else random.uniform(0.38, 0.8)
        self._stretch = random.uniform(0.9, 1.4)
        self._aspect = random.uniform(0.85, 1.1) if blocky else random.uniform(0.6, 1)
        self._shift = random.uniform(-0.03, 0.03), random.uniform(-0.05, 0.05)

    def draw(self, sign: str, colour: Colour, outline: Colour | None = None) -> Image.Image:
        shape = self._stroked(sign) if self._blocky and sign in _STROKES else self._typed(sign)
        height = round(self._height * SIDE)
        aspect = shape.width / shape.height * (self._aspect if self._blocky else self._stretch)
        shape = shape.resize((min(round(height * aspect), 78), height), Image.Resampling.BILINEAR)
        mask = Image.new("L", (SIDE, SIDE))
        x, y = (SIDE - shape.width) / 2, (SIDE - height) / 2
        mask.paste(shape, (round(x + self._shift[0] * SIDE), round(y + self._shift[1] * SIDE)))
        symbol = Image.new("RGBA", mask.size, (*(outline or colour), 0))
        if outline:
            symbol.paste((*outline, 255), mask=mask.filter(ImageFilter.MaxFilter(5)))
        symbol.paste((*colour, 255), mask=mask)
        return symbol

    def _typed(self, text: str) -> Image.Image:
        mask = Image.new("L", (220, 130))
        ImageDraw.Draw(mask).text((15, 5), text, 255, self._font, stroke_width=self._bolder)
        return mask.crop(mask.getbbox())

    def _stroked(self, sign: str) -> Image.Image:
        mask = Image.new("L", (100, 100))
        draw = ImageDraw.Draw(mask)
        tall, wide = self._pen[0] / 2, self._pen[0] * self._pen[1] / 2
        span = (60 - 2 * wide) / 2 * (0.7 if sign == "1" else 1)
        for stroke in self._strokes[sign].split(","):
            points = [
                (20 + int(x) * span, 20 + int(y) * (15 - tall / 2))
                for x, y in map(list, stroke.split())
            ]
            for (x0, y0), (x1, y1) in pairwise(points):
                for step in range(13):
                    x, y = x0 + (x1 - x0) * step / 12, y0 + (y1 - y0) * step / 12
                    draw.rectangle((x - wide, y - tall, x + wide, y + tall), 255)
        if sign in "023568":
            mask = mask.filter(ImageFilter.BoxBlur(tall * 0.9)).point(lambda v: 255 * (v > 135))
        mask = mask.crop(mask.getbbox())
        if self._pixels:
            coarse = mask.resize((max(2, round(mask.width / 6)), 10), Image.Resampling.BOX)
            mask = coarse.point(lambda v: 255 * (v > 120)).resize(
                mask.size, Image.Resampling.NEAREST
            )
        return mask


def flag(random: Random, cloth: Colour, pole: Colour) -> Image.Image:
    symbol = Image.new("RGBA", (SIDE, SIDE), (*cloth, 0))
    draw = ImageDraw.Draw(symbol)
    top, bottom = random.uniform(10, 28), random.uniform(68, 86)
    reach, drop = random.uniform(26, 56), random.uniform(24, 44)
    way = random.choice([-1, 1])
    x = 48 - way * reach * random.uniform(0.15, 0.55)
    foot = x + random.choice([0, 0, 0, way * 12])
    draw.line((x, top, foot, bottom), pole, random.randint(3, 9))
    if random.random() < 0.65:
        half, middle = random.uniform(8, 26), random.choice([foot, (foot + 48) / 2])
        draw.rectangle((middle - half, bottom - random.uniform(4, 12), middle + half, bottom), pole)
        if random.random() < 0.6:
            draw.rectangle((middle - half / 2, bottom - 17, middle + half / 2, bottom), pole)
    tip, wave = x + way * reach, random.uniform(-5, 8)
    outline = random.choice(
        [
            [(tip, top + drop * random.uniform(0.4, 0.6))],
            [(tip, top + drop * random.uniform(0.3, 1))],
            [(tip, top + wave), (tip, top + drop * 0.85 + wave)],
        ]
    )
    edge = pole if random.random() < 0.2 else None
    if random.random() < 0.15:  # Only an outline, as in sets of icons.
        draw.line([(x, top), *outline, (x, top + drop)], cloth, random.randint(4, 7), "curve")
    else:
        draw.polygon([(x, top), *outline, (x, top + drop)], cloth, edge, 3)
    return symbol


def mine(random: Random, colour: Colour) -> Image.Image:
    symbol = Image.new("RGBA", (SIDE, SIDE), (*colour, 0))
    draw = ImageDraw.Draw(symbol)
    radius = random.uniform(17, 30)
    spikes, reach = random.choice([0, 6, 8, 8, 8, 12]), radius + random.uniform(5, 12)
    width = random.randint(4, 10)
    for spike in range(spikes):
        angle = 2 * math.pi * spike / spikes
        draw.line(
            (48, 48, 48 + reach * math.sin(angle), 48 + reach * math.cos(angle)), colour, width
        )
    if spikes and random.random() < 0.15:
        return symbol
    if random.random() < 0.25:
        return _bomb(random, colour)
    draw.ellipse((48 - radius, 48 - radius, 48 + radius, 48 + radius), colour)
    if (style := random.random()) < 0.5:
        draw.ellipse((35, 35, 47, 47), "white")
    elif style < 0.75:
        core = radius * random.uniform(0.4, 0.8)
        glow = random.choice(["yellow", "orange", "red", "grey"])
        draw.ellipse((48 - core, 48 - core, 48 + core, 48 + core), glow)
    return symbol


def _bomb(random: Random, colour: Colour) -> Image.Image:
    """Return a ball with a fuse."""
    symbol = Image.new("RGBA", (SIDE, SIDE), (*colour, 0))
    draw, radius, lean = ImageDraw.Draw(symbol), random.uniform(18, 31), random.uniform(-0.9, 0.9)
    right, up = radius * math.sin(lean), radius * math.cos(lean)
    x, y = 48 - 0.25 * right, 48 + 0.25 * up
    tip = x + 1.55 * right, y - 1.55 * up
    draw.line((x, y, x + 1.2 * right, y - 1.2 * up), colour, round(radius * 0.6))
    draw.line((x, y, *tip), colour, random.randint(3, 6))
    draw.circle((x, y), radius, colour)
    if random.random() < 0.6:
        draw.circle(tip, random.uniform(4, 10), random.choice(["orange", "yellow", "red"]))
    if random.random() < 0.5:
        draw.circle((x - radius / 3, y - radius / 3), radius / 4, "grey")
    return symbol


def stroke(random: Random, colour: Colour) -> Image.Image:
    """Return a part of a line or a ring that was drawn across the board."""
    symbol = Image.new("RGBA", (SIDE, SIDE), (*colour, 0))
    angle, radius = random.uniform(0, math.tau), random.choice([70, 120, 200, 2000])
    away = radius + random.uniform(-22, 22)
    centre = 48 + away * math.cos(angle), 48 + away * math.sin(angle)
    ImageDraw.Draw(symbol).circle(centre, radius, None, colour, random.randint(6, 14))
    return symbol


def other_sign(random: Random, lettering: Lettering, colour: Colour) -> Image.Image:
    """Return what players and helpers put on covered cells: ticks, odds, the pointer and so on."""
    symbol = Image.new("RGBA", (SIDE, SIDE), (*colour, 0))
    draw, width = ImageDraw.Draw(symbol), random.randint(6, 13)
    match random.randrange(14):
        case 0:
            draw.line((24, 50, 41, 68, 73, 28), colour, width, "curve")
        case 1:
            draw.line((24, 24, 72, 72), colour, width)
            draw.line((72, 24, 24, 72), colour, width)
        case 2:
            text = f"{random.randint(10, 99)}{random.choice(['', '%'])}"
            draw.text((48, 48), text, colour, ImageFont.load_default(random.randint(32, 44)), "mm")
        case 3:
            inset = random.uniform(16, 32)
            box, fill = (
                (inset, inset, 96 - inset, 96 - inset),
                random.choice([colour, colour, None]),
            )
            draw.rounded_rectangle(box, random.choice([0, 0, 8]), fill, colour, 4)
        case 4:
            draw.line((48, 20, 48, 56), colour, width)
            draw.line((48, 64, 48, 76), colour, width)
        case 5 | 6:
            x, y, size = random.uniform(20, 52), random.uniform(12, 52), random.uniform(1.5, 4)
            arrow = [(x + size * right, y + size * down) for right, down in POINTER]
            inside, edge = random.sample(["white", "black"], 2)
            draw.polygon(arrow, inside, edge, round(size))
        case 7 | 8:  # A dot. A large one in the middle would be a mine.
            radius = random.uniform(9, 22)
            x, y = (
                48 + random.choice([-1, 1]) * random.uniform(0.6, 1.2) * (radius - 4)
                for _axis in "xy"
            )
            draw.circle((x, y), radius, colour)
        case 9:
            draw.circle((48, 48), random.uniform(22, 44), None, colour, width)
        case 10:
            return stroke(random, colour)
        case _:
            return lettering.draw("?", colour)
    return symbol
