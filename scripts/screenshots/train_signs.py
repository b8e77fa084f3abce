"""Train the network that names digits, flags and mines: resources/screenshots/signs.json.

    PYTHONPATH=.:scripts python3 -m screenshots.train_signs [--skins N]

It needs NumPy, which nothing else here does, and gains from having many fonts installed.
"""

import argparse
import importlib
import json
from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

from PIL import Image

from qtmines.base.assets import resource
from qtmines.screenshots.cell_look import SIDE, Vector, look_of
from qtmines.screenshots.signs import NOTHING, SIGNS, WEIGHT_UNIT, features
from screenshots.scenes import encoded, scaled
from screenshots.skins import FAMILIES, Skin
from screenshots.symbols import system_fonts

HELD_BACK_FONTS = ("ComicNeue", "Jura", "Quicksand", "URWGothic")  # For bench_screenshots.
_MARKS = "O112233445566778FFF**??H0"
_HIDDEN = (80, 40)
_EPOCHS = 24
_BATCH = 128


def is_held_back(font: Path) -> bool:
    return font.name.startswith(HELD_BACK_FONTS)


def examples(skins: int) -> Iterator[tuple[Vector, int]]:
    fonts = [font for font in system_fonts() if not is_held_back(font)]
    for seed in range(skins):
        random = Random(f"training {seed}")
        marks = "".join(random.sample(_MARKS, len(_MARKS)))
        rows = ["H" * 7, *(f"H{marks[start : start + 5]}0" for start in range(0, 25, 5)), "0" * 7]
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
                name = {"O": "0", "0": NOTHING, "H": NOTHING}.get(mark, mark)
                yield features(sign), SIGNS.index(name)


def train(data: list[tuple[Vector, int]]) -> list[list[list[int]]]:
    """Fit the layers with Adam. Return each unit's weights followed by its bias."""
    np: Any = importlib.import_module("numpy")
    random = np.random.default_rng(0)
    inputs = np.array([values for values, _name in data], "float32")
    # Targets short of certainty keep the network modest about signs unlike any it has seen.
    targets = (
        np.eye(len(SIGNS), dtype="float32")[[name for _values, name in data]] * 0.99 + 0.01 / 13
    )
    sizes = inputs.shape[1], *_HIDDEN, len(SIGNS)
    layers = [random.normal(0, a**-0.5, (a + 1, b)).astype("float32") for a, b in pairwise(sizes)]
    means, squares = [0 * layer for layer in layers], [0 * layer + 1e-4 for layer in layers]

    def forward(values: Any) -> list[Any]:
        outputs = [values]
        for layer in layers:
            values = outputs[-1] @ layer[:-1] + layer[-1]
            outputs.append(values if layer is layers[-1] else np.maximum(values, 0))
        return outputs

    checked = len(data) // 20
    for epoch in range(_EPOCHS):
        rate = 0.004 * (1 - epoch / _EPOCHS)
        order = checked + random.permutation(len(data) - checked)
        for batch in np.array_split(order, len(order) // _BATCH):
            noise = random.standard_normal(inputs[batch].shape, "float32") * 0.12
            *outputs, scores = forward(inputs[batch] + noise)
            chances = np.exp(scores - scores.max(1, keepdims=True))
            error = (chances / chances.sum(1, keepdims=True) - targets[batch]) / len(batch)
            for index in reversed(range(len(layers))):
                slope = np.vstack([outputs[index].T @ error, error.sum(0)]) + 1e-4 * layers[index]
                error = error @ layers[index][:-1].T * (outputs[index] > 0)
                means[index] += 0.1 * (slope - means[index])
                squares[index] += 0.002 * (slope**2 - squares[index])
                layers[index] -= rate * means[index] / (np.sqrt(squares[index]) + 1e-7)
    right = forward(inputs[:checked])[-1].argmax(1) == targets[:checked].argmax(1)
    print(f"{len(data)} signs; {right.mean():.2%} right of {checked} that were not trained on")
    return [np.rint(layer.T / WEIGHT_UNIT).astype(int).tolist() for layer in layers]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skins", type=int, default=3500)
    layers = train(list(examples(parser.parse_args().skins)))
    resource("screenshots", "signs.json").write_text(json.dumps(layers, separators=(",", ":")))


if __name__ == "__main__":
    main()
