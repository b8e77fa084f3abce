"""The sentence for each line of a walk.

A sentence has one ringed number, or speaks of all the ringed numbers together, so it never
has to tell two apart. Cells are pointed at by their hatching or by a letter.
"""

from collections.abc import Mapping

from qtmines.base.i18n import _, ngettext
from qtmines.core.grid import Cell
from qtmines.solver.proofs.inferences import Kind
from qtmines.solver.proofs.steps import Cells, Clue
from qtmines.solver.proofs.walk import Line
from qtmines.wording.counts import mines, spelled, wanted


def sentence(line: Line, letters: Mapping[Cell, str]) -> str:
    if line.left is not None:
        return _about_the_total(line, line.left)
    if len(line.clues) > 1:
        return _about_several_numbers(line)
    if line.kind is Kind.ONE_OF_TWO:
        (clue,), (first, second) = line.clues, sorted(letters[cell] for cell in line.area)
        text = _(
            "The ringed {number} needs {mines}, which is either cell {first} or cell {second}."
        )
        return text.format(number=clue.number, mines=wanted(clue), first=first, second=second)
    if line.clues:
        (clue,) = line.clues
        text = _about_shared_cells(line, clue) if line.area else _about_one_number(line, clue)
        return text.format(
            number=clue.number,
            mines=wanted(clue),
            count=spelled(clue.number),
            need=spelled(clue.need),
            found=spelled(len(clue.mines)),
            room=spelled(len(clue.cells - line.area)),
            limit=spelled(line.limit),
            held=mines(line.limit),
            total=spelled(line.so_far or 0),
        )
    if line.area:
        return _about_an_area(line).format(mines=mines(line.limit), total=spelled(line.so_far or 0))
    return _about_a_supposition(line, letters)


def _about_one_number(line: Line, clue: Clue) -> str:
    if line.kind is Kind.TOO_MANY:
        return _("But then the ringed {number} touches {found} mines, which is too many.")
    if line.kind is Kind.TOO_FEW:
        return _("But then the ringed {number} has too few cells left for its mines.")
    if line.suppositions:
        if line.kind is Kind.FULL:
            return _(
                "Then the ringed {number} has all its mines, so its other neighbours are safe."
            )
        return _("Then the ringed {number} needs a mine in every cell that it has left.")
    if clue.number == 0:
        return _("The ringed cell is blank: it touches no mine, so all its neighbours are safe.")
    if line.kind is Kind.FULL:
        return ngettext(
            "The ringed {number} already touches a mine, so its other neighbours are safe.",
            "The ringed {number} already touches {count} mines, so its other neighbours are safe.",
            clue.number,
        )
    if clue.cells == clue.covered:
        return ngettext(
            "The ringed {number} touches only one covered cell, so that cell is a mine.",
            "The ringed {number} touches only {count} covered cells, so each of them is a mine.",
            clue.number,
        )
    return ngettext(
        "The ringed {number} needs {mines} and has only one cell left, so that cell is a mine.",
        "The ringed {number} needs {mines} and has only {need} cells left, so each is a mine.",
        clue.need,
    )


def _about_shared_cells(line: Line, clue: Clue) -> str:
    match line.kind:
        case Kind.AT_LEAST | Kind.AT_MOST:
            return _limit(line, clue)
        case Kind.FILLED | Kind.THEN_FILLED:
            return ngettext(
                "The ringed {number} needs only {mines} and gets it from the hatched cells, "
                "so its other neighbours are safe.",
                "The ringed {number} needs only {mines} and gets them from the hatched cells, "
                "so its other neighbours are safe.",
                clue.need,
            )
        case Kind.OVERFILLED:
            return _(
                "But the ringed {number} needs only {mines}, "
                "and the hatched cells would give it {limit}."
            )
    return ngettext(
        "The ringed {number} needs {mines} and gets at most {limit} from the hatched "
        "cells, so the one cell that it has left is a mine.",
        "The ringed {number} needs {mines} and gets at most {limit} from the hatched "
        "cells, so the {room} cells that it has left are mines.",
        len(line.mined),
    )


def _limit(line: Line, clue: Clue) -> str:
    counting = line.so_far is not None
    if clue.need == 0:
        return _("The ringed {number} has all its mines, so the hatched cells hold none.")
    if clue.cells == line.area:
        if counting:
            return _(
                "The ringed {number} needs {mines} in the hatched cells, "
                "which makes {total} so far."
            )
        return _("The ringed {number} needs {mines}, which can only be in the hatched cells.")
    if line.kind is Kind.AT_MOST:
        if counting:
            return _(
                "The ringed {number} allows at most {held} in the hatched cells, "
                "which makes {total} so far."
            )
        return _(
            "The ringed {number} needs only {mines}, so the hatched cells hold at most {limit}."
        )
    if counting:
        return _(
            "The ringed {number} needs {mines} and has room for {room} elsewhere, so the hatched "
            "cells hold at least {limit}, which makes {total} so far."
        )
    return _(
        "The ringed {number} needs {mines} and has room for only {room} elsewhere, "
        "so the hatched cells hold at least {limit}."
    )


