"""The lessons of the course, by name. Their puzzles are made in `solver/coach`."""

from enum import Enum, StrEnum

MOST_PUZZLE_CELLS = 480
PUZZLES_TO_MASTER = 3  # Solved without a slip.


class Lesson(StrEnum):
    """In the order that they are taught. The values are stored, so they never change."""

    NUMBERS = "numbers"
    SAFE_CELLS = "safe-cells"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    REDUCTION = "reduction"
    THREE_NUMBERS = "three-numbers"
    CHAINS = "chains"
    CASES = "cases"
    COUNTING = "counting"
    REGIONS = "regions"
    SAFEST_GUESS = "safest-guess"
    FIFTY_FIFTY = "fifty-fifty"


class Topic(Enum):
    """The parts of the course, each with its lessons."""

    ONE_NUMBER = (Lesson.NUMBERS, Lesson.SAFE_CELLS)
    TWO_NUMBERS = (
        Lesson.ONE_ONE,
        Lesson.ONE_TWO,
        Lesson.ONE_TWO_ONE,
        Lesson.ONE_TWO_TWO_ONE,
        Lesson.REDUCTION,
    )
    CHAINS = (Lesson.THREE_NUMBERS, Lesson.CHAINS, Lesson.CASES)
    COUNTING = (Lesson.COUNTING, Lesson.REGIONS)
    GUESSING = (Lesson.SAFEST_GUESS, Lesson.FIFTY_FIFTY)

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return tuple(self.value)
