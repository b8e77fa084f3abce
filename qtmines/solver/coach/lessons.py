"""The puzzles of the course: small positions that each need one idea."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from qtmines.core.board import Board
from qtmines.core.dealing import Dice
from qtmines.core.game import Game
from qtmines.core.grid import Cell, Grid
from qtmines.core.lesson import Lesson, Topic
from qtmines.core.position import Position
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Rules
from qtmines.core.verdict import Reasoning
from qtmines.solver.coach.guess_puzzles import GuessPuzzle, guess_puzzle
from qtmines.solver.coach.puzzles import LONGEST_LESSON_WALK, TURNS, Puzzle, pose, transformed
from qtmines.solver.coach.stalled_positions import stalled_positions
from qtmines.solver.logic.deduce import Knowledge
from qtmines.solver.proofs.inferences import Kind
from qtmines.solver.proofs.patterns import two_numbers
from qtmines.solver.proofs.steps import NO_CELLS, Idea, Notes, Proof, Step, hardest
from qtmines.solver.proofs.walk import walk


class _Recipe(NamedTuple):
    to_find: range
    density: float = 0.24
    wall: str = ""  # Mines to plant along an opening, where chance would take too long.


_RECIPES = {
    Lesson.NUMBERS: _Recipe(range(2, 5)),
    Lesson.SAFE_CELLS: _Recipe(range(2, 5)),
    Lesson.ONE_ONE: _Recipe(range(1, 4)),
    Lesson.ONE_TWO: _Recipe(range(2, 5), 0.36),
    Lesson.ONE_TWO_ONE: _Recipe(range(3, 6), 0.3, ".*.*."),
    Lesson.ONE_TWO_TWO_ONE: _Recipe(range(4, 7), 0.35, "..**.."),
    Lesson.REDUCTION: _Recipe(range(1, 5)),
    Lesson.COUNTING: _Recipe(range(1, 5)),
}
_STALLED_RULES = {
    Lesson.THREE_NUMBERS: Rules(7, 6, 10),
    Lesson.CHAINS: Rules(7, 6, 9),
    Lesson.CASES: Rules(7, 6, 10),
    Lesson.REGIONS: Rules(7, 6, 10),
}
_STALLED_TO_FIND = range(1, 5)
_LESSONS = {
    Idea.NEEDS_ALL: Lesson.NUMBERS,
    Idea.FULL: Lesson.SAFE_CELLS,
    Idea.INSIDE: Lesson.ONE_ONE,
    Idea.OVERFLOW: Lesson.ONE_TWO,
    Idea.ONE_TWO_ONE: Lesson.ONE_TWO_ONE,
    Idea.ONE_TWO_TWO_ONE: Lesson.ONE_TWO_TWO_ONE,
    Idea.TWO_INSIDE: Lesson.THREE_NUMBERS,
    Idea.TWO_OVERFLOW: Lesson.THREE_NUMBERS,
    Idea.SUPPOSE: Lesson.CHAINS,
}
_ONE_NUMBER = Topic.ONE_NUMBER.lessons


def exercise(lesson: Lesson, seed: int) -> Puzzle | GuessPuzzle:
    """Return a puzzle for any lesson. This may take a second, and may run in another process."""
    if lesson in Topic.GUESSING.lessons:
        return guess_puzzle(lesson, _dice(lesson, seed))
    return puzzle(lesson, seed)


def puzzle(lesson: Lesson, seed: int) -> Puzzle:
    """Play small random boards until one comes to a position that needs just this lesson."""
    dice = _dice(lesson, seed)
    if lesson in _STALLED_RULES:
        positions = stalled_positions(_STALLED_RULES[lesson], dice, provable=True)
    else:
        positions = _simple_positions(lesson, dice)
    found = next(filter(None, (_verified(position, lesson) for position in positions)))
    # Only planted walls need turning: the other boards are random in every direction.
    return found if lesson in _STALLED_RULES else transformed(found, dice.below(TURNS))


def lesson_of(step: Step, grid: Grid) -> Lesson | None:
    """Return the lesson that teaches a step, if one does."""
    kinds = [inference.kind for inference in step.inferences]
    if step.idea in (Idea.COUNT_SAFE, Idea.COUNT_MINED):
        if not step.clues or Kind.EITHER_WAY in kinds:
            return None
        simple = step.idea is Idea.COUNT_SAFE and len(step.clues) <= 2
        return Lesson.COUNTING if simple else Lesson.REGIONS
    if step.idea is Idea.CASES:
        return Lesson.CASES if Kind.EITHER_WAY in kinds and Kind.SUPPOSE not in kinds else None
    if step.idea.reasoning is Reasoning.TWO_NUMBERS:
        if not step.is_named(grid):
            return None
        if step.known_mines:
            return Lesson.REDUCTION
    return _LESSONS.get(step.idea)


def lesson_for(proof: Proof, grid: Grid) -> Lesson:
    """Return the lesson that comes nearest to a proof's hardest step."""
    step = hardest(proof)
    if lesson := lesson_of(step, grid):
        return lesson
    if step.idea.reasoning is Reasoning.MINE_COUNT:
        return Lesson.REGIONS if step.clues else Lesson.COUNTING
    if step.idea is Idea.CASES:
        return Lesson.CASES
    return Lesson.REDUCTION if step.known_mines else _LESSONS[step.idea]


