"""Replays from Minesweeper Clone (`.mvf`): samples of the pointer and of the buttons held."""

import re
from collections.abc import Sequence
from itertools import chain
from math import cos, sin, sqrt
from operator import or_
from struct import Struct
from typing import NamedTuple

from qtmines.core.gestures import Button
from qtmines.core.record import Record
from qtmines.formats import limits
from qtmines.formats.binary import ByteReader
from qtmines.formats.errors import damaged, truncated
from qtmines.formats.replays import modes
from qtmines.formats.replays.mouse_events import (
    CLASSIC_CELL,
    RELEASE,
    MouseEvents,
    Track,
    local_time,
)

_SIGNATURE = b"\x11Minesweeper Clone"
_YEAR_DIGIT_AT = 27
_DATE = Struct(">BBHBBB")
# A variant of 0.97 has seven bytes in place of the heading, and then the month, day and year.
_UNSIGNED = re.compile(rb"\0\0.{5}[\x01-\x0c][\0-\x1f]\x07", re.DOTALL)
_UNSIGNED_HEADING = 7

# Up to 0.96 a file begins with the board of one of the three levels, and has no heading.
_EARLY_STARTS = (b"\x08\x08\0\x0a", b"\x10\x10\0\x28", b"\x1e\x10\0\x63")
_EARLY_SAMPLE = Struct(">BBBhhx")
# It ends with the time, a name padded with blanks, and a checksum: in 0.76, 0.75 and 0.8 on.
_EARLY_ENDINGS = (
    rb"(...)([^\0]{100})\d{10}\Z",
    rb"(...)()\d{10}\Z",
    rb"(...)([^\0]{100})\0.{20}\0\Z",
)
_LONGEST_ENDING = 125
# The bit of each button in a sample.
_EARLY_BUTTONS = {Button.LEFT_DOWN: 1, Button.RIGHT_DOWN: 4, Button.MIDDLE_DOWN: 2}
_BUTTONS = {Button.LEFT_DOWN: 4, Button.RIGHT_DOWN: 1, Button.MIDDLE_DOWN: 2}


class _Release(NamedTuple):
    """How a release from 0.97 on lays out its files."""

    heading: int  # Bytes before the date.
    figures: int  # Bytes between the mode and the question-mark setting.
    sample_size: int
    place_bits: int
    margin: int  # Pixels added to x and y.


_BETA = _Release(heading=74, figures=13, sample_size=5, place_bits=9, margin=0)
_FINAL = _Release(heading=71, figures=3, sample_size=6, place_bits=11, margin=32)
_FUNNY_MODE = b"8"  # A modified 0.97, all of whose games are on known boards.
_KNOWN_BOARD = 3  # Modes 1 and 2 are played fairly, and 4 is cheating.
_RELEASES = {b"5": _BETA, b"6": _FINAL, b"7": _FINAL, _FUNNY_MODE: _BETA}


def recognises(data: bytes) -> bool:
    return data.startswith((_SIGNATURE, *_EARLY_STARTS)) or _UNSIGNED.match(data) is not None


def read(data: bytes) -> Record:
    if data.startswith(_EARLY_STARTS):
        return _read_early(data)
    if not data.startswith(_SIGNATURE):
        return _read_scrambled(ByteReader(data, _UNSIGNED_HEADING), _BETA)
    digit = ByteReader(data, _YEAR_DIGIT_AT).take(1)
    if not (release := _RELEASES.get(digit)):
        raise damaged()
    return _read_scrambled(ByteReader(data, release.heading), release, digit == _FUNNY_MODE)


def _play(
    playback: MouseEvents, track: Track, states: Sequence[int], bits: dict[Button, int]
) -> None:
    """`states` has the buttons held at each sample, as `bits`."""
    playback.button(Button.LEFT_DOWN)  # It may have come before the first sample.
    pairs = enumerate(zip(states, chain([None], states), strict=False))
    changes = [(at, state) for at, (state, before) in pairs if state != before]
    for state in playback.follow(track, changes):
        down = [press for press, bit in bits.items() if state & bit]
        for press in down:
            if press not in playback.held:
                playback.button(press)
        for press, release in RELEASE.items():
            if press in playback.held and press not in down:
                playback.button(release)


