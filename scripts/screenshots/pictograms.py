"""Emoji and the icons of web pages, from whichever of their fonts are at hand."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

from screenshots.symbols import Colour

_EMOJI = {
    "counter": "🚩🚩🚩💣💣💣⛳🏴⚑",
    "clock": "⏱⏱⏰🕒🕐🕓🕘⌛⏳⏲",
    "other": "🙂😀😎😮😵🏆⭐❤💡🔄⚙🎯🔍🏠❓🎮👆💎🔊⏸",
}
# By the start of each font's file name.
_SIGNS = {
    "NotoColorEmoji": {**_EMOJI, "counter": _EMOJI["counter"][:-1]},
    "Symbola": _EMOJI,
    "FontAwesome": {
        "counter": "\uf024\uf11d\uf1e2",
        "clock": "\uf017\uf252\uf254\uf250",
        "other": "\uf118\uf091\uf005\uf004\uf0eb\uf021\uf013\uf002\uf015\uf059\uf01e\uf00a",
    },
    "MaterialIcons": {
        "counter": "\ue153\ue16e",
        "clock": "\ue425\ue8b5\ue88b\ue855",
        "other": "\ue7f2\ue838\ue87d\ue5d5\ue8b8\ue8b6\ue88a\ue887\ue042\ue5c4",
    },
}
_SIZE = 109  # The only one that the colour font has.


def pictogram_fonts(fonts: Sequence[Path]) -> list[Path]:
    return [font for font in fonts if font.name.startswith(tuple(_SIGNS))]


def pictogram(random: Random, font: Path, kind: str, colour: Colour) -> Image.Image:
    """Return a "counter", a "clock" or some "other" sign, on a clear ground."""
    signs = next(signs for name, signs in _SIGNS.items() if font.name.startswith(name))
    symbol = Image.new("RGBA", (2 * _SIZE, 2 * _SIZE), (*colour, 0))
    sign = random.choice(signs[kind])
    ImageDraw.Draw(symbol).text((9, 9), sign, colour, _loaded(font), embedded_color=True)
    return symbol.crop(symbol.getbbox())


@cache
def _loaded(font: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, _SIZE)