def _about_several_numbers(line: Line) -> str:
    if line.kind is Kind.FULL:
        return _("Each ringed number has all its mines, so their other neighbours are safe.")
    if line.kind is Kind.NEEDS_ALL:
        return _("Each ringed number needs a mine in every cell that it has left.")
    if line.kind is Kind.THEN_FILLED:
        text = _(
            "The ringed numbers need only {mines} between them and get those from the hatched "
            "cells, so their other neighbours are safe."
        )
    else:
        text = _(
            "The ringed numbers need {mines} between them and get at most {limit} from the "
            "hatched cells, so every other cell that they have left is a mine."
        )
    need = sum(clue.need for clue in line.clues)
    return text.format(mines=mines(need), limit=spelled(line.limit))


def _about_a_supposition(line: Line, letters: Mapping[Cell, str]) -> str:
    def letter(cells: Cells) -> str:
        return letters[min(cells)] if cells else ""

    safe, mined, nested = letter(line.safe), letter(line.mined), len(line.suppositions)
    match line.kind:
        case Kind.SUPPOSE if nested > 1:
            text = (
                _("Suppose as well that cell {cell} is a mine.")
                if mined
                else _("Suppose as well that cell {cell} is safe.")
            )
        case Kind.SUPPOSE:
            text = (
                _("Suppose cell {cell} is a mine.") if mined else _("Suppose cell {cell} is safe.")
            )
        case Kind.REFUTED if nested:
            text = (
                _("So, still supposing the same about cell {outer}, cell {cell} is a mine.")
                if mined
                else _("So, still supposing the same about cell {outer}, cell {cell} is safe.")
            )
        case Kind.REFUTED:
            text = (
                _("So cell {cell} cannot be safe: it is a mine.")
                if mined
                else _("So cell {cell} cannot be a mine: it is safe.")
            )
        case Kind.FIRST_CASE if safe:
            text = _("First suppose that cell {cell} is the mine, and cell {safe} is safe.")
        case Kind.FIRST_CASE:
            text = _("Try cell {cell} both ways: first suppose that it is a mine.")
        case Kind.SECOND_CASE if mined:
            text = _("Now suppose instead that cell {cell} is the mine, and cell {safe} is safe.")
        case Kind.SECOND_CASE:
            text = _("Now suppose instead that cell {cell} is safe.")
        case _:
            text = (
                _("Either way, cell {cell} is a mine.")
                if mined
                else _("Either way, cell {cell} is safe.")
            )
    outer = letter(line.suppositions[-1]) if nested else ""
    return text.format(cell=mined or safe, safe=safe, outer=outer)


def _about_an_area(line: Line) -> str:
    at_least = line.least is not None
    if line.kind is Kind.SUM:
        if at_least and line.supposed_mines & line.area:
            return _("With the pencilled mines, the hatched cells then hold at least {mines}.")
        if at_least:
            return _("In this case, the hatched cells hold at least {mines} in all.")
        return _("In this case, the hatched cells have room for at most {mines} in all.")
    if line.so_far is None:
        if at_least:
            return _("So in any case, the hatched cells hold at least {mines}.")
        return _("So in any case, the hatched cells hold at most {mines}.")
    if at_least:
        return _(
            "So in any case, the hatched cells hold at least {mines}, which makes {total} so far."
        )
    return _("So in any case, the hatched cells hold at most {mines}, which makes {total} so far.")


def _about_the_total(line: Line, left: int) -> str:
    match line.kind:
        case Kind.MINES_LEFT:
            text = ngettext(
                "Count the mines: one is still to be found.",
                "Count the mines: {left} are still to be found.",
                left,
            )
        case Kind.REST_SAFE if not line.area:
            text = _("All the mines are found, so every other covered cell is safe.")
        case Kind.REST_SAFE:
            text = ngettext(
                "The hatched cells hold the last mine, so every other covered cell is safe.",
                "The hatched cells hold the last {left} mines, "
                "so every other covered cell is safe.",
                left,
            )
        case Kind.REST_MINED if not line.area:
            text = _("There are as many mines left as cells for them, so each of those is a mine.")
        case Kind.REST_MINED:
            text = _(
                "The hatched cells hold at most {limit} of the {left} mines that are left, "
                "and the rest need every other covered cell."
            )
        case Kind.TOO_MANY_IN_ALL if line.supposed_mines:
            text = _(
                "But with the pencilled mines that makes at least {limit}, "
                "and you have only {left} to find."
            )
        case Kind.TOO_MANY_IN_ALL:
            text = _("But that makes at least {held}, and you have only {left} to find.")
        case _:
            text = _(
                "But even with a mine in every other cell that could hold one, "
                "that makes only {held}, and you have {left} to find."
            )
    return text.format(left=spelled(left), limit=spelled(line.limit), held=mines(line.limit))
