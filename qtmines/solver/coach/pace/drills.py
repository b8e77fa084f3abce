"""Timed drills, cut from a player's own slow deductions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from qtmines.core.game import Game
from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.core.record import Record
from qtmines.solver.coach.mistakes import crops
from qtmines.solver.coach.pace.across_games import Moment
from qtmines.solver.coach.pace.deductions import Memory, deduction
from qtmines.solver.coach.pace.findings import DEDUCTIONS, Task
from qtmines.solver.coach.pace.study import deduce
from qtmines.solver.coach.puzzles import Puzzle, plain_mines, transformed
from qtmines.solver.logic.deduce import Knowledge

DRILLS_IN_A_SET = 8
_MOST_MOMENTS_TRIED = 40


class TimedDrill(NamedTuple):
    puzzle: Puzzle
    task: Task
    targets: frozenset[Cell]  # The cells that take this kind of deduction.
    game_ms: int  # What the move took in the game, with the pointer's travel.


def drill_set(moments: Sequence[Moment], record_of: Callable[[str], Record]) -> list[TimedDrill]:
    """Cut drills from the first moments that fit a short puzzle."""
    drills = (cut(record_of(moment.key), moment) for moment in moments[:_MOST_MOMENTS_TRIED])
    return list(islice(filter(None, drills), DRILLS_IN_A_SET))


def cut(record: Record, moment: Moment) -> TimedDrill | None:
    """Return the piece of the board that needs the moment's deduction and the fewest others."""
    game, memory, since_ms = Game(record.until(0)), Memory(), 0
    for move in record.moves[: moment.move]:
        since_ms = move.ms if deduce(game, move, memory) else since_ms
        game.play(move)
    move, position = record.moves[moment.move], game.position()
    given = frozenset(cell for cell in game.board.mines if memory.mined >> cell & 1)
    if moment.task not in (Task.ONE_NUMBER, Task.MULTI_STEP):
        given |= plain_mines(position)
    position = replace(position, flags=given - {move.cell})
    core = {move.cell, *deduction(_knowledge(position), move.cell).numbers}
    if moment.task is Task.MINE_COUNT:
        core |= set(position.covered()) - given
    elif len(core) == 1:
        core |= set(position.grid.around(move.cell))
    pieces = crops(position, game.board, frozenset(core), move.cell)
    fitting = _fitting(pieces, moment.task, move.ms - since_ms)
    return min(fitting, key=_easier_cells, default=None)


def turned(drill: TimedDrill, turn: int) -> TimedDrill:
    targets = replace(drill.puzzle, safe=drill.targets, mined=frozenset())
    return drill._replace(
        puzzle=transformed(drill.puzzle, turn), targets=transformed(targets, turn).safe
    )


def _fitting(pieces: list[tuple[Puzzle, Cell]], task: Task, ms: int) -> Iterator[TimedDrill]:
    """Cutting changes the numbers along the cut, which may change the deduction."""
    for puzzle, target in pieces:
        known = _knowledge(puzzle.position)
        if deduction(known, target).task is task:
            alike = (cell for cell in puzzle.to_find if deduction(known, cell).task is task)
            yield TimedDrill(puzzle, task, frozenset(alike), ms)


def _easier_cells(drill: TimedDrill) -> int:
    known, easier = _knowledge(drill.puzzle.position), DEDUCTIONS[: DEDUCTIONS.index(drill.task)]
    return sum(deduction(known, cell).task in easier for cell in drill.puzzle.to_find)


def _knowledge(position: Position) -> Knowledge:
    return Knowledge.given(position, position.flags)
