"""Reading replays in the open `.evf` format of Metasweeper, versions 0 to 4."""

import re
from collections import Counter
from itertools import accumulate
from struct import Struct

from qtmines.core.board import Board
from qtmines.core.gestures import Button
from qtmines.core.grid import Grid
from qtmines.core.record import Record
from qtmines.formats import binary, limits
from qtmines.formats.binary import ByteReader, column
from qtmines.formats.errors import damaged, newer, truncated
from qtmines.formats.replays.mouse_events import BUTTON_CODES, MouseEvents, Track, stops_in

VERSION = 4
SHAPE = Struct(">BBHBHH")  # Rows, columns, mines, pixels to a cell, mode, 3BV.
STEP = Struct(">Bhh")  # Since the event before: milliseconds, x, y.
COMPLETED, FAIR, TRANSCODED = 0x80, 0x20, 0x08  # Bits of the summary.
END = 0
SECOND_BUTTON = 9
PAUSE = 255

_METASWEEPER = "元".encode()  # Its version follows.
_FLAG_BEFORE_START = 8
_TOGGLES = {10: Button.LEFT_DOWN, 11: Button.RIGHT_DOWN, 12: Button.MIDDLE_DOWN}
_EVENT_SIZE = 1 + STEP.size
_MOUSE_EVENTS = re.compile(rb"(?:[\x01-\x0c].{5})*+", re.DOTALL)
_GAME_STATES = range(81, 100)
_CELL_STATES = range(100, 200)
_NUMBER_METRIC, _TEXT_METRIC = 200, 201
_SMALLEST_CELL = 5
_NO_RULE_MODE = 65535

_OLD_EVENT_SIZE = 8  # The code, three bytes of time, x and y.
_OLD_UNSIGNED_END = 255
_OLD_CHECKSUM_SIZE = 32

_Events = tuple[Track, list[tuple[int, int]]]  # With the index and code of all but plain moves.


def recognises(data: bytes) -> bool:
    """There is no signature, so go by whether the header makes sense."""
    start = 2 if data[:1] < b"\3" else 3
    if len(data) < start + SHAPE.size:
        return False
    rows, columns, mines, pixels, mode, bbbv = SHAPE.unpack_from(data, start)
    fits = max(mines, bbbv) <= rows * columns and pixels >= _SMALLEST_CELL
    return fits and (mode < 256 or mode == _NO_RULE_MODE) and not data[1] & 0x07


def read(data: bytes) -> Record:
    reader = ByteReader(data)
    version, summary = reader.take(2)
    if version > VERSION:
        raise newer(".evf", version)
    if version >= 3:
        reader.take(1)  # Settings. Real files get the question-mark bit wrong, and use none.
    rows, columns, mines, pixels, mode, _bbbv = reader.fields(SHAPE)
    grid = limits.checked_grid(columns, rows, mines)
    if version == VERSION:
        program, player, microseconds = _heading(reader, transcoded=bool(summary & TRANSCODED))
    else:
        program, player, microseconds = _old_heading(reader, version)
    playback = MouseEvents(_board(reader, grid, mines), pixels, question_marks=False)
    playback.set_mode(mode)
    track, stops = (_events if version == VERSION else _old_events)(data, reader)
    for code in playback.follow(track, stops):
        if button := BUTTON_CODES.get(code):
            playback.button(button)
        else:
            _act_indirectly(playback, code)
    record = playback.finish(player, microseconds // 1_000_000)
    if summary & (COMPLETED | FAIR | TRANSCODED) == COMPLETED and not record.seen:
        # The program does not vouch for the win. Only these two are known to mean that.
        record.assisted |= program.startswith(_METASWEEPER)
        record.paused = program.startswith(b"qtmines") and not record.assisted
    return record


def _heading(reader: ByteReader, transcoded: bool) -> tuple[bytes, bytes, int]:
    reader.take(6)  # The time and the country.
    start = reader.number(8)
    reader.take(8)  # The end.
    # The program, perhaps a converter and an encoding; then the player, a match and an alias.
    texts = [reader.string() for _field in range(6 if transcoded else 4)]
    reader.counted(2)  # The device.
    return texts[0], texts[-3], start


def _old_heading(reader: ByteReader, version: int) -> tuple[bytes, bytes, int]:
    reader.take(3)  # The time.
    # The program, player, match, alias, start, end and country; from version 2, the device.
    texts = [reader.string() for _field in range(8 if version >= 2 else 7)]
    start = texts[4]
    is_microseconds = start.isdigit() and 15 <= len(start) <= 17  # Converters wrote other forms.
    return texts[0], texts[1], int(start) if is_microseconds else 0


def _board(reader: ByteReader, grid: Grid, mines: int) -> Board:
    board = binary.from_bitmap(grid, reader.take(binary.bitmap_size(grid)))
    if len(board.mines) != mines:
        raise damaged()
    return board


def _events(data: bytes, reader: ByteReader) -> _Events:
    for _metric in range(reader.number(2)):
        reader.string()
    events, waits = bytearray(), Counter[int]()
    for _count in limits.each_event():
        if run := _MOUSE_EVENTS.match(data, reader.offset):
            events += reader.take(run.end() - run.start())
        if (code := reader.number()) == END:
            break
        waits[len(events) // _EVENT_SIZE] += _skip(reader, code)
    reader.counted(2)  # The checksum.
    limits.check_events(len(events) // _EVENT_SIZE)
    delays = list(events[1::_EVENT_SIZE])
    for at, wait in waits.items():
        if at < len(delays):
            delays[at] += wait
    xs, ys = (_places(column(bytes(events), _EVENT_SIZE, at, "h")) for at in ((2, 3), (4, 5)))
    return Track(list(accumulate(delays)), xs, ys), stops_in(bytes(events[::_EVENT_SIZE]))


def _skip(reader: ByteReader, code: int) -> int:
    """Pass over an event that is not the mouse's, and return the time that it took."""
    if code == PAUSE:
        return reader.number(2)
    if code < _GAME_STATES.start:
        reader.take(STEP.size)  # Reports a mouse event that was cut short as truncated.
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


def _places(steps: tuple[int, ...]) -> list[int]:
    """Add up the steps in 16 bits, as writers do."""
    places = list(accumulate(steps))
    if all(-0x8000 <= place < 0x8000 for place in set(places)):
        return places
    return [(place + 0x8000) % 0x10000 - 0x8000 for place in places]


def _old_events(data: bytes, reader: ByteReader) -> _Events:
    codes = data[reader.offset :: _OLD_EVENT_SIZE]
    ends = [at for code in (END, _OLD_UNSIGNED_END) if (at := codes.find(code)) >= 0]
    if not ends:
        raise truncated()
    limits.check_events(count := min(ends))
    events = reader.take(count * _OLD_EVENT_SIZE)
    reader.take(_OLD_CHECKSUM_SIZE if reader.number() == END else 0)
    parts = ((1, 2, 3), "I"), ((4, 5), "h"), ((6, 7), "h")
    track = Track(*(column(events, _OLD_EVENT_SIZE, places, kind) for places, kind in parts))
    return track, stops_in(codes[:count])


def _act_indirectly(playback: MouseEvents, code: int) -> None:
    if code in _TOGGLES:
        playback.toggle(_TOGGLES[code])
    elif code == SECOND_BUTTON:
        for press in (Button.LEFT_DOWN, Button.RIGHT_DOWN):
            if press not in playback.held:
                playback.button(press)
    elif code == _FLAG_BEFORE_START:
        playback.flag()
    else:
        raise damaged()