def _read_scrambled(reader: ByteReader, release: _Release, is_known: bool = False) -> Record:
    month, day, year, hour, minute, second = reader.fields(_DATE)
    _level, mode = reader.take(2)
    reader.take(release.figures)
    question_marks = bool(reader.number())
    playback = MouseEvents(reader.board(first=1), CLASSIC_CELL, question_marks)
    if mode > _KNOWN_BOARD:
        playback.set_mode(modes.CHEAT)
    elif mode == _KNOWN_BOARD or is_known:
        playback.set_mode(modes.KNOWN_LAYOUT)
    player = reader.counted()
    _play(playback, *_unscramble(reader, release), _BUTTONS)
    return playback.finish(player, local_time(year, month, day, hour, minute, second))


def _unscramble(reader: ByteReader, release: _Release) -> tuple[Track, list[int]]:
    tables = _bit_tables(reader.number(2), release.sample_size)
    count = reader.number(3)
    stored = reader.take(count * release.sample_size)
    limits.check_events(count)
    width, margin = release.place_bits, release.margin
    mask = (1 << width) - 1
    samples = [0] * count
    for place, table in enumerate(tables):
        samples = list(map(or_, samples, map(table.__getitem__, stored[place :: len(tables)])))
    # From the lowest bit: the three buttons, y, x, time.
    x_at, time_at = 3 + width, 3 + 2 * width
    if release is _BETA:
        seconds_at = time_at + 7
        times = [(s >> time_at & 127) * 10 + (s >> seconds_at & 1023) * 1000 for s in samples]
    else:
        times = [sample >> time_at & 0x3FFFFF for sample in samples]
    xs = [(sample >> x_at & mask) - margin for sample in samples]
    ys = [(sample >> 3 & mask) - margin for sample in samples]
    return Track(times, xs, ys), [sample & 7 for sample in samples]


def _bit_tables(key: int, size: int) -> list[list[int]]:
    """For each byte of a sample, return what each of its values means once the bits are in order.

    The key yields one decimal digit for each bit, and sorting by that digit undoes the shuffle.
    """
    low, high = sqrt(key), sqrt(key + 1000)
    inner, outer = sqrt(low + 1000), sqrt(high + 1000)
    waves = (
        cos(inner + 1000),
        sin(sqrt(high)),
        cos(inner),
        sin(sqrt(low) + 1000),
        cos(outer),
        sin(outer),
    )
    digits = "".join(f"{round(abs(wave) * 1e8):08}"[:8] for wave in waves[:size])
    order = sorted(range(8 * size), key=digits.__getitem__)
    tables = [[0] for _byte in range(size)]
    for stored in range(8 * size):
        table, meaning = tables[stored // 8], 1 << order.index(stored)
        table += [value | meaning for value in table]
    return tables


def _read_early(data: bytes) -> Record:
    reader = ByteReader(data)
    board = reader.board()
    playback = MouseEvents(board, CLASSIC_CELL, question_marks=bool(reader.take(2)[0]))
    tail = max(reader.offset, len(data) - _LONGEST_ENDING)
    endings = (re.compile(pattern, re.DOTALL).search(data, tail) for pattern in _EARLY_ENDINGS)
    ending = next(filter(None, endings), None)
    if not ending:
        raise truncated()
    end_ms = int.from_bytes(ending[1][:2]) * 1000 + ending[1][2] * 10
    count = (ending.start() - reader.offset) // _EARLY_SAMPLE.size
    limits.check_events(count)
    samples = reader.take(count * _EARLY_SAMPLE.size)
    _play(playback, *_early_samples(samples, end_ms), _EARLY_BUTTONS)
    return playback.finish(ending[2].rstrip(), 0)


def _early_samples(samples: bytes, end_ms: int) -> tuple[Track, list[int]]:
    """Read samples while their times make sense: other data follows them with no marker."""
    numbers: list[int] = []
    states, last_ms = [], 0
    for seconds, hundredths, buttons, x, y in _EARLY_SAMPLE.iter_unpack(samples):
        ms = seconds * 1000 + hundredths * 10
        if not last_ms <= ms <= end_ms:
            break
        numbers += ms, x, y
        states.append(buttons)
        last_ms = ms
    if states:  # The last release may not be recorded.
        numbers += numbers[-3:]
        states.append(0)
    return Track.of_flat(numbers), states
