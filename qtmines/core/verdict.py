"""The names of what a review finds. The solver decides them and the history stores them."""

from enum import StrEnum


class Verdict(StrEnum):
    WON = "won"
    UNFINISHED = "unfinished"
    MISTAKE = "mistake"  # The fatal cell was provably a mine.
    NEEDLESS_GUESS = "needless-guess"  # It was unproven while another was provably safe.
    FORCED_GUESS = "forced-guess"  # Nothing was provably safe.


class Reasoning(StrEnum):
    """The kinds of deduction, simplest first."""

    ONE_NUMBER = "one-number"
    TWO_NUMBERS = "two-numbers"
    CHAIN = "chain"
    MINE_COUNT = "mine-count"
