"""Short puzzles: a position, and the cells in it that can be proved."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from qtmines.core.grid import Cell, Grid
from qtmines.core.position import Position
from qtmines.core.verdict import Reasoning
from qtmines.solver.logic.component import Budget, TooComplexError
from qtmines.solver.logic.deduce import Knowledge
from qtmines.solver.logic.frontier import ContradictionError
from qtmines.solver.logic.layout_count import LayoutCount
from qtmines.solver.proofs.inferences import LONGEST_WALK
from qtmines.solver.proofs.prove import by_two_cases, prove
from qtmines.solver.proofs.steps import (
    NO_CELLS,
    Cells,
    Idea,
    Notes,
    Proof,
    difficulty,
    hardest,
    union,
)
from qtmines.solver.proofs.walk import walk

TURNS = 8
MOST_TO_FIND = 12
LONGEST_LESSON_WALK = 8
_LONGEST_CASES = 12  # Sentences.
_STATE_BUDGET = 20_000


@dataclass(frozen=True, slots=True)
class Puzzle:
    position: Position  # Its flags are given: they are mines.
    safe: Cells  # With `mined`, every other cell that can be proved.
    mined: Cells
    by_cases: bool = False  # Its first cell is proved by two cases, even if a chain is shorter.
    optional: Cells = NO_CELLS  # Those of `mined` that need no flag.
    missed: Cells = NO_CELLS  # What the player once missed here. Hints lead to it.

    @property
    def provable(self) -> Cells:
        return self.safe | self.mined

    @property
    def to_find(self) -> Cells:
        return self.provable - self.optional

    @property
    def gives_itself_away(self) -> bool:
        """Whether no covered cell is left in doubt, so that the task alone may tell the answer."""
        return self.provable | self.position.flags == set(self.position.covered())

    def proof(self, cell: Cell, found: Cells = NO_CELLS) -> Proof:
        """Prove a cell of `provable`, building on those that are `found` already."""
        mines, safe = self.position.flags | (found & self.mined), found & self.safe
        if self.by_cases and cell in self.to_find and found.isdisjoint(self.to_find):
            notes = Notes(self.position, mines, safe)
            if proof := by_two_cases(notes, cell, cell in self.mined, _LONGEST_CASES):
                return proof
        return prove(self.position, frozenset([cell]), cell in self.mined, mines, safe)

    def next_step(self, found: Cells = NO_CELLS) -> tuple[Cell, Proof]:
        """Return the easiest cell still to find, with its proof. What was missed comes first."""
        cells = sorted(self.missed - found or self.to_find - found)
        proofs = ((cell, self.proof(cell, found)) for cell in cells)
        return min(proofs, key=lambda step: self._effort(step[1]))

    def proofs_in_order(self, found: Cells = NO_CELLS) -> Iterator[Proof]:
        """Yield the proofs that solve what is left, each building on those before it."""
        while not self.to_find <= found:
            proof = self.next_step(found)[1]
            yield proof
            found |= union(step.decided for step in proof)

    def _effort(self, proof: Proof) -> tuple[int, bool, int]:
        idea, lines = hardest(proof).idea, len(walk(proof)) or LONGEST_WALK
        return difficulty(idea.reasoning), self.by_cases and idea is not Idea.CASES, lines

    def reasoning(self) -> Reasoning:
        """Return the hardest kind of reasoning that the puzzle needs."""
        kinds = (hardest(self.proof(cell)).idea.reasoning for cell in self.to_find)
        return max(kinds, key=difficulty)


def pose(position: Position) -> Puzzle | None:
    """Make a puzzle that asks for all that can be proved, if that is a few cells."""
    return _if_short(_solved(position))


def pose_as_in_play(position: Position, missed: Cells = NO_CELLS) -> Puzzle | None:
    """Make a puzzle that asks just for the safe cells, unless a mine is the point of it."""
    puzzle = _solved(position)
    if puzzle is None or not missed <= puzzle.provable:
        return None
    optional = puzzle.mined if puzzle.safe and missed <= puzzle.safe else NO_CELLS
    return _if_short(replace(puzzle, optional=optional, missed=missed))


def _if_short(puzzle: Puzzle | None) -> Puzzle | None:
    return puzzle if puzzle and 0 < len(puzzle.to_find) <= MOST_TO_FIND else None


def _solved(position: Position) -> Puzzle | None:
    if not (layouts := layouts_of(position)):
        return None
    known, count = layouts
    shares = list(count.shares())
    safe, mined = known.bits.cells(known.safe), known.bits.cells(known.mined)
    safe += [cell for cells, mines, _out_of in shares if mines == 0 for cell in cells]
    mined += [cell for cells, mines, out_of in shares if mines == out_of for cell in cells]
    return Puzzle(position, frozenset(safe), frozenset(mined) - position.flags)


def layouts_of(position: Position) -> tuple[Knowledge, LayoutCount] | None:
    """Return what the quick rules prove, and the layouts of the rest. Flags count as mines."""
    known = Knowledge.given(position, position.flags)
    try:
        return known, LayoutCount.of(known.reduced(), Budget(_STATE_BUDGET))
    except (ContradictionError, TooComplexError):
        return None


def plain_mines(position: Position) -> Cells:
    """Return the mines that single numbers give away."""
    known = Knowledge.of(position)
    known.use_single_numbers()
    return frozenset(known.bits.cells(known.mined))


def transformed(puzzle: Puzzle, turn: int) -> Puzzle:
    """Return one of the puzzle's TURNS turns and mirrorings; turn 0 leaves it as it is."""
    position = puzzle.position
    old = position.grid
    swap, flip_columns, flip_rows = turn & 1, turn & 2, turn & 4
    grid = Grid(old.height, old.width) if swap else old

    def moved(cell: Cell) -> Cell:
        row, column = old.place(cell)[:: -1 if swap else 1]
        row = grid.height - 1 - row if flip_rows else row
        column = grid.width - 1 - column if flip_columns else column
        return row * grid.width + column

    numbers = bytes(position.numbers[cell] for cell in sorted(range(grid.size), key=moved))
    sets = position.flags, puzzle.safe, puzzle.mined, puzzle.optional, puzzle.missed
    flags, safe, mined, optional, missed = (frozenset(map(moved, cells)) for cells in sets)
    position = Position(grid, position.mines, numbers, flags)
    return Puzzle(position, safe, mined, puzzle.by_cases, optional, missed)
