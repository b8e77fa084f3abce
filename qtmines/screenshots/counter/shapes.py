"""Name a character, or a word or icon beside a number, by its shape.

scripts/screenshots/train_counter.py makes the weights from counters that it draws itself.
"""

from enum import Enum, auto
from math import exp, log
from typing import NamedTuple

from PIL import Image

from qtmines.screenshots import network
from qtmines.screenshots.counter.ink import Mark
from qtmines.screenshots.network import Vector

OTHER = "x"
CHARACTERS = "0123456789/" + OTHER
CLEAR = 0.05  # The cost of a name that the network has little doubt about.
_CHARACTER_SIZE = (11, 15)
_LABEL_SIZE = (36, 10)
_SHORTEST_WORD = 1.5  # Of its height.
_DIGIT_WIDTH = 0.72  # Of its height.


class Word(Enum):
    """What a word, a pair of words or an icon says."""

    TIME = auto()  # Or a clock.
    MINES = auto()
    FLAGS = auto()
    ICON = auto()  # A flag or a mine.
    LEFT = auto()  # Or "remaining".
    MINES_LEFT = auto()  # Or flags.
    TOTAL = auto()
    TOTAL_MINES = auto()
    SCORE = auto()  # Or moves, tiles left and other things that games count.
    OTHER = auto()


WORDS = tuple(Word)
_OF_COUNTERS = (Word.MINES, Word.FLAGS, Word.ICON, Word.MINES_LEFT, Word.TOTAL_MINES)


class Character(NamedTuple):
    mark: Mark
    name: str
    cost: float


def character_features(strength: Image.Image, mark: Mark) -> Vector:
    spare = max(0, round(mark.height * 0.5) - mark.width)  # A thin 1 must not become a block.
    left = -(spare // 2)
    shape = strength.crop(mark).crop((left, 0, left + mark.width + spare, mark.height))
    return _features(shape, _CHARACTER_SIZE, mark)


def label_features(strength: Image.Image, mark: Mark) -> Vector:
    return _features(strength.crop(mark), _LABEL_SIZE, mark)


def _features(shape: Image.Image, size: tuple[int, int], mark: Mark) -> Vector:
    levels = shape.resize(size, Image.Resampling.BILINEAR).tobytes()
    strongest = max(*levels, 1)
    return (*[level / strongest for level in levels], 2 * log(mark.width / mark.height))


def characters(strength: Image.Image, mark: Mark) -> list[Character]:
    """Return the character that a mark is, or the digits that ran together in it."""
    whole = _character(strength, mark)
    if whole.name == OTHER or whole.cost > CLEAR:
        likely = round(mark.width / mark.height / _DIGIT_WIDTH)
        for count in range(max(2, likely), min(likely + 1, 5) + 1):
            found = []
            for part in parts(strength, mark, count):
                if (one := _character(strength, part)).name == OTHER or one.cost > 4 * CLEAR:
                    break
                found.append(one)
            if len(found) == count:
                return found
    return [whole]


def parts(strength: Image.Image, mark: Mark, count: int) -> list[Mark]:
    """Cut a mark into about equal parts, where it has the least ink. None is thinner than a 1."""
    pitch = mark.width / count
    if pitch < max(4, 0.48 * mark.height):
        return []
    columns = strength.crop(mark).resize((mark.width, 1), Image.Resampling.BOX).tobytes()
    cuts = [
        min(range(round(at - pitch / 4), round(at + pitch / 4)), key=columns.__getitem__)
        for at in (index * pitch for index in range(1, count))
    ]
    return [
        mark._replace(left=mark.left + start + (start > 0), right=mark.left + end)
        for start, end in zip([0, *cuts], [*cuts, mark.width], strict=True)
    ]


def _character(strength: Image.Image, mark: Mark) -> Character:
    if mark.width > 1.3 * mark.height:
        return Character(mark, OTHER, 0)
    costs = network.costs("characters.json", CHARACTERS, character_features(strength, mark))
    name = min(costs, key=costs.__getitem__)
    return Character(mark, name, costs[name])


def word(strength: Image.Image, mark: Mark) -> Word:
    costs = network.costs("labels.json", WORDS, label_features(strength, mark))
    if costs[Word.TIME] < 0.5:  # A timer is the worse thing to miss.
        return Word.TIME
    best = min(costs, key=costs.__getitem__)
    if mark.width < _SHORTEST_WORD * mark.height:
        return Word.ICON if costs[Word.ICON] < 0.3 else Word.OTHER
    if costs[best] < 2 * CLEAR or best is Word.SCORE:
        return best
    # It may be plain that a counter is meant, though not in which words. That alone makes no total.
    if sum(exp(-costs[name]) for name in _OF_COUNTERS) > 0.75:
        return Word.ICON if best is Word.ICON else Word.FLAGS
    return Word.OTHER
