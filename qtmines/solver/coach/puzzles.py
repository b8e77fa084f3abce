"""Short puzzles: a position, and the cells in it that can be proved."""

from dataclasses import dataclass, replace
from itertools import product

from qtmines.core.board import Board
from qtmines.core.game import Game
from qtmines.core.grid import Cell, Grid
from qtmines.core.lesson import MOST_PUZZLE_CELLS
from qtmines.core.position import COVERED, Position
from qtmines.core.record import Record
from qtmines.core.verdict import Reasoning
from qtmines.solver.coach.review import Judgement
from qtmines.solver.logic.component import Budget, TooComplexError
from qtmines.solver.logic.deduce import Knowledge
from qtmines.solver.logic.frontier import ContradictionError
from qtmines.solver.logic.layout_count import LayoutCount
from qtmines.solver.proofs.long_steps import from_two_cases
from qtmines.solver.proofs.prove import prove
from qtmines.solver.proofs.steps import NO_CELLS, Cells, Notes, Proof, difficulty, hardest, union

TURNS = 8
MOST_TO_FIND = 12
LONGEST_LESSON_WALK = 8
_STATE_BUDGET = 20_000
_MARGINS = (1, 2, 3)  # Tried on each side of a deduction.
_PLEASANT_SIZE = 36


@dataclass(frozen=True, slots=True)
class Puzzle:
    position: Position  # Its flags are given: they are mines.
    safe: Cells  # With `mined`, every other cell that can be proved.
    mined: Cells
    by_cases: bool = False  # Its first cell is proved by two cases, even if a chain is shorter.

    @property
    def to_find(self) -> Cells:
        return self.safe | self.mined

    @property
    def gives_itself_away(self) -> bool:
        """Whether no covered cell is left in doubt, so that the task alone may tell the answer."""
        return self.to_find | self.position.flags == set(self.position.covered())

    def proof(self, cell: Cell, found: Cells = NO_CELLS) -> Proof:
        """Prove a cell of `to_find`, building on those that are `found` already."""
        mines, safe = self.position.flags | (found & self.mined), found & self.safe
        if self.by_cases and not found:
            notes = Notes(self.position, mines, safe)
            if step := from_two_cases(notes, cell, cell in self.mined, LONGEST_LESSON_WALK):
                return (step,)
        return prove(self.position, frozenset([cell]), cell in self.mined, mines, safe)

    def reasoning(self) -> Reasoning:
        """Return the hardest kind of reasoning that the puzzle needs."""
        kinds = (hardest(self.proof(cell)).idea.reasoning for cell in self.to_find)
        return max(kinds, key=difficulty)


def pose(position: Position) -> Puzzle | None:
    """Make a puzzle of a position whose flags are mines, if a few cells can be proved."""
    known = Knowledge.given(position, position.flags)
    try:
        shares = list(LayoutCount.of(known.reduced(), Budget(_STATE_BUDGET)).shares())
    except (ContradictionError, TooComplexError):
        return None
    safe, mined = known.bits.cells(known.safe), known.bits.cells(known.mined)
    safe += [cell for cells, mines, _out_of in shares if mines == 0 for cell in cells]
    mined += [cell for cells, mines, out_of in shares if mines == out_of for cell in cells]
    puzzle = Puzzle(position, frozenset(safe), frozenset(mined) - position.flags)
    return puzzle if 0 < len(puzzle.to_find) <= MOST_TO_FIND else None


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
    flags, safe, mined = (
        frozenset(map(moved, cells)) for cells in (position.flags, puzzle.safe, puzzle.mined)
    )
    return Puzzle(Position(grid, position.mines, numbers, flags), safe, mined, puzzle.by_cases)


def drill(record: Record, judgement: Judgement) -> Puzzle | None:
    """Cut the deduction that a lost game missed out of its board, if it fits a short puzzle."""
    mark = judgement.mark
    if mark is None or not mark.proof:
        return None
    game = Game(record.until(mark.move))
    position, key, last = game.position(), hardest(mark.proof), mark.proof[-1]
    missed = last.decided & mark.opened or last.safe
    given = (plain_mines(position) | key.known_mines) - key.decided - last.decided
    position = replace(position, flags=given)
    core = union(frozenset(clue.cell for clue in step.clues) for step in (key, last)) | missed
    if mark.reasoning is Reasoning.MINE_COUNT:
        core |= frozenset(position.covered()) - given
    # The cut changes the numbers along it, which may spoil the deduction or offer an easier one.
    alike = None
    for puzzle, target in crops(position, game.board, core, min(missed)):
        idea = hardest(puzzle.proof(target)).idea
        if idea is key.idea and puzzle.reasoning() is mark.reasoning:
            return puzzle
        if idea.reasoning is mark.reasoning:
            alike = alike or puzzle
    return alike


def crops(position: Position, board: Board, core: Cells, target: Cell) -> list[tuple[Puzzle, Cell]]:
    """Cut rectangles around `core` in which `target` can still be proved, the neatest first.

    Each puzzle comes with the target's cell in it. The position's flags must be mines.
    """
    found = []
    for rows, columns in _windows(position.grid, core):
        cells = [row * position.grid.width + column for row in rows for column in columns]
        puzzle = pose(_cropped(position, board, cells, len(columns)))
        if puzzle and (moved := cells.index(target)) in puzzle.to_find:
            found.append((puzzle, moved))
    return sorted(found, key=lambda crop: _clumsiness(crop[0]))


def _clumsiness(puzzle: Puzzle) -> tuple[bool, int, int]:
    return (
        puzzle.gives_itself_away,
        len(puzzle.to_find),
        abs(puzzle.position.grid.size - _PLEASANT_SIZE),
    )


def _windows(grid: Grid, core: Cells) -> list[tuple[range, range]]:
    """Return the rows and columns of rectangles around some cells."""

    def spans(places: tuple[int, ...], limit: int) -> list[range]:
        ends = {
            (max(min(places) - before, 0), min(max(places) + after + 1, limit))
            for before, after in product(_MARGINS, repeat=2)
        }
        return [range(*pair) for pair in sorted(ends)]

    rows, columns = zip(*map(grid.place, core), strict=True)
    windows = product(spans(rows, grid.height), spans(columns, grid.width))
    return [window for window in windows if len(window[0]) * len(window[1]) <= MOST_PUZZLE_CELLS]


def _cropped(position: Position, board: Board, cells: list[Cell], width: int) -> Position:
    """Return a part of a position as a board of its own: numbers on the cut lose outside mines.

    One that falls to zero opens its neighbours, as it would in play.
    """
    grid = Grid(width, len(cells) // width)
    part = Board(grid, frozenset(at for at, cell in enumerate(cells) if cell in board.mines))
    opened = [at for at, cell in enumerate(cells) if position.numbers[cell] != COVERED]
    numbers = bytearray([COVERED]) * grid.size
    for at in opened:  # The list grows as we go.
        if numbers[at] == COVERED:
            numbers[at] = part.numbers[at]
            opened += () if numbers[at] else grid.around(at)
    flags = frozenset(at for at, cell in enumerate(cells) if cell in position.flags)
    return Position(grid, len(part.mines), bytes(numbers), flags)
