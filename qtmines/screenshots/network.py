"""A small neural network that tells which of some names fits a list of values."""

import json
from collections.abc import Sequence
from functools import cache
from math import dist, exp, hypot, log
from typing import TypeVar

from qtmines.base.assets import resource

WEIGHT_UNIT = 1 / 64  # The files hold whole numbers of these.

Vector = tuple[float, ...]
_Name = TypeVar("_Name")
_Layer = list[tuple[Vector, float]]


def costs(file: str, names: Sequence[_Name], values: Vector) -> dict[_Name, float]:
    """Return minus the logarithm of each name's chance, by the weights in a resource file."""
    *hidden, last = _layers(file)
    for layer in hidden:
        values = tuple([value if value > 0 else 0.0 for value in _apply(layer, values)])
    scores = _apply(last, values)
    best = max(scores)
    total = best + log(sum(exp(score - best) for score in scores))
    return {name: total - score for name, score in zip(names, scores, strict=True)}


def _apply(layer: _Layer, values: Vector) -> list[float]:
    # w·v = (|w|² + |v|² - |w - v|²) / 2, and `dist` is ten times as fast as a sum of products.
    own = hypot(*values) ** 2 / 2
    return [base + own - dist(weights, values) ** 2 / 2 for weights, base in layer]


@cache
def _layers(file: str) -> list[_Layer]:
    """Return each unit's weights, with its bias plus half their squared length."""
    layers = []
    for stored in json.loads(resource("screenshots", file).read_bytes()):
        units = [[number * WEIGHT_UNIT for number in unit] for unit in stored]
        layers.append([(tuple(unit), bias + hypot(*unit) ** 2 / 2) for *unit, bias in units])
    return layers
