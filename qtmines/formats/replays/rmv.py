"""Replays from Viennasweeper (`.rmv`), versions 1 and 2."""

import re
import struct
from struct import Struct

from qtmines.core.gestures import Button
from qtmines.core.record import Record
from qtmines.formats import limits
from qtmines.formats.binary import ByteReader, column
from qtmines.formats.errors import damaged, newer, truncated
from qtmines.formats.replays.mouse_events import (
    BUTTON_CODES,
    CLASSIC_CELL,
    POINTER_MOVED,
    MouseEvents,
    Track,
    stops_in,
)

_SIGNATURE = b"*rmv"
_NEWEST = 2
# The sizes of the sections, in their order. Each version lacks one of them.
_SIZES = {1: Struct(">4x6HIH"), 2: Struct(">6x6HIH")}
_BOARD_CORNER = {1: (12, 56), 2: (0, 0)}  # Version 1 counts from the corner of the window.
_MARKS, _MODE, _CELL_SIZE = 0, 2, 6  # Places in the list of properties.

_NEW_DATE = 0
_GAME_OVER = (15, 16, 17)
_SMALL_STEP = 28
_NIBBLES = (*range(8), *range(-8, 0))  # What half a byte means in a small step.
_MOUSE = Struct(">BIhh")  # The code; three bytes of time and one of flags; x and y.
_MOUSE_EVENTS = re.compile(rb"(?:[\x01-\x07].{8})++", re.DOTALL)
_CELL_CHANGES = re.compile(rb"(?:[\x09-\x0e\x12-\x1b]..)++", re.DOTALL)


def recognises(data: bytes) -> bool:
    return data.startswith(_SIGNATURE)


def read(data: bytes) -> Record:
    reader = ByteReader(data, len(_SIGNATURE))
    version = reader.number(2)
    if version > _NEWEST:
        raise newer(".rmv", version)
    if version not in _SIZES:
        raise damaged()
    sections = [reader.take(size) for size in reader.fields(_SIZES[version])]
    if version == 1:
        player, layout, flags, properties, events = sections[2:7]
    else:
        player, layout, flags, properties, _extensions, events = sections[1:7]
    if len(properties) <= (_MODE if version == 1 else _CELL_SIZE):
        raise damaged()

    reader = ByteReader(layout)
    dealt_at = reader.number(4)
    pixels = CLASSIC_CELL if version == 1 else properties[_CELL_SIZE]
    playback = MouseEvents(reader.board(), pixels, question_marks=bool(properties[_MARKS]))
    playback.set_mode(properties[_MODE])
    if flags:
        reader = ByteReader(flags)
        for x, y in reader.pairs(reader.number(2)):
            playback.flag((y, x))
    playback.button(Button.LEFT_DOWN)  # The recording begins at its release.
    try:
        track, stops = _events(events, *_BOARD_CORNER[version])
    except (IndexError, struct.error):
        raise truncated() from None
    for button in playback.follow(track, stops):
        playback.button(button)
    return playback.finish(_name(ByteReader(player)), dealt_at)


def _name(reader: ByteReader) -> bytes:
    """Return the player's name, or else the nickname."""
    names = [reader.counted() for _field in range(min(reader.number(2), 2))]
    return next(filter(None, names), b"")


def _events(data: bytes, left: int, top: int) -> tuple[Track, list[tuple[int, Button]]]:
    """Return the pointer's track, and the index in it of each press and release."""
    events = bytearray()  # Those of the mouse, all in the same form.
    offset = 0
    for _count in limits.each_event():
        code = data[offset]
        if run := _MOUSE_EVENTS.match(data, offset):
            events += run[0]
            offset = run.end()
        elif run := _CELL_CHANGES.match(data, offset):
            offset = run.end()
        elif code == _SMALL_STEP:
            stamp, x, y = _MOUSE.unpack(events[-_MOUSE.size :] or bytes(_MOUSE.size))[1:]
            delay, steps = data[offset + 1], data[offset + 2]
            x, y = x + _NIBBLES[steps >> 4], y + _NIBBLES[steps & 15]
            events += _MOUSE.pack(POINTER_MOVED, stamp + (delay << 8), x, y)
            offset += 3
        elif code == _NEW_DATE:
            offset += 5
        elif code in _GAME_OVER:
            break
        else:
            raise truncated() if len(data) - offset < _MOUSE.size else damaged()
    size, stored = _MOUSE.size, bytes(events)
    xs = [x - left for x in column(stored, size, (5, 6), "h")]
    ys = [y - top for y in column(stored, size, (7, 8), "h")]
    stops = [(at, BUTTON_CODES[code]) for at, code in stops_in(stored[::size])]
    return Track(column(stored, size, (1, 2, 3), "I"), xs, ys), stops
