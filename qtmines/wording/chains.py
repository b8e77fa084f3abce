"""The sentences for longer arguments and for counting mines."""

from qtmines.core.i18n import _, ngettext
from qtmines.solver.proofs.steps import Idea, Step
from qtmines.wording.patterns import Names

_MOST_LINKS = 5  # A longer chain is summed up.


def chain(step: Step, names: Names, cell: str) -> list[str]:
    """`cell` names the one cell that the step decides."""
    if step.idea is Idea.CASES:
        middle = [
            _(
                "Now try to give each ringed number its mines from the hatched cells: "
                "whichever way you start, one of them ends up with too many or too few."
            )
        ]
    else:
        *links, (broken, overfilled) = zip(step.clues, step.filled, strict=True)
        middle = [_link(filled).format(number=names[clue.cell]) for clue, filled in links]
        if len(links) >= _MOST_LINKS:
            middle[1:] = [_("Carry on along the ringed numbers: each one forces the next.")]
        ending = (
            _("But then {number} would touch too many mines.")
            if overfilled
            else _("But then {number} could not get enough mines.")
        )
        middle.append(ending.format(number=names[broken.cell]))
    return _supposing(step, cell, middle)


def count(step: Step, cell: str) -> list[str]:
    if step.left == 0:
        return [_("Count the mines: all of them are found, so every other covered cell is safe.")]
    opening = ngettext(
        "Count the mines: 1 is still to be found.",
        "Count the mines: {count} are still to be found.",
        step.left,
    ).format(count=step.left)
    if step.idea is Idea.COUNT_SAFE:
        return [opening, _held(step), _("That leaves none, so every other covered cell is safe.")]
    if step.idea is Idea.COUNT_MINED:
        rest = ngettext(
            "That leaves 1 mine and 1 cell for it, so that cell is a mine.",
            "That leaves {count} mines and {count} cells for them, so each of those is a mine.",
            len(step.mined),
        )
        return [opening, _held(step), rest.format(count=len(step.mined))]
    if step.idea is Idea.COUNT_TOO_MANY:
        clash = _("To satisfy the ringed numbers, there would have to be at least {count}.")
    elif step.idea is Idea.COUNT_TOO_FEW:
        clash = _("The ringed numbers would then leave room for at most {count}.")
    else:
        clash = _("No way of placing exactly that many would then fit the ringed numbers.")
    return [opening, *_supposing(step, cell, [clash.format(count=step.bound)])]


def _held(step: Step) -> str:
    """Say how many mines the hatched cells hold."""
    held = sum(clue.need for clue in step.clues)
    if len(step.clues) > 1:
        text = _(
            "No two ringed numbers share a hatched cell, so add up what they still need: "
            "the hatched cells hold {count}."
        )
    else:
        text = ngettext(
            "The ringed number needs 1 in the hatched cells.",
            "The ringed number needs {count} in the hatched cells.",
            held,
        )
    return text.format(count=held) if held else ""


def _link(filled: bool) -> str:
    if filled:
        return _("{number} would then be full, leaving its other neighbours safe.")
    return _("{number} would then need a mine in every cell it has left.")


def _supposing(step: Step, cell: str, middle: list[str]) -> list[str]:
    if step.mined:
        opening, ending = _("Suppose {cell} were safe."), _("So that cell must be a mine.")
    else:
        opening, ending = _("Suppose {cell} were a mine."), _("So that cell must be safe.")
    return [opening.format(cell=cell), *middle, ending]
