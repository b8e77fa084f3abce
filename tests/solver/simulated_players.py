"""Simulated players, whose times to act and to move are known.

They find their moves by rules of their own, and share no code with the study that they test.
"""

import math
import random
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from qtmines.core.dealing import Dice, random_board
from qtmines.core.game import Game
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED
from qtmines.core.record import PATH_UNIT, Action, Move, Point, Record
from qtmines.core.rules import Rules
from qtmines.solver.coach.pace.findings import Task, TimeSplit

NORMAL = {Task.MULTI_STEP: 1.5, Task.ONE_ONE: 2.0, Task.ONE_TWO: 2.0, Task.ONE_TWO_ONE: 2.0}
CLICK_MS, SAMPLE_MS = 80, 25


class Script(NamedTuple):
    """A game's moves, each with what the player had to see, and no times yet."""

    record: Record
    tasks: list[Task]


def weak_at(task: Task, times: float = 2) -> dict[Task, float]:
    """Return the ratios of a player who takes so many times the normal over one task."""
    return NORMAL | {task: NORMAL[task] * times}


def script(seed: int, flags: bool = True, shape: tuple[int, int, int] = (16, 16, 50)) -> Script:
    """Play the nearest move that is easy to see, and guess luckily when there is none."""
    rules, dice = Rules(*shape), random.Random(seed)
    grid = rules.grid
    here = dice.randrange(grid.size)
    game = Game(Record(rules, random_board(rules, here, Dice(seed))))
    game.play(Move(0, Action.OPEN, here))
    tasks = [Task.GUESS]
    mines: set[Cell] = set()
    safe: set[Cell] = set()

    def away(cell: Cell) -> float:
        return math.dist(grid.place(cell), grid.place(here))

    while not game.status.is_over:
        safe = {cell for cell in safe if game.cells[cell] == COVERED}
        to_flag, task = (mines - game.flags if flags else set()), Task.ONE_NUMBER
        fresh = safe | to_flag
        while not fresh:
            seen, new_safe, new_mines = _look(game, mines, away)
            task = seen if task is Task.ONE_NUMBER or seen is not Task.ONE_NUMBER else task
            safe, mines = safe | new_safe, mines | new_mines
            fresh = new_safe | (new_mines if flags else set())
            if not fresh and task is Task.ONE_NUMBER:
                task = Task.MULTI_STEP
        here = min(sorted(fresh), key=away)
        game.play(Move(0, Action.FLAG if here in mines else Action.OPEN, here))
        tasks.append(task)
    return Script(game.record, tasks)


def _look(
    game: Game, mines: set[Cell], away: Callable[[Cell], float]
) -> tuple[Task, set[Cell], set[Cell]]:
    """Return the task, safe cells and mines of the next thing that the player sees."""
    cells, around = game.cells, game.grid.around
    unknown = {cell for cell, look in enumerate(cells) if look >= COVERED} - mines
    clues = {}
    for number in sorted({near for cell in unknown for near in around(cell)}, key=away):
        if cells[number] < COVERED:
            need = cells[number] - len(mines.intersection(around(number)))
            clues[number] = need, unknown.intersection(around(number))
            if need == 0:
                return Task.ONE_NUMBER, clues[number][1], set()
            if need == len(clues[number][1]):
                return Task.ONE_NUMBER, set(), clues[number][1]
    for number, (need, own) in clues.items():
        for other, (more, its) in clues.items():
            if own & its and own != its and more - need == len(its - own):
                in_line = abs(other - number) in (1, game.grid.width)
                third = clues.get(2 * other - number) if in_line else None
                wall = third and (need, more, third[0], len(its)) == (1, 2, 1, 3)
                task = Task.ONE_TWO_ONE if wall else Task.ONE_TWO if its - own else Task.ONE_ONE
                return task, own - its, its - own
    return Task.GUESS, {min(sorted(unknown - game.board.mines), key=away)}, set()


def timed(
    played: Script,
    dice: random.Random,
    ratios: Mapping[Task, float] = NORMAL,
    usual_ms: float = 250,
) -> tuple[Record, TimeSplit]:
    """Give a script times and a pointer's path. Return the record and its true split.

    `ratios` says how many times `usual_ms` each task takes. Form varies by game, each move
    varies, and one move in fifty has a lapse.
    """
    grid, form = played.record.rules.grid, dice.lognormvariate(0, 0.15)
    first, *rest = played.record.moves

    def middle(cell: Cell) -> tuple[float, float]:
        row, column = grid.place(cell)
        return (column + 0.5) * PATH_UNIT, (row + 0.5) * PATH_UNIT

    x, y = middle(first.cell)
    moves, path, now, reading, moving = [first], [Point(0, int(x), int(y))], 0, 0, 0
    for move, task in zip(rest, played.tasks[1:], strict=True):
        ratio = ratios.get(task, 1)
        lapse = dice.uniform(300, 2000) if dice.random() < 0.02 else 0
        think = max(
            round(usual_ms * form * ratio * dice.lognormvariate(0, 0.5) + lapse) - CLICK_MS, 0
        )
        to_x, to_y = middle(move.cell)
        samples = round(4 * math.log2(1 + math.dist((x, y), (to_x, to_y)) / PATH_UNIT))
        now += think
        for sample in range(1, samples + 1):
            share = sample / samples
            now += SAMPLE_MS
            path.append(Point(now, int(x + (to_x - x) * share), int(y + (to_y - y) * share)))
        now += CLICK_MS
        x, y, reading, moving = to_x, to_y, reading + think, moving + samples * SAMPLE_MS
        moves.append(move._replace(ms=now))
    record = replace(played.record, moves=moves, path=path, key=f"{dice.getrandbits(64):016x}")
    return record, TimeSplit(reading, moving, CLICK_MS * len(rest))
