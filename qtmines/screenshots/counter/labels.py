"""What the words or the icon that go with a number say: before it, after it or over it."""

from collections.abc import Iterator, Sequence

from qtmines.screenshots.counter.ink import Ink, Mark
from qtmines.screenshots.counter.shapes import Word, word
from qtmines.screenshots.reading import Label

_ICON_ROOM = 1.2  # Of the number's height. An icon further off is more likely a button.


def label_of(ink: Ink, span: Mark, beside: Sequence[Mark], numbers: Sequence[Mark]) -> Label:
    """`beside` are the marks in the number's line, and `numbers` the places of the others."""
    marks = [mark for mark in beside if mark.height > 0.4 * span.height]
    level = [other for other in numbers if other.gap_down(span) < 0]
    before = _words([mark for mark in marks if mark.left < span.left], span.height)[::-1]
    after = _words([mark for mark in marks if mark.left > span.left], span.height)
    for words, reach, lead in ((before, 2.5, 1.0), (after, 1.0, 2.0)):
        said = _meaning(set(_read(ink, span, words, level, reach, lead)))
        if said is not Label.NONE:
            return said
    if not (caption := _caption(ink, span, numbers)):
        return Label.NONE
    said = _meaning({word(ink.strength, caption)} - {Word.ICON})
    # "Mines" over a number may as well be the game's title.
    return Label.COUNTER if said is Label.MINES else said


def _read(
    ink: Ink, span: Mark, words: list[Mark], numbers: list[Mark], reach: float, lead: float
) -> Iterator[Word]:
    """Name the nearest two words, while they are `lead` times nearer than any other number is."""
    last = span
    for place in words[:2]:
        room = place.gap(last)
        if room > (reach if last is span else 0.8) * span.height or place in numbers:
            return
        # In "12 mines  40 s", the word belongs to the number before it.
        rivals = (one for one in numbers if one.width > 0.8 * span.height or lead > 1)
        if any(0 <= place.gap(one) <= lead * room for one in rivals):
            return
        name = word(ink.strength, place)
        is_icon = (
            room < _ICON_ROOM * span.height and min(place.width, place.height) > span.height / 2
        )
        if name is not Word.ICON or is_icon:
            yield name
        last = place


def _meaning(words: set[Word]) -> Label:
    if Word.TIME in words:
        return Label.TIME
    if Word.MINES_LEFT in words or (Word.LEFT in words and words & {Word.MINES, Word.FLAGS}):
        return Label.LEFT
    if Word.TOTAL_MINES in words or {Word.TOTAL, Word.MINES} <= words:
        return Label.TOTAL
    if Word.MINES in words:
        return Label.MINES
    if words & {Word.FLAGS, Word.ICON}:
        return Label.COUNTER
    return Label.SCORE if Word.SCORE in words else Label.NONE


def _caption(ink: Ink, span: Mark, numbers: Sequence[Mark]) -> Mark | None:
    """Return the text just over a number, unless it is as near to another."""
    over = [
        mark
        for mark in ink.marks
        if 0 <= span.top - mark.bottom < 1.5 * span.height
        and max(4, 0.25 * span.height) <= mark.height <= 1.1 * span.height
    ]
    if not (nearest := [mark for mark in over if mark.gap(span) < 4 * span.height]):
        return None
    first = min(nearest, key=lambda mark: _distance(mark, span))
    line = [mark for mark in over if mark.gap_down(first) < 0]
    texts = _words(line, 2 * max(mark.height for mark in line))
    text = min(texts, key=span.gap)
    has_rival = any(_distance(one, text) < 1.5 * _distance(span, text) for one in numbers)
    return None if has_rival or text.width < 2 * text.height else text


def _distance(one: Mark, other: Mark) -> int:
    return max(0, one.gap(other)) + max(0, one.gap_down(other))


def _words(marks: list[Mark], height: int) -> list[Mark]:
    found: list[Mark] = []
    for mark in marks:
        if found and found[-1].gap(mark) < 0.4 * height:
            found[-1] = found[-1].joined(mark)
        else:
            found.append(mark)
    return found
