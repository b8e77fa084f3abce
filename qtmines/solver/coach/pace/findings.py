"""What a study of a game's time finds. Light enough for the window to import."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from qtmines.core.grid import Cell


class Task(StrEnum):
    """What the player had to do before a move. The deductions come first, simplest first."""

    ONE_NUMBER = "one-number"
    MULTI_STEP = "multi-step"  # Single numbers in turn, with nothing clicked in between.
    ONE_ONE = "1-1"  # Two numbers lack equally many mines, and one's cells are among the other's.
    ONE_TWO = "1-2"  # Of two numbers, one lacks more mines than their shared cells can hold.
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    CHAIN = "chain"
    MINE_COUNT = "mine-count"
    GUESS = "guess"
    OPENING = "opening"  # Look over an area that has just opened.
    SEARCH = "search"  # Find a move in another part of the board.


DEDUCTIONS = tuple(Task)[: tuple(Task).index(Task.GUESS)]


class Split(NamedTuple):
    reading_ms: int = 0
    moving_ms: int = 0
    clicking_ms: int = 0


class Evidence(NamedTuple):
    """The numbers and the unflagged mines that a move rests on, and what it decides."""

    numbers: frozenset[Cell] = frozenset()
    known_mines: frozenset[Cell] = frozenset()
    safe: frozenset[Cell] = frozenset()
    mined: frozenset[Cell] = frozenset()
    guess: frozenset[Cell] = frozenset()


class Act(NamedTuple):
    """An open, a chord or a right flag, after the first open."""

    move: int  # Its index in the record.
    since_ms: int  # When the act before it was made.
    ms: int
    cell: Cell
    task: Task
    numbers: tuple[Cell, ...]  # Those of its pattern, if it has one.
    reduced: Mapping[Cell, int]  # Such of them as touch known mines, less those mines.
    act_ms: int  # The time since the act before, less pointer travel and other clicks.
    evidence: Evidence = Evidence()  # Only of an act that took long enough to be a slow spot.


class SlowSpot(NamedTuple):
    act: Act
    lost_ms: int  # Beyond the game's usual time to act.

    @property
    def move(self) -> int:
        return self.act.move

    @property
    def ms(self) -> int:
        return self.act.ms

    @property
    def cell(self) -> Cell:
        return self.act.cell


class WasteKind(StrEnum):
    NO_EFFECT = "no-effect"
    EMPTY_CHORD = "empty-chord"  # Nothing was left to open.
    EARLY_CHORD = "early-chord"  # The flags did not match the number.
    MISSED_CHORD = "missed-chord"  # One of a run of opens that a ready chord would have made.
    TAKEN_BACK = "taken-back"  # A mark that was removed, or its removal.
    UNUSED_FLAG = "unused-flag"
    COSTLY_FLAG = "costly-flag"  # With its chords, it took more clicks than opening the cells.

    @property
    def is_flag(self) -> bool:
        return self in (WasteKind.UNUSED_FLAG, WasteKind.COSTLY_FLAG)


class Waste(NamedTuple):
    """A click that the game could have done without."""

    move: int
    ms: int
    cell: Cell
    kind: WasteKind
    lost_ms: int
    instead: tuple[Cell, ...] = ()  # The cells to open, or the number to chord.


class Cost(NamedTuple):
    """The slow spots of one task, or all the wasted clicks and needless flags (`task` is None)."""

    task: Task | None
    times: int
    lost_ms: int


Curve = tuple[tuple[int, int], ...]
"""The time and the 3BV solved, at the start, at each rise and at the end."""


@dataclass(frozen=True, slots=True)
class Pace:
    split: Split
    curve: Curve
    acts: tuple[Act, ...]
    usual_ms: int  # The median time to act.
    slow_spots: tuple[SlowSpot, ...]
    waste: tuple[Waste, ...]

    def costs(self) -> list[Cost]:
        """Return what time was lost to, the costliest first."""
        losses: dict[Task | None, list[int]] = {}
        for spot in self.slow_spots:
            losses.setdefault(spot.act.task, []).append(spot.lost_ms)
        if self.waste:
            losses[None] = [waste.lost_ms for waste in self.waste]
        costs = [Cost(task, len(each), sum(each)) for task, each in losses.items()]
        return sorted(costs, key=lambda cost: -cost.lost_ms)
