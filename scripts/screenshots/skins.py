"""Random skins: each draws a board in the manner of one family of Minesweepers."""

import colorsys
from collections.abc import Sequence
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

from screenshots import symbols
from screenshots.symbols import SIDE, Colour

FAMILIES = ("bevel", "dark bevel", "chequered", "glossy", "spaced", "ruled", "plain")

_USUAL_INKS = [
    (0, 0, 245),
    (0, 125, 0),
    (245, 0, 0),
    (0, 0, 125),
    (125, 0, 0),
    (0, 125, 125),
    (0, 0, 0),
    (110, 110, 110),
]


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def shade(colour: Colour, change: float) -> Colour:
    red, green, blue = (max(0, min(255, round(part + change))) for part in colour)
    return red, green, blue


def any_colour(random: Random, light: tuple[float, float], vivid: float = 1) -> Colour:
    parts = colorsys.hls_to_rgb(random.random(), random.uniform(*light), random.uniform(0, vivid))
    return round(parts[0] * 255), round(parts[1] * 255), round(parts[2] * 255)


def _brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


class Skin:
    """Draws rows of `0`-`8`, `H`, `F`, `*` (a mine), `?` (another sign on a covered cell) and
    `/` (a digit that was drawn over)."""

    def __init__(self, random: Random, family: str, fonts: Sequence[Path] = ()) -> None:
        self.family = family
        dark = family == "dark bevel" or (
            family in ("spaced", "ruled", "plain") and random.random() < 0.4
        )
        self._open = any_colour(random, (0.1, 0.25) if dark else (0.72, 0.92), 0.35)
        if "bevel" in family:
            self._covered = shade(self._open, random.choice([0, 0, 8, 18]))
        else:
            self._covered = self._open
            while abs(_brightness(self._covered) - _brightness(self._open)) < 22:
                self._covered = any_colour(random, (0.3, 0.68), 0.8)
        self._line = shade(self._open, -random.uniform(18, 30) if dark else -random.uniform(30, 80))
        self.page = shade(self._open, random.uniform(14, 30) * (-1 if dark else 1))
        if family == "plain" and random.random() < 0.6:
            self.page = self._open
        self._rim = random.uniform(7, 15) if "bevel" in family else random.uniform(2, 9)
        self._corner = random.choice([0, 6, 12, 18])
        self._line_width = random.randint(3, 6)
        self._chequer = random.uniform(7, 12)
        self._fade = random.uniform(15, 50)
        self._shine = Image.frombytes("L", (3, 3), random.randbytes(9)).resize((SIDE, SIDE))
        self._tints = family == "spaced" and random.random() < 0.3
        self._symbols = self._draw_symbols(random, list(fonts), dark)

    def _draw_symbols(
        self, random: Random, fonts: list[Path], dark: bool
    ) -> dict[str, Image.Image]:
        blocky = "bevel" in self.family and random.random() < 0.6
        lettering = symbols.Lettering(random, fonts, blocky)
        plain = (235, 235, 235) if dark else (25, 25, 25)
        inks = [mix(ink, plain, 0.55 if dark else random.uniform(0, 0.2)) for ink in _USUAL_INKS]
        if (style := random.random()) < 0.15:
            inks = [plain] * 8
        elif style < 0.5:
            inks = [any_colour(random, (0.6, 0.8) if dark else (0.2, 0.4)) for _ in inks]
        outline = shade(self._open, 50) if not dark and random.random() < 0.08 else None
        drawn = {
            str(number): lettering.draw(str(number), ink, outline)
            for number, ink in enumerate([plain, *inks])
        }
        stark = (240, 240, 240) if _brightness(self._covered) < 100 else (15, 15, 15)
        cloth = random.choice([(240, 20, 10), (240, 20, 10), (245, 80, 60), stark])
        if sum(abs(a - b) for a, b in zip(cloth, self._covered, strict=True)) < 170:
            cloth = stark
        drawn["F"] = symbols.flag(
            random, cloth, random.choice([stark, stark, cloth, (215, 215, 215)])
        )
        if random.random() < 0.06:
            drawn["F"] = lettering.draw("F", cloth)
        faint = mix(plain, self._open, random.uniform(0.3, 0.7))
        drawn["*"] = symbols.mine(random, random.choice([plain, plain, faint, (225, 90, 20)]))
        drawn["?"] = symbols.other_sign(
            random, lettering, pen := random.choice([stark, any_colour(random, (0.4, 0.6))])
        )
        drawn["/"] = Image.alpha_composite(
            drawn[random.choice("11234")], symbols.stroke(random, pen)
        )
        drawn["O"] = drawn.pop("0")  # A zero that is written out, as a few games do.
        return drawn

    def board(self, rows: Sequence[str], cell: int) -> Image.Image:
        picture = Image.new("RGB", (len(rows[0]) * cell, len(rows) * cell))
        tiles: dict[tuple[str, int], Image.Image] = {}
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                change = 0
                if self.family == "chequered":
                    change = round(-self._chequer * ((x + y) % 2))
                elif self.family == "glossy" and mark in "HF?":
                    change = round(self._fade * (0.5 - (x + y) / (len(row) + len(rows))) / 3) * 3
                if (mark, change) not in tiles:
                    tile = self._tile(mark, change)
                    tiles[mark, change] = tile.resize((cell, cell), Image.Resampling.BOX)
                picture.paste(tiles[mark, change], (x * cell, y * cell))
        return picture

    def _tile(self, mark: str, change: int) -> Image.Image:
        covered = mark in "HF?"
        face = shade(self._covered if covered else self._open, change)
        if self._tints and mark in "12345678":
            face = mix(face, mix((150, 240, 120), (255, 90, 40), int(mark) / 8), 0.3)
        tile = Image.new("RGB", (SIDE, SIDE), self.page if self.family == "spaced" else face)
        draw, rim, far = ImageDraw.Draw(tile), self._rim, SIDE - 1
        if self.family == "spaced":
            draw.rounded_rectangle((rim, rim, far - rim, far - rim), self._corner, face)
        elif "bevel" in self.family and covered:
            draw.polygon([(0, 0), (far, 0), (0, far)], shade(face, 55))
            draw.polygon([(far, far), (far, 0), (0, far)], shade(face, -60))
            draw.rectangle((rim, rim, far - rim, far - rim), face)
        elif self.family not in ("chequered", "plain"):
            if self.family == "glossy" and covered:
                tile.paste(shade(face, -self._fade / 2), (0, 0, SIDE, SIDE))
                tile.paste(shade(face, self._fade), mask=self._shine)
                draw.rounded_rectangle((6, 6, far - 2, far - 2), 8, None, shade(face, 35), 4)
            line = shade(self._line, -90) if self.family == "glossy" else self._line
            draw.rectangle((0, 0, far, self._line_width - 1), line)
            draw.rectangle((0, 0, self._line_width - 1, far), line)
        if symbol := self._symbols.get(mark):
            tile.paste(symbol, mask=symbol)
        return tile
