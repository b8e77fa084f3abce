"""Replays from Minesweeper Arbiter (`.avf`)."""

import re
from struct import Struct

from qtmines.core.board import Board
from qtmines.core.gestures import Button
from qtmines.core.record import Record
from qtmines.formats import limits
from qtmines.formats.binary import Reader, board_with
from qtmines.formats.errors import damaged, truncated
from qtmines.formats.replays.mouse_events import CLASSIC_CELL, MouseEvents, local_time

_LEVEL_AT = 5
_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_MARKS_ON = 17
# The question-mark setting, a length, and "[level|...]" with the dates, the 3BV and the time.
_SUMMARY = re.compile(rb"([\x11\x7f]).\[\d\|([^\]]{0,255})\]", re.DOTALL)
_SUMMARY_WITHIN = 140_000  # Bytes: past the longest list of mines.
_DATE = re.compile(rb"(\d\d?)\.(\d\d?)\.(\d{4})\.(\d\d?):(\d\d?):(\d\d?)")

_EVENT = Struct("8B")
_SHIFTED_PRESS = 11
_BUTTONS = {
    1: None,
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
_LONGEST_FILLER = 256
_CHECKSUM = b"cs="
_CHECKSUM_SIZE = 17


def recognises(data: bytes) -> bool:
    if len(data) <= _LEVEL_AT or data[_LEVEL_AT] not in (*_LEVELS, _CUSTOM):
        return False
    return _SUMMARY.search(data, 0, _SUMMARY_WITHIN) is not None


def read(data: bytes) -> Record:
    reader = Reader(data, _LEVEL_AT)
    board = _board(reader)
    summary = _SUMMARY.search(data, reader.offset, _SUMMARY_WITHIN)
    if not summary:
        raise truncated()
    playback = MouseEvents(board, CLASSIC_CELL, question_marks=summary[1][0] == _MARKS_ON)
    reader.offset = _first_event(data, summary.end(), board)
    _play(reader, playback)
    return playback.finish(_player(data[reader.offset :]), _started_at(summary[2]))


def _board(reader: Reader) -> Board:
    level = reader.number()
    if level == _CUSTOM:
        width, height, count = reader.number() + 1, reader.number() + 1, reader.number(2)
    else:
        width, height, count = _LEVELS[level]
    return board_with(width, height, [(row - 1, column - 1) for row, column in reader.pairs(count)])


def _first_event(data: bytes, start: int, board: Board) -> int:
    """Skip filler of no stated length, up to what looks like an event in the first second."""
    widest = max(1, board.grid.width * CLASSIC_CELL // 256)
    for offset in range(start, start + _LONGEST_FILLER):
        code, x_high, seconds_low, *rest = Reader(data, offset).fields(_EVENT)
        if code in _BUTTONS and x_high <= widest and seconds_low == 1 and rest[1] == rest[3] == 0:
            return offset
    raise damaged()


def _play(reader: Reader, playback: MouseEvents) -> None:
    shift = False
    for _count in limits.each_event():
        code, x_high, s_low, x_low, hundredths, y_high, s_high, y_low = reader.fields(_EVENT)
        seconds = (s_high << 8 | s_low) - 1  # Arbiter's clock starts at 1; a 0 ends the list.
        if seconds < 0:
            return
        if code not in _BUTTONS:
            raise damaged()
        x = int.from_bytes((x_high, x_low), signed=True)
        y = int.from_bytes((y_high, y_low), signed=True)
        playback.point(seconds * 1000 + hundredths * 10, x, y)
        if button := _BUTTONS[code]:
            if button is Button.LEFT_DOWN:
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
