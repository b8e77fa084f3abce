"""A puzzle in words: its task, its worked example, and what is said of an answer."""

from dataclasses import replace

from qtmines.base.i18n import _, ngettext
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Position
from qtmines.core.verdict import Reasoning
from qtmines.solver.coach.puzzles import Puzzle
from qtmines.solver.logic.bits import cells_of
from qtmines.solver.proofs.inferences import Kind
from qtmines.solver.proofs.steps import NO_CELLS, Idea, Step, hardest, union
from qtmines.wording.explanation import Explanation, paragraph
from qtmines.wording.proofs import explain_proof


def task(puzzle: Puzzle) -> str:
    safe, mined = len(puzzle.safe), len(puzzle.mined - puzzle.optional)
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


def cells_to_open(count: int, begun: bool) -> str:
    if begun:
        text = ngettext("Open {count} more safe cell.", "Open {count} more safe cells.", count)
    else:
        text = ngettext("Open {count} safe cell.", "Open {count} safe cells.", count)
    return text.format(count=count)


def rules_as_in_play() -> str:
    return _("Open only what is certain: a guess is a miss, even a lucky one. Flags are optional.")


def controls(open_key: str, flag_key: str) -> str:
    """Say how to answer. A key that the player has cleared is empty."""
    if not (open_key and flag_key):
        return _("Left-click a safe cell; right-click a mine.")
    text = _("Safe: left-click or press {open}. Mine: right-click or press {flag}.")
    return text.format(open=open_key, flag=flag_key)


def neighbours(position: Position) -> Explanation:
    """Ring a number and hatch the cells around it: eight, if any number has that many."""
    around, numbers = position.grid.around, position.numbers
    cell = max(
        (cell for cell, number in enumerate(numbers) if 0 < number < COVERED),
        key=lambda cell: (len(around(cell)), sum(numbers[at] == COVERED for at in around(cell))),
    )
    text = ngettext(
        "The ringed {number} has one mine among the hatched cells.",
        "The ringed {number} has {number} mines among the hatched cells.",
        numbers[cell],
    )
    text = text.format(number=numbers[cell])
    return Explanation(text, numbers=frozenset([cell]), area=frozenset(around(cell)))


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
    if cell not in puzzle.provable:
        text = _("That would be a guess: the numbers allow this cell to be a mine or to be safe.")
        return False, Explanation(text, guess=frozenset([cell]))
    right, position = claimed_mine == (cell in puzzle.mined), puzzle.position
    proof = puzzle.proof(cell, found)
    if right:
        verdict = _("Right.")
    else:
        verdict = _("No, that cell is safe.") if claimed_mine else _("No, that cell is a mine.")
    why = explain_proof(proof, position.grid, position.flags | found, verdict)
    if len(why.steps) > 1:  # The reasons are in the steps, and the verdict gives the answer.
        only = frozenset([cell])
        return right, replace(why, text=verdict, safe=why.safe & only, mined=why.mined & only)
    # The cells that are still to be found stay the player's to find.
    hidden = puzzle.provable - found - {cell} - proof[-1].rests_on if right else NO_CELLS
    return right, replace(why, safe=why.safe - hidden, mined=why.mined - hidden)


def solution(puzzle: Puzzle, found: frozenset[Cell], opening: str = "") -> Explanation:
    """Tick the safe cells that are left, and walk through the proof of each in turn."""
    position, left = puzzle.position, puzzle.safe - found
    parts = [
        explain_proof(proof, position.grid, position.flags | found)
        for proof in puzzle.proofs_in_order(found)
    ]
    steps = tuple(step for part in parts for step in part.steps)
    if len(steps) == 1:
        return replace(parts[0], text=paragraph(opening, parts[0].text))
    ticked = ngettext("The ticked cell is safe.", "The ticked cells are safe.", len(left))
    return Explanation(paragraph(opening, ticked), parts[0].numbers, left, steps=steps)


def miss(puzzle: Puzzle, cell: Cell, found: frozenset[Cell]) -> Explanation:
    """Say why a cell was not to be opened, and then what was."""
    only = frozenset([cell])
    if cell not in puzzle.mined:
        opening = _("That was a guess: the cell with the question mark could be a mine.")
        return replace(solution(puzzle, found, opening), guess=only)
    why = solution(puzzle, found, _("That cell is a mine."))
    if not any(cell in step.mined for step in why.steps):
        position, known = puzzle.position, found - only
        mine = explain_proof(puzzle.proof(cell, known), position.grid, position.flags | known)
        why = replace(why, steps=mine.steps + why.steps)
    return replace(why, mined=why.mined | only)


def hint(puzzle: Puzzle, found: frozenset[Cell]) -> Explanation:
    """Ring the numbers of the step that matters, and ask the question that they answer."""
    if puzzle.to_find <= found:
        return Explanation(_("You have found them all."))
    proof = puzzle.next_step(found)[1]
    step = hardest(proof)
    if step.idea.reasoning is Reasoning.ONE_NUMBER and not puzzle.missed - found:
        step = proof[0]
    unflagged = step.known_mines - puzzle.position.flags - found
    return replace(_question_about(step), known_mines=unflagged)


def _question_about(step: Step) -> Explanation:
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
