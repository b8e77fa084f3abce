"""The cells to point at when a slow move is shown."""

from qtmines.core.game import Game
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Move
from qtmines.solver.coach.pace.deductions import Deduction, Memory
from qtmines.solver.coach.pace.findings import Evidence, Task


def evidence(game: Game, move: Move, found: Deduction, memory: Memory) -> Evidence:
    """Call it before the move is played, and after `memory` has explained it."""
    cell, own = move.cell, frozenset([move.cell])
    if move.action is Action.CHORD:
        return Evidence(own, safe=frozenset(game.targets(move.action, cell)))
    if found.task is Task.GUESS:
        return Evidence(guess=own)
    view, is_mine = _View(game, memory), cell in game.board.mines
    numbers = [] if found.task is Task.MINE_COUNT else [*found.numbers] or view.numbers_at(cell)
    singly = found.task in (Task.ONE_NUMBER, Task.MULTI_STEP)
    if singly and (deciding := [*filter(view.needs_all if is_mine else view.is_full, numbers)]):
        numbers = [min(deciding, key=lambda number: len(view.unflagged_mines(number)))]
    cleared = view.cleared(numbers[0]) if singly and is_mine and numbers else set()
    if found.task is Task.MULTI_STEP:  # Add the numbers that come before the deciding one.
        for mine in view.unflagged_mines(numbers[0]) - own if numbers else ():
            numbers += [*filter(view.needs_all, view.numbers_at(mine))][:1]
        for safe in cleared:
            numbers += [*filter(view.is_full, view.numbers_at(safe))][:1]
    mines = {mine for number in numbers for mine in view.unflagged_mines(number)} - own
    shown = Evidence(frozenset(numbers), frozenset(mines), frozenset(cleared))
    return shown._replace(mined=own) if is_mine else shown._replace(safe=own)


class _View:
    """The numbers, read with what the player has worked out."""

    def __init__(self, game: Game, memory: Memory) -> None:
        self._game, self._memory, self._around = game, memory, game.grid.around

    def numbers_at(self, cell: Cell) -> list[Cell]:
        return [near for near in self._around(cell) if self._game.cells[near] < COVERED]

    def unflagged_mines(self, number: Cell) -> set[Cell]:
        return self._mines(number) - self._game.flags

    def is_full(self, number: Cell) -> bool:
        return len(self._mines(number)) == self._game.cells[number]

    def needs_all(self, number: Cell) -> bool:
        return len(self._covered(number) - self.cleared(number)) == self._game.cells[number]

    def cleared(self, number: Cell) -> set[Cell]:
        return {near for near in self._covered(number) if self._memory.safe >> near & 1}

    def _covered(self, number: Cell) -> set[Cell]:
        return {near for near in self._around(number) if self._game.cells[near] >= COVERED}

    def _mines(self, number: Cell) -> set[Cell]:
        return {near for near in self._around(number) if self._memory.mined >> near & 1}
