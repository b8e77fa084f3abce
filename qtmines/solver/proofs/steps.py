"""The steps of an argument, as data, and the notes kept while looking for one."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from qtmines.core.grid import Cell, Grid
from qtmines.core.position import COVERED, Position
from qtmines.core.verdict import Reasoning
from qtmines.solver.proofs.inferences import Inference

Cells = frozenset[Cell]
NO_CELLS: Cells = frozenset()


class Idea(IntEnum):
    """The arguments that can be put into words, easiest first."""

    FULL = auto()  # A number has all its mines.
    NEEDS_ALL = auto()  # A number has no cell to spare.
    ONE_TWO_ONE = auto()
    ONE_TWO_TWO_ONE = auto()
    INSIDE = auto()  # One number's mines fill another, as in 1-1.
    OVERFLOW = auto()  # A number needs more than its shared cells can hold, as in 1-2.
    TWO_INSIDE = auto()  # As INSIDE and OVERFLOW, with two numbers working on a third.
    TWO_OVERFLOW = auto()
    SUPPOSE = auto()  # The opposite forces one number after another, until one breaks.
    CASES = auto()  # Every case leads to the same, or a supposition needs another inside it.
    COUNT_SAFE = auto()  # Separate regions use up all the mines that are left.
    COUNT_MINED = auto()  # The mines that they leave over fill all the other cells.
    COUNT_TOO_MANY = auto()  # The opposite takes more mines than are left.
    COUNT_TOO_FEW = auto()  # The opposite has no room for all the mines that are left.
    COUNT_CASES = auto()  # The opposite takes too many in some cases, and too few in others.

    @property
    def reasoning(self) -> Reasoning:
        if self <= Idea.NEEDS_ALL:
            return Reasoning.ONE_NUMBER
        if self <= Idea.OVERFLOW:
            return Reasoning.TWO_NUMBERS
        return Reasoning.CHAIN if self <= Idea.CASES else Reasoning.MINE_COUNT


class Clue(NamedTuple):
    """An open number, read in the light of what is known."""

    cell: Cell
    need: int  # How many mines lie in `cells`.
    cells: Cells  # Its undecided neighbours.
    mines: Cells = NO_CELLS  # Its neighbours known to be mines.
    cleared: Cells = NO_CELLS  # Its covered neighbours known to be safe.

    @property
    def number(self) -> int:
        return self.need + len(self.mines)

    @property
    def covered(self) -> Cells:
        return self.cells | self.mines | self.cleared

    def given(self, mines: Cells, safe: Cells) -> "Clue":
        """Read the number again, knowing only these cells."""
        covered = self.covered
        mines, safe = covered & mines, covered & safe
        return Clue(self.cell, self.number - len(mines), covered - mines - safe, mines, safe)


@dataclass(frozen=True, slots=True)
class Step:
    idea: Idea
    clues: tuple[Clue, ...]  # In the order that the argument takes them.
    safe: Cells = NO_CELLS
    mined: Cells = NO_CELLS
    area: Cells = NO_CELLS  # Cells that it speaks of without deciding them.
    known_mines: Cells = NO_CELLS  # Mines that it counts on.
    cleared: Cells = NO_CELLS  # Covered cells that it counts on being safe.
    inferences: tuple[Inference, ...] = ()  # From SUPPOSE on. Empty if the search gave up.

    @property
    def decided(self) -> Cells:
        return self.safe | self.mined

    @property
    def rests_on(self) -> Cells:
        return self.known_mines | self.cleared

    def is_named(self, grid: Grid) -> bool:
        """Whether this step of the two-number kind is a 1-1, 1-2, 1-2-1 or 1-2-2-1."""
        first, second = self.clues[:2]
        (row, column), (next_row, next_column) = grid.place(first.cell), grid.place(second.cell)
        side_by_side = abs(row - next_row) + abs(column - next_column) == 1
        return side_by_side and first.need == 1 and second.need <= 2


Proof = tuple[Step, ...]
"""Steps in order, each resting only on earlier ones and on what was given."""


def hardest(proof: Proof) -> Step:
    return max(reversed(proof), key=lambda step: difficulty(step.idea.reasoning))


def difficulty(reasoning: Reasoning) -> int:
    return list(Reasoning).index(reasoning)


def union(groups: Iterable[Cells]) -> Cells:
    return NO_CELLS.union(*groups)


def step_from(
    idea: Idea,
    clues: tuple[Clue, ...],
    short_of_room: Iterable[Clue],
    safe: Cells,
    mined: Cells,
    area: Cells,
) -> Step:
    """Make a step that counts on the mines around its numbers.

    Cells known to be safe matter only to the clues that it argues are `short_of_room`.
    """
    known_mines = union(clue.mines for clue in clues)
    return Step(
        idea, clues, safe, mined, area, known_mines, union(c.cleared for c in short_of_room)
    )


class Notes:
    """What has been worked out about a position, and by which steps."""

    def __init__(self, position: Position, mines: Cells, safe: Cells) -> None:
        self.position = position
        self.given = mines | safe
        self.mines, self.safe = set(mines), set(safe)
        self._reasons: dict[Cell, tuple[int, Step]] = {}
        self._clues: dict[Cell, Clue] = {}
        self._numbers: dict[Cell, list[Cell]] = {}

    def numbers_at(self, cells: Iterable[Cell]) -> set[Cell]:
        """Return the open cells that touch any of these."""
        shown, around, cache = self.position.numbers, self.position.grid.around, self._numbers
        found: set[Cell] = set()
        for cell in cells:
            if cell not in cache:
                cache[cell] = [near for near in around(cell) if shown[near] != COVERED]
            found.update(cache[cell])
        return found

    def clue(self, cell: Cell) -> Clue:
        if (clue := self._clues.get(cell)) is None:
            shown, around = self.position.numbers, self.position.grid.around(cell)
            covered = frozenset([near for near in around if shown[near] == COVERED])
            mines, cleared = covered & self.mines, covered & self.safe
            clue = Clue(cell, shown[cell] - len(mines), covered - mines - cleared, mines, cleared)
            self._clues[cell] = clue
        return clue

    def clues_at(self, cells: Iterable[Cell]) -> list[Clue]:
        return [self.clue(number) for number in sorted(self.numbers_at(cells))]

    def undecided(self) -> Cells:
        return frozenset(self.position.covered()) - self.mines - self.safe

    def learn(self, step: Step) -> set[Cell]:
        """Note what a step decides, and return the numbers that now read differently."""
        fresh = step.decided - self.mines - self.safe
        self._reasons.update(dict.fromkeys(fresh, (len(self._reasons), step)))
        self.mines |= step.mined
        self.safe |= step.safe
        changed = self.numbers_at(fresh)
        for number in changed:
            self._clues.pop(number, None)
        return changed

    def steps_for(self, cells: Iterable[Cell]) -> Proof:
        """Return just those steps that it took to decide these cells."""
        needed: dict[int, Step] = {}
        pending = list(cells)
        for cell in pending:
            if cell not in self.given:
                order, step = self._reasons[cell]
                if order not in needed:
                    needed[order] = step
                    pending += step.rests_on
        return tuple(needed[order] for order in sorted(needed))

    def proof(self, last: Step) -> Proof:
        return (*self.steps_for(last.rests_on), last)
