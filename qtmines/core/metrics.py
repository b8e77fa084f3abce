"""The figures that players compare: 3BV and what follows from it."""

from dataclasses import dataclass
from typing import NamedTuple

from qtmines.core.board import Board
from qtmines.core.game import Game, Status
from qtmines.core.grid import Cell, Grid
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Record


class Work(NamedTuple):
    """The left clicks that a board needs: one for each opening and each lone number."""

    openings: list[list[Cell]]  # Groups of zeros.
    lone_numbers: set[Cell]  # Numbers that touch no zero.

    @property
    def bbbv(self) -> int:
        return len(self.openings) + len(self.lone_numbers)


def groups(grid: Grid, cells: set[Cell]) -> list[list[Cell]]:
    """Split cells into groups that touch, diagonals included."""
    left, found = set(cells), []
    while left:
        group = [left.pop()]
        for cell in group:
            joined = left.intersection(grid.around(cell))
            left -= joined
            group.extend(joined)
        found.append(group)
    return found


def work(board: Board) -> Work:
    safe = set(range(board.grid.size)) - board.mines
    zeros = {cell for cell in safe if board.numbers[cell] == 0}
    lone = {cell for cell in safe - zeros if zeros.isdisjoint(board.grid.around(cell))}
    return Work(groups(board.grid, zeros), lone)


def bbbv(board: Board) -> int:
    return work(board).bbbv


@dataclass(frozen=True, slots=True)
class Figures:
    status: Status
    time_ms: int
    bbbv: int
    solved_bbbv: int
    opens: int
    marks: int
    chords: int
    wasted: int  # Clicks that changed nothing.
    used_flags: bool

    @property
    def clicks(self) -> int:
        return self.opens + self.marks + self.chords

    @property
    def share_solved(self) -> float:
        return self.solved_bbbv / self.bbbv

    @property
    def bbbv_per_second(self) -> float | None:
        return self.solved_bbbv * 1000 / self.time_ms if self.time_ms else None

    @property
    def efficiency(self) -> float | None:
        return self.solved_bbbv / self.clicks if self.clicks else None

    @property
    def estimated_ms(self) -> int | None:
        """How long the whole board would have taken at this pace."""
        return round(self.time_ms / self.share_solved) if self.solved_bbbv else None


def figures(record: Record) -> Figures:
    """Measure a game whose mines are laid."""
    game = Game(record.until(0))
    counts = dict.fromkeys(Action, 0)
    wasted, used_flags = 0, False
    for move, following in zip(record.moves, [*record.moves[1:], None], strict=False):
        changed = game.play(move)
        if move.action is Action.FLAG:
            if not changed and following and following.action is Action.CHORD:
                continue  # The right button of a two-button chord, not a click of its own.
            used_flags |= bool(changed)
        counts[move.action] += 1
        wasted += not changed
    needed = work(game.board)
    solved = sum(game.cells[cell] < COVERED for cell in needed.lone_numbers)
    solved += sum(all(game.cells[cell] < COVERED for cell in zeros) for zeros in needed.openings)
    return Figures(
        status=game.status,
        time_ms=record.time_ms,
        bbbv=needed.bbbv,
        solved_bbbv=solved,
        opens=counts[Action.OPEN],
        marks=counts[Action.FLAG] + counts[Action.QUESTION] + counts[Action.UNMARK],
        chords=counts[Action.CHORD],
        wasted=wasted,
        used_flags=used_flags,
    )