def after_opening(game: Game, cells: list[Cell]) -> Knowledge | None:
    """Open these cells, and return what single numbers then prove. None if the game is over."""
    for cell in cells:
        game.play(Move(0, Action.OPEN, cell))
    if game.status.is_over:
        return None
    known = Knowledge.of(game.position())
    known.use_single_numbers()
    return known


def _dice(lesson: Lesson, seed: int) -> Dice:
    return Dice(seed * len(Lesson) + list(Lesson).index(lesson))


def _simple_positions(lesson: Lesson, dice: Dice) -> Iterator[Position]:
    density, wall = _RECIPES[lesson].density, _RECIPES[lesson].wall
    width = len(wall) + 2 + dice.below(2) if wall else 6 + dice.below(3)
    grid = Grid(width, (6 if wall else 5) + dice.below(2))
    while True:
        planted, start = _walled_opening(grid, wall, dice) if wall else _any_opening(grid, dice)
        free = [cell for cell in range(grid.size) if cell not in planted]
        mines = dice.draw(free, round(len(free) * density))
        board = Board(grid, frozenset(mines).union(cell for cell in planted if planted[cell]))
        yield from _positions(board, start, lesson)


def _any_opening(grid: Grid, dice: Dice) -> tuple[dict[Cell, bool], Cell]:
    """Return which cells must or must not be mines, and the cell to start from."""
    start = dice.below(grid.size)
    return dict.fromkeys((start, *grid.around(start)), False), start


def _walled_opening(grid: Grid, wall: str, dice: Dice) -> tuple[dict[Cell, bool], Cell]:
    """Likewise, for an opening that runs along a row of these mines and safe cells."""
    width = grid.width
    corner = dice.below(grid.height - 4) * width + 1 + dice.below(width - len(wall) - 1)
    planted = {corner + along: mark == "*" for along, mark in enumerate(wall)}
    planted |= {cell + depth * width: False for cell in planted for depth in (1, 2, 3)}
    # Mines beyond each end stop the opening there, and keep the end numbers from helping.
    for end in (corner - 1, corner + len(wall)):
        planted |= dict.fromkeys(dice.draw([end, end + width, end + 2 * width], 2), True)
    # A far wall that repeats every three cells shows equal numbers, which give nothing away.
    beat, thick = dice.below(3), dice.below(2) == 0
    for along in range(-1, len(wall) + 1):
        planted[corner + 4 * width + along] = (along % 3 == beat) != thick
    return planted, corner + 2 * width + 2


def _positions(board: Board, start: Cell, lesson: Lesson) -> Iterator[Position]:
    """Play a board by the quick rules, and yield the positions that could suit the lesson."""
    game = Game(Record(Rules(board.grid.width, board.grid.height, len(board.mines)), board))
    safe = [start]
    while safe and (known := after_opening(game, safe)):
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
        clues = notes.clues_at(notes.undecided())
        pairs = (step for clue in clues for step in two_numbers(notes, clue))
        if any(lesson_of(step, grid) is not lesson for step in pairs):
            return None
    found = pose(position)
    wanted = _RECIPES[lesson].to_find if lesson in _RECIPES else _STALLED_TO_FIND
    if not found or found.gives_itself_away or len(found.to_find) not in wanted:
        return None
    found = replace(found, by_cases=lesson is Lesson.CASES)
    for cell in sorted(found.to_find):
        proof = found.proof(cell)
        if lesson_of(hardest(proof), grid) is not lesson:
            return None
        if lesson in _ONE_NUMBER and len(proof) > 1:
            return None
        if lesson in _STALLED_RULES and not 0 < len(walk(proof)) <= LONGEST_LESSON_WALK:
            return None
    return found if lesson not in _ONE_NUMBER or _all_plain(position) else None


def _all_plain(position: Position) -> bool:
    """Whether a newcomer can see why each given flag is there."""
    notes = Notes(position, NO_CELLS, NO_CELLS)
    tight = [clue for clue in notes.clues_at(position.flags) if clue.need == len(clue.cells)]
    return all(any(flag in clue.cells for clue in tight) for flag in position.flags)
