"""Turning another program's mouse events into a record, by playing them under our rules."""

from datetime import datetime

from qtmines.core.board import Board
from qtmines.core.game import Game
from qtmines.core.gestures import Button, Mouse
from qtmines.core.i18n import _
from qtmines.core.record import PATH_UNIT, Action, Move, Point, Record
from qtmines.core.rules import FirstClick, Rules
from qtmines.formats import limits
from qtmines.formats.errors import FormatError, damaged

CLASSIC_CELL = 16
"""A cell's side in pixels, in the programs that have only one size."""

RELEASE = {
    Button.LEFT_DOWN: Button.LEFT_UP,
    Button.RIGHT_DOWN: Button.RIGHT_UP,
    Button.MIDDLE_DOWN: Button.MIDDLE_UP,
}
_PRESS = {up: down for down, up in RELEASE.items()}

# Mouse events and game modes have the same numbers in .evf and .rmv.
POINTER_MOVED = 1
BUTTON_CODES = {
    2: Button.LEFT_DOWN,
    3: Button.LEFT_UP,
    4: Button.RIGHT_DOWN,
    5: Button.RIGHT_UP,
    6: Button.MIDDLE_DOWN,
    7: Button.MIDDLE_UP,
}
KNOWN_LAYOUT_MODE = 1
CHEAT_MODE = 2
_RECURSIVE_MODES = range(11, 17)


class MouseEvents:
    """A game played by a file. Call `point`, and then say what the buttons did there."""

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
        self._outside = board.grid.width * cell_pixels, board.grid.height * cell_pixels
        self._now = 0
        self._place = self._outside
        self._first_open_ms: int | None = None

    def set_mode(self, mode: int) -> None:
        if mode in _RECURSIVE_MODES:
            message = _("This game was played with recursive chords or flags, which qtmines lacks.")
            raise FormatError(message)
        self._record.seen = mode == KNOWN_LAYOUT_MODE
        self._record.assisted = mode == CHEAT_MODE

    def point(self, ms: int, x: int, y: int) -> None:
        """Move the pointer, in pixels from the board's corner. The clock never runs back."""
        if ms > limits.MAX_MS:
            raise damaged()
        self._now = max(self._now, ms)
        if (x, y) != self._place:
            self._place = x, y
            self._trace()

    def button(self, event: Button, shift: bool = False) -> None:
        if event in RELEASE:
            self.held.add(event)
        else:
            self.held.discard(_PRESS[event])
        intent = self._mouse.feed(event, shift)
        x, y = self._place
        cell = self._game.grid.at(y // self._pixels, x // self._pixels)
        if intent and cell is not None:
            self._play(self._game.action_for(intent, cell), cell)

    def toggle(self, press: Button) -> None:
        """Press a button, or release it if it is held."""
        self.button(RELEASE[press] if press in self.held else press)

    def flag(self, row: int, column: int) -> None:
        """Place a flag for which the file has no click."""
        cell = self._game.grid.at(row, column)
        if cell is None:
            raise damaged()
        self._play(Action.FLAG, cell)

    def finish(self, player: bytes, started_at: int) -> Record:
        self._record.player = limits.plain_name(_decode_name(player))
        self._record.started_at = started_at if 0 <= started_at <= limits.MAX_DATE else 0
        return self._record

    def _play(self, action: Action, cell: int) -> None:
        clock = 0 if self._first_open_ms is None else self._now - self._first_open_ms
        self._game.play(Move(clock, action, cell))
        limits.check_moves(len(self._record.moves))
        if self._first_open_ms is None and self._game.first_open is not None:
            self._first_open_ms = self._now
            self._trace()

    def _trace(self) -> None:
        # In .evf the far corner stands for anywhere off the board: the pointer was not there.
        if self._first_open_ms is None or self._place == self._outside:
            return
        if not (self._record.path and self._game.status.is_over):
            (x, y), pixels = self._place, self._pixels
            ms = self._now - self._first_open_ms
            self._record.path.append(Point(ms, x * PATH_UNIT // pixels, y * PATH_UNIT // pixels))


def local_time(year: int, month: int, day: int, hour: int, minute: int, second: int) -> int:
    """Return the Unix time of a date that names no time zone, or 0 if there is no such date."""
    try:
        return int(datetime(year, month, day, hour, minute, second).timestamp())
    except (ValueError, OverflowError, OSError):
        return 0


def _decode_name(name: bytes) -> str:
    """Older programs wrote names in the system's code page, most often Chinese or Western."""
    for encoding in ("utf-8", "gb2312"):
        try:
            return name.decode(encoding)
        except UnicodeDecodeError:
            continue
    return name.decode("cp1252", "replace")
