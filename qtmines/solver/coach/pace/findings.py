"""What a study of a game's time finds. Light enough for the window to import."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from qtmines.core.grid import Cell
from qtmines.core.record import Action
from qtmines.solver.proofs.steps import Proof


class Task(StrEnum):
    """What the player had to do before a move. The deductions come first, simplest first."""

    ONE_NUMBER = "one-number"  # With the flags that stand.
    FOLLOW_UP = "follow-up"  # Without a pause, another cell that the last deduction showed.
    MULTI_STEP = "multi-step"  # Single numbers in turn, through mines that have no flag.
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


class TimeSplit(NamedTuple):
    reading_ms: int = 0
    moving_ms: int = 0
    clicking_ms: int = 0


class Part(StrEnum):
    """What time is spent on. Every millisecond of a game belongs to exactly one."""

    SIMPLE_READING = "simple-reading"
    UNFLAGGED_MINES = "unflagged-mines"
    PATTERNS = "patterns"
    STUCK = "stuck"
    SEARCHING = "searching"
    GUESSING = "guessing"
    SHORT_TRAVEL = "short-travel"
    LONG_TRAVEL = "long-travel"
    CLICKS = "clicks"
    WASTED_CLICKS = "wasted-clicks"


class Act(NamedTuple):
    """An open, a chord or a right flag, after the first open."""

    move: int  # Its index in the record.
    since_ms: int  # When the act before it was made.
    ms: int
    cell: Cell
    task: Task
    deduction: Task  # What decides its cell. It differs from the task in a search or an opening.
    numbers: tuple[Cell, ...]  # Those of its pattern, if it has one.
    reading_ms: int  # Since the act before.
    act_ms: int  # That, and its own click.


class SlowSpot(NamedTuple):
    """The pauses in one patch of the board."""

    pauses: tuple[Act, ...]  # The longest first.
    lost_ms: int  # In all, beyond the game's usual time to act.
    stuck: bool  # They took so long that the patch, and no one deduction, was the trouble.
    proof: Proof = ()  # Of the move that ended the longest, or of the cell sought.
    flagged: frozenset[Cell] = frozenset()  # The right flags at that moment.
    sought: Cell | None = None  # The safe cell, if a search for it ended in a flag elsewhere.

    @property
    def act(self) -> Act:
        return self.pauses[0]

    @property
    def move(self) -> int:
        return self.act.move

    @property
    def ms(self) -> int:
        return self.act.ms

    @property
    def cell(self) -> Cell:
        return self.act.cell


class Click(NamedTuple):
    """A move of the efficient line."""

    action: Action
    cell: Cell
    guess: bool = False  # Nothing could be proved, so it was given a safe cell.


class Shortcut(NamedTuple):
    """A run of the player's clicks, and fewer that open the same cells."""

    move: int  # The first of the run.
    ms: int
    cell: Cell
    clicks: int  # The player's, less those that changed nothing and flags that served later.
    took_ms: int
    targets: frozenset[Cell]  # What they opened directly.
    line: tuple[Click, ...]

    @property
    def saved(self) -> int:
        return self.clicks - len(self.line)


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
    """The pauses of one task, or all the wasted clicks and needless flags (`task` is None)."""

    task: Task | None
    times: int
    lost_ms: int


Curve = tuple[tuple[int, int], ...]
"""The time and the 3BV solved, at the start, at each rise and at the end."""


@dataclass(frozen=True, slots=True)
class Pace:
    split: TimeSplit
    parts: Mapping[Part, int]
    curve: Curve
    acts: tuple[Act, ...]
    usual_ms: int  # The median time to act.
    slow_spots: tuple[SlowSpot, ...]
    waste: tuple[Waste, ...]
    shortcuts: tuple[Shortcut, ...]

    def costs(self) -> list[Cost]:
        """Return what time was lost to, the costliest first."""
        losses: dict[Task | None, list[int]] = {}
        for act in (act for spot in self.slow_spots for act in spot.pauses):
            losses.setdefault(act.task, []).append(act.act_ms - self.usual_ms)
        if self.waste:
            losses[None] = [waste.lost_ms for waste in self.waste]
        costs = [Cost(task, len(each), sum(each)) for task, each in losses.items()]
        return sorted(costs, key=lambda cost: -cost.lost_ms)
