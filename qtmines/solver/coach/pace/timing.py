"""One pass through a game that gives every millisecond to a click, a deduction and a part."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import median_low
from typing import NamedTuple

from qtmines.core.game import Game, Status
from qtmines.core.grid import Cell, Grid
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Move, Record
from qtmines.solver.coach.pace.deductions import Reader
from qtmines.solver.coach.pace.findings import Act, Part, SlowSpot, Task, TimeSplit
from qtmines.solver.coach.pace.split import Splitter

SLOW_TIMES_USUAL = 3  # A pause takes this many times the usual time to act,
SLOW_LEAST_MS = 300  # and at least this much more.
PATCH_REACH = 2  # Rows and columns around its longest pause.
STUCK_MOVES = 8  # A patch is stuck in if its pauses take as long as so many usual moves.
NEAR_CELLS = 1.5  # Travel to a neighbour.
FAR_CELLS = 4.5  # A move farther than this from the one before is in another part of the board.
LARGE_OPENING = 12  # Cells.

_READING = {
    Task.ONE_NUMBER: Part.SIMPLE_READING,
    Task.FOLLOW_UP: Part.SIMPLE_READING,
    Task.MULTI_STEP: Part.UNFLAGGED_MINES,
    Task.GUESS: Part.GUESSING,
    Task.OPENING: Part.SEARCHING,
    Task.SEARCH: Part.SEARCHING,
}


class Spent(NamedTuple):
    """Some time, and the move that it led up to."""

    part: Part
    move: int
    ms: int


class Timing(NamedTuple):
    status: Status
    splits: dict[int, TimeSplit]  # For each click, by its index among the moves.
    acts: list[Act]
    usual_ms: int  # The median time to act.
    slow_spots: list[SlowSpot]  # In the order of play, and with no proofs.
    spent: list[Spent]  # It adds up to the game's time.

    def parts(self) -> dict[Part, int]:
        totals = dict.fromkeys(Part, 0)
        for part, _move, ms in self.spent:
            totals[part] += ms
        return totals


def part_of(task: Task) -> Part:
    return _READING.get(task, Part.PATTERNS)


def timing(record: Record, progress: Callable[[int, int], None] | None = None) -> Timing:
    """Time a game whose mines are laid. `progress` is told the moves done and their total."""
    game, splitter, moves = Game(record.until(0)), Splitter(record), record.moves
    reader, grid = Reader(game), game.grid
    splits: dict[int, TimeSplit] = {}
    acts: list[Act] = []
    spent: list[Spent] = []
    last: Move | None = None  # The act before, or the first open.
    clicked = moves[0].cell if moves else 0
    reading_ms = opened = 0
    for index, move in enumerate(moves):
        if _is_half_a_chord(game, moves, index):
            continue
        split = splits[index] = splitter.split(move)
        reading_ms += split.reading_ms
        act_ms = reading_ms + split.clicking_ms
        found = reader.deduce(move, paused=act_ms >= SLOW_LEAST_MS)
        changed = game.play(move)
        near = grid.distance(clicked, move.cell) < NEAR_CELLS
        spent += _hand_time(index, split, bool(changed), near)
        clicked = move.cell
        if found and last:
            task = found.task
            if opened >= LARGE_OPENING:
                task = Task.OPENING
            elif task is not Task.GUESS and grid.distance(last.cell, clicked) > FAR_CELLS:
                task = Task.SEARCH
            named = task, found.task, found.numbers
            acts.append(Act(index, last.ms, move.ms, clicked, *named, reading_ms, act_ms))
            reading_ms = 0
        if found or (last is None and game.first_open is not None):
            last, opened = move, len(changed)
        if progress:
            progress(index + 1, len(moves))
    usual_ms = median_low([act.act_ms for act in acts] or [0])
    spots = _slow_spots(grid, acts, usual_ms)
    spent += _reading_time(acts, spots, usual_ms)
    if reading_ms:  # It led to no act, but to a fatal click or a wrong flag.
        spent.append(Spent(Part.GUESSING, len(moves) - 1, reading_ms))
    return Timing(game.status, splits, acts, usual_ms, spots, spent)


def _is_half_a_chord(game: Game, moves: Sequence[Move], index: int) -> bool:
    """Whether a move is the idle right button of a two-button chord."""
    if moves[index].action is not Action.FLAG or index + 1 == len(moves):
        return False
    cell = moves[index].cell
    idle = game.cells[cell] < COVERED or cell in game.flags
    return idle and moves[index + 1].action is Action.CHORD


def _hand_time(index: int, split: TimeSplit, changed: bool, near: bool) -> tuple[Spent, ...]:
    if not changed:
        return (Spent(Part.WASTED_CLICKS, index, split.moving_ms + split.clicking_ms),)
    travel = Part.SHORT_TRAVEL if near else Part.LONG_TRAVEL
    return Spent(travel, index, split.moving_ms), Spent(Part.CLICKS, index, split.clicking_ms)


def _slow_spots(grid: Grid, acts: Sequence[Act], usual_ms: int) -> list[SlowSpot]:
    """Gather the pauses into patches, each around the longest pause that is left."""
    slow_ms = max(SLOW_TIMES_USUAL * usual_ms, usual_ms + SLOW_LEAST_MS)
    stuck_ms = STUCK_MOVES * median_low([act.ms - act.since_ms for act in acts] or [0])
    patches: list[list[Act]] = []
    patch_at: dict[Cell, list[Act]] = {}
    for act in sorted((a for a in acts if a.act_ms >= slow_ms), key=lambda a: -a.act_ms):
        if act.cell not in patch_at:
            patches.append([])
            for cell in patch_around(grid, act.cell):
                patch_at.setdefault(cell, patches[-1])
        patch_at[act.cell].append(act)
    spots = []
    for pauses in patches:
        lost = Counter[bool]()
        for act in pauses:
            lost[_may_be_stuck(act)] += act.act_ms - usual_ms
        spots.append(SlowSpot(tuple(pauses), lost.total(), lost[True] >= max(stuck_ms, 1)))
    return sorted(spots, key=lambda spot: spot.move)


def patch_around(grid: Grid, cell: Cell, reach: int = PATCH_REACH) -> list[Cell]:
    row, column = grid.place(cell)
    rows = range(max(row - reach, 0), min(row + reach + 1, grid.height))
    columns = range(max(column - reach, 0), min(column + reach + 1, grid.width))
    return [at * grid.width + across for at in rows for across in columns]


def _may_be_stuck(act: Act) -> bool:
    """A search was not spent in this patch, and before a guess there was nothing to find."""
    return part_of(act.task) not in (Part.SEARCHING, Part.GUESSING)


def _reading_time(acts: Sequence[Act], spots: Sequence[SlowSpot], usual_ms: int) -> Iterator[Spent]:
    stuck: dict[int, int] = {}
    for spot in (spot for spot in spots if spot.stuck):
        pauses = list(filter(_may_be_stuck, spot.pauses))
        own = {act.move: min(act.act_ms - usual_ms, act.reading_ms) for act in pauses}
        stuck |= own
        yield Spent(Part.STUCK, pauses[0].move, sum(own.values()))
    for act in (act for act in acts if act.reading_ms):
        yield Spent(part_of(act.task), act.move, act.reading_ms - stuck.get(act.move, 0))
