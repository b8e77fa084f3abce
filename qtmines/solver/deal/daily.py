"""The daily board: one for each date and level, the same for everyone."""

from datetime import date

from qtmines.core.board import Deal
from qtmines.core.dealing import Dice
from qtmines.core.rules import LEVELS, Grade, Level, Mode, Rules
from qtmines.solver.deal.generate import deal

_FIENDISH_SEEDS = 500  # Added to the seed, so that the day's plain board gives nothing away.


def daily_deal(day: date, level: Level, *, fiendish: bool = False) -> Deal:
    """Return a no-guess board with its start cell. A fiendish one may take a second or two."""
    rules = Rules(*LEVELS[level], mode=Mode.NO_GUESS, grade=Grade.FIENDISH if fiendish else None)
    dice = Dice(day.toordinal() * 1000 + rules.mines + _FIENDISH_SEEDS * fiendish)
    # Starting off the edge gives an opening with numbers on every side.
    row, column = 1 + dice.below(rules.height - 2), 1 + dice.below(rules.width - 2)
    return deal(rules, row * rules.width + column, seed=dice.below(1 << 53))
