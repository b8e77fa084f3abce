"""Turning another program's mouse events into a record, by playing them under our rules.

Nearly all events only move the pointer. So a reader first lists where the pointer was at every
event, and only the few that press or release a button are then played one by one.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import accumulate, chain, compress
from typing import NamedTuple, TypeVar

from qtmines.base.text import decode
from qtmines.core import clicks
from qtmines.core.board import Board
from qtmines.core.game import Game
from qtmines.core.gestures import Button, Mouse
from qtmines.core.record import PATH_UNIT, Action, Move, Point, Record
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
_RIGHT_UP = Button.RIGHT_UP  # Looking up a member of an enumeration is slow.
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
_MOVED = bytes([POINTER_MOVED])
_IS_STOP = bytes(code != POINTER_MOVED for code in range(256))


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
        self._track = track
        for at, event in stops:
            self._at = at
            yield event

    def button(self, event: Button, shift: bool = False) -> None:
        if event in RELEASE:
            self.held.add(event)
        else:
            self.held.discard(_PRESS[event])
        if intent := self._mouse.feed(event, shift):
            if (cell := self._cell()) is not None:
                self._play(self._game.action_for(intent, cell), cell)
        elif event is _RIGHT_UP:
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
        game, at, start = self._game, self._at, self._first_open_at
        ms = 0 if start is None or at is None else self._track.times[at] - self._track.times[start]
        if game.play(Move(ms, action, cell)):
            if start is None and game.first_open is not None:
                self._start_clock()
            if game.status.is_over:
                self._end_at = at
        limits.check_moves(len(self._record.moves))

    def _start_clock(self) -> None:
        """A program may reset its clock at the first open. From then on it never runs back."""
        self._first_open_at = self._at
        times = list(self._track.times[self._at :])
        if times != sorted(times):
            times = list(accumulate(times, max))
            self._track = self._track._replace(times=[*self._track.times[: self._at], *times])
        if times and times[-1] - times[0] > limits.MAX_MS:
            raise damaged()

    def _trace(self, start: int) -> None:
        """Keep each change of the pointer's place, from the first open to the game's end."""
        end = None if self._end_at is None else self._end_at + 1
        times, xs, ys = (column[start:end] for column in self._track)
        grid, pixels, zero, new = self._game.grid, self._pixels, times[0], tuple.__new__
        if PATH_UNIT % pixels:  # The usual sizes need no division.
            xs, ys = ([place * PATH_UNIT // pixels for place in column] for column in (xs, ys))
            pixels = PATH_UNIT
        # In .evf the far corner stands for anywhere off the board: the pointer was not there.
        right, bottom, scale = grid.width * pixels, grid.height * pixels, PATH_UNIT // pixels
        before = chain([None], xs), chain([None], ys)
        # This loop is a third of all the reading time, and to call `Point` would double it.
        self._record.path = [
            new(Point, (ms - zero, x * scale, y * scale))
            for ms, x, y, last_x, last_y in zip(times, xs, ys, *before, strict=False)
            if (x != last_x or y != last_y) and (x != right or y != bottom)
        ]


@lru_cache  # An archive has thousands of games, and few players.
def _name(stored: bytes) -> str:
    return limits.plain_name(decode(stored))


def stops_in(codes: bytes) -> list[tuple[int, int]]:
    """Return the index and the code of each event that is more than a move of the pointer."""
    places = compress(range(len(codes)), codes.translate(_IS_STOP))
    return list(zip(places, codes.replace(_MOVED, b""), strict=True))


def local_time(year: int, month: int, day: int, hour: int, minute: int, second: int) -> int:
    """Return the Unix time of a date that names no time zone, or 0 if there is no such date."""
    try:
        return int(datetime(year, month, day, hour, minute, second).timestamp())
    except (ValueError, OverflowError, OSError):
        return 0
