"""Small counts in words, so that they are not taken for numbers on the board."""

from qtmines.base.i18n import ngettext, pgettext
from qtmines.solver.proofs.steps import Clue


def spelled(count: int) -> str:
    words = {
        0: pgettext("count", "none"),
        1: pgettext("count", "one"),
        2: pgettext("count", "two"),
        3: pgettext("count", "three"),
        4: pgettext("count", "four"),
        5: pgettext("count", "five"),
        6: pgettext("count", "six"),
        7: pgettext("count", "seven"),
        8: pgettext("count", "eight"),
    }
    return words.get(count, str(count))


def mines(count: int) -> str:
    if count == 0:
        return pgettext("count", "no mine")
    return ngettext("one mine", "{count} mines", count).format(count=spelled(count))


def wanted(clue: Clue) -> str:
    """Say how many mines a number lacks: "two mines", or "two more mines" if it has some."""
    if not clue.mines:
        return mines(clue.need)
    text = ngettext("one more mine", "{count} more mines", clue.need)
    return text.format(count=spelled(clue.need))
