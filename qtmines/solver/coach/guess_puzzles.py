"""Puzzles in which nothing can be proved, and the task is to choose a guess."""

from dataclasses import dataclass
from math import isclose
from typing import NamedTuple

from qtmines.core.dealing import Dice
from qtmines.core.grid import Cell
from qtmines.core.lesson import Lesson
from qtmines.core.position import Position
from qtmines.core.rules import Rules
from qtmines.solver.coach.stalled_positions import stalled_positions
from qtmines.solver.logic.probability import solve
from qtmines.solver.proofs.steps import NO_CELLS, Cells, Clue, Notes, union

_RULES = Rules(8, 6, 11)
_CLEAR_LEAD = 0.06  # Of the safest cells over all others, so that a rough sum finds them.
_UNDECIDED_CELLS = range(8, 29)
_MOST_REGIONS = 2  # Shown beside the safest one.


class Region(NamedTuple):
    """Cells that are all as likely to hold a mine."""

    cells: Cells
    chance: float
    clue: Clue | None  # The number whose cells they are. None for those that touch no number.


@dataclass(frozen=True, slots=True)
class GuessPuzzle:
    lesson: Lesson
    position: Position  # Its flags are given: they are mines.
    chance: dict[Cell, float]  # For each covered cell with no flag.
    best: Region  # Any of these cells is a right answer.
    others: tuple[Region, ...] = ()  # To compare it with, the riskiest first.


def guess_puzzle(lesson: Lesson, dice: Dice) -> GuessPuzzle:
    at_a_number = dice.below(3) > 0  # Left to chance, the answer would mostly be far from them.
    positions = stalled_positions(_RULES, dice, provable=False)
    while True:
        position = next(positions)
        notes = Notes(position, position.flags, NO_CELLS)
        if len(notes.undecided()) not in _UNDECIDED_CELLS:
            continue
        pairs = _fifty_fifties(notes)
        if lesson is Lesson.FIFTY_FIFTY and len(pairs) == 1:
            return GuessPuzzle(lesson, position, _chances(position), pairs[0])
        if lesson is Lesson.SAFEST_GUESS and not pairs:
            found = _with_a_safest_region(notes)
            if found and bool(found.best.clue) == at_a_number:
                return found


def _chances(position: Position) -> dict[Cell, float]:
    odds = solve(position)
    return {cell: chance for cell, chance in odds.chance.items() if cell not in position.flags}


def _fifty_fifties(notes: Notes) -> list[Region]:
    """Return the pairs of cells that hold one mine and that no number can ever tell apart.

    That is so when every cell that touches just one of the two is a known mine.
    """
    around, found = notes.position.grid.around, {}
    for clue in notes.clues_at(notes.undecided()):
        if (clue.need, len(clue.cells)) == (1, 2):
            first, second = (set(around(cell)) for cell in clue.cells)
            if first ^ second <= clue.cells | notes.position.flags:
                found[clue.cells] = Region(clue.cells, 0.5, clue)
    return list(found.values())


def _with_a_safest_region(notes: Notes) -> GuessPuzzle | None:
    """Return a puzzle if one region is clearly safest, and there is another to compare it with."""
    chance, clues = _chances(notes.position), notes.clues_at(notes.undecided())
    apart = notes.undecided() - union(clue.cells for clue in clues)
    regions = []
    for cells, clue in ({clue.cells: clue for clue in clues} | {apart: None}).items():
        if cells and all(isclose(chance[cell], chance[min(cells)]) for cell in cells):
            regions.append(Region(cells, chance[min(cells)], clue))
    if len(regions) < 2:
        return None
    best, *others = sorted(regions, key=lambda region: region.chance)
    if any(chance[cell] < best.chance + _CLEAR_LEAD for cell in chance.keys() - best.cells):
        return None
    shown = tuple(reversed(others[:_MOST_REGIONS]))
    return GuessPuzzle(Lesson.SAFEST_GUESS, notes.position, chance, best, shown)
