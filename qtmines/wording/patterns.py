"""The sentences for arguments from one, two or three numbers."""

from qtmines.core.grid import Cell, Grid
from qtmines.core.i18n import _, ngettext
from qtmines.solver.proofs.steps import Clue, Idea, Step
from qtmines.wording.pointing import spelled

Names = dict[Cell, str]


def one_number(step: Step, names: Names) -> list[str]:
    (clue,) = step.clues
    count = clue.number if step.idea is Idea.FULL else len(step.mined)
    if count == 0:
        text = _("The ringed cell is blank: it touches no mine, so all its neighbours are safe.")
    elif step.idea is Idea.FULL:
        text = ngettext(
            "{number} already touches a mine, so its other neighbours are safe.",
            "{number} already touches {count} mines, so its other neighbours are safe.",
            count,
        )
    elif count == clue.number and not clue.cleared:
        text = ngettext(
            "{number} touches only one covered cell, so that cell is a mine.",
            "{number} touches only {count} covered cells, so each of them is a mine.",
            count,
        )
    else:
        text = ngettext(
            "{number} still needs a mine and has only one cell left for it, "
            "so that cell is a mine.",
            "{number} still needs {count} mines and has only {count} cells left for them, "
            "so each of those is a mine.",
            count,
        )
    return [text.format(number=names[clue.cell], count=spelled(count))]


def two_numbers(step: Step, names: Names, grid: Grid) -> list[str]:
    first, second = step.clues
    if step.idea is Idea.INSIDE:
        lines = [_confined(first, names), _satisfied(second, names)]
    else:
        lines = [_at_most(first, names), _overflow(second, len(step.mined), names)]
        if step.safe:
            text = _(
                "The rest must be in the hatched cells and will fill {number}, "
                "whose remaining neighbours are safe."
            )
            lines.append(text.format(number=names[first.cell]))
    if step.is_named(grid):
        named = (
            _("Less the mines already found, this is the {pattern} pattern.")
            if step.known_mines
            else _("This is the {pattern} pattern.")
        )
        lines.append(named.format(pattern=f"1-{second.need}"))
    return lines


def three_numbers(step: Step, names: Names) -> list[str]:
    first, second, third = step.clues
    shared = first.need + second.need
    if step.idea is Idea.TWO_OVERFLOW:
        opening = _("{first} and {second} together allow at most {count} in the hatched cells.")
        lines = [_overflow(third, len(step.mined), names)]
        if step.safe:
            text = _(
                "So the hatched cells fill {first} and {second}, "
                "whose remaining neighbours are safe."
            )
            lines.append(text.format(first=names[first.cell], second=names[second.cell]))
    elif step.mined:
        shared -= len(step.mined)
        opening = _(
            "{first} and {second} are short of room: even with a mine in each of their other "
            "cells, they must put {count} in the hatched cells."
        )
        text = _("{number} allows no more there, so those other cells are mines.")
        lines = [text.format(number=names[third.cell])]
        if step.safe:
            lines.append(_("It is then full, so its remaining neighbours are safe."))
    else:
        opening = _(
            "{first} and {second} share no cell, so together they put {count} in the hatched cells."
        )
        lines = [_satisfied(third, names)]
    opening = opening.format(
        first=names[first.cell], second=names[second.cell], count=_mines(shared)
    )
    return [*(_still_needs(clue, names) for clue in (first, second) if clue.mines), opening, *lines]


def wall(step: Step) -> list[str]:
    # Numbers that read less than they show are named by their place, not by their digit.
    if step.idea is Idea.ONE_TWO_ONE and step.known_mines:
        text = _(
            "Less the mines already found, the ringed numbers read 1-2-1. The middle one needs "
            "two more mines in three cells. Side by side, they would be too many for an outer "
            "number, so they lie at the ends. That fills both outer numbers, so their remaining "
            "neighbours are safe."
        )
    elif step.idea is Idea.ONE_TWO_ONE:
        text = _(
            "The 2 needs two mines in the three cells along it. Side by side, they would be too "
            "many for one of the 1s, so they lie at the ends. That fills both 1s, so their "
            "remaining neighbours are safe. This is the 1-2-1 pattern."
        )
    elif step.known_mines:
        text = _(
            "Less the mines already found, the ringed numbers read 1-2-2-1. Each inner number "
            "needs two more mines in three cells. The outer number beside it allows only one in "
            "the two cells they share, so the third is a mine. Those two mines fill both outer "
            "numbers, so their remaining neighbours are safe."
        )
    else:
        text = _(
            "Each 2 needs two mines in three cells. The 1 beside it allows only one in the two "
            "cells they share, so the third is a mine. Those two mines fill both 1s, so their "
            "remaining neighbours are safe. This is the 1-2-2-1 pattern."
        )
    return [text]


def _mines(count: int) -> str:
    return ngettext("one mine", "{count} mines", count).format(count=spelled(count))


def _wanted(clue: Clue) -> str:
    """Say how many mines a number lacks: "two mines", or "two more mines" if it has some."""
    if not clue.mines:
        return _mines(clue.need)
    text = ngettext("one more mine", "{count} more mines", clue.need)
    return text.format(count=spelled(clue.need))


def _still_needs(clue: Clue, names: Names) -> str:
    return _("{number} needs {mines}.").format(number=names[clue.cell], mines=_wanted(clue))


def _confined(clue: Clue, names: Names) -> str:
    text = _("{number} needs {mines}, which can only be in the hatched cells.")
    return text.format(number=names[clue.cell], mines=_wanted(clue))


def _satisfied(clue: Clue, names: Names) -> str:
    text = _(
        "{number} touches those cells too and needs only {mines}, "
        "so its remaining neighbours are safe."
    )
    return text.format(number=names[clue.cell], mines=_wanted(clue))


def _at_most(clue: Clue, names: Names) -> str:
    text = ngettext(
        "{number} needs only {mines}, so the hatched cells beside it hold at most one.",
        "{number} needs only {mines}, so the hatched cells beside it hold at most {count}.",
        clue.need,
    )
    return text.format(number=names[clue.cell], mines=_wanted(clue), count=spelled(clue.need))


def _overflow(clue: Clue, beyond: int, names: Names) -> str:
    if beyond:
        text = ngettext(
            "{number} needs {mines}, so its one remaining neighbour is a mine.",
            "{number} needs {mines}, so its {count} remaining neighbours are mines.",
            beyond,
        )
    else:
        text = _("{number} needs {mines} and has only those cells.")
    return text.format(number=names[clue.cell], mines=_wanted(clue), count=spelled(beyond))
