"""A hint in words."""

from dataclasses import replace

from qtmines.base.i18n import _, ngettext
from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.core.verdict import Reasoning
from qtmines.solver.coach import hint as advice
from qtmines.solver.guess.best_guess import Choice, Reason
from qtmines.solver.logic.probability import Odds
from qtmines.solver.proofs.steps import NO_CELLS, Cells, Proof
from qtmines.wording.explanation import Explanation, paragraph
from qtmines.wording.proofs import explain_hint, explain_proof
from qtmines.wording.terms import chance


def hint(
    position: Position,
    known: frozenset[Cell] = frozenset(),
    odds: Odds | None = None,
    to_safe: bool = False,
    no_guess: bool = False,
) -> Explanation:
    """Explain the simplest next step, or else the best guess. May raise ImpossiblePosition.

    Pass as `known` the `mined` cells of this game's earlier hints, so that a player who does
    not flag is led on to a safe cell. They are checked again, not trusted. `odds` saves solving
    the position a second time. With `to_safe`, the walk goes on to a safe cell if there is one,
    and does not stop at the first mine to flag. On a `no_guess` board a safe cell always exists,
    so the small hints start with where to look.
    """
    padded = position.padded()
    marked = padded.position.flags | padded.outers(known)
    found = advice.advise(position, known, odds, to_safe)
    told = _worded(found, padded.position, marked, padded.beyond | padded.outers(position.unsure))
    if no_guess and isinstance(found, advice.Deduction):
        told = replace(told, small_hints=told.small_hints[1:])
    if padded.position is position:
        return told
    told = _noting(told, padded.beyond, _("Some of these cells lie beyond the cut edge."))
    note = _("Some of these cells may be misread, so they count as covered and are not marked.")
    return _noting(told, padded.outers(position.unsure), note).moved(padded.inner)


def _worded(found: advice.Hint, position: Position, marked: Cells, unseen: Cells) -> Explanation:
    match found:
        case advice.Deduction(proof):
            if proof[-1].safe:
                whether = _("There is a cell that is certain to be safe.")
            else:
                whether = _("There is a cell that is certain to be safe, and a mine to flag first.")
            small_hints = Explanation(whether), _where(proof)
            return replace(
                explain_hint(proof, position.grid, marked, unseen), small_hints=small_hints
            )
        case advice.WrongFlag(proof):
            crossed = proof[-1].safe & position.flags
            opening = ngettext(
                "The crossed flag is wrong: take it off.",
                "The crossed flags are wrong: take them off.",
                len(crossed),
            )
            told = explain_proof(proof, position.grid, marked, opening, crossed)
            return replace(told, small_hints=(_a_flag_is_wrong(), _where(proof)))
        case advice.TooManyFlags(number, suspects):
            text = _(
                "The ringed {number} touches too many flags, so at least one of the hatched flags "
                "is wrong. The numbers do not yet show which."
            )
            text = text.format(number=position.numbers[number])
            told = Explanation(text, numbers=frozenset([number]), area=suspects)
            return replace(told, small_hints=(_a_flag_is_wrong(),))
        case advice.Guess() as guess:
            return _guess(guess, position, marked, unseen)
        case advice.Untouched():
            return Explanation(_("There are no numbers to reason from yet. Open a cell to begin."))
        case advice.Finished():
            return Explanation(_("Every safe cell is open: there is nothing left to find."))
        case advice.Unsure():
            return Explanation(_("There is no advice until the cells in doubt are checked."))
        case advice.TooComplex():
            return Explanation(
                _(
                    "This position is too complex to work out in full, "
                    "and the simpler rules find no safe cell."
                )
            )


def _a_flag_is_wrong() -> Explanation:
    return Explanation(_("One of your flags is wrong."))


def _where(proof: Proof) -> Explanation:
    """Say where to look, but not what there is to see."""
    step = proof[-1]
    numbers = frozenset(clue.cell for clue in step.clues)
    if step.idea.reasoning is Reasoning.MINE_COUNT or not numbers:
        text = _("Count the mines that are left, and think where they must be.")
    elif len(numbers) == 1:
        text = _("Look at the ringed number: how many more mines does it need?")
    elif not step.inferences:
        text = _("Compare the ringed numbers: how many mines can the cells that they share hold?")
    else:
        text = _("Suppose that a cell beside the ringed numbers is a mine, or safe: what follows?")
    return Explanation(text, numbers=numbers)


def _guess(guess: advice.Guess, position: Position, marked: Cells, unseen: Cells) -> Explanation:
    found = (
        explain_hint(guess.proof, position.grid, marked, unseen) if guess.proof else Explanation("")
    )
    choice = guess.choice
    if unseen:
        no_safe_cell = _("From what can be seen, no cell is certain to be safe.")
    elif position.total is None:
        no_safe_cell = _("Without the mine total, no cell is certain to be safe.")
    else:
        no_safe_cell = _("No cell is certain to be safe, so you will have to guess.")
    best = _("The best try is the cell with the question mark: its chance of a mine is {chance}.")
    text = paragraph(
        found.text,
        no_safe_cell,
        best.format(chance=chance(guess.chance)),
        _reason(choice, chance(guess.chance), chance(guess.lowest_chance)),
        _("Take its flag off first: nothing proves it.") if choice.cell in position.flags else "",
    )
    cell = frozenset([choice.cell])
    area = choice.area - cell if choice.area else found.area
    return replace(
        found, text=text, guess=cell, area=area, small_hints=(Explanation(no_safe_cell),)
    )


def _reason(choice: Choice, taken: str, lowest: str) -> str:
    match choice.reason:
        case Reason.ENDGAME if taken != lowest:
            text = _(
                "The safest cell has {lowest}, but trying every way that the game can go "
                "shows that no cell wins more often: your chance of winning is {success}."
            )
        case Reason.ENDGAME:
            text = _("With the best play from there, your chance of winning is {success}.")
        case Reason.FIFTY_FIFTY:
            text = _(
                "This is a 50/50 that no number can ever settle, "
                "so it costs nothing to take it now."
            )
        case Reason.SAFE_OR_FIFTY_FIFTY:
            text = _(
                "Either it is safe or it is part of a 50/50 that no number can ever settle, "
                "so it costs nothing to try it now."
            )
        case Reason.CUT_OFF:
            text = _(
                "Nothing elsewhere can ever settle it and the hatched cells, so it costs nothing "
                "to guess now: your chance of clearing them is {success}."
            )
        case _ if taken == lowest:
            return ""
        case Reason.PREVENTS_FIFTY_FIFTY:
            text = _("The safest cell has {lowest}, but this one can keep a 50/50 from forming.")
        case _:
            text = _(
                "The safest cell has {lowest}, but it would tell you less, "
                "so you would be more likely to need another guess."
            )
    return text.format(lowest=lowest, success=chance(choice.success or 0))


def _noting(told: Explanation, unmarked: Cells, note: str) -> Explanation:
    """Add a note wherever a sentence speaks of cells that get no mark."""
    marks = told.safe, told.mined, told.area, told.supposed_mines, told.supposed_safe
    is_spoken_of = unmarked & NO_CELLS.union(*marks, told.known_mines, told.letters)
    steps = tuple(_noting(step, unmarked, note) for step in told.steps)
    return replace(told, text=paragraph(told.text, note if is_spoken_of else ""), steps=steps)
