"""A puzzle in words: its task, its worked example, and what is said of an answer."""

from dataclasses import replace

from qtmines.base.i18n import _, ngettext
from qtmines.core.grid import Cell
from qtmines.core.verdict import Reasoning
from qtmines.solver.coach.puzzles import Puzzle
from qtmines.solver.logic.bits import cells_of
from qtmines.solver.proofs.inferences import Kind
from qtmines.solver.proofs.steps import NO_CELLS, Idea, Step, union
from qtmines.wording.explanation import Explanation, paragraph
from qtmines.wording.proofs import explain_proof


def task(puzzle: Puzzle) -> str:
    safe, mined = len(puzzle.safe), len(puzzle.mined)
    lines = []
    if puzzle.reasoning() is Reasoning.MINE_COUNT:
        left = puzzle.position.mines_left or 0
        text = ngettext(
            "This board has {count} mine left to flag.",
            "This board has {count} mines left to flag.",
            left,
        )
        lines.append(text.format(count=left))
    if mined:
        text = ngettext(
            "Find {count} cell that must be a mine.",
            "Find {count} cells that must be mines.",
            mined,
        )
        lines.append(text.format(count=mined))
    if safe:
        text = ngettext(
            "Find {count} cell that must be safe.", "Find {count} cells that must be safe.", safe
        )
        lines.append(text.format(count=safe))
    return paragraph(*lines)


def controls(open_key: str, flag_key: str) -> str:
    """Say how to answer. A key that the player has cleared is empty."""
    if not (open_key and flag_key):
        return _("Left-click a safe cell; right-click a mine.")
    text = _("Safe: left-click or press {open}. Mine: right-click or press {flag}.")
    return text.format(open=open_key, flag=flag_key)


def worked_example(puzzle: Puzzle) -> Explanation:
    """Explain the cell whose proof decides the most."""
    proofs = [puzzle.proof(cell) for cell in sorted(puzzle.to_find)]
    proof = max(proofs, key=lambda steps: len(union(step.decided for step in steps)))
    return explain_proof(proof, puzzle.position.grid, puzzle.position.flags)


def feedback(
    puzzle: Puzzle, cell: Cell, claimed_mine: bool, found: frozenset[Cell]
) -> tuple[bool, Explanation]:
    """Say whether an answer is right, and why. `found` holds the cells already answered.

    The cell must be covered and have no flag.
    """
    if cell not in puzzle.to_find:
        text = _("That would be a guess: the numbers allow this cell to be a mine or to be safe.")
        return False, Explanation(text, guess=frozenset([cell]))
    right, position = claimed_mine == (cell in puzzle.mined), puzzle.position
    proof = puzzle.proof(cell, found)
    if right:
        verdict = _("Right.")
    else:
        verdict = _("No, that cell is safe.") if claimed_mine else _("No, that cell is a mine.")
    told = explain_proof(proof, position.grid, position.flags | found, verdict)
    if len(told.steps) > 1:  # The reasons are in the steps, and the verdict gives the answer.
        only = frozenset([cell])
        return right, replace(told, text=verdict, safe=told.safe & only, mined=told.mined & only)
    # The cells that are still to be found stay the player's to find.
    hidden = puzzle.to_find - found - {cell} - proof[-1].rests_on if right else NO_CELLS
    return right, replace(told, safe=told.safe - hidden, mined=told.mined - hidden)


def nudge(puzzle: Puzzle, found: frozenset[Cell]) -> Explanation:
    """Ring the numbers of the easiest step left, and ask the question that they answer."""
    steps = [puzzle.proof(cell, found)[0] for cell in sorted(puzzle.to_find - found)]
    if not steps:
        return Explanation(_("You have found them all."))
    step = min(steps, key=lambda step: step.idea)
    numbers = frozenset(clue.cell for clue in step.clues)
    if step.inferences and step.inferences[0].kind is Kind.ONE_OF_TWO:
        text = _("One of the two hatched cells is a mine. Try each: what follows either way?")
        pair = frozenset(cells_of(step.inferences[0].area))
        return Explanation(text, numbers=numbers, area=pair)
    if step.idea in (Idea.SUPPOSE, Idea.CASES) or step.idea > Idea.COUNT_MINED:
        text = _("Try a mine at the question mark, then try it safe. Which of the two fails?")
        return Explanation(text, numbers=numbers, guess=step.decided)
    return Explanation(_question(step), numbers=numbers, area=step.area)


def _question(step: Step) -> str:
    match step.idea:
        case Idea.FULL:
            return _("Look at the ringed cell. Does it need any more mines?")
        case Idea.NEEDS_ALL:
            return _("Look at the ringed number. Which cells could hold its mines?")
        case Idea.ONE_TWO_ONE:
            return _("The middle number needs two mines. Could they lie side by side?")
        case Idea.ONE_TWO_TWO_ONE:
            return _("Start with the two numbers at one end. How many mines can they share?")
        case Idea.COUNT_SAFE | Idea.COUNT_MINED if not step.clues:
            return _("Count the flags. How many mines are left, and how many cells?")
        case Idea.COUNT_SAFE | Idea.COUNT_MINED:
            return _("How many mines must the hatched cells hold? How many does that leave?")
    return _(
        "Compare the ringed numbers. How many mines can the hatched cells hold, "
        "and what does that leave for the cells beside them?"
    )
