"""A proof as an explanation: which steps to tell, and what to draw."""

from dataclasses import replace

from qtmines.core.grid import Grid
from qtmines.core.i18n import _, ngettext
from qtmines.core.verdict import Reasoning
from qtmines.solver.proofs.steps import NO_CELLS, Cells, Idea, Proof, Step, hardest, union
from qtmines.wording import chains, patterns
from qtmines.wording.explanation import Explanation, place
from qtmines.wording.pointing import number_names, paragraph


def explain_proof(
    proof: Proof, grid: Grid, marked: Cells, opening: str = "", crossed: Cells = NO_CELLS
) -> Explanation:
    """Tell a proof after the sentence `opening`.

    `marked` holds the cells that the player has flagged or been told of, and `crossed` the
    flags to cross out.
    """
    steps = _worth_telling(proof)
    clues = [clue for step in steps for clue in step.clues]
    safe, mined = union(step.safe for step in steps), union(step.mined for step in steps)
    counted_on = union(step.known_mines for step in steps) - mined
    cleared = union(step.cleared for step in steps) - safe
    drawn = Explanation(
        "",
        numbers=frozenset(clue.cell for clue in clues),
        safe=(safe | cleared) - crossed,
        mined=mined,
        known_mines=(counted_on | union(clue.mines for clue in clues)) - mined,
        area=union(step.area for step in steps),
        wrong_flags=crossed,
    )
    names = number_names(grid, clues)
    first, last = steps[0], steps[-1]
    sentences = [opening, *_reminders(first, marked | mined, grid, drawn)]
    sentences += _sentences(first, names, grid, drawn)
    if last is not first:
        if last.rests_on - first.decided - first.rests_on - marked:
            text = _("More steps lead on from there to {number}.")
            sentences.append(text.format(number=names[last.clues[0].cell]))
        sentences += _sentences(last, names, grid, drawn)
    return replace(drawn, text=paragraph(*sentences))


def _worth_telling(proof: Proof) -> Proof:
    """Keep the last step and, if that is a plain one, the step that unlocks it."""
    last, key = proof[-1], hardest(proof)
    if last.idea.reasoning is not Reasoning.ONE_NUMBER:
        return (last,)
    if len(proof) == 2:
        return proof
    return (last,) if key is last else (key, last)


def _reminders(step: Step, marked: Cells, grid: Grid, drawn: Explanation) -> list[str]:
    """Account for the cells that come from steps left untold."""
    lines, cleared = [], step.cleared
    if faint := len(step.known_mines - marked):
        lines.append(
            ngettext(
                "The faint mine can be worked out first.",
                "The faint mines can be worked out first.",
                faint,
            )
        )
    if cleared and cleared == drawn.safe:
        lines.append(
            ngettext(
                "Leave out the ticked cell, which an earlier step proves safe.",
                "Leave out the ticked cells, which earlier steps prove safe.",
                len(cleared),
            )
        )
    elif cleared:
        text = ngettext(
            "Leave out {place}, which an earlier step proves safe.",
            "Leave out the cells that earlier steps prove safe, such as {place}.",
            len(cleared),
        )
        lines.append(text.format(place=place(grid, min(cleared))))
    return lines


def _sentences(step: Step, names: patterns.Names, grid: Grid, drawn: Explanation) -> list[str]:
    match step.idea:
        case Idea.FULL | Idea.NEEDS_ALL:
            return patterns.one_number(step, names)
        case Idea.ONE_TWO_ONE | Idea.ONE_TWO_TWO_ONE:
            return patterns.wall(step)
        case Idea.INSIDE | Idea.OVERFLOW:
            return patterns.two_numbers(step, names, grid)
        case Idea.TWO_INSIDE | Idea.TWO_OVERFLOW:
            return patterns.three_numbers(step, names)
        case Idea.SUPPOSE | Idea.CASES:
            return chains.chain(step, names, _cell_name(step.decided, grid, drawn))
    return chains.count(step, _cell_name(step.decided, grid, drawn))


def _cell_name(cells: Cells, grid: Grid, drawn: Explanation) -> str:
    if cells == drawn.wrong_flags:
        return _("the crossed cell")
    if cells == drawn.safe:
        return _("the ticked cell")
    if cells == drawn.mined:
        return _("the cell with the solid mine")
    return _("the cell at {place}").format(place=place(grid, min(cells)))
