"""Replays from Minesweeper Arbiter (`.avf`)."""

import re
from struct import Struct, unpack

from qtmines.core.board import Board
from qtmines.core.gestures import Button
from qtmines.core.record import Record
from qtmines.formats.binary import ByteReader, board_with, column, gather
from qtmines.formats.errors import damaged, truncated
from qtmines.formats.replays.mouse_events import (
    CLASSIC_CELL,
    POINTER_MOVED,
    MouseEvents,
    Track,
    local_time,
    stops_in,
)

_LEVEL_AT = 5
_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_MARKS_ON = 17
# The question-mark setting, a length, and "[level|...]" with the dates, the 3BV and the time.
_SUMMARY = re.compile(rb"([\x11\x7f]).\[\d\|([^\]]{0,255})\]", re.DOTALL)
_SUMMARY_WITHIN = 140_000  # Bytes: past the longest list of mines.
_DATE = re.compile(rb"(\d\d?)\.(\d\d?)\.(\d{4})\.(\d\d?):(\d\d?):(\d\d?)")

_EVENT = Struct("8B")
# Where an event has each part. Those of two bytes lie apart, the high one named first.
_CODE, _HUNDREDTHS, _SECONDS, _X, _Y = 0, (4,), (6, 2), (1, 3), (5, 7)
_SHIFTED_PRESS = 11
_BUTTONS = {
    POINTER_MOVED: None,
    3: Button.LEFT_DOWN,
    5: Button.LEFT_UP,
    9: Button.RIGHT_DOWN,
    _SHIFTED_PRESS: Button.LEFT_DOWN,
    17: Button.RIGHT_UP,
    21: Button.LEFT_UP,
    33: Button.MIDDLE_DOWN,
    65: Button.MIDDLE_UP,
    145: Button.RIGHT_UP,
    193: Button.MIDDLE_UP,
}
_LEFT_PRESSES = (3, _SHIFTED_PRESS)
_LONGEST_FILLER = 256
_CHECKSUM = b"cs="
_CHECKSUM_SIZE = 17


def recognises(data: bytes) -> bool:
    if len(data) <= _LEVEL_AT or data[_LEVEL_AT] not in (*_LEVELS, _CUSTOM):
        return False
    return _SUMMARY.search(data, 0, _SUMMARY_WITHIN) is not None


def read(data: bytes) -> Record:
    reader = ByteReader(data, _LEVEL_AT)
    board = _board(reader)
    summary = _SUMMARY.search(data, reader.offset, _SUMMARY_WITHIN)
    if not summary:
        raise truncated()
    playback = MouseEvents(board, CLASSIC_CELL, question_marks=summary[1][0] == _MARKS_ON)
    start = _first_event(data, summary.end(), board)
    end = _end_of_events(data, start)
    _play(data[start:end], playback)
    return playback.finish(_player(data[end + _EVENT.size :]), _started_at(summary[2]))


def _board(reader: ByteReader) -> Board:
    level = reader.number()
    if level == _CUSTOM:
        width, height, count = reader.number() + 1, reader.number() + 1, reader.number(2)
    else:
        width, height, count = _LEVELS[level]
    return board_with(width, height, [(y - 1, x - 1) for y, x in reader.pairs(count)])


def _first_event(data: bytes, start: int, board: Board) -> int:
    """Skip filler of no stated length, up to an event in the first second with others after it."""
    widest = max(1, board.grid.width * CLASSIC_CELL // 256)
    for offset in range(start, start + _LONGEST_FILLER):
        _code, x_high, seconds_low, *rest = ByteReader(data, offset).fields(_EVENT)
        codes = data[offset : offset + 3 * _EVENT.size : _EVENT.size].rstrip(b"\0")
        fits = x_high <= widest and seconds_low == 1 and rest[3] == 0
        if fits and codes and all(code in _BUTTONS for code in codes):
            return offset
    raise damaged()


def _end_of_events(data: bytes, start: int) -> int:
    """Arbiter's clock starts at 1, and an event with 0 seconds ends the list."""
    high, low = (data[start + place :: _EVENT.size] for place in _SECONDS)
    count = low.find(0)
    while 0 <= count < len(high) and high[count]:
        count = low.find(0, count + 1)
    if not 0 <= count < len(high):
        raise truncated()
    return start + count * _EVENT.size


def _play(events: bytes, playback: MouseEvents) -> None:
    # Each is a long integer with four bytes for every event, so one sum works out all the times.
    seconds, hundredths = (
        int.from_bytes(gather(events, _EVENT.size, places, 4)) for places in (_SECONDS, _HUNDREDTHS)
    )
    count = len(events) // _EVENT.size
    times = unpack(f">{count}I", (seconds * 1000 + hundredths * 10).to_bytes(4 * count))
    track = Track(times, column(events, _EVENT.size, _X, "h"), column(events, _EVENT.size, _Y, "h"))
    stops, shift = stops_in(events[_CODE :: _EVENT.size]), False
    if stops and _BUTTONS.get(stops[0][1]) is Button.LEFT_UP:  # Its press was taken for filler.
        playback.button(Button.LEFT_DOWN)
    for code in playback.follow(track, stops):
        if not (button := _BUTTONS.get(code)):
            raise damaged()
        if code in _LEFT_PRESSES:
            shift = code == _SHIFTED_PRESS
        playback.button(button, shift)


def _player(ending: bytes) -> bytes:
    """After the checksum come lines of text. The last is the program, the one before the name."""
    found = ending.find(_CHECKSUM)
    if found < 0:
        raise truncated()
    text = ending[found + len(_CHECKSUM) + _CHECKSUM_SIZE :]
    return text.rpartition(b"\rMinesweeper Arbiter")[0].rpartition(b"\r")[2]


def _started_at(summary: bytes) -> int:
    date = _DATE.search(summary)
    if not date:
        return 0  # Early versions leave out the month and the year.
    day, month, year, hour, minute, second = map(int, date.groups())
    return local_time(year, month, day, hour, minute, second)
