"""Reading replays in the open `.evf` format of Metasweeper, versions 0 to 4."""

from struct import Struct

from qtmines.core.board import Board
from qtmines.core.gestures import Button
from qtmines.core.grid import Grid
from qtmines.core.record import Record
from qtmines.formats import bitmap, limits
from qtmines.formats.binary import Reader
from qtmines.formats.errors import damaged, newer
from qtmines.formats.replays.mouse_events import BUTTON_CODES, POINTER_MOVED, MouseEvents

VERSION = 4
SHAPE = Struct(">BBHBHH")  # Rows, columns, mines, pixels to a cell, mode, 3BV.
STEP = Struct(">Bhh")  # Since the event before: milliseconds, x, y.
TRANSCODED = 0x08
END = 0
SECOND_BUTTON = 9
PAUSE = 255

_FLAG_BEFORE_START = 8
_TOGGLES = {10: Button.LEFT_DOWN, 11: Button.RIGHT_DOWN, 12: Button.MIDDLE_DOWN}
_LAST_MOUSE_EVENT = 12
_GAME_STATES = range(81, 100)
_CELL_STATES = range(100, 200)
_NUMBER_METRIC, _TEXT_METRIC = 200, 201
_SMALLEST_CELL = 5
_NO_RULE_MODE = 65535

_OLD_PLACE = Struct(">hh")
_OLD_UNSIGNED_END = 255
_OLD_CHECKSUM_SIZE = 32


def recognises(data: bytes) -> bool:
    """There is no signature, so go by whether the header makes sense."""
    start = 2 if data[:1] < b"\3" else 3
    if len(data) < start + SHAPE.size:
        return False
    rows, columns, mines, pixels, mode, bbbv = SHAPE.unpack_from(data, start)
    fits = max(mines, bbbv) <= rows * columns and pixels >= _SMALLEST_CELL
    return fits and (mode < 256 or mode == _NO_RULE_MODE) and not data[1] & 0x07


def read(data: bytes) -> Record:
    reader = Reader(data)
    version, summary = reader.take(2)
    if version > VERSION:
        raise newer(".evf", version)
    if version >= 3:
        reader.take(1)  # Settings. Real files get the question-mark bit wrong, and use none.
    rows, columns, mines, pixels, mode, _bbbv = reader.fields(SHAPE)
    grid = limits.checked_grid(columns, rows, mines)
    if version == VERSION:
        player, microseconds = _heading(reader, transcoded=bool(summary & TRANSCODED))
    else:
        player, microseconds = _old_heading(reader, version)
    playback = MouseEvents(_board(reader, grid, mines), pixels, question_marks=False)
    playback.set_mode(mode)
    (_play if version == VERSION else _play_old)(reader, playback, pixels)
    return playback.finish(player, microseconds // 1_000_000)


def _heading(reader: Reader, transcoded: bool) -> tuple[bytes, int]:
    reader.take(6)  # The time and the country.
    start = reader.number(8)
    reader.take(8)  # The end.
    # The program, perhaps a converter and an encoding; then the player, a match and an alias.
    player = [reader.string() for _field in range(6 if transcoded else 4)][-3]
    reader.counted(2)  # The device.
    return player, start


def _old_heading(reader: Reader, version: int) -> tuple[bytes, int]:
    reader.take(3)  # The time.
    # The program, player, match, alias, start, end and country; from version 2, the device.
    texts = [reader.string() for _field in range(8 if version >= 2 else 7)]
    player, start = texts[1], texts[4]
    is_microseconds = start.isdigit() and 15 <= len(start) <= 17  # Converters wrote other forms.
    return player, int(start) if is_microseconds else 0


def _board(reader: Reader, grid: Grid, mines: int) -> Board:
    board = bitmap.unpack(grid, reader.take(bitmap.length(grid)))
    if len(board.mines) != mines:
        raise damaged()
    return board


def _play(reader: Reader, playback: MouseEvents, pixels: int) -> None:
    for _metric in range(reader.number(2)):
        reader.string()
    ms = x = y = 0
    for _count in limits.each_event():
        code = reader.number()
        if code == END:
            reader.counted(2)  # The checksum.
            return
        if code <= _LAST_MOUSE_EVENT:
            delay, across, down = reader.fields(STEP)
            ms, x, y = ms + delay, _wrapped(x + across), _wrapped(y + down)
            playback.point(ms, x, y)
            _act(playback, code, y // pixels, x // pixels)
        else:
            ms += _skip(reader, code)


def _skip(reader: Reader, code: int) -> int:
    """Pass over an event that is not the mouse's, and return the time that it took."""
    if code == PAUSE:
        return reader.number(2)
    delay = reader.number()
    if code in _CELL_STATES:
        reader.take(2)
    elif code == _NUMBER_METRIC:
        reader.take(10)
    elif code == _TEXT_METRIC:
        reader.take(2)
        reader.string()
    elif code not in _GAME_STATES:
        raise damaged()
    return delay


def _wrapped(place: int) -> int:
    """Writers add in 16 bits."""
    return (place + 0x8000) % 0x10000 - 0x8000


def _play_old(reader: Reader, playback: MouseEvents, pixels: int) -> None:
    for _count in limits.each_event():
        code = reader.number()
        if code in (END, _OLD_UNSIGNED_END):
            reader.take(_OLD_CHECKSUM_SIZE if code == END else 0)
            return
        ms = reader.number(3)
        x, y = reader.fields(_OLD_PLACE)
        playback.point(ms, x, y)
        _act(playback, code, y // pixels, x // pixels)


def _act(playback: MouseEvents, code: int, row: int, column: int) -> None:
    if code == POINTER_MOVED:
        return
    if code in BUTTON_CODES:
        playback.button(BUTTON_CODES[code])
    elif code in _TOGGLES:
        playback.toggle(_TOGGLES[code])
    elif code == SECOND_BUTTON:
        for press in (Button.LEFT_DOWN, Button.RIGHT_DOWN):
            if press not in playback.held:
                playback.button(press)
    elif code == _FLAG_BEFORE_START:
        playback.flag(row, column)
    else:
        raise damaged()
