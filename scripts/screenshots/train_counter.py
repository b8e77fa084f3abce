"""Train the networks that read a mine counter: characters.json and labels.json.

    PYTHONPATH=.:scripts python3 -m screenshots.train_counter [--lines N] [--fonts FOLDER]

It needs NumPy, and gains from many fonts, also those that `pictograms` names.
"""

import argparse
import string
from collections.abc import Iterator
from functools import reduce
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

from qtmines.screenshots.counter.ink import Ink, Mark, inks
from qtmines.screenshots.counter.shapes import (
    CHARACTERS,
    OTHER,
    WORDS,
    Word,
    character_features,
    label_features,
    parts,
)
from qtmines.screenshots.network import Vector
from screenshots.counters import coloured, dithered, icon, printed, segments
from screenshots.pictograms import pictogram, pictogram_fonts
from screenshots.scenes import encoded, scaled
from screenshots.skins import any_colour
from screenshots.symbols import SIDE, Lettering, all_fonts, is_for_text
from screenshots.train_signs import is_held_back
from screenshots.training import train

Examples = Iterator[tuple[Vector, int]]

# Letters that cannot be told from a digit are left out: their neighbours give them away.
_LETTERS = "".join(sorted(set(string.ascii_letters + "?#%&@<>+") - set("OoIlijDJ")))
_OTHERS = "Moves Lines Lives Minutes Hints Clicks Tiles Cells Coins Boxes Squares Turns Fields"
_WORDS = {
    Word.TIME: "Time Time Time Timer Timer Zeit Temps Tiempo Tempo Seconds Elapsed Time_left "
    "Time_elapsed Elapsed_time Time_remaining Total_time",
    Word.MINES: "Mines Mines Mines Mines Mines Bombs Bombs Minen Minas Mine Bombes Bombas",
    Word.FLAGS: "Flags Flags Flags Flags Marked Flagged Flag",
    Word.LEFT: "Left Remaining",
    Word.MINES_LEFT: "Mines_left Mines_left Bombs_left Flags_left Mines_remaining Bombs_remaining "
    "Flags_remaining Remaining_mines Remaining_flags Remaining_bombs",
    Word.TOTAL: "Total",
    Word.TOTAL_MINES: "Total_mines Total_bombs",
    Word.SCORE: f"{_OTHERS} {_OTHERS} Score Score Score Score Wins Best Level Games Points Rows "
    "Width Height Size Safe Losses Round Turn Total_moves Total_games Total_wins Total_score "
    + " ".join(f"{word}_left {word}_remaining Remaining_{word}" for word in _OTHERS.split()),
    Word.OTHER: "Easy Medium Hard Expert Found Placed Used Reset Restart New_game Menu Minesweeper "
    "Game Help Beginner Mode Miles Names Lost Mines_found Flags_used",
}
_SHARES = dict(zip(_WORDS, (4, 4, 2, 1.5, 3, 0.7, 1, 7, 5), strict=True))
_ICONS = {"clock": Word.TIME, "flag": Word.ICON, "mine": Word.ICON}
_PICTOGRAMS = {"clock": Word.TIME, "counter": Word.ICON, "other": Word.OTHER}
_SIZES = (11, 12, 12, 13, 13, 14, 15, 16, 18, 20, 24, 30)


