"""Longer arguments: suppose the opposite, and show what it breaks."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from qtmines.core.grid import Cell
from qtmines.solver.proofs.steps import NO_CELLS, Cells, Clue, Idea, Notes, Step, step_from, union

_MOST_LINKED = 80  # Numbers that one argument may look at.
_MOST_STATES = 3000


def suppose(notes: Notes, goal: Cell, mined: bool) -> Step | None:
    """Suppose the opposite of `mined`, and follow single numbers until one breaks."""
    supposed = {goal: not mined}
    causes: dict[Cell, int] = {}  # The link that forced each cell.
    links: list[tuple[Clue, bool, list[Cell]]] = []  # A clue, whether it filled, and through what.
    pending = notes.clues_at([goal])

    def read(clue: Clue) -> tuple[list[Cell], list[Cell]]:
        seen = [cell for cell in sorted(clue.cells) if cell in supposed]
        return [c for c in seen if supposed[c]], [c for c in seen if not supposed[c]]

    for clue in pending:
        mines, safe = read(clue)
        rest = clue.cells.difference(mines, safe)
        filled = len(mines) == clue.need
        if not rest or not (filled or len(mines) + len(rest) == clue.need):
            continue
        supposed.update(dict.fromkeys(rest, not filled))
        causes.update(dict.fromkeys(rest, len(links)))
        links.append((clue, filled, mines if filled else safe))
        for touched in notes.clues_at(rest):
            mines, safe = read(touched)
            overfilled = len(mines) > touched.need
            if overfilled or len(touched.cells) - len(safe) < touched.need:
                links.append((touched, overfilled, mines if overfilled else safe))
                return _chain(links, causes, goal, mined)
            pending.append(touched)
    return None


def _chain(
    links: list[tuple[Clue, bool, list[Cell]]], causes: dict[Cell, int], goal: Cell, mined: bool
) -> Step:
    """Keep only the links that lead to the last."""
    needed = {len(links) - 1}
    for index in reversed(range(len(links))):
        if index in needed:
            needed.update(causes[cell] for cell in links[index][2] if cell != goal)
    clues, filled, through = zip(*(links[index] for index in sorted(needed)), strict=True)
    area = union(map(frozenset, through)) - {goal}
    return replace(deciding(Idea.SUPPOSE, clues, goal, mined), area=area, filled=filled)


def cases(notes: Notes, goal: Cell, mined: bool) -> Step | None:
    """Find a set of numbers, none to spare, that no arrangement with the opposite fits."""
    start = opposite(goal, mined)
    clues = linked(notes, [goal])[:_MOST_LINKED]
    if mine_totals([start, *clues]) != 0:
        return None
    for clue in reversed(clues):
        fewer = [other for other in clues if other is not clue]
        if mine_totals([start, *fewer]) == 0:
            clues = fewer
    return deciding(Idea.CASES, tuple(clues), goal, mined)


def deciding(idea: Idea, clues: tuple[Clue, ...], goal: Cell, mined: bool) -> Step:
    """Make a step that decides one cell, and speaks of all that its numbers touch."""
    cell, area = frozenset([goal]), union(clue.cells for clue in clues) - {goal}
    safe, mines = (NO_CELLS, cell) if mined else (cell, NO_CELLS)
    return step_from(idea, clues, clues, safe, mines, area)


def opposite(goal: Cell, mined: bool) -> Clue:
    """Return the wrong answer for a cell, in the form of a clue."""
    return Clue(goal, 0 if mined else 1, frozenset([goal]))


def linked(notes: Notes, cells: Sequence[Cell]) -> list[Clue]:
    """Return the clues that undecided cells join to each of these in turn, nearest first."""
    found: dict[Cell, Clue] = {}
    for cell in cells:
        pending = notes.clues_at([cell])
        for clue in pending:
            if clue.cell not in found:
                found[clue.cell] = clue
                pending.extend(notes.clues_at(clue.cells))
    return list(found.values())


def mine_totals(clues: Sequence[Clue]) -> int | None:
    """Return how many mines can meet all these clues: bit N is set if N can.

    Gives None when there are too many arrangements to follow.
    """
    last_use = {cell: index for index, clue in enumerate(clues) for cell in clue.cells}
    states: dict[Cells, int] = {NO_CELLS: 1}  # By the mines that later clues will touch.
    seen: set[Cell] = set()
    for index, clue in enumerate(clues):
        fresh = clue.cells - seen
        seen |= fresh
        done = {cell for cell in clue.cells if last_use[cell] == index}
        following: dict[Cells, int] = {}
        for mines, totals in states.items():
            need = clue.need - len(mines & clue.cells)
            for placed in combinations(fresh, need) if need >= 0 else ():
                state = mines.union(placed) - done
                following[state] = following.get(state, 0) | totals << need
        if len(following) > _MOST_STATES:
            return None
        states = following
    return states.get(NO_CELLS, 0)
