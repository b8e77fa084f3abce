"""Lessons and drills in words."""

from dataclasses import replace

from qtmines.core.grid import Cell
from qtmines.core.i18n import _, ngettext
from qtmines.core.lesson import Lesson
from qtmines.core.position import COVERED
from qtmines.core.verdict import Reasoning
from qtmines.solver.coach.puzzles import Answer, Puzzle, check
from qtmines.solver.proofs.steps import Idea, Step
from qtmines.wording.course import title as title
from qtmines.wording.explanation import Explanation
from qtmines.wording.pointing import paragraph
from qtmines.wording.proofs import explain_proof


def introduction(lesson: Lesson) -> str:
    return {
        Lesson.NUMBERS: _(
            "A number tells how many mines lie in the cells that touch it, corners included. "
            "So a 1 that touches only one covered cell points straight at a mine, "
            "and a 2 that touches only two points at both."
        ),
        Lesson.SAFE_CELLS: _(
            "Each flag here marks a mine that has been found. Once a number touches as many "
            "mines as it shows, it is full: all its other neighbours are safe."
        ),
        Lesson.ONE_ONE: _(
            "When no number is enough alone, compare two. If a 1 touches every covered cell of "
            "the 1 beside it, the two must share the same mine. Any cell that only one of them "
            "touches is then safe."
        ),
        Lesson.ONE_TWO: _(
            "Look for a 1 beside a 2: the cells they share can hold only one mine. If the 2 has "
            "just one other covered cell, its second mine is there. Its first mine then fills "
            "the 1, so cells that only the 1 touches are safe."
        ),
        Lesson.ONE_TWO_ONE: _(
            "Look for 1, 2, 1 in a line along a wall of covered cells. The 2's mines cannot lie "
            "side by side, or one of the 1s would touch both. So there is a mine facing each 1, "
            "and the other cells that the 1s touch are safe."
        ),
        Lesson.ONE_TWO_TWO_ONE: _(
            "A line of 1, 2, 2, 1 along a wall of covered cells is two 1-2 patterns back to "
            "back. There is a mine facing each 2, and the other cells that the 1s touch are safe."
        ),
        Lesson.REDUCTION: _(
            "Take the mines already found away from a number: a 3 that touches two flags needs "
            "one more mine, so it acts as a 1. Read the numbers that way, and the patterns you "
            "know turn up in new places."
        ),
        Lesson.COUNTING: _(
            "Near the end of a game, the count of mines left is a clue too. If the numbers need "
            "all of those mines in certain cells, none is left for anywhere else, "
            "and every other covered cell is safe."
        ),
    }[lesson]


def task(puzzle: Puzzle) -> str:
    safe, mined = len(puzzle.safe), len(puzzle.mined)
    lines = []
    if puzzle.reasoning() is Reasoning.MINE_COUNT:
        left = puzzle.position.mines - len(puzzle.position.flags)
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


def feedback(
    puzzle: Puzzle, cell: Cell, claimed_mine: bool, found: frozenset[Cell]
) -> tuple[bool, Explanation]:
    """Say whether an answer is right, and why. `found` holds the cells already answered."""
    answer, position = check(puzzle, cell, claimed_mine), puzzle.position
    right = answer is Answer.RIGHT
    if answer is Answer.UNPROVABLE:
        text = _("That would be a guess: the numbers allow this cell to be a mine or to be safe.")
        return right, Explanation(text, guess=frozenset([cell]))
    if cell not in puzzle.to_find:
        if position.numbers[cell] == COVERED:
            return right, Explanation(_("That flag is given: it marks a mine."))
        return right, Explanation(_("That cell is open already."))
    proof = puzzle.proof(cell, found)
    if not right:
        opening = _("No, that cell is safe.") if claimed_mine else _("No, that cell is a mine.")
        return right, explain_proof(proof, position.grid, position.flags | found, opening)
    told = explain_proof(proof, position.grid, position.flags | found, _("Right."))
    # The cells that are still to be found stay the player's to find.
    hidden = puzzle.to_find - found - {cell} - proof[-1].rests_on
    return right, replace(told, safe=told.safe - hidden, mined=told.mined - hidden)


def nudge(puzzle: Puzzle, found: frozenset[Cell]) -> Explanation:
    """Ring the numbers of the easiest step left, and ask the question that they answer."""
    steps = [puzzle.proof(cell, found)[0] for cell in sorted(puzzle.to_find - found)]
    if not steps:
        return Explanation(_("You have found them all."))
    step = min(steps, key=lambda step: step.idea)
    numbers = frozenset(clue.cell for clue in step.clues)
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
