"""Turning another program's mouse events into a record, by playing them under our rules.

Nearly all events only move the pointer. So a reader first lists where the pointer was at every
event, and only the few that press or release a button are then played one by one.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import accumulate, chain, compress, repeat
from operator import and_, ne, or_, sub
from typing import NamedTuple, TypeVar

from qtmines.base.text import decode
from qtmines.core import clicks
from qtmines.core.board import Board
from qtmines.core.game import Game
from qtmines.core.gestures import Button, Mouse
from qtmines.core.record import PATH_UNIT, Action, Move, Record, points_from
from qtmines.core.rules import FirstClick, Rules
from qtmines.formats import limits
from qtmines.formats.errors import damaged
from qtmines.formats.replays import modes

T = TypeVar("T")

CLASSIC_CELL = 16
"""A cell's side in pixels, in the programs that have only one size."""

RELEASE = {
    Button.LEFT_DOWN: Button.LEFT_UP,
    Button.RIGHT_DOWN: Button.RIGHT_UP,
    Button.MIDDLE_DOWN: Button.MIDDLE_UP,
}
_PRESS = {up: down for down, up in RELEASE.items()}

# Mouse events have the same numbers in .evf and .rmv. A move has it in .avf too.
POINTER_MOVED = 1
BUTTON_CODES = {
    2: Button.LEFT_DOWN,
    3: Button.LEFT_UP,
    4: Button.RIGHT_DOWN,
    5: Button.RIGHT_UP,
    6: Button.MIDDLE_DOWN,
    7: Button.MIDDLE_UP,
}
_NOT_A_MOVE = re.compile(b"[^%c]" % POINTER_MOVED)


class Track(NamedTuple):
    """The time of each event, and the pointer's place in pixels from the board's corner."""

    times: Sequence[int]
    xs: Sequence[int]
    ys: Sequence[int]

    @classmethod
    def of_flat(cls, numbers: Sequence[int]) -> "Track":
        """Take three numbers an event."""
        return cls(numbers[0::3], numbers[1::3], numbers[2::3])


class MouseEvents:
    """A game played by a file. Loop over `follow`, and say what the buttons did at each stop."""

    def __init__(self, board: Board, cell_pixels: int, question_marks: bool) -> None:
        if not cell_pixels:
            raise damaged()
        rules = Rules(
            board.grid.width,
            board.grid.height,
            len(board.mines),
            first_click=FirstClick.SAFE,
            question_marks=question_marks,
            click_chord=False,
        )
        self.held: set[Button] = set()  # The presses that have had no release yet.
        self._record = Record(rules, board, imported=True)
        self._game = Game(self._record)
        self._mouse = Mouse()
        self._pixels = cell_pixels
        self._track = Track((), (), ())
        self._at: int | None = None  # This and the next two are indexes into the track.
        self._first_open_at: int | None = None
        self._end_at: int | None = None

    def set_mode(self, mode: int) -> None:
        modes.apply(mode, self._record)

    def switch_question_marks(self) -> None:
        rules = self._record.rules
        self._record.rules = replace(rules, question_marks=not rules.question_marks)

    def follow(self, track: Track, stops: Iterable[tuple[int, T]]) -> Iterator[T]:
        """Move the pointer to each stop's index in the track, and yield what goes with it."""
        limits.check_events(len(track.times))
        times = list(track.times)
        if times and max(times) - min(times) > limits.MAX_MS:
            raise damaged()
        self._track = track._replace(times=times)
        for at, event in stops:
            self._at = at
            yield event

    def button(self, event: Button, shift: bool = False) -> None:
        if event in RELEASE:
            self.held.add(event)
        else:
            self.held.discard(_PRESS[event])
        intent = self._mouse.feed(event, shift)
        if intent and (cell := self._cell()) is not None:
            self._play(self._game.action_for(intent, cell), cell)
        elif event is Button.RIGHT_UP and not intent:
            clicks.end_right_click(self._game)

    def toggle(self, press: Button) -> None:
        """Press a button, or release it if it is held."""
        self.button(RELEASE[press] if press in self.held else press)

    def flag(self, place: tuple[int, int] | None = None) -> None:
        """Place a flag for which the file has no click: at a row and column, or at the pointer."""
        cell = self._game.grid.at(*place) if place else self._cell()
        if cell is None:
            raise damaged()
        self._play(Action.FLAG, cell)

    def finish(self, player: bytes, started_at: int) -> Record:
        self._record.player = _name(player)
        self._record.started_at = started_at if 0 <= started_at <= limits.MAX_DATE else 0
        if self._first_open_at is not None:
            self._trace(self._first_open_at)
        return self._record

    def _cell(self) -> int | None:
        if self._at is None:
            return None
        x, y = self._track.xs[self._at], self._track.ys[self._at]
        return self._game.grid.at(y // self._pixels, x // self._pixels)

    def _play(self, action: Action, cell: int) -> None:
        if self._end_at is not None:
            return
        times, clock = self._track.times, 0
        if self._first_open_at is not None and self._at is not None:
            clock = times[self._at] - times[self._first_open_at]
        self._game.play(Move(clock, action, cell))
        limits.check_moves(len(self._record.moves))
        if self._first_open_at is None and self._game.first_open is not None:
            self._start_clock()
        if self._game.status.is_over:
            self._end_at = self._at

    def _start_clock(self) -> None:
        """A program may reset its clock at the first open. From then on it never runs back."""
        self._first_open_at = self._at
        before, after = self._track.times[: self._at], list(self._track.times[self._at :])
        if after != sorted(after):
            self._track = self._track._replace(times=[*before, *accumulate(after, max)])

    def _trace(self, start: int) -> None:
        """Keep each change of the pointer's place, from the first open to the game's end."""
        end = None if self._end_at is None else self._end_at + 1
        times, xs, ys = (column[start:end] for column in self._track)
        grid, pixels = self._game.grid, self._pixels
        # Built from `map`s, which run in C: a loop here took a third of all the reading time.
        kept = map(or_, map(ne, xs, chain([None], xs)), map(ne, ys, chain([None], ys)))
        in_units = {place: place * PATH_UNIT // pixels for place in {*xs, *ys}}
        # In .evf the far corner stands for anywhere off the board: the pointer was not there.
        outside = grid.width * pixels, grid.height * pixels
        if outside[0] in in_units:
            kept = map(and_, kept, map(outside.__ne__, zip(xs, ys, strict=True)))
        clock = map(sub, times, repeat(times[0])) if times[0] else times
        across, down = map(in_units.__getitem__, xs), map(in_units.__getitem__, ys)
        self._record.path = points_from(compress(zip(clock, across, down, strict=True), kept))


@lru_cache  # An archive has thousands of games, and few players.
def _name(stored: bytes) -> str:
    return limits.plain_name(decode(stored))


def stops_in(codes: bytes) -> list[tuple[int, int]]:
    """Return the index and the code of each event that is more than a move of the pointer."""
    return [(found.start(), found[0][0]) for found in _NOT_A_MOVE.finditer(codes)]


def local_time(year: int, month: int, day: int, hour: int, minute: int, second: int) -> int:
    """Return the Unix time of a date that names no time zone, or 0 if there is no such date."""
    try:
        return int(datetime(year, month, day, hour, minute, second).timestamp())
    except (ValueError, OverflowError, OSError):
        return 0
