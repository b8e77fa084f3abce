"""Puzzles cut from lost games: the part of the board around the step that was missed."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from qtmines.core.board import Board
from qtmines.core.dealing import Dice
from qtmines.core.game import Game
from qtmines.core.grid import Cell, Grid
from qtmines.core.lesson import MOST_PUZZLE_CELLS, Lesson
from qtmines.core.position import COVERED, Position
from qtmines.core.record import Record
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.solver.coach.lessons import lesson_for
from qtmines.solver.coach.puzzles import Puzzle, layouts_of, plain_mines, pose_as_in_play
from qtmines.solver.coach.review import Judgement
from qtmines.solver.proofs.steps import Cells, Proof, hardest, union

_MARGINS = (1, 2, 3)  # Tried on each side of a deduction.
_PLEASANT_SIZE = 42
_LAYOUTS_TRIED = 20
_CLEARLY_SAFER = 0.03


def drill(record: Record, judgement: Judgement) -> Puzzle | None:
    """Cut the deduction that a lost game missed out of its board, if it fits a short puzzle."""
    mark = judgement.mark
    if mark is None or not mark.proof:
        return None
    game = Game(record.until(mark.move))
    position, proof = game.position(), mark.proof
    missed = min(proof[-1].decided & mark.opened or proof[-1].safe)
    right = position.flags & game.board.mines - {missed}
    key = hardest(proof)
    plain = (plain_mines(position) | key.known_mines) - key.decided - proof[-1].decided
    # More flags are given only if the proof would otherwise sprawl. Last, those that were lucky
    # guesses go, as they may give the answer away.
    for flags in dict.fromkeys([right, right | plain, plain]):
        if found := _cut(replace(position, flags=flags), game.board, proof, missed):
            return found
    return None


def lesson_for_loss(judgement: Judgement) -> Lesson | None:
    """Return the lesson that teaches what a lost game missed, if it missed anything."""
    mark = judgement.mark
    if mark and mark.proof:
        return lesson_for(mark.proof, mark.grid)
    if judgement.verdict is Verdict.FORCED_GUESS and mark and mark.chance and mark.lowest_chance:
        return Lesson.SAFEST_GUESS if mark.chance > mark.lowest_chance + _CLEARLY_SAFER else None
    return None


def as_play_shows_it(position: Position) -> Position:
    """Open what a position's blank cells would, on a layout that leaves something to find.

    Release 1.1.0 stored cuts with a blank beside a covered cell.
    """
    numbers, grid = position.numbers, position.grid
    if all(numbers[near] for cell in position.covered() for near in grid.around(cell)):
        return position
    if not (layouts := layouts_of(position)):
        return position
    dice, (known, count) = Dice(0), layouts
    for _attempt in range(_LAYOUTS_TRIED):
        board = Board(grid, frozenset(known.bits.cells(known.mined) + count.draw(dice)))
        shown = _piece(position, board, list(range(grid.size)), grid.width)
        if pose_as_in_play(shown):
            break
    return shown


def _cut(position: Position, board: Board, proof: Proof, missed: Cell) -> Puzzle | None:
    """The cut changes the numbers along it, which may spoil the proof or offer an easier one."""
    key, alike = hardest(proof), None
    steps = (step for step in proof if not step.decided <= position.flags)
    core = frozenset(clue.cell for step in steps for clue in step.clues) | {missed}
    if key.idea.reasoning is Reasoning.MINE_COUNT:
        core |= frozenset(position.covered()) - position.flags
    for crop in sorted(_crops(position, board, core, missed), key=_clumsiness):
        idea = hardest(crop.proof(min(crop.missed))).idea
        if idea is key.idea or (alike is None and idea.reasoning is key.idea.reasoning):
            puzzle = _led_to_a_safe_cell(crop)
            if puzzle.reasoning() is idea.reasoning:
                alike = puzzle
                if idea is key.idea:
                    break
    return alike


def _led_to_a_safe_cell(puzzle: Puzzle) -> Puzzle:
    """Where a missed mine frees a cell, ask for that cell, so that no flag is needed."""
    if puzzle.missed <= puzzle.safe:
        return puzzle
    freed = frozenset(
        cell
        for cell in puzzle.safe
        if puzzle.missed <= union(step.mined for step in puzzle.proof(cell))
    )
    return replace(puzzle, optional=puzzle.mined, missed=freed) if freed else puzzle


def _crops(position: Position, board: Board, core: Cells, missed: Cell) -> Iterator[Puzzle]:
    """Yield the rectangles around `core` in which the missed cell can still be proved."""
    for rows, columns in _windows(position.grid, core):
        cells = [row * position.grid.width + column for row in rows for column in columns]
        piece = _piece(position, board, cells, len(columns))
        if puzzle := pose_as_in_play(piece, frozenset([cells.index(missed)])):
            yield puzzle


def _clumsiness(puzzle: Puzzle) -> tuple[bool, int, int]:
    size = puzzle.position.grid.size
    return puzzle.gives_itself_away, len(puzzle.to_find), abs(size - _PLEASANT_SIZE)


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


def _piece(position: Position, board: Board, cells: list[Cell], width: int) -> Position:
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
