"""Arguments from the number of mines that are left."""

from collections.abc import Callable
from dataclasses import replace

from qtmines.core.grid import Cell
from qtmines.solver.proofs.chains import deciding, linked, mine_totals, opposite
from qtmines.solver.proofs.steps import NO_CELLS, Cells, Clue, Idea, Notes, Step, union

_MOST_TRIES = 2000


def count(notes: Notes, goal: Cell, mined: bool) -> Step:
    """Argue from the mine total. Some such argument holds for every cell that is certain."""
    undecided = notes.undecided()
    left = notes.position.mines - len(notes.mines)
    clues = linked(notes, [goal, *sorted(undecided)])
    step = _by_adding(clues, undecided, left, goal, mined) or _by_supposing(
        clues, undecided, left, goal, mined
    )
    # An argument about room counts on every safe cell; one about need, on those at its numbers.
    about_need = step.idea in (Idea.COUNT_SAFE, Idea.COUNT_TOO_MANY)
    cleared = union(clue.cleared for clue in step.clues) if about_need else notes.safe
    return replace(step, known_mines=frozenset(notes.mines), cleared=frozenset(cleared), left=left)


def _by_adding(
    clues: list[Clue], undecided: Cells, left: int, goal: Cell, mined: bool
) -> Step | None:
    """Find numbers that share no cell, and hold all the mines (or all the safe cells) left."""
    others = [clue for clue in clues if goal not in clue.cells]
    if mined:
        chosen = _separate(others, lambda c: len(c.cells) - c.need, len(undecided) - left)
    else:
        chosen = _separate(others, lambda c: c.need, left)
    if chosen is None:
        return None
    area = union(clue.cells for clue in chosen)
    if mined:
        return Step(Idea.COUNT_MINED, chosen, mined=undecided - area, area=area)
    return Step(Idea.COUNT_SAFE, chosen, safe=undecided - area, area=area)


def _separate(
    clues: list[Clue], weight: Callable[[Clue], int], total: int
) -> tuple[Clue, ...] | None:
    """Return clues that share no cell and whose weights add up to `total`."""
    clues = sorted((c for c in clues if weight(c)), key=lambda c: (-weight(c), len(c.cells)))
    pending: list[tuple[tuple[Clue, ...], list[Clue], int]] = [((), clues, total)]
    tries = _MOST_TRIES
    while pending and tries > 0:
        chosen, rest, missing = pending.pop()
        if missing == 0:
            return chosen
        tries -= 1 + len(rest) // 16
        if 0 < missing <= sum(map(weight, rest)):
            first, *rest = rest
            apart = [clue for clue in rest if clue.cells.isdisjoint(first.cells)]
            pending.append((chosen, rest, missing))
            pending.append(((*chosen, first), apart, missing - weight(first)))
    return None


def _by_supposing(clues: list[Clue], undecided: Cells, left: int, goal: Cell, mined: bool) -> Step:
    step = deciding(Idea.COUNT_CASES, tuple(clues), goal, mined)
    if totals := mine_totals([opposite(goal, mined), *clues]):
        fewest = (totals & -totals).bit_length() - 1
        most = totals.bit_length() - 1 + len(undecided - step.area - {goal})
        if fewest > left:
            return replace(step, idea=Idea.COUNT_TOO_MANY, bound=fewest)
        if most < left:
            return replace(step, idea=Idea.COUNT_TOO_FEW, bound=most)
    return replace(step, area=NO_CELLS)
