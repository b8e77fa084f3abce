"""A board under a header with its counter and timer, in the ways that games lay those out."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image

from qtmines.screenshots.reading import Reading
from screenshots.counters import coloured, icon, printed, segments
from screenshots.scenes import encoded, game_under_way

STYLES = ("display", "words", "icons", "fraction", "bare", "captions", "decoys")
_LEVELS = ((9, 9, 10), (16, 16, 40), (30, 16, 99))
_DECOYS = ("Moves", "Lives", "Moves left", "Tiles left", "Cells remaining", "Time left", "Score")
_CELL = 24


class Game(NamedTuple):
    rows: list[str]
    mines: int
    seconds: int

    @property
    def flags(self) -> int:
        return "".join(self.rows).count("F")


def any_game(random: Random, is_trap: bool) -> Game:
    """A trap is a custom game of a standard size, whose timer and flags make the standard total."""
    width, height, standard = random.choice(_LEVELS)
    mines = standard + is_trap * random.choice([-2, -1, 1, 2, 5, 10])
    game = Game(game_under_way(random, width, height, mines), mines, random.randrange(1, 300))
    return game._replace(seconds=max(0, standard - game.flags)) if is_trap else game


def with_header(
    random: Random, game: Game, style: str, fonts: Sequence[Path] = ()
) -> tuple[Image.Image, Reading]:
    """Return a picture whose board is left blank, and the reading of that board's cells."""
    ground, colour = random.choice([(235, 20), (192, 0), (35, 230), (90, 255)])
    font, size = random.choice([*fonts] or [None]), random.choice([14, 16, 18, 22])
    left = game.mines - game.flags
    time = random.choice([f"{game.seconds}", f"{game.seconds:03}"])
    if style != "bare" and random.random() < 0.3:
        time = "{}:{:02}".format(*divmod(game.seconds, 60))
    if style == "display":
        look, unlit = random.random(), random.choice([0, 0.25])
        shown = (segments(Random(look), f"{n:03}", size + 6, unlit) for n in (left, game.seconds))
        parts = [coloured(ink, (255, 0, 0), (0, 0, 0), 3) for ink in shown]
    else:
        word = random.choice(["Mines", "Mines left", "Bombs", "Flags remaining"])
        counter, timer = {
            "words": (f"{word}: {left}", f"Time: {time}"),
            "fraction": (f"{game.flags}{random.choice(['/', ' / '])}{game.mines}", time),
            "decoys": (
                f"{random.choice(_DECOYS)}: {game.seconds}",
                f"{random.choice(_DECOYS)}: {game.mines + 3}",
            ),
        }.get(style, (f"{left}", time))
        inks = [printed(text, font, size) for text in (counter, timer)]
        if style == "icons":
            kinds = random.choice(["flag", "mine"]), "clock"
            inks = [_after(icon(random, kinds[at], size), inks[at]) for at in (0, 1)]
        if style == "captions":
            names = (printed(name, font, 12) for name in (word.upper(), "TIME"))
            inks = [_under(*pair) for pair in zip(names, inks, strict=True)]
        parts = [coloured(ink, (colour,) * 3, (ground,) * 3, 3) for ink in inks]
        random.shuffle(parts)
    width, height = len(game.rows[0]) * _CELL, len(game.rows) * _CELL
    spare = max(12, (parts[0].width + parts[1].width + 40 - width) // 2)
    picture = Image.new("RGB", (width + 2 * spare + 24, height + 70), (ground,) * 3)
    for part, x in zip(parts, (14, picture.width - 14 - parts[1].width), strict=True):
        picture.paste(part, (x, 28 - part.height // 2))
    picture = Image.open(BytesIO(encoded(picture, random.choice([None, None, 85])))).convert("RGB")
    reading = Reading(tuple(game.rows), (spare + 12, 56, spare + 12 + width, 56 + height))
    return picture, replace(reading, plain_flags=reading.position.flags)


def _under(caption: Image.Image, text: Image.Image) -> Image.Image:
    ink = Image.new("L", (max(caption.width, text.width), caption.height + 7 + text.height))
    ink.paste(caption, ((ink.width - caption.width) // 2, 0))
    ink.paste(text, ((ink.width - text.width) // 2, caption.height + 7))
    return ink


def _after(symbol: Image.Image, text: Image.Image) -> Image.Image:
    ink = Image.new("L", (symbol.width + 9 + text.width, max(symbol.height, text.height)))
    ink.paste(symbol, (0, (ink.height - symbol.height) // 2))
    ink.paste(text, (symbol.width + 9, (ink.height - text.height) // 2))
    return ink
