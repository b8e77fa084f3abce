"""The one record of a game. Saving, undo, replay, review and statistics all read it."""

import os
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import repeat
from typing import NamedTuple

from qtmines.core.board import Board, Deal
from qtmines.core.grid import Cell
from qtmines.core.rules import Grade, Mode, Rules

PATH_UNIT = 64
"""Pointer positions are counted in this many steps to a cell."""


class Action(StrEnum):
    """What a move does. None depends on a setting, so a record replays alike under any."""

    OPEN = "open"
    CHORD = "chord"
    FLAG = "flag"
    QUESTION = "question"
    UNMARK = "unmark"


class Move(NamedTuple):
    ms: int  # On the game's clock: 0 up to and at the first open, and never decreasing.
    action: Action
    cell: Cell


class Point(NamedTuple):
    """Where the pointer was, in PATH_UNITs from the top left corner. It may be off the board."""

    ms: int
    x: int
    y: int


def points_from(triples: Iterable[tuple[int, int, int]]) -> list[Point]:
    """Make many points, in a third of the time that calling `Point` takes."""
    return list(map(tuple.__new__, repeat(Point), triples))


@dataclass(slots=True)
class Record:
    rules: Rules
    # None until the first open. In the fair mode this is the latest layout: it agrees with
    # everything shown earlier, so the moves replay on it exactly.
    board: Board | None = None
    moves: list[Move] = field(default_factory=list)  # Those that changed nothing too.
    path: list[Point] = field(default_factory=list)
    start: Cell | None = None  # The cell that is promised to be safe as a first open.
    grade: Grade | None = None  # Of the board as dealt, if it needs no guess.
    seed: int | None = None  # Only when the player chose one.
    daily: str = ""  # The ISO date, for a daily board.
    started_at: int = 0  # Unix time of the first open; 0 when unknown.
    player: str = ""  # From an imported replay.
    assisted: bool = False  # A hint, the odds, undo or an automatic flag was used.
    paused: bool = False  # It was paused or resumed at least once.
    seen: bool = False  # The player could have known the layout.
    imported: bool = False
    key: str = field(default_factory=lambda: os.urandom(8).hex())  # Tells games apart.
    evf_mode: int | None = None  # As an imported replay gave it. There are more than we have.

    @classmethod
    def of_deal(cls, deal: Deal, rules: Rules) -> "Record":
        """Start a record of a board laid beforehand, and so seen. `rules` has click options."""
        grid = deal.board.grid
        rules = replace(
            rules,
            width=grid.width,
            height=grid.height,
            mines=len(deal.board.mines),
            mode=Mode.NO_GUESS if deal.grade else Mode.CLASSIC,
            grade=None,
        )
        return cls(rules, deal.board, start=deal.start, grade=deal.grade, seen=True)

    @property
    def time_ms(self) -> int:
        """From the first open to the last move."""
        return self.moves[-1].ms if self.moves else 0

    @property
    def rankable(self) -> bool:
        return not (self.assisted or self.seen or self.imported)

    def until(self, count: int) -> "Record":
        """Return a copy that holds only the first `count` moves, under a new key."""
        moves = self.moves[:count]
        end = moves[-1].ms if moves else -1
        path = self.path[: bisect_right(self.path, end, key=lambda point: point.ms)]
        return replace(self, moves=moves, path=path, key=os.urandom(8).hex())
