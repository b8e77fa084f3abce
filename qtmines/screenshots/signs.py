"""Name a sign by its shape alone, with a small neural network.

scripts/screenshots/train_signs.py makes the weights from signs that it draws itself.
"""

import json
from functools import cache
from math import dist, exp, hypot, log

from qtmines.base.assets import resource
from qtmines.screenshots.cell_look import Sign, Vector

NOTHING, FLAG, MINE, OTHER = " F*?"
DIGITS = "12345678"
SIGNS = "0" + DIGITS + NOTHING + FLAG + MINE + OTHER
WEIGHT_UNIT = 1 / 64  # The file holds whole numbers of these.


def features(sign: Sign) -> Vector:
    return sign.shape + sign.measures


def sign_costs(sign: Sign) -> dict[str, float]:
    """Return minus the logarithm of each of the SIGNS' chances."""
    values = features(sign)
    *hidden, last = _layers()
    for layer in hidden:
        values = tuple([value if value > 0 else 0.0 for value in _apply(layer, values)])
    scores = _apply(last, values)
    best = max(scores)
    total = best + log(sum(exp(score - best) for score in scores))
    return {name: total - score for name, score in zip(SIGNS, scores, strict=True)}


def _apply(layer: list[tuple[Vector, float]], values: Vector) -> list[float]:
    # w·v = (|w|² + |v|² - |w - v|²) / 2, and `dist` is ten times as fast as a sum of products.
    own = hypot(*values) ** 2 / 2
    return [base + own - dist(weights, values) ** 2 / 2 for weights, base in layer]


@cache
def _layers() -> list[list[tuple[Vector, float]]]:
    """Return each unit's weights, with its bias plus half their squared length."""
    layers = []
    for stored in json.loads(resource("screenshots", "signs.json").read_bytes()):
        units = [[number * WEIGHT_UNIT for number in unit] for unit in stored]
        layers.append([(tuple(unit), bias + hypot(*unit) ** 2 / 2) for *unit, bias in units])
    return layers
