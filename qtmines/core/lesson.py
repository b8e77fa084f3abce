"""The lessons of the course, by name. Their puzzles are made in `solver/coach/lessons.py`."""

from enum import StrEnum

MOST_PUZZLE_CELLS = 480


class Lesson(StrEnum):
    """In the order that they are taught. The values are stored, so they never change."""

    NUMBERS = "numbers"
    SAFE_CELLS = "safe-cells"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    REDUCTION = "reduction"
    COUNTING = "counting"
