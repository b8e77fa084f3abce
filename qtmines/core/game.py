"""The rules of play: what each move does to a board."""

import copy
from dataclasses import replace
from enum import Enum, IntEnum, StrEnum, auto
from functools import cached_property

from qtmines.core.board import Board, Deal
from qtmines.core.grid import Cell, Grid
from qtmines.core.position import COVERED, Position
from qtmines.core.record import Action, Move, Record


class Status(StrEnum):
    READY = "ready"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"

    @cached_property  # Every move asks several times.
    def is_over(self) -> bool:
        return self in (Status.WON, Status.LOST)

    @property
    def result(self) -> str:
        """As files and JSON name it: `won`, `lost` or `unfinished`."""
        return self.value if self.is_over else "unfinished"


class Look(IntEnum):
    """What a cell shows, other than an open number (0 to 8)."""

    COVERED = COVERED
    FLAG = auto()
    QUESTION = auto()
    EXPLODED = auto()
    MINE = auto()
    WRONG_FLAG = auto()


class Intent(Enum):
    """What a click or key asks for, before the player's settings are applied."""

    OPEN = auto()
    MARK = auto()
    CHORD = auto()


_MARKS = {Action.FLAG: Look.FLAG, Action.QUESTION: Look.QUESTION, Action.UNMARK: Look.COVERED}
_OPENABLE = (int(Look.COVERED), int(Look.QUESTION))
_HIDE_MARKS = bytes(min(look, COVERED) for look in range(256))


def chord_reach(
    grid: Grid, flags: set[Cell] | frozenset[Cell], cell: Cell, number: int
) -> tuple[Cell, ...]:
    """Return the cells that a chord on a number acts on: none, unless its flags match it."""
    around = grid.around(cell)
    return around if len(flags.intersection(around)) == number else ()


