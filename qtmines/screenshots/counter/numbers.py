"""Read the numbers that stand around a board, with what each is labelled as."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from math import ceil, sqrt

from PIL import Image

from qtmines.screenshots.counter.ink import Ink, Mark, inks
from qtmines.screenshots.counter.shapes import CLEAR, OTHER, Character, characters, label
from qtmines.screenshots.reading import Box, Label, Number

_SEARCHED_PIXELS = 700_000  # A larger strip is searched at a smaller scale.
_SMALLEST_DIGIT = 7  # Pixels high.
_MOST_MARKS = 300
COUNTED = (Label.MINES, Label.COUNTER)
_NUMBER = re.compile(r"(\d{1,4})(?:/(\d{1,4}))?")


def numbers_around(picture: Image.Image, board: Box, cell: float) -> tuple[Number, ...]:
    left, top, right, bottom = board
    near = max(5 * cell, 0.3 * (right - left))
    # A phone's counter is far above the board, and has large digits.
    is_phone = picture.height > 1.5 * picture.width
    above = max(near, 0.9 * (right - left) * is_phone)
    scale = 1 + picture.width // 900 * is_phone
    ends = (
        (left - near, top - above, right + near, top),
        (left - near, bottom, right + near, bottom + near),
    )
    found = [one for area in ends for one in _within(picture, area, cell, scale)]
    if not any(one.is_clear and (one.is_red or one.label in COUNTED) for one in found):
        for start, end in ((left - 1.5 * near, left), (right, right + 1.5 * near)):
            found += _within(picture, (start, top - cell, end, bottom + cell), cell, scale)
    return _each_once(found)


def _within(
    picture: Image.Image, area: tuple[float, ...], cell: float, least_scale: int
) -> Iterator[Number]:
    sides = zip(area, picture.size * 2, strict=True)
    strip = Mark(*(min(max(round(at), 0), most) for at, most in sides))
    scale = max(least_scale, ceil(sqrt(strip.width * strip.height / _SEARCHED_PIXELS)))
    if min(strip.width, strip.height) < 2 * _SMALLEST_DIGIT * scale:
        return
    for ink in inks(picture.reduce(scale, strip), max(10, round(0.7 * cell / scale))):
        for number in numbers_in(ink):
            box = Mark(*(scale * at for at in number.box)).moved(strip.left, strip.top)
            yield replace(number, box=box)


def numbers_in(ink: Ink) -> Iterator[Number]:
    tall = [mark for mark in ink.marks if mark.height >= _SMALLEST_DIGIT]
    if len(tall) > _MOST_MARKS:
        return
    runs: list[list[Character]] = []
    for one in (one for mark in tall for one in characters(ink.strength, mark)):
        if one.name == OTHER:
            continue
        if run := next((run for run in runs if _follows(run[-1], one)), None):
            run.append(one)
        else:
            runs.append([one])
    spans = [reduce(Mark.joined, (one.mark for one in run)) for run in runs]
    for run, span in zip(runs, spans, strict=True):
        if number := _number(ink, run, span, spans):
            yield number


def _follows(before: Character, after: Character) -> bool:
    one, other = before.mark, after.mark
    height = min(one.height, other.height)
    if "/" in (before.name, after.name):
        return _are_level(one, other, 0.35) and one.gap(other) <= height
    # A 1 stands in a place as wide as any other digit's.
    room = 0.38 + 0.3 * (before.name == "1") + 0.3 * (after.name == "1")
    return _are_level(one, other, 0.2) and one.gap(other) <= min(room, 0.8) * height


def _are_level(one: Mark, other: Mark, share: float) -> bool:
    most = share * max(one.height, other.height)
    return abs(one.top - other.top) <= most and abs(one.bottom - other.bottom) <= most


def _number(ink: Ink, run: list[Character], span: Mark, spans: list[Mark]) -> Number | None:
    if not (match := _NUMBER.fullmatch("".join(one.name for one in run))):
        return None
    height = span.height
    line = [mark for mark in ink.marks if _is_in_line(mark, span)]
    beside = [mark for mark in line if not span.left < (mark.left + mark.right) / 2 < span.right]
    if any(mark.height > 0.5 * height and mark.gap(span) < 0.27 * height for mark in beside):
        return None  # Part of a word.
    others = [other for other in spans if other != span and _are_level(other, span, 0.35)]
    # One red dot is more often a speck of an unlit segment.
    is_time = _dots(run, span, line, others) > ink.is_red
    named = Label.TIME if is_time else _label(ink, span, beside, others)
    # What stands this near may be a digit that was not made out.
    is_crowded = any(
        (_are_level(mark, span, 0.15) or ink.is_red) and mark.gap(span) < 0.5 * height
        for mark in beside
        if named is Label.NONE or mark.left > span.left
    )
    room_before = height if match[0].startswith("0") else span.left
    may_be_cropped = min(room_before, ink.strength.width - span.right) < 0.4 * height
    is_clear = max(one.cost for one in run) < CLEAR and not is_crowded and not may_be_cropped
    if set(match[0]) == {"1"} and not (is_clear and (len(run) > 1 or named in COUNTED)):
        return None  # Any upright stroke looks like a 1.
    out_of = int(match[2]) if match[2] else None
    return Number(int(match[1]), out_of, span, named, ink.is_red, is_clear)


def _is_in_line(mark: Mark, span: Mark) -> bool:
    return span.top <= (mark.top + mark.bottom) / 2 <= span.bottom and mark.height < 3 * span.height


def _dots(run: list[Character], span: Mark, line: list[Mark], others: list[Mark]) -> int:
    """Count the dots that stand among the digits, or join them to others, as in a time."""
    near = [other for other in others if other.gap(span) < 1.2 * span.height]
    whole = reduce(Mark.joined, near, span)
    return sum(
        whole.left < mark.left and mark.right < whole.right
        for mark in line
        if span.height / 14 <= mark.height < 0.4 * span.height
        and not any(mark.gap(one.mark) < 0 for one in run)
    )


def _label(ink: Ink, span: Mark, beside: list[Mark], others: list[Mark]) -> Label:
    """Name the last two words before a number, as in "Mines left: 40"."""
    before = [mark for mark in beside if mark.left < span.left and mark.height > 0.4 * span.height]
    found = []
    after = span
    numbers = [other for other in others if other.width > 0.8 * span.height]
    for word in _words(before, span.height)[:-3:-1]:
        room = word.gap(after)
        if room > (2.5 if after is span else 0.8) * span.height or word in others:
            break
        # In "12 mines  40 s", the word belongs to the number before it.
        if any(0 <= word.left - other.right <= room for other in numbers):
            break
        found.append(label(ink.strength, word))
        after = word
    return next((name for name in Label if name in found), Label.NONE)


def _words(marks: list[Mark], height: int) -> list[Mark]:
    found: list[Mark] = []
    for mark in marks:
        if found and found[-1].gap(mark) < 0.4 * height:
            found[-1] = found[-1].joined(mark)
        else:
            found.append(mark)
    return found


def _each_once(found: list[Number]) -> tuple[Number, ...]:
    """Keep the fullest reading of each place: the others are of its holes or its parts."""
    kept: list[Number] = []
    for number in sorted(found, key=_fullness, reverse=True):
        if not any(Mark(*number.box).overlaps(Mark(*one.box)) for one in kept):
            kept.append(number)
    return tuple(kept)


def _fullness(number: Number) -> float:
    place = Mark(*number.box)
    return place.width * place.height * (1 + 0.15 * number.is_clear + 0.3 * number.is_red)
