"""Replays from Viennasweeper (`.rmv`), versions 1 and 2."""

from struct import Struct

from qtmines.core.gestures import Button
from qtmines.core.record import Record
from qtmines.formats import limits
from qtmines.formats.binary import Reader
from qtmines.formats.errors import damaged, newer
from qtmines.formats.replays.mouse_events import (
    BUTTON_CODES,
    CLASSIC_CELL,
    POINTER_MOVED,
    MouseEvents,
)

_SIGNATURE = b"*rmv"
_NEWEST = 2
# The sizes of the sections, in their order. Each version lacks one of them.
_SIZES = {1: Struct(">4x6HIH"), 2: Struct(">6x6HIH")}
_BOARD_CORNER = {1: (12, 56), 2: (0, 0)}  # Version 1 counts from the corner of the window.
_MARKS, _MODE, _CELL_SIZE = 0, 2, 6  # Places in the list of properties.

_NEW_DATE = 0
_CELL_CHANGED = (*range(9, 15), *range(18, 28))
_GAME_OVER = (15, 16, 17)
_SMALL_STEP = 28
_MOUSE = Struct(">Ihh")  # The time has three bytes, and shares its field with a byte of flags.


def recognises(data: bytes) -> bool:
    return data.startswith(_SIGNATURE)


def read(data: bytes) -> Record:
    reader = Reader(data, len(_SIGNATURE))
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

    reader = Reader(layout)
    dealt_at = reader.number(4)
    pixels = CLASSIC_CELL if version == 1 else properties[_CELL_SIZE]
    playback = MouseEvents(reader.board(), pixels, question_marks=bool(properties[_MARKS]))
    playback.set_mode(properties[_MODE])
    if flags:
        reader = Reader(flags)
        for column, row in reader.pairs(reader.number(2)):
            playback.flag(row, column)
    playback.button(Button.LEFT_DOWN)  # The recording begins at its release.
    _play(Reader(events), playback, *_BOARD_CORNER[version])
    return playback.finish(_name(Reader(player)), dealt_at)


def _name(reader: Reader) -> bytes:
    """Return the player's name, or else the nickname."""
    names = [reader.counted() for _field in range(min(reader.number(2), 2))]
    return next(filter(None, names), b"")


def _play(reader: Reader, playback: MouseEvents, left: int, top: int) -> None:
    ms = x = y = 0
    for _count in limits.each_event():
        code = reader.number()
        if code == _SMALL_STEP:
            delay, steps = reader.take(2)
            ms, x, y = ms + delay, x + _signed(steps >> 4), y + _signed(steps & 15)
            playback.point(ms, x - left, y - top)
        elif code == POINTER_MOVED or code in BUTTON_CODES:
            stamp, x, y = reader.fields(_MOUSE)
            ms = stamp >> 8
            playback.point(ms, x - left, y - top)
            if code != POINTER_MOVED:
                playback.button(BUTTON_CODES[code])
        elif code in _CELL_CHANGED:
            reader.take(2)
        elif code == _NEW_DATE:
            reader.take(4)
        elif code in _GAME_OVER:
            return
        else:
            raise damaged()


def _signed(nibble: int) -> int:
    return nibble - 16 if nibble >= 8 else nibble
