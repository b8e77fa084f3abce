"""Replays from Minesweeper Clone (`.mvf`): samples of the pointer and of the buttons held."""

import re
from collections.abc import Iterable, Iterator
from math import cos, sin, sqrt
from struct import Struct
from typing import NamedTuple

from qtmines.core.gestures import Button
from qtmines.core.record import Record
from qtmines.formats import limits
from qtmines.formats.binary import Reader
from qtmines.formats.errors import damaged, truncated
from qtmines.formats.replays.mouse_events import CLASSIC_CELL, RELEASE, MouseEvents, local_time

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


class _Sample(NamedTuple):
    ms: int
    x: int
    y: int
    left: int
    right: int
    middle: int


class _Release(NamedTuple):
    """How a release from 0.97 on lays out its files."""

    heading: int  # Bytes before the date.
    figures: int  # Bytes between the date and the question-mark setting.
    sample_size: int
    place_bits: int
    margin: int  # Pixels added to x and y.


_BETA = _Release(heading=74, figures=15, sample_size=5, place_bits=9, margin=0)
_FINAL = _Release(heading=71, figures=5, sample_size=6, place_bits=11, margin=32)
_RELEASES = {b"5": _BETA, b"6": _FINAL, b"7": _FINAL, b"8": _BETA}


def recognises(data: bytes) -> bool:
    return data.startswith((_SIGNATURE, *_EARLY_STARTS)) or _UNSIGNED.match(data) is not None


def read(data: bytes) -> Record:
    if data.startswith(_EARLY_STARTS):
        return _read_early(data)
    if not data.startswith(_SIGNATURE):
        return _read_scrambled(Reader(data, _UNSIGNED_HEADING), _BETA)
    release = _RELEASES.get(Reader(data, _YEAR_DIGIT_AT).take(1))
    if release is None:
        raise damaged()
    return _read_scrambled(Reader(data, release.heading), release)


def _play(playback: MouseEvents, samples: Iterable[_Sample]) -> None:
    for ms, x, y, *buttons in samples:
        playback.point(ms, x, y)
        down = [press for press, is_down in zip(RELEASE, buttons, strict=True) if is_down]
        for press in down:
            if press not in playback.held:
                playback.button(press)
        for press, release in RELEASE.items():
            if press in playback.held and press not in down:
                playback.button(release)


def _read_scrambled(reader: Reader, release: _Release) -> Record:
    month, day, year, hour, minute, second = reader.fields(_DATE)
    reader.take(release.figures)
    question_marks = bool(reader.number())
    playback = MouseEvents(reader.board(first=1), CLASSIC_CELL, question_marks)
    player = reader.counted()
    playback.button(Button.LEFT_DOWN)  # It may have come before the first sample.
    _play(playback, _unscramble(reader, release))
    return playback.finish(player, local_time(year, month, day, hour, minute, second))


def _unscramble(reader: Reader, release: _Release) -> Iterator[_Sample]:
    tables = _bit_tables(reader.number(2), release.sample_size)
    count = reader.number(3)
    samples = reader.take(count * release.sample_size)
    limits.check_events(count)
    width, margin = release.place_bits, release.margin
    mask = (1 << width) - 1
    for sample in Struct(f"{release.sample_size}B").iter_unpack(samples):
        # From the lowest bit: right, middle, left, y, x, time.
        bits = sum(map(list.__getitem__, tables, sample))
        y, x, time = bits >> 3 & mask, bits >> 3 + width & mask, bits >> 3 + 2 * width
        ms = (time & 127) * 10 + (time >> 7 & 1023) * 1000 if release is _BETA else time % 2**22
        yield _Sample(ms, x - margin, y - margin, bits & 4, bits & 1, bits & 2)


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
    reader = Reader(data)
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
    playback.button(Button.LEFT_DOWN)
    _play(playback, _early_samples(reader.take(count * _EARLY_SAMPLE.size), end_ms))
    return playback.finish(ending[2].rstrip(), 0)


def _early_samples(samples: bytes, end_ms: int) -> Iterator[_Sample]:
    """Yield samples while their times make sense: other data follows them with no marker."""
    last = _Sample(0, -1, -1, 0, 0, 0)
    for seconds, hundredths, buttons, x, y in _EARLY_SAMPLE.iter_unpack(samples):
        ms = seconds * 1000 + hundredths * 10
        if not last.ms <= ms <= end_ms:
            break
        last = _Sample(ms, x, y, buttons & 1, buttons & 4, buttons & 2)
        yield last
    yield last._replace(left=0, right=0, middle=0)  # The last release may not be recorded.
