"""The game's sounds, each worked out from a few decaying sine waves."""

import math
import random
from collections.abc import Sequence
from enum import StrEnum
from functools import cache

RATE = 24_000  # Samples a second.
ATTACK_S = 0.002  # A wave that starts or ends abruptly is heard as a crack.
Samples = Sequence[float]  # From -1 to 1.


class Sound(StrEnum):
    OPEN = "open"
    FLAG = "flag"
    CHORD = "chord"
    WIN = "win"
    LOSS = "loss"


@cache
def samples(sound: Sound) -> Samples:
    match sound:
        case Sound.OPEN:  # A soft pop.
            return _tone(520, 0.06, 0.3, glide=1.5)
        case Sound.FLAG:  # A higher tick.
            return _mix((0, _tone(1180, 0.07, 0.2)), (0, _tone(1770, 0.04, 0.08)))
        case Sound.CHORD:  # Two pops in quick succession.
            return _mix((0, _tone(440, 0.06, 0.26, 1.5)), (0.035, _tone(660, 0.07, 0.24, 1.5)))
        case Sound.WIN:  # A rising major chord.
            pitches = (523.25, 659.26, 783.99, 1046.5)
            return _mix(*((0.09 * index, _bell(hz)) for index, hz in enumerate(pitches)))
        case Sound.LOSS:  # A dull thud.
            return _mix((0, _tone(170, 0.5, 0.45, glide=0.3)), (0, _rumble(0.55, 0.9)))


def _envelope(seconds: float) -> list[float]:
    count = round(seconds * RATE)
    return [
        min(index / RATE / ATTACK_S, 1) * math.exp(-4 * index / count) * (1 - index / count)
        for index in range(count)
    ]


def _tone(hz: float, seconds: float, volume: float, glide: float = 1) -> Samples:
    """Return a sine wave whose pitch ends at `glide` times what it began at."""
    levels, phase, wave = _envelope(seconds), 0.0, []
    for index, level in enumerate(levels):
        phase += math.tau * hz * glide ** (index / len(levels)) / RATE
        wave.append(volume * level * math.sin(phase))
    return wave


def _bell(hz: float) -> Samples:
    return _mix((0, _tone(hz, 0.7, 0.2)), (0, _tone(2 * hz, 0.35, 0.06)))


def _rumble(seconds: float, volume: float) -> Samples:
    """Return noise with its high pitches smoothed away."""
    chance, smoothed, wave = random.Random(0), 0.0, []
    for level in _envelope(seconds):
        smoothed += 0.09 * (chance.uniform(-1, 1) - smoothed)
        wave.append(volume * level * smoothed)
    return wave


def _mix(*parts: tuple[float, Samples]) -> Samples:
    """Add up waves, each starting after so many seconds."""
    mixed = [0.0] * max(round(delay * RATE) + len(wave) for delay, wave in parts)
    for delay, wave in parts:
        for index, value in enumerate(wave, round(delay * RATE)):
            mixed[index] += value
    return mixed
