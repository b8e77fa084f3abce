"""Pointing at numbers and cells in words, and putting sentences together."""

from collections.abc import Iterable

from qtmines.core.grid import Cell, Grid
from qtmines.core.i18n import _, pgettext
from qtmines.solver.proofs.steps import Clue
from qtmines.wording.explanation import paragraph as paragraph
from qtmines.wording.explanation import place


def spelled(count: int) -> str:
    """Spell out a small count, so that it is not taken for a number on the board."""
    words = {
        2: pgettext("count", "two"),
        3: pgettext("count", "three"),
        4: pgettext("count", "four"),
        5: pgettext("count", "five"),
        6: pgettext("count", "six"),
        7: pgettext("count", "seven"),
        8: pgettext("count", "eight"),
    }
    return words.get(count, str(count))


def number_names(grid: Grid, clues: Iterable[Clue]) -> dict[Cell, str]:
    """Give each ringed number a name that fits no other."""
    digits = {clue.cell: clue.number for clue in clues}
    names = {}
    for cell, digit in digits.items():
        twins = [other for other in digits if digits[other] == digit]
        name = _("this {number}") if len(digits) == 1 else _among(grid, cell, twins)
        names[cell] = name.format(number=digit, place=place(grid, cell))
    return names


def _among(grid: Grid, cell: Cell, twins: list[Cell]) -> str:
    if len(twins) == 1:
        return _("the {number}")
    rows, columns = zip(*map(grid.place, twins), strict=True)
    row, column = grid.place(cell)
    across = (_("the left {number}"), _("the right {number}"))
    down = (_("the upper {number}"), _("the lower {number}"))
    if len(twins) > 2:
        across = (_("the leftmost {number}"), _("the rightmost {number}"))
        down = (_("the top {number}"), _("the bottom {number}"))
    axes = [(sorted(columns), column, across), (sorted(rows), row, down)]
    axes.sort(key=lambda axis: (-len(set(axis[0])), axis[0][0] - axis[0][-1]))  # Clearest first.
    for line, own, (first, last) in axes:
        if line.count(own) == 1:
            if own in (line[0], line[-1]):
                return first if own == line[0] else last
            if len(twins) == 3:
                return _("the middle {number}")
    return _("the corner {number}") if len(twins) == 3 else _("the {number} at {place}")
