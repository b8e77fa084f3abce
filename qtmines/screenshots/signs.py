"""Name a sign by its shape alone, with a small neural network.

scripts/screenshots/train_signs.py makes the weights from signs that it draws itself.
"""

from qtmines.screenshots import network
from qtmines.screenshots.cell_look import Sign, Vector

NOTHING, FLAG, MINE, OTHER = " F*?"
DIGITS = "12345678"
SIGNS = "0" + DIGITS + NOTHING + FLAG + MINE + OTHER


def features(sign: Sign) -> Vector:
    return sign.shape + sign.measures


def sign_costs(sign: Sign) -> dict[str, float]:
    """Return minus the logarithm of each of the SIGNS' chances."""
    return network.costs("signs.json", SIGNS, features(sign))
