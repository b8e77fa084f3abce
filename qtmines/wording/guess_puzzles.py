"""The lessons on guessing, in words."""

from dataclasses import replace

from qtmines.base.i18n import _, ngettext
from qtmines.core.grid import Cell
from qtmines.core.lesson import Lesson
from qtmines.solver.coach.guess_puzzles import GuessPuzzle, Region
from qtmines.wording.explanation import Explanation, paragraph
from qtmines.wording.terms import chance


def task(puzzle: GuessPuzzle) -> str:
    if puzzle.lesson is Lesson.FIFTY_FIFTY:
        return _("Nothing here can be proved. Choose a cell of the 50/50 that will never go away.")
    return _("Nothing here can be proved. Choose a cell with the lowest chance of a mine.")


def controls(open_key: str) -> str:
    return _("Left-click it or press {open}.").format(open=open_key) if open_key else ""


def worked_example(puzzle: GuessPuzzle) -> Explanation:
    best = puzzle.best
    if puzzle.lesson is Lesson.FIFTY_FIFTY:
        answer = _("The hatched cells are a 50/50 that no number can ever settle.")
        steps = _fifty_fifty_steps(puzzle)
    else:
        answer = _("The hatched cells are the safest: the chance of a mine is {chance} in each.")
        answer = answer.format(chance=chance(best.chance))
        steps = [_risk(region) for region in (*puzzle.others, best)]
        text = _("No other cell has so low a chance, so guess one of these.")
        steps.append(_marked(text, best))
    return replace(_marked(answer, best), steps=tuple(steps))


def feedback(puzzle: GuessPuzzle, cell: Cell) -> tuple[bool, Explanation]:
    """Say whether a choice is right. A wrong one is told its risk, but not the answer."""
    if cell in puzzle.best.cells:
        why = worked_example(puzzle)
        return True, replace(why, text=paragraph(_("Right."), why.text))
    if puzzle.lesson is Lesson.FIFTY_FIFTY:
        text = _("That cell's chance of a mine is {chance}, but it is not part of that 50/50.")
    else:
        text = _("That cell's chance of a mine is {chance}. There is a safer one.")
    text = text.format(chance=chance(puzzle.chance[cell]))
    return False, Explanation(text, guess=frozenset([cell]))


def hint(puzzle: GuessPuzzle) -> Explanation:
    if puzzle.lesson is Lesson.FIFTY_FIFTY:
        text = _("Look beside the ringed number. Could any new number tell its two cells apart?")
        return Explanation(text, numbers=_numbers(puzzle.best))
    text = _("Compare the ringed numbers, and the cells that touch no number. Which risk is least?")
    return Explanation(text, numbers=_numbers(puzzle.best, *puzzle.others))


def _risk(region: Region) -> Explanation:
    if region.clue:
        text = ngettext(
            "The ringed number needs {mines} more mine in the {cells} hatched cells: "
            "{chance} for each.",
            "The ringed number needs {mines} more mines in the {cells} hatched cells: "
            "{chance} for each.",
            region.clue.need,
        )
        text = text.format(
            mines=region.clue.need, cells=len(region.cells), chance=chance(region.chance)
        )
    else:
        text = _(
            "The hatched cells touch no number. They share the mines that the numbers leave "
            "over: {chance} for each."
        ).format(chance=chance(region.chance))
    return _marked(text, region)


def _fifty_fifty_steps(puzzle: GuessPuzzle) -> list[Explanation]:
    sentences = (
        _("The ringed number needs one more mine, so it is in cell A or in cell B."),
        _(
            "To tell which, you would need a number that touches just one of the two. "
            "But only the hatched cells do, and they are mines."
        ),
        _("So you must guess here sooner or later. Do it now, while its number can still help."),
    )
    letters = dict(zip(sorted(puzzle.best.cells), "AB", strict=True))
    first, second = (set(puzzle.position.grid.around(cell)) for cell in letters)
    walls = frozenset(first ^ second) - puzzle.best.cells
    pair = Explanation("", numbers=_numbers(puzzle.best), letters=letters)
    steps = [replace(pair, text=text) for text in sentences]
    steps[1] = replace(steps[1], numbers=frozenset(), area=walls)
    return steps


def _marked(text: str, region: Region) -> Explanation:
    return Explanation(text, numbers=_numbers(region), area=region.cells)


def _numbers(*regions: Region) -> frozenset[Cell]:
    return frozenset(region.clue.cell for region in regions if region.clue)
