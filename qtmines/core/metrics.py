"""The figures that players compare: 3BV and what follows from it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import accumulate
from math import hypot
from operator import sub
from typing import NamedTuple

from qtmines.core.bbbv import bbbv
from qtmines.core.board import Board
from qtmines.core.clicks import ClickCounter, Clicks
from qtmines.core.game import Game, Status
from qtmines.core.grid import Cell, Grid
from qtmines.core.position import COVERED
from qtmines.core.record import PATH_UNIT, Action, Point, Record
from qtmines.core.zini import zini


class Measure(StrEnum):
    """What a record can be set in."""

    TIME = "time"
    SPEED = "speed"  # 3BV a second.
    EFFICIENCY = "efficiency"


class Work(NamedTuple):
    """The left clicks that a board needs: one for each opening and each lone number."""

    openings: list[list[Cell]]  # Groups of zeros.
    lone_numbers: set[Cell]  # Numbers that touch no zero.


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
    lone = safe.difference(zeros, *map(board.grid.around, zeros))
    return Work(groups(board.grid, zeros), lone)


class BoardFigures(NamedTuple):
    bbbv: int
    openings: int
    islands: int  # Groups of numbers that touch no zero.
    zini: int


# The end of a game asks for these more than once.
_latest_work = lru_cache(maxsize=1)(work)


@lru_cache(maxsize=1)
def board_figures(board: Board) -> BoardFigures:
    needed = _latest_work(board)
    islands = len(groups(board.grid, needed.lone_numbers))
    return BoardFigures(bbbv(board), len(needed.openings), islands, zini(board))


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
    useful_opens: int  # This and `useful_chords` opened a safe cell, and no mine.
    useful_marks: int  # Each put the first flag on a mine.
    useful_chords: int
    openings: int
    islands: int
    zini: int
    path_cells: float | None  # How far the pointer went, in cell widths. None if not recorded.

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
    return RunningFigures(record).at(len(record.moves))


def solved_bbbv(record: Record) -> int:
    """Return that one figure, without the work of ZiNi and the pointer's path."""
    *_earlier, last = _steps(Game(record.until(0)), record)
    return last.solved_bbbv


class RunningFigures:
    """A game's figures at any moment. It is played through once; each `at` is then cheap."""

    def __init__(self, record: Record) -> None:
        game = Game(record.until(0))
        self._moves, self._path = record.moves, record.path
        self._board = board_figures(game.board)
        self._steps = list(_steps(game, record))
        self._distances = _distances(record.path)

    def at(self, count: int, ms: int | None = None) -> Figures:
        """Return the figures after `count` moves, at `ms` or else at the last of those moves."""
        if ms is None:
            ms = self._moves[count - 1].ms if count else 0
        status, solved, clicks, used_flags, useful = self._steps[count]
        points = bisect_right(self._path, ms, key=lambda point: point.ms)
        return Figures(
            status=status,
            time_ms=ms,
            solved_bbbv=solved,
            opens=clicks.left,
            marks=clicks.right,
            chords=clicks.chords,
            wasted=clicks.wasted,
            used_flags=used_flags,
            useful_opens=useful[0],
            useful_marks=useful[1],
            useful_chords=useful[2],
            path_cells=self._distances[max(points - 1, 0)] / PATH_UNIT if self._path else None,
            **self._board._asdict(),
        )


class _Step(NamedTuple):
    status: Status
    solved_bbbv: int
    clicks: Clicks
    used_flags: bool
    useful: tuple[int, int, int]  # Opens, marks and chords.


def _steps(game: Game, record: Record) -> Iterator[_Step]:
    """Play the record's moves in `game`, and yield the counts before any and after each."""
    mines, needed = game.board.mines, _latest_work(game.board)
    opening_of = {cell: number for number, zeros in enumerate(needed.openings) for cell in zeros}
    zeros_left = [len(zeros) for zeros in needed.openings]
    counter, flagged = ClickCounter(), set[Cell]()
    solved = opens = chords = 0
    used_flags = False
    yield _Step(game.status, 0, counter.clicks, False, (0, 0, 0))
    for move in record.moves:
        changed = game.play(move)
        counter.add(move.action, bool(changed))
        if changed and move.action is Action.FLAG:
            used_flags = True
            flagged |= changed & mines
        elif changed and move.action in (Action.OPEN, Action.CHORD):
            if game.status is not Status.LOST:
                opens += move.action is Action.OPEN
                chords += move.action is Action.CHORD
            for cell in changed:
                if game.cells[cell] >= COVERED:
                    continue  # A mine or a wrong flag, shown at the end.
                if cell in opening_of:
                    zeros_left[opening_of[cell]] -= 1
                    solved += not zeros_left[opening_of[cell]]
                else:
                    solved += cell in needed.lone_numbers
        yield _Step(game.status, solved, counter.clicks, used_flags, (opens, len(flagged), chords))


def _distances(path: Sequence[Point]) -> list[float]:
    """Return how far the pointer had gone at each of its points."""
    if not path:
        return []
    _times, xs, ys = zip(*path, strict=True)
    return list(accumulate(map(hypot, map(sub, xs[1:], xs), map(sub, ys[1:], ys)), initial=0.0))


def game_fields(found: Figures) -> dict[str, object]:
    """Return the figures under the names that they have in JSON."""
    fields = {name: getattr(found, name) for name in _JSON_FIELDS}
    return fields | {"path_cells": found.path_cells and round(found.path_cells, 2)}


_JSON_FIELDS = (
    *("time_ms", "bbbv", "solved_bbbv", "bbbv_per_second", "efficiency", "estimated_ms"),
    *("clicks", "opens", "marks", "chords", "useful_opens", "useful_marks", "useful_chords"),
    *("used_flags", "openings", "islands", "zini"),
)
