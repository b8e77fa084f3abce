"""Replays in the text format RAWVF: a header, the board, and then one event a line."""

import codecs
import re

from qtmines.core.board import Board
from qtmines.core.gestures import Button
from qtmines.core.record import Record
from qtmines.formats import limits
from qtmines.formats.errors import damaged, truncated
from qtmines.formats.replays import modes
from qtmines.formats.replays.mouse_events import CLASSIC_CELL, MouseEvents, Track, local_time

_SIGNATURE = re.compile(rb"(?:%s)?\s{0,99}RawVF_Version:" % codecs.BOM_UTF8, re.IGNORECASE)
_FIRST_ROW = re.compile(rb"^[ \t]*[0-9*]+[ \t]*$", re.MULTILINE)  # A "Board:" line is optional.
_LONGEST_HEADER = 100_000
_ROW = re.compile(rb"\s*([0-9*]+)[ \t]*$", re.MULTILINE)
# Seconds, the event, perhaps a column and a row, and pixels. Other lines tell what the board did.
_EVENT = re.compile(
    rb"\n(-?\d{1,7}(?:\.\d{1,9})?) +(mv|[lrm][cr]|sc|mt) [-\d ]{0,24}\((-?\d{1,5}) +(-?\d{1,5})\)"
)
_EVENT_START = re.compile(rb"\n-?[\d.]{1,20} +(?:mv|[lrm][cr]|sc) ")
_SHIFTED_PRESS, _MARKS_SWITCHED, _MOVED = b"sc", b"mt", b"mv"
_BUTTONS = {
    b"lc": Button.LEFT_DOWN,
    _SHIFTED_PRESS: Button.LEFT_DOWN,
    b"lr": Button.LEFT_UP,
    b"rc": Button.RIGHT_DOWN,
    b"rr": Button.RIGHT_UP,
    b"mc": Button.MIDDLE_DOWN,
    b"mr": Button.MIDDLE_UP,
}
_MODES = {b"upk": modes.KNOWN_LAYOUT, b"cheat": modes.CHEAT, b"lucky": modes.CHEAT}
_DATE = re.compile(rb"(\d{1,4})[-./](\d\d?)[-./](\d{1,4})[-.T ](\d\d?):(\d\d?):(\d\d?)")


def recognises(data: bytes) -> bool:
    return _SIGNATURE.match(data) is not None


def read(data: bytes) -> Record:
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not (heading := _FIRST_ROW.search(data, 0, _LONGEST_HEADER)):
        raise truncated()
    lines = (line.partition(b":") for line in data[: heading.start()].split(b"\n"))
    header = {name.strip().lower(): value.strip() for name, _colon, value in lines}
    board, end = _board(header, data, heading.start())
    playback = MouseEvents(
        board,
        _number(header.get(b"squaresize", b"%d" % CLASSIC_CELL)),
        question_marks=header.get(b"marks", b"").lower() == b"on",
    )
    if mode := _MODES.get(header.get(b"mode", b"").lower()):
        playback.set_mode(mode)
    _play(data[end:], playback)
    return playback.finish(header.get(b"player", b""), _started_at(header.get(b"timestamp", b"")))


def _number(text: bytes) -> int:
    if not (text.isdigit() and len(text) < 9):
        raise damaged()
    return int(text)


def _board(header: dict[bytes, bytes], data: bytes, offset: int) -> tuple[Board, int]:
    """Return the board, and where it ends."""
    width, height, mines = (
        _number(header.get(name, b"")) for name in (b"width", b"height", b"mines")
    )
    grid, marks = limits.checked_grid(width, height, mines), b""
    for _row in range(height):
        if not (row := _ROW.match(data, offset)) or len(row[1]) != width:
            raise truncated()
        marks, offset = marks + row[1], row.end()
    board = Board(grid, frozenset(cell for cell, mark in enumerate(marks) if mark == ord("*")))
    if len(board.mines) != mines:
        raise damaged()
    return board, offset


def _play(text: bytes, playback: MouseEvents) -> None:
    if not (events := _EVENT.findall(text)):
        raise truncated()
    seconds, kinds, xs, ys = zip(*events, strict=True)
    if len(_EVENT_START.findall(text)) > len(kinds) - kinds.count(_MARKS_SWITCHED):
        raise truncated()  # To pass over a broken line would make it another game.
    times = [round(second * 1000) for second in map(float, seconds)]
    across, down = list(map(int, xs)), list(map(int, ys))
    stops = [(at, kind) for at, kind in enumerate(kinds) if kind != _MOVED]
    for at, kind in stops:
        if kind == _MARKS_SWITCHED and at:  # It is a menu's command, and its place means nothing.
            across[at], down[at] = across[at - 1], down[at - 1]
    if stops and stops[0][1] == b"lr":  # Some recordings begin after the first press.
        playback.button(Button.LEFT_DOWN)
    shift = False
    for kind in playback.follow(Track(times, across, down), stops):
        if kind == _MARKS_SWITCHED:
            playback.switch_question_marks()
            continue
        if _BUTTONS[kind] is Button.LEFT_DOWN:
            shift = kind == _SHIFTED_PRESS
        playback.button(_BUTTONS[kind], shift)


def _started_at(stamp: bytes) -> int:
    if stamp.isdigit() and len(stamp) <= 11:
        return int(stamp)
    if not (date := _DATE.search(stamp)):
        return 0
    first, month, third, hour, minute, second = map(int, date.groups())
    year, day = (first, third) if len(date[1]) == 4 else (third, first)
    return local_time(year, month, day, hour, minute, second)
