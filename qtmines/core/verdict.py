"""The names of what a review finds. The solver decides them and the history stores them."""

from enum import StrEnum


class Verdict(StrEnum):
    WON = "won"
    UNFINISHED = "unfinished"
    MISTAKE = "mistake"  # The fatal cell was provably a mine.
    NEEDLESS_GUESS = "needless-guess"  # It was unproven while another was provably safe.
    FORCED_GUESS = "forced-guess"  # Nothing was provably safe.
    SEEKING_OPENING = "seeking-opening"  # A quick blind click at the start: nothing was misread.
    TOO_COMPLEX = "too-complex"  # The position could not be counted, so nothing can be said.


class Reasoning(StrEnum):
    """The kinds of deduction, simplest first."""

    ONE_NUMBER = "one-number"
    TWO_NUMBERS = "two-numbers"
    CHAIN = "chain"
    MINE_COUNT = "mine-count"
