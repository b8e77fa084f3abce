"""Train one of the networks in resources/screenshots. It needs NumPy."""

import importlib
import json
from itertools import pairwise
from typing import Any

from qtmines.base.assets import resource
from qtmines.screenshots.network import WEIGHT_UNIT, Vector

_EPOCHS = 24
_BATCH = 128


def train(file: str, data: list[tuple[Vector, int]], units: tuple[int, ...]) -> None:
    """Fit layers of so many units with Adam, and write each unit's weights and then its bias."""
    np: Any = importlib.import_module("numpy")
    random = np.random.default_rng(0)
    inputs = np.array([values for values, _name in data], "float32")
    # Targets short of certainty keep the network modest about signs unlike any it has seen.
    names = units[-1]
    targets = np.eye(names, dtype="float32")[[name for _values, name in data]] * 0.99 + 0.01 / names
    sizes = inputs.shape[1], *units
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
    print(f"{len(data)} examples; {right.mean():.2%} right of {checked} that were not trained on")
    weights = [np.rint(layer.T / WEIGHT_UNIT).astype(int).tolist() for layer in layers]
    resource("screenshots", file).write_text(json.dumps(weights, separators=(",", ":")))
