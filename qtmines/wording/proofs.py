"""A proof as an explanation: its answer, its steps, and what to draw for each."""

from dataclasses import replace
from itertools import cycle

from qtmines.base.i18n import _, ngettext
from qtmines.core.grid import Cell, Grid
from qtmines.core.verdict import Reasoning
from qtmines.solver.proofs.inferences import LONGEST_WALK, Kind
from qtmines.solver.proofs.steps import NO_CELLS, Cells, Idea, Proof, Step, hardest, union
from qtmines.solver.proofs.walk import Line, Walk, walk
from qtmines.wording.explanation import Claim, Explanation, Role, paragraph
from qtmines.wording.sentences import sentence

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # I and O look like digits.
_ROLES = {
    Kind.SUPPOSE: Role.SUPPOSE,
    Kind.FIRST_CASE: Role.SUPPOSE,
    Kind.SECOND_CASE: Role.OTHERWISE,
    Kind.REFUTED: Role.CONCLUDE,
    Kind.EITHER_WAY: Role.CONCLUDE,
}


def explain_proof(
    proof: Proof, grid: Grid, marked: Cells, opening: str = "", crossed: Cells = NO_CELLS
) -> Explanation:
    """Give a proof's answer after the sentence `opening`, and its walk as the steps.

    `marked` holds the mines that the player has flagged or been told of, and `crossed` the
    flags to cross out.
    """
    lines = walk(proof)
    letters = _letters(lines)
    steps = tuple(_crossing(_step(line, letters, grid), crossed) for line in lines)
    if len(steps) == 1:
        return replace(steps[0], text=paragraph(opening, steps[0].text), claim=None, steps=steps)
    last = proof[-1]
    clues = [*hardest(proof).clues, *last.clues]
    pattern = _pattern(last, grid)
    answer = Explanation(
        "",
        numbers=frozenset(clue.cell for clue in clues),
        safe=last.safe,
        mined=last.mined,
        known_mines=(last.known_mines | union(clue.mines for clue in clues) & marked) - last.mined,
        reduced={clue.cell: clue.need for clue in last.clues if pattern and last.known_mines},
        steps=steps,
    )
    answer = _crossing(answer, crossed)
    text = paragraph(opening, *_findings(answer), pattern, "" if steps else _too_long())
    return replace(answer, text=text)


def explain_hint(
    proof: Proof, grid: Grid, marked: Cells, unseen: Cells = frozenset()
) -> Explanation:
    """Explain a proof with an answer that says what to do. The `unseen` cells get no mark."""
    told = explain_proof(proof, grid, marked)
    safe, mined = len(told.safe - unseen), len(told.mined - unseen)
    if len(told.steps) == 1:
        action = ngettext("Open the ticked cell.", "Open the ticked cells.", safe)
        action = ngettext("Flag it.", "Flag them.", mined) if mined else action
        return replace(told, text=paragraph(told.text, action))
    to_open = ngettext(
        "The ticked cell is safe: open it.", "The ticked cells are safe: open them.", safe
    )
    to_flag = ngettext(
        "The marked cell is a mine: flag it.", "The marked cells are mines: flag them.", mined
    )
    text = paragraph(
        to_open if safe else "",
        to_flag if mined else "",
        _pattern(proof[-1], grid),
        "" if told.steps else _too_long(),
    )
    return replace(told, text=text)


def _crossing(told: Explanation, crossed: Cells) -> Explanation:
    return replace(told, safe=told.safe - crossed, wrong_flags=crossed) if crossed else told


def _findings(answer: Explanation) -> list[str]:
    safe, mined = len(answer.safe), len(answer.mined)
    return [
        ngettext("The ticked cell is safe.", "The ticked cells are safe.", safe) if safe else "",
        ngettext("The marked cell is a mine.", "The marked cells are mines.", mined)
        if mined
        else "",
    ]


def _pattern(step: Step, grid: Grid) -> str:
    """Name the step's pattern, if players have a name for it."""
    if step.idea.reasoning is not Reasoning.TWO_NUMBERS:
        return ""
    if step.idea in (Idea.INSIDE, Idea.OVERFLOW) and not step.is_named(grid):
        return ""
    if step.known_mines:
        text = _(
            "The small figures show how many more mines each ringed number needs: "
            "they make the {pattern} pattern."
        )
    else:
        text = _("The ringed numbers make the {pattern} pattern.")
    return text.format(pattern="-".join(str(clue.need) for clue in step.clues))


def _too_long() -> str:
    text = _("That is certain, but no proof of {count} steps or fewer was found, so none is shown.")
    return text.format(count=LONGEST_WALK)


def _letters(lines: Walk) -> dict[Cell, str]:
    """Name the cells that sentences speak of, in the order in which they come up."""
    cells = dict.fromkeys(cell for line in lines for cell in sorted(_named(line)))
    return dict(zip(cells, cycle(_LETTERS)))


def _named(line: Line) -> Cells:
    if line.kind is Kind.ONE_OF_TWO:
        return line.area
    return line.safe | line.mined if line.kind in _ROLES else NO_CELLS


def _step(line: Line, letters: dict[Cell, str], grid: Grid) -> Explanation:
    numbers = frozenset(clue.cell for clue in line.clues)
    supposed = union(line.suppositions)
    # All pencil marks stay in view, but of what is proved, only the cells that this rests on.
    in_view = union(clue.covered for clue in line.clues) | line.area | line.safe | line.mined
    in_view |= supposed.union(*map(grid.around, line.others))
    if line.left is not None:
        in_view |= line.known_mines | line.known_safe
    outright = not line.suppositions
    role = Role.CONTRADICTION if line.kind.is_contradiction else _ROLES.get(line.kind, Role.DEDUCE)
    in_all = line.kind in (Kind.TOO_MANY_IN_ALL, Kind.TOO_FEW_IN_ALL)
    return Explanation(
        sentence(line, letters),
        numbers=numbers,
        safe=line.known_safe & in_view | (line.safe if outright else NO_CELLS),
        mined=line.mined if outright else NO_CELLS,
        known_mines=line.known_mines & in_view,
        area=NO_CELLS if line.kind is Kind.ONE_OF_TWO else line.area,
        supposed_mines=line.supposed_mines,
        supposed_safe=line.supposed_safe,
        broken=numbers if line.kind.is_contradiction else NO_CELLS,
        letters={cell: letters[cell] for cell in supposed | _named(line)},
        reduced={clue.cell: clue.need for clue in line.clues if clue.mines and line.area},
        claim=Claim(
            role,
            len(line.suppositions),
            numbers.union(line.others),
            line.safe,
            line.mined,
            line.area,
            None if in_all else line.least,
            None if in_all else line.most,
            line.left,
        ),
    )
