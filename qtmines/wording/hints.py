"""A hint in words."""

from dataclasses import replace

from qtmines.core.grid import Cell
from qtmines.core.i18n import _, ngettext
from qtmines.core.position import Position
from qtmines.solver.coach import hint as advice
from qtmines.solver.proofs.prove import prove
from qtmines.solver.proofs.steps import Cells
from qtmines.wording.explanation import Explanation
from qtmines.wording.pointing import paragraph
from qtmines.wording.proofs import explain_proof
from qtmines.wording.terms import chance


def hint(position: Position, known: frozenset[Cell] = frozenset()) -> Explanation:
    """Explain the simplest next step, or else the best guess. May raise ImpossiblePosition.

    Pass as `known` the `mined` cells of this game's earlier hints, so that a player who does
    not flag is led on to a safe cell. They are checked again, not trusted.
    """
    grid, marked = position.grid, position.flags | known
    match advice.advise(position, known):
        case advice.Deduction(step):
            return explain_proof((step,), grid, marked)
        case advice.WrongFlag(proof):
            crossed = proof[-1].safe & position.flags
            opening = ngettext(
                "The crossed flag is wrong.", "The crossed flags are wrong.", len(crossed)
            )
            return explain_proof(proof, grid, marked, opening, crossed)
        case advice.TooManyFlags(number, suspects):
            text = _(
                "This {number} touches too many flags, so at least one of the hatched flags "
                "is wrong. The numbers do not yet show which."
            )
            text = text.format(number=position.numbers[number])
            return Explanation(text, numbers=frozenset([number]), area=suspects)
        case advice.Guess() as guess:
            return _guess(guess, position, marked)
        case advice.Untouched():
            return Explanation(_("There are no numbers to reason from yet. Open a cell to begin."))
        case advice.Finished():
            return Explanation(_("Every safe cell is open: there is nothing left to find."))
        case advice.TooComplex():
            return Explanation(
                _(
                    "This position is too complex to work out in full, "
                    "and the simpler rules find no safe cell."
                )
            )


def hint_without_total(position: Position, safe: Cells, mined: Cells) -> Explanation:
    """Explain the simplest next step where the mine total is not known.

    `safe` and `mined` hold all the cells that the numbers alone prove.
    """
    marked = position.flags & mined
    if goals := safe or mined - marked:
        proof = prove(position, goals, not safe, marked)
        return explain_proof(proof, position.grid, marked, crossed=proof[-1].safe & position.flags)
    return Explanation(_("The numbers alone prove no cell safe."))


def _guess(guess: advice.Guess, position: Position, marked: Cells) -> Explanation:
    found = explain_proof((guess.step,), position.grid, marked) if guess.step else Explanation("")
    lines = [
        found.text,
        _("No cell is certain to be safe, so you will have to guess."),
        _("The best try is the cell with the question mark: its chance of a mine is {chance}."),
    ]
    taken, lowest = chance(guess.chance), chance(guess.lowest_chance)
    if taken != lowest:
        lines.append(_("The safest cell has {lowest}, but looking ahead favours this one."))
    if guess.cell in position.flags:
        lines.append(_("Take its flag off first: nothing proves it."))
    text = paragraph(*lines).format(chance=taken, lowest=lowest)
    return replace(found, text=text, guess=frozenset([guess.cell]))