class Game:
    """A record, and the state that its moves lead to."""

    def __init__(self, record: Record) -> None:
        """Replay `record`. Later moves are appended to it."""
        self.record = record
        self.grid = record.rules.grid
        self.status = Status.READY
        self.cells = bytearray([COVERED]) * self.grid.size  # As the player left them.
        self.flags: set[Cell] = set()
        self.first_open: Cell | None = None
        self.effective: list[int] = []  # Which of the record's moves changed something.
        self._changes: list[tuple[Cell, ...]] = []  # What each of those changed, for `rewound`.
        self._marks_replaced: list[int] = []  # The look before each mark that changed one.
        self._questions: set[Cell] = set()  # Cells that have a question mark, or opened with one.
        self._safe_left = self.grid.size - record.rules.mines
        for index, move in enumerate(record.moves):
            if changed := self._apply(move):
                self.effective.append(index)
                self._changes.append(tuple(changed))

    @property
    def board(self) -> Board:
        if self.record.board is None:
            raise RuntimeError("the mines are not laid yet")
        return self.record.board

    @property
    def mines_left(self) -> int:
        """What the counter shows."""
        return 0 if self.status is Status.WON else self.record.rules.mines - len(self.flags)

    @property
    def share_open(self) -> float:
        """Of the safe cells."""
        return 1 - self._safe_left / (self.grid.size - self.record.rules.mines)

    def lay(self, deal: Deal) -> None:
        """Put the mines in place, before the first open or (fair mode) under covered cells."""
        if self.record.board is None:
            self.record.start = deal.start
        self.record.board, self.record.grade = deal.board, deal.grade

    def deal(self) -> Deal:
        """Return the board for sharing or replaying, with a safe cell to start from."""
        start = self.first_open if self.record.start is None else self.record.start
        return Deal(self.board, None if start in self.board.mines else start, self.record.grade)

    def look(self, cell: Cell) -> int:
        """Return what a cell shows: a number or a `Look`, with the end's flags and mines."""
        look = self.cells[cell]
        if look < COVERED or not self.status.is_over:
            return look
        if self.status is Status.WON:
            return Look.FLAG
        mined = cell in self.board.mines
        if look == Look.FLAG:
            return look if mined else Look.WRONG_FLAG
        return Look.MINE if mined and look != Look.EXPLODED else look

    def position(self) -> Position:
        """Return what the player can see. A mine that went off counts as covered."""
        numbers = bytes(self.cells.translate(_HIDE_MARKS))
        return Position(self.grid, self.record.rules.mines, numbers, frozenset(self.flags))

    def action_for(self, intent: Intent, cell: Cell) -> Action:
        """Apply the click-chord and question-mark settings to an intent."""
        look, rules = self.cells[cell], self.record.rules
        if intent is Intent.MARK:
            if look == Look.FLAG:
                return Action.QUESTION if rules.question_marks else Action.UNMARK
            return Action.UNMARK if look == Look.QUESTION else Action.FLAG
        if intent is Intent.CHORD or (look < COVERED and rules.click_chord):
            return Action.CHORD
        return Action.OPEN

    def targets(self, action: Action, cell: Cell) -> list[Cell]:
        """Return the cells that an action would open directly, before any spreading."""
        cells = self.cells
        if self.status.is_over:
            return []
        if action is Action.OPEN:
            return [cell] if cells[cell] in _OPENABLE else []
        if action is Action.CHORD and cells[cell] < COVERED:
            reached = chord_reach(self.grid, self.flags, cell, cells[cell])
            return [near for near in reached if cells[near] in _OPENABLE]
        return []

    def evident_mines(self, cell: Cell) -> list[Cell]:
        """Return a number's unflagged neighbours, if it needs every covered one to be a mine."""
        covered = [near for near in self.grid.around(cell) if self.cells[near] >= COVERED]
        evident = len(covered) == self.cells[cell]
        return [near for near in covered if near not in self.flags] if evident else []

    def play(self, move: Move) -> set[Cell]:
        """Make and record a move, and return the cells whose look changed.

        The mines must be laid before a move that has `targets`.
        """
        if self.status.is_over:
            return set()
        changed = self._apply(move)
        if changed:
            self.effective.append(len(self.record.moves))
            self._changes.append(tuple(changed))
        self.record.moves.append(move)
        if self.status.is_over:
            changed.update(
                cell for cell in self.board.mines | self.flags if self._revealed_at_end(cell)
            )
        return changed

    def fork(self) -> "Game":
        """Return a game in the same state whose moves leave this one alone."""
        twin = copy.copy(self)
        twin.record = replace(self.record, moves=list(self.record.moves))
        twin.cells, twin.flags = bytearray(self.cells), set(self.flags)
        twin.effective, twin._changes = list(self.effective), list(self._changes)
        twin._marks_replaced, twin._questions = list(self._marks_replaced), set(self._questions)
        return twin

    def rewound(self, count: int) -> "Game":
        """Return a game, under a new key, in which only the first `count` moves were made.

        It takes the later moves back, which is far quicker than playing the earlier ones again.
        """
        twin = self.fork()
        while twin.effective and twin.effective[-1] >= count:
            twin._take_back()
        twin.record = self.record.until(count)
        if self.record.board is not None:
            twin.record.start = self.deal().start  # A first open elsewhere may no longer be safe.
        return twin

    def _take_back(self) -> None:
        move, changed = self.record.moves[self.effective.pop()], self._changes.pop()
        if move.action in _MARKS:
            self._set_mark(move.cell, self._marks_replaced.pop())
            return
        for cell in changed:
            self._safe_left += self.cells[cell] < COVERED
            self.cells[cell] = Look.QUESTION if cell in self._questions else Look.COVERED
        self.status = Status.PLAYING
        if self._safe_left == self.grid.size - self.record.rules.mines:
            self.status, self.first_open = Status.READY, None

    def _revealed_at_end(self, cell: Cell) -> bool:
        return self.look(cell) != self.cells[cell]

    def _apply(self, move: Move) -> set[Cell]:
        if self.status.is_over:
            return set()
        if move.action in _MARKS:
            return self._mark(move.cell, _MARKS[move.action])
        targets = self.targets(move.action, move.cell)
        if not targets:
            return set()
        if self.first_open is None:
            self.first_open = move.cell
        hit = self.board.mines.intersection(targets)
        for cell in hit:
            self.cells[cell] = Look.EXPLODED
        opened = self._spread([cell for cell in targets if cell not in hit])
        self._safe_left -= len(opened)
        if hit:
            self.status = Status.LOST
        else:
            self.status = Status.PLAYING if self._safe_left else Status.WON
        return {*opened, *hit}

    def _mark(self, cell: Cell, look: Look) -> set[Cell]:
        if self.cells[cell] < COVERED or self.cells[cell] == look:
            return set()
        self._marks_replaced.append(self.cells[cell])
        self._set_mark(cell, look)
        return {cell}

    def _set_mark(self, cell: Cell, look: int) -> None:
        self.cells[cell] = look
        for marked, mark in ((self.flags, Look.FLAG), (self._questions, Look.QUESTION)):
            (marked.add if look == mark else marked.discard)(cell)

    def _spread(self, opened: list[Cell]) -> list[Cell]:
        """Open these safe cells and all that their zeros lead to, and return the lot."""
        cells, numbers, around = self.cells, self.board.numbers, self.grid.around
        for cell in opened:
            cells[cell] = numbers[cell]
        for cell in opened:  # The list grows as we go: one opening can fill the board.
            if numbers[cell] == 0:
                for near in around(cell):
                    if cells[near] in _OPENABLE:
                        cells[near] = numbers[near]
                        opened.append(near)
        return opened
