"""The course for newcomers: small positions that each need one idea."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from qtmines.core.board import Board
from qtmines.core.dealing import Dice
from qtmines.core.game import Game
from qtmines.core.grid import Cell, Grid
from qtmines.core.position import Position
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Rules
from qtmines.core.verdict import Reasoning
from qtmines.solver.deduce import Knowledge
from qtmines.solver.explain_patterns import two_numbers
from qtmines.solver.explain_steps import NO_CELLS, Idea, Notes, Step, hardest
from qtmines.solver.puzzles import TURNS, Puzzle, pose, transformed


class Lesson(StrEnum):
    """In the order that they are taught."""

    NUMBERS = "numbers"
    SAFE_CELLS = "safe-cells"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    REDUCTION = "reduction"
    COUNTING = "counting"


class _Recipe(NamedTuple):
    to_find: range
    wall: str = ""  # Mines to plant along an opening, where chance would take too long.


_RECIPES = {
    Lesson.NUMBERS: _Recipe(range(2, 5)),
    Lesson.SAFE_CELLS: _Recipe(range(2, 5)),
    Lesson.ONE_ONE: _Recipe(range(1, 4)),
    Lesson.ONE_TWO: _Recipe(range(2, 5)),
    Lesson.ONE_TWO_ONE: _Recipe(range(3, 6), ".*.*."),
    Lesson.ONE_TWO_TWO_ONE: _Recipe(range(4, 7), "..**.."),
    Lesson.REDUCTION: _Recipe(range(1, 5)),
    Lesson.COUNTING: _Recipe(range(1, 5)),
}
_ONE_NUMBER = (Lesson.NUMBERS, Lesson.SAFE_CELLS)
_DENSITY = 0.22


def puzzle(lesson: Lesson, seed: int) -> Puzzle:
    """Play small random boards until one comes to a position that needs just this lesson."""
    dice = Dice(seed * len(Lesson) + list(Lesson).index(lesson))
    while True:
        for position in _positions(_board(_RECIPES[lesson].wall, dice), lesson):
            if found := _verified(position, lesson):
                return transformed(found, dice.below(TURNS))


def lesson_of(step: Step, grid: Grid) -> Lesson | None:
    """Return the lesson that teaches a step, if one does."""
    if step.idea.reasoning is not Reasoning.TWO_NUMBERS:
        if step.idea is Idea.COUNT_SAFE and 1 <= len(step.clues) <= 2:
            return Lesson.COUNTING
        return {Idea.NEEDS_ALL: Lesson.NUMBERS, Idea.FULL: Lesson.SAFE_CELLS}.get(step.idea)
    if not step.is_named(grid):
        return None
    if step.known_mines:
        return Lesson.REDUCTION
    return {
        Idea.INSIDE: Lesson.ONE_ONE,
        Idea.OVERFLOW: Lesson.ONE_TWO,
        Idea.ONE_TWO_ONE: Lesson.ONE_TWO_ONE,
        Idea.ONE_TWO_TWO_ONE: Lesson.ONE_TWO_TWO_ONE,
    }[step.idea]


def _board(wall: str, dice: Dice) -> tuple[Board, Cell]:
    """Return a random board and a cell that opens an area of it."""
    grid = Grid(6 + dice.below(3), 5 + dice.below(2))
    start = dice.below(grid.size)
    planted: dict[Cell, bool] = {}
    if wall:
        row, left = 1 + dice.below(grid.height - 3), dice.below(grid.width - len(wall) + 1)
        corner = row * grid.width + left
        start = corner + 2 * grid.width + 2
        for along, mark in enumerate(wall):
            planted[corner + along] = mark == "*"
            for depth in (1, 2, 3):
                planted[corner + depth * grid.width + along] = False
    planted |= dict.fromkeys((start, *grid.around(start)), False)
    free = [cell for cell in range(grid.size) if cell not in planted]
    mines = dice.draw(free, round(len(free) * _DENSITY * (1.4 if wall else 1)))
    return Board(grid, frozenset(mines).union(cell for cell in planted if planted[cell])), start


def _positions(dealt: tuple[Board, Cell], lesson: Lesson) -> Iterator[Position]:
    """Play a board by the quick rules, and yield the positions that could suit the lesson."""
    board, start = dealt
    game = Game(Record(Rules(board.grid.width, board.grid.height, len(board.mines)), board))
    safe = [start]
    while safe:
        for cell in safe:
            game.play(Move(0, Action.OPEN, cell))
        if game.status.is_over:
            return
        known = Knowledge.of(game.position())
        known.use_single_numbers()
        flagged = replace(known.position, flags=frozenset(known.bits.cells(known.mined)))
        if lesson is Lesson.SAFE_CELLS:
            yield flagged
        elif not known.safe:
            yield known.position if lesson is Lesson.NUMBERS else flagged
        if not known.safe:
            known.use_pairs()
        safe = known.bits.cells(known.safe)


def _verified(position: Position, lesson: Lesson) -> Puzzle | None:
    """Return the puzzle if every cell needs the lesson's idea, and nothing else gives a start."""
    grid = position.grid
    if lesson not in _ONE_NUMBER:
        notes = Notes(position, position.flags, NO_CELLS)
        pairs = {
            lesson_of(step, grid)
            for clue in notes.clues_at(notes.undecided())
            for step in two_numbers(notes, clue)
        }
        if pairs != (set() if lesson is Lesson.COUNTING else {lesson}):
            return None
    found = pose(position)
    if not found or len(found.to_find) not in _RECIPES[lesson].to_find:
        return None
    if found.to_find | position.flags == set(position.covered()):
        return None  # With nothing left in doubt, the mine count alone could give it away.
    proofs = [found.proof(cell) for cell in sorted(found.to_find)]
    if lesson in _ONE_NUMBER and (max(map(len, proofs)) > 1 or not _all_plain(position)):
        return None
    return found if all(lesson_of(hardest(proof), grid) is lesson for proof in proofs) else None


def _all_plain(position: Position) -> bool:
    """Whether a newcomer can see why each given flag is there."""
    notes = Notes(position, NO_CELLS, NO_CELLS)
    tight = [clue for clue in notes.clues_at(position.flags) if clue.need == len(clue.cells)]
    return all(any(flag in clue.cells for clue in tight) for flag in position.flags)
