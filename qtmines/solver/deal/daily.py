"""The daily board: one for each date and level, the same for everyone."""

from collections.abc import Collection
from datetime import date, timedelta

from qtmines.core.board import Deal
from qtmines.core.dealing import Dice
from qtmines.core.rules import LEVELS, Grade, Level, Mode, Rules

_ONE_DAY = timedelta(days=1)
_FIENDISH_SEEDS = 500  # Added to the seed, so that the day's plain board gives nothing away.


def daily_deal(day: date, level: Level, *, fiendish: bool = False) -> Deal:
    """Return a no-guess board with its start cell. A fiendish one may take a second or two."""
    from qtmines.solver.deal.generate import deal  # Showing a streak should not load the solver.

    rules = Rules(*LEVELS[level], mode=Mode.NO_GUESS, grade=Grade.FIENDISH if fiendish else None)
    dice = Dice(day.toordinal() * 1000 + rules.mines + _FIENDISH_SEEDS * fiendish)
    # Starting off the edge gives an opening with numbers on every side.
    row, column = 1 + dice.below(rules.height - 2), 1 + dice.below(rules.width - 2)
    return deal(rules, row * rules.width + column, seed=dice.below(1 << 53))


def streak(days_won: Collection[date], today: date) -> int:
    """Count the days won in a row. Today does not break the run until it is over."""
    won = set(days_won)
    day = today if today in won else today - _ONE_DAY
    length = 0
    while day in won:
        length, day = length + 1, day - _ONE_DAY
    return length
