"""Timed drills: moments of the player's own games, mirrored, to be played again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import islice, product
from typing import NamedTuple

from qtmines.core.board import Board
from qtmines.core.game import Game
from qtmines.core.grid import Cell, Grid
from qtmines.core.position import COVERED
from qtmines.core.record import Record
from qtmines.solver.coach.pace.across_games import Moment
from qtmines.solver.coach.pace.deductions import Reader
from qtmines.solver.coach.pace.efficient_line import MOST_CELLS
from qtmines.solver.coach.pace.findings import Click, Part, Shortcut, Task
from qtmines.solver.coach.pace.shortcuts import nearest, shortcuts
from qtmines.solver.coach.pace.timing import patch_around
from qtmines.solver.logic.probability import solve

DRILLS_IN_A_SET = 8
MIRRORS = 4
_MOVES_IN_A_RUN = 6
_AS_SAFE = 0.02  # Chances of a mine that differ by less are all the safest.
_EFFORT = {Task.ONE_NUMBER: 0, Task.MULTI_STEP: 1}  # All else takes more.


class Goal(Enum):
    SAFE_CELL = auto()  # Open a target in the frame.
    ANY_SAFE_CELL = auto()  # Find one anywhere.
    SAFEST_CELL = auto()
    QUICK_RUN = auto()  # Open all the targets, which are shown.
    FEW_CLICKS = auto()  # The same, with a par.

    @property
    def shows_targets(self) -> bool:
        return self in (Goal.QUICK_RUN, Goal.FEW_CLICKS)


class Drill(NamedTuple):
    goal: Goal
    record: Record  # The game up to that moment.
    targets: frozenset[Cell]
    game_ms: int  # What it took in the game, with the pointer's travel.
    frame: frozenset[Cell] = frozenset()  # A rectangle.
    line: tuple[Click, ...] = ()  # Its length is the par.
    game_clicks: int = 0

    @property
    def start(self) -> Cell:
        """Where the pointer was."""
        return self.record.moves[-1].cell

    def area(self) -> frozenset[Cell]:
        """Return cells whose bounds show where to look. A search has none."""
        return self.targets if self.goal.shows_targets else self.frame


def drill_set(moments: Sequence[Moment], record_of: Callable[[str], Record]) -> list[Drill]:
    """Make drills of the first moments that give one."""
    drills = (drill_at(record_of(moment.key), moment.part, moment.move) for moment in moments)
    return list(islice(filter(None, drills), DRILLS_IN_A_SET))


def drill_at(record: Record, part: Part, move: int) -> Drill | None:
    """Make a drill for the time that a game spent on one part before a move."""
    if record.rules.grid.size > MOST_CELLS:
        return None
    if part in (Part.CLICKS, Part.WASTED_CLICKS):
        shortcut = nearest(shortcuts(record), move)
        return shortcut and shortcut_drill(record, shortcut)
    game = Game(_before(record, move))
    if not game.effective:
        return None
    if part in (Part.SHORT_TRAVEL, Part.LONG_TRAVEL):
        return _quick_run(record, game, move)
    odds, cell = solve(game.position()), record.moves[move].cell
    if not odds.exact:
        return None
    took_ms, safe = whole_move_ms(record, move), odds.safe - game.flags
    if part is Part.SEARCHING:
        return Drill(Goal.ANY_SAFE_CELL, game.record, safe, took_ms) if safe else None
    if part is Part.GUESSING:
        frame = frozenset(patch_around(game.grid, cell))
        chances = {at: odds.chance[at] for at in frame.intersection(odds.chance) - game.flags}
        lowest = min(chances.values(), default=1)
        safest = frozenset(at for at, p in chances.items() if p <= (lowest and lowest + _AS_SAFE))
        return Drill(Goal.SAFEST_CELL, game.record, safest, took_ms, frame) if lowest < 1 else None
    framed = max(_frames(game, cell, safe), key=lambda one: one[0], default=None)
    return framed and Drill(Goal.SAFE_CELL, game.record, framed[1], took_ms, framed[2])


def whole_move_ms(record: Record, move: int) -> int:
    """Return the time since the last click that changed something."""
    return record.moves[move].ms - _before(record, move).time_ms


def mirrored(drill: Drill, mirror: int) -> Drill:
    """Return one of the drill's MIRRORS forms. Form 0 leaves it as it is."""
    record, grid = drill.record, drill.record.rules.grid

    def moved(cell: Cell) -> Cell:
        return _mirror(grid, cell, mirror)

    board = Board(grid, frozenset(map(moved, Game(record).board.mines)))
    moves = [move._replace(cell=moved(move.cell)) for move in record.moves]
    return drill._replace(
        record=replace(record, board=board, moves=moves, start=None),
        targets=frozenset(map(moved, drill.targets)),
        frame=frozenset(map(moved, drill.frame)),
        line=tuple(click._replace(cell=moved(click.cell)) for click in drill.line),
    )


def _mirror(grid: Grid, cell: Cell, mirror: int) -> Cell:
    row, column = grid.place(cell)
    row = grid.height - 1 - row if mirror & 1 else row
    return row * grid.width + (grid.width - 1 - column if mirror & 2 else column)


def _before(record: Record, move: int) -> Record:
    """Return the game up to the last move before this one that changed something."""
    effective = Game(record.until(move)).effective
    return replace(record.until(effective[-1] + 1 if effective else 0), path=[])


def _frames(
    game: Game, cell: Cell, safe: frozenset[Cell]
) -> Iterator[tuple[tuple[int, int], frozenset[Cell], frozenset[Cell]]]:
    """Yield a merit, the targets and the frame, for frames that have the cell off their middle.

    The targets are the safe cells that are as hard to see as the move was. A frame is better the
    fewer easier ones it has.
    """
    reader, grid = Reader(game), game.grid
    near = safe.intersection(patch_around(grid, cell, reach=3))
    effort = {at: _EFFORT.get(reader.explain(at).task, 2) for at in near}
    least = effort.get(cell, 0)
    for down, across in product((-1, 0, 1), repeat=2):
        middle = grid.at(grid.place(cell)[0] + down, grid.place(cell)[1] + across)
        frame = frozenset(() if middle is None else patch_around(grid, middle))
        if targets := frozenset(at for at in near & frame if effort[at] >= least):
            yield (len(targets) - len(near & frame), abs(down) + abs(across)), targets, frame


def _quick_run(record: Record, game: Game, move: int) -> Drill | None:
    ahead, targets, opens, end_ms = game.fork(), set[Cell](), 0, 0
    for later in record.moves[move:]:
        opened = ahead.targets(later.action, later.cell)
        if opens == _MOVES_IN_A_RUN or not game.board.mines.isdisjoint(opened):
            break
        if opened:
            targets.update(opened)
            opens, end_ms = opens + 1, later.ms
        ahead.play(later)
    if opens < _MOVES_IN_A_RUN or any(game.cells[cell] != COVERED for cell in targets):
        return None
    return Drill(Goal.QUICK_RUN, game.record, frozenset(targets), end_ms - game.record.time_ms)


def shortcut_drill(record: Record, shortcut: Shortcut) -> Drill:
    return Drill(
        Goal.FEW_CLICKS,
        _before(record, shortcut.move),
        shortcut.targets,
        shortcut.took_ms,
        line=shortcut.line,
        game_clicks=shortcut.clicks,
    )