def _seen(random: Random, drawn: Image.Image, is_red: bool = False) -> list[Ink]:
    """Return what the reader finds in some ink: the ink itself, and then the gaps in it."""
    dark, light = random.randint(0, 70), random.randint(170, 255)
    picture = coloured(
        drawn, (255, 0, 0) if is_red else (light,) * 3, (dark * (not is_red),) * 3, 6
    )
    if random.random() < 0.4:
        picture = scaled(random, picture, random.uniform(0.75, 1.5))
    if random.random() < 0.25:
        picture = Image.open(BytesIO(encoded(picture, random.randint(60, 90))))
    found = inks(picture, max(10, drawn.height // 2))
    return [next(found)] if random.random() < 0.85 else list(found)


def character_examples(lines: int, fonts: list[Path]) -> Examples:
    for seed in range(lines):
        random = Random(f"characters {seed}")
        font, size, kind = random.choice(fonts), random.choice(_SIZES), random.random()
        text, is_red = "".join(random.choices(string.digits, k=8)), False
        if kind < 0.27:
            unlit = random.choice([0, 0, 0.15, 0.25, 0.33])
            drawn = segments(random, text, size + 4, unlit)
            drawn = (
                dithered(drawn) if unlit > 0.2 and size > 14 and random.random() < 0.6 else drawn
            )
            is_red = unlit > 0.2 or random.random() < 0.5
        elif kind < 0.37:
            yield from _run_together(random, printed(text[:2], font, size, -0.1 * size), text)
            continue
        elif kind > 0.93:
            drawn = _blocky(random, text, size)
        elif kind < 0.42:
            drawn, text = icon(random, random.choice(list(_ICONS)), size), "x"
        else:
            text = "".join(random.choices(string.digits + "/" if kind < 0.77 else _LETTERS, k=8))
            drawn = printed(text, font, size, 0.2 * size)
            if random.random() < 0.25:
                drawn = _warped(random, drawn)
            drawn = drawn.resize((round(drawn.width * random.uniform(0.8, 1.25)), drawn.height))
        ink, *gaps = _seen(random, drawn, is_red)
        marks = [mark for mark in ink.marks if mark.height >= 6]
        if len(marks) == len(text):
            for mark, name in zip(marks, text, strict=True):
                yield _example(ink, mark, name if name in CHARACTERS else OTHER)
        for mark in gaps[-1].marks if gaps else ():
            if mark.height >= 6 and mark.width > 0.4 * mark.height:
                yield _example(gaps[-1], mark, OTHER)


def _warped(random: Random, drawn: Image.Image) -> Image.Image:
    """Slant the text a little and move its waist, so that a few fonts stand for many."""
    width, height = drawn.size
    waist = round(height * random.uniform(0.4, 0.6))
    warped = Image.new("L", (width + 8, height))
    for top, bottom, start, end in ((0, waist, 0, height / 2), (waist, height, height / 2, height)):
        warped.paste(drawn.resize((width, bottom - top), box=(0, start, width, end)), (4, top))
    slant = (1, random.uniform(-0.05, 0.15), 0, 0, 1, 0)
    return warped.transform(warped.size, Image.Transform.AFFINE, slant, Image.Resampling.BILINEAR)


def _blocky(random: Random, text: str, size: int) -> Image.Image:
    """Return digits of square strokes, as pixel fonts have."""
    lettering = Lettering(random, [], blocky=True)
    ink = Image.new("L", (SIDE * len(text), SIDE))
    for place, digit in enumerate(text):
        shape = lettering.draw(digit.replace("9", "6"), (255, 255, 255)).getchannel("A")
        ink.paste(shape.rotate(180 * (digit == "9")), (place * SIDE, 0))
    return ink.reduce(SIDE // (size + 8))


def _run_together(random: Random, drawn: Image.Image, text: str) -> Examples:
    ink = _seen(random, drawn)[0]
    if len(ink.marks) == 1:
        yield _example(ink, ink.marks[0], OTHER)
        for part, name in zip(parts(ink.strength, ink.marks[0], 2), text, strict=False):
            yield _example(ink, part, name)


def _example(ink: Ink, mark: Mark, name: str) -> tuple[Vector, int]:
    return character_features(ink.strength, mark), CHARACTERS.index(name)


def label_examples(lines: int, fonts: list[Path], icon_fonts: list[Path]) -> Examples:
    for seed in range(lines):
        random = Random(f"labels {seed}")
        size, share = random.choice(_SIZES), random.random()
        if share < 0.08:
            kind = random.choice(list(_ICONS))
            ink, name = _seen(random, icon(random, kind, size))[0], _ICONS[kind]
        elif share < 0.26 and icon_fonts:
            kind = random.choice(list(_PICTOGRAMS))
            ink, name = _seen_in_colour(random, icon_fonts, kind, size + 4), _PICTOGRAMS[kind]
        else:
            name = random.choices(list(_SHARES), list(_SHARES.values()))[0]
            ink = _seen(random, _written(random, name, random.choice(fonts), size))[0]
        if marks := [mark for mark in ink.marks if mark.height > 0.3 * size]:
            whole = reduce(Mark.joined, marks)
            # A word is cut out in more ways than one: the dot of an i, for one, may be missed.
            for trimmed in (whole, whole._replace(top=whole.top + (whole.height > 8))):
                wider = trimmed._replace(right=trimmed.right + random.choice([-1, 0, 0, 1, 2]))
                if wider.width > 0:
                    yield label_features(ink.strength, wider), WORDS.index(name)


def _written(random: Random, name: Word, font: Path, size: int) -> Image.Image:
    text = random.choice(_WORDS[name].split()).replace("_", " ")
    if name is Word.OTHER and random.random() < 0.6:
        text = "".join(
            random.choices(
                string.ascii_lowercase + "0123|-[]", k=random.choice([1, 1, *range(1, 13)])
            )
        )
    case = random.choice([str.capitalize, str.title, str.title, str.upper, str.lower])
    spacing = random.choice([0, 0, 0, 0, 0.1 * size])
    return printed(case(text) + random.choice(["", ":"]), font, size, spacing)


def _seen_in_colour(random: Random, fonts: list[Path], kind: str, side: int) -> Ink:
    """Return a pictogram as it shows in the ink of the text beside it, perhaps on a button."""
    is_dark = random.random() < 0.4
    ground = any_colour(random, (0.05, 0.35) if is_dark else (0.65, 1), 0.4)
    colour = any_colour(random, (0.6, 1) if is_dark else (0, 0.45))
    font = random.choice(fonts + [font for font in fonts if "Color" in font.name] * 2)
    symbol = pictogram(random, font, kind, colour)
    symbol.thumbnail((side, side))
    picture = Image.new("RGB", (2 * side + 8, 2 * side + 8), ground)
    x, y = ((picture.width - length) // 2 for length in symbol.size)
    picture.paste(symbol, (x, y), symbol)
    if random.random() < 0.1:
        inset = random.uniform(3, 0.3 * side + 3)
        far = picture.width - inset
        ImageDraw.Draw(picture).rectangle((inset, inset, far, far), None, colour)
    ink = list(inks(picture, max(10, round(side * random.uniform(0.5, 1.3)))))[-1 - is_dark]
    is_seen = any(mark.height > 0.5 * symbol.height for mark in ink.marks)
    return ink if is_seen else ink._replace(marks=[])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=13000)
    parser.add_argument("--fonts", type=Path, help="a folder of fonts besides the system's")
    parser.add_argument("--only", choices=["characters", "labels"])
    options = parser.parse_args()
    found = all_fonts() + (all_fonts(options.fonts) if options.fonts else [])
    fonts = [font for font in found if is_for_text(font) and not is_held_back(font)]
    if options.only != "labels":
        characters = list(character_examples(options.lines, fonts))
        train("characters.json", characters, (72, 36, len(CHARACTERS)))
    if options.only != "characters":
        labels = list(label_examples(4 * options.lines, fonts, pictogram_fonts(found)))
        train("labels.json", labels, (72, 36, len(WORDS)))


if __name__ == "__main__":
    main()
