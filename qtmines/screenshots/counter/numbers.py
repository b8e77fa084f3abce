"""Read the numbers that stand around a board, with what each is labelled as."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from math import ceil, sqrt

from PIL import Image

from qtmines.screenshots.counter.ink import Ink, Mark, inks
from qtmines.screenshots.counter.labels import label_of
from qtmines.screenshots.counter.shapes import CLEAR, OTHER, Character, Word, characters, word
from qtmines.screenshots.reading import Box, Label, Number

_SEARCHED_PIXELS = 700_000  # A larger strip is searched at a smaller scale.
_SMALLEST_DIGIT = 7  # Pixels high.
_MOST_MARKS = 300
_LEGIBLE = 0.4  # A cost.
COUNTED = (Label.MINES, Label.LEFT, Label.TOTAL, Label.COUNTER)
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
        if run := next((run for run in runs if _follows(run[-1], one, ink.is_red)), None):
            run.append(one)
        else:
            runs.append([one])
    # A lone character in doubt is more often a letter.
    runs = [run for run in runs if run[1:] or run[0].cost < 2 * _LEGIBLE]
    spans = {reduce(Mark.joined, (one.mark for one in run)): run for run in runs}
    apart = [span for span in spans if not _is_in_a_word(ink, span)]
    for span in apart:
        if number := _number(ink, spans[span], span, [other for other in apart if other != span]):
            yield number


def _beside(ink: Ink, span: Mark) -> list[Mark]:
    """Return the other marks in a number's line, but for a frame around it."""
    return [
        mark
        for mark in ink.marks
        if _is_in_line(mark, span)
        and not span.left < (mark.left + mark.right) / 2 < span.right
        and mark.joined(span) != mark
    ]


def _is_in_a_word(ink: Ink, span: Mark) -> bool:
    height = span.height
    for mark in _beside(ink, span):
        if mark.height > 0.5 * height and mark.gap(span) < 0.27 * height:
            is_square = mark.height > 0.9 * height and mark.width > 0.75 * mark.height
            is_icon = is_square and word(ink.strength, mark) in (Word.ICON, Word.TIME)
            if not (is_icon or _is_colon(ink, mark, height)):
                return True
    return False


def _is_colon(ink: Ink, mark: Mark, height: int) -> bool:
    if mark.width > 0.35 * height or mark.height > 0.9 * height:
        return False
    rows = ink.strength.crop(mark).resize((1, 5), Image.Resampling.BOX).tobytes()
    return 2 * rows[2] < min(rows[0], rows[4])


def _follows(before: Character, after: Character, is_red: bool) -> bool:
    one, other = before.mark, after.mark
    height = min(one.height, other.height)
    if "/" in (before.name, after.name):
        return _are_level(one, other, 0.35) and one.gap(other) <= height
    # A 1 stands in a place as wide as any other digit's.
    room = 0.38 + 0.3 * (before.name == "1") + 0.3 * (after.name == "1")
    # On a display it stands at the right of that place.
    room = 1.05 if is_red and after.name == "1" else min(room, 0.8)
    return _are_level(one, other, 0.2) and one.gap(other) <= room * height


def _are_level(one: Mark, other: Mark, share: float) -> bool:
    most = share * max(one.height, other.height)
    return abs(one.top - other.top) <= most and abs(one.bottom - other.bottom) <= most


def _number(ink: Ink, run: list[Character], span: Mark, others: list[Mark]) -> Number | None:
    if not (match := _NUMBER.fullmatch("".join(one.name for one in run))):
        return None
    height = span.height
    beside = _beside(ink, span)
    # What stands this near may be a digit that was not made out.
    crowding = [
        mark
        for mark in beside
        if (_are_level(mark, span, 0.15) or ink.is_red) and mark.gap(span) < 0.5 * height
    ]
    cost = max(one.cost for one in run)
    if set(match[0]) == {"1"} and cost > CLEAR:
        return None  # Any upright stroke looks like a 1.
    level = [other for other in others if _are_level(other, span, 0.35)]
    named = Label.TIME if _is_time(ink, run, span, level) else label_of(ink, span, beside, others)
    comes_first = not any(mark.left < span.left and mark.gap(span) < 3 * height for mark in beside)
    is_followed = comes_first and named in (Label.MINES, Label.LEFT)  # As in "9 mines left".
    unread = [mark for mark in crowding if named is Label.NONE or mark.left > span.left]
    is_after_icon = any(mark.left < span.left and mark.width > mark.height for mark in unread)
    is_crowded = len(unread) > is_after_icon and not is_followed
    room_before = height if match[0].startswith("0") else span.left
    may_be_cropped = min(room_before, ink.strength.width - span.right) < 0.4 * height
    is_whole = not (is_crowded or may_be_cropped or _has_unread_part(ink, run, span))
    if set(match[0]) == {"1"} and not (is_whole and (len(run) > 1 or named in COUNTED)):
        return None
    out_of = int(match[2]) if match[2] else None
    is_clear = is_whole and not is_after_icon and cost < CLEAR
    is_legible = is_whole and cost < _LEGIBLE
    return Number(
        int(match[1]), out_of, span, named, ink.is_red, is_clear, is_legible, len(match[1])
    )


def _has_unread_part(ink: Ink, run: list[Character], span: Mark) -> bool:
    """The arm of a 4 may have come off, and left a 1."""
    return any(
        mark.height > 0.35 * span.height
        and mark.joined(span) == span
        and not any(mark.joined(one.mark) in (mark, one.mark) for one in run)
        for mark in ink.marks
    )


def _is_in_line(mark: Mark, span: Mark) -> bool:
    return span.top <= (mark.top + mark.bottom) / 2 <= span.bottom and mark.height < 3 * span.height


def _is_time(ink: Ink, run: list[Character], span: Mark, others: list[Mark]) -> bool:
    """Tell whether dots stand among the digits, or join them to others."""
    near = [other for other in others if other.gap(span) < 1.2 * span.height]
    whole = reduce(Mark.joined, near, span)
    between = [
        mark
        for mark in ink.marks
        if whole.left < mark.left and mark.right < whole.right and _is_in_line(mark, span)
        if not any(mark.gap(one.mark) < 0 for one in run)
    ]
    dots = sum(span.height / 14 <= mark.height < 0.4 * span.height for mark in between)
    # One red dot is more often a speck of an unlit segment.
    return dots > ink.is_red or any(_is_colon(ink, mark, span.height) for mark in between)


def _each_once(found: list[Number]) -> tuple[Number, ...]:
    """Keep the fullest reading of each place: the others are of its holes or its parts."""
    kept: list[Number] = []
    for number in sorted(found, key=_fullness, reverse=True):
        same = next((one for one in kept if Mark(*number.box).overlaps(Mark(*one.box))), None)
        if not same:
            kept.append(number)
        elif same.value == number.value and same.label is Label.NONE:
            kept[kept.index(same)] = replace(same, label=number.label)  # It is in another colour.
    return tuple(kept)


def _fullness(number: Number) -> float:
    place = Mark(*number.box)
    # Thin red text falls apart into strokes, but a display's dark places are in the other inks.
    is_display = number.is_red and set(str(number.value)) != {"1"}
    return place.width * place.height * (1 + 0.15 * number.is_clear + 0.8 * is_display)
