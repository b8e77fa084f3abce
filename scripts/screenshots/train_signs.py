"""Train the network that names digits, flags and mines: resources/screenshots/signs.json.

    PYTHONPATH=.:scripts python3 -m screenshots.train_signs [--skins N]

It needs NumPy, which nothing else here does, and gains from having many fonts installed.
"""

import argparse
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

from qtmines.screenshots.cell_look import SIDE, Vector, look_of
from qtmines.screenshots.signs import NOTHING, OTHER, SIGNS, features
from screenshots.scenes import encoded, scaled
from screenshots.skins import FAMILIES, Skin
from screenshots.symbols import system_fonts
from screenshots.training import train

HELD_BACK_FONTS = ("ComicNeue", "Jura", "Quicksand", "URWGothic")  # For bench_screenshots.
_MARKS = "O112233445566778FFF**???/H0123"
_HIDDEN = (80, 40)


def is_held_back(font: Path) -> bool:
    return font.name.startswith(HELD_BACK_FONTS)


def examples(skins: int) -> Iterator[tuple[Vector, int]]:
    fonts = [font for font in system_fonts() if not is_held_back(font)]
    for seed in range(skins):
        random = Random(f"training {seed}")
        marks = "".join(random.sample(_MARKS, len(_MARKS)))
        rows = ["H" * 7, *(f"H{marks[start : start + 5]}0" for start in range(0, 30, 5)), "0" * 7]
        cell = random.choice([12, 13, 14, 16, 16, 18, 20, 24, 32, 40])
        board = Skin(random, random.choice(FAMILIES), fonts).board(rows, cell)
        if random.random() < 0.6:
            board = scaled(random, board, random.uniform(max(0.5, 11 / cell), 1.3))
        board = Image.open(BytesIO(encoded(board, random.choice([None, None, 85, 70, 50]))))
        pitch = board.width / 7
        for index, mark in enumerate(marks):
            x, y = (pitch * (at + 1 + random.gauss(0, 0.035)) for at in (index % 5, index // 5))
            box = (x, y, x + pitch, y + pitch)
            if sign := look_of(board.resize((SIDE, SIDE), Image.Resampling.BICUBIC, box)).sign:
                name = {"O": "0", "0": NOTHING, "H": NOTHING, "/": OTHER}.get(mark, mark)
                yield features(sign), SIGNS.index(name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skins", type=int, default=3500)
    train("signs.json", list(examples(parser.parse_args().skins)), (*_HIDDEN, len(SIGNS)))


if __name__ == "__main__":
    main()
