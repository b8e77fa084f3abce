"""Decide what the numbers around a board say of its mine total.

A wrong total makes mines look safe. So one is taken only if its meaning is sure, and else offered.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product

from PIL import Image

from qtmines.core.grid import Cell
from qtmines.core.position import COVERED
from qtmines.core.rules import LEVELS
from qtmines.screenshots.counter.ink import Mark
from qtmines.screenshots.counter.numbers import COUNTED, numbers_around
from qtmines.screenshots.reading import Label, Number, Reading
from qtmines.solver.logic.probability import allows_total

# Besides ours: the first Windows game's beginner level, and Google's three.
_STANDARD = {*LEVELS.values(), (8, 8, 10), (10, 8, 10), (18, 14, 40), (24, 20, 99)}
# Simon Tatham's game, which prints its total, has these too.
_DENSE = {(9, 9, 35), (16, 16, 99), (30, 16, 170)}
_USUAL_DENSITY = (0.05, 0.45)
_BARE_DENSITY = 0.25  # The most that is offered from a number that is not named in words.


def with_total(picture: Image.Image, reading: Reading, last: Reading | None = None) -> Reading:
    """Add the total, or one to offer. `last` is the picture before, if it is of the same game."""
    if reading.mines is not None or reading.position.is_unread:
        return reading
    if last and (last.grid != reading.grid or last.loss):
        last = None
    if last and (last.box, last.position.flags) == (reading.box, reading.position.flags):
        numbers = last.numbers  # The counter has not changed, and reading it takes time.
    else:
        cell = (reading.box[2] - reading.box[0]) / reading.grid.width
        numbers = numbers_around(picture, reading.box, cell)
    reading = replace(reading, numbers=numbers)
    totals = _Totals(reading)
    sure = {*totals.printed(), *totals.standard()}
    sure.update(totals.fallen_since(last) if last else ())
    if len(sure) == 1 and totals.is_likely(total := min(sure)):
        return replace(reading, mines=total, offered_mines=None)
    return replace(reading, offered_mines=next(filter(totals.is_likely, totals.guesses()), None))


class _Totals:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._position = reading, reading.position
        self._flags = len(self._position.flags)
        self._goes_on = bool(reading.cut - reading.unsure_edges)
        self._board = Mark(*reading.box)
        self._cell = self._board.width / reading.grid.width
        numbers = [one for one in reading.numbers if one.label not in (Label.TIME, Label.SCORE)]
        self._fractions = [one for one in numbers if one.out_of is not None]
        self._plain = [one for one in numbers if one.out_of is None]
        sides = sorted((reading.grid.width, reading.grid.height))
        self._level = next((mines for *size, mines in _STANDARD if sorted(size) == sides), None)
        self.is_possible = cache(self._is_possible)

    def printed(self) -> Iterator[int]:
        """Yield what is printed as the total: "3 / 10", or "Mines: 10" before any flag is set."""
        opened = self._position.grid.size - self._position.numbers.count(COVERED)
        for one in self._fractions:
            part, whole = sorted((one.value, one.out_of or 0))  # A few games print the total first.
            is_read = one.is_clear or (one.is_legible and whole == self._level)
            if is_read and self._is_usual(whole):
                counts_flags = self._flags in (part, whole - part) and part != opened
                # "0/10" and "10/10" might as well count hints or lives.
                grid = self._position.grid
                is_preset = whole == self._level or (grid.width, grid.height, whole) in _DENSE
                is_telling = self._flags > 0 or is_preset
                is_named = one.label is not Label.NONE and whole == one.out_of
                if is_named or (counts_flags and is_telling):
                    yield whole
        yield from (one.value for one in self._named(Label.TOTAL))
        if not self._flags and self._are_flags_sure():
            named = *self._named(Label.MINES), *self._named(Label.LEFT)
            yield from (one.value for one in named if one.value)

    def _named(self, label: Label) -> Iterator[Number]:
        named = (one for one in self._plain if one.label is label)
        return (one for one in named if one.is_clear and self._is_near(one))

    def standard(self) -> Iterator[int]:
        """Yield the standard level's total, if the counter and the flags add up to it."""
        loss, level = self._reading.loss, self._level
        # No advice rests on the total while an edge is in doubt.
        if level is None or self._goes_on or not (loss or self._are_flags_read()):
            return
        if loss and len(loss.mines) + self._flags != level:
            return  # Mines may have taken the place of flags.
        for one in self._plain:
            # A count of the flags makes the total too, when half of them are set.
            counts_down = one.value != self._flags or one.label is Label.LEFT
            adds_up = one.value + self._flags == level and counts_down
            # The sum checks the digits, so those need not be beyond doubt.
            if adds_up and one.is_legible and self._is_counter(one):
                yield level

    def _is_counter(self, number: Number) -> bool:
        """Tell a counter from a timer that happens to show the right number."""
        others = [one for one in self._reading.numbers if one != number]
        # A 1 is too often a stroke of some icon.
        harmless = self._flags, 1, self._level
        if any(one.label in COUNTED and one.value not in harmless for one in others):
            return False
        if number.label in COUNTED:
            return True
        if self._may_be_timer(number):
            return False
        if self._is_near(number) and (number.is_red or self._row_of(number)):
            return True
        return any(_is_time(one) and _in_column(one, number) for one in others)

    def _may_be_timer(self, number: Number) -> bool:
        if number.label in COUNTED:
            return False
        row = self._row_of(number)
        is_left = number.box[2] < (self._board.left + self._board.right) / 2
        if is_left and self._is_display(number):
            return any(one.box[0] < number.box[0] for one in row)  # As in the classic game.
        # A number that is too small proves nothing: a digit of it may have been missed.
        most = self._position.numbers.count(COVERED) - self._flags
        return (number.is_red and not row) or not all(
            _is_time(one) or (one.is_clear and one.value > most and not one.is_red) for one in row
        )

    def _is_display(self, number: Number) -> bool:
        """Red, or one of a pair that zeros fill up to three places."""
        return number.is_red or (_is_filled(number) and any(map(_is_filled, self._row_of(number))))

    def _row_of(self, number: Number) -> list[Number]:
        place = Mark(*number.box)
        return [one for one in self._reading.numbers if one != number and _in_row(one, place)]

    def fallen_since(self, last: Reading) -> Iterator[int]:
        """Yield the total from a number that fell by as many as flags were set."""
        more = self._flags - len(last.position.flags)
        if more <= 0 or not (self._are_flags_sure() and _Totals(last)._are_flags_sure()):
            return
        x, y = self._board.left - last.box[0], self._board.top - last.box[1]
        for before, one in product(last.numbers, self._plain):
            is_same = Mark(*before.box).moved(x, y).overlaps(Mark(*one.box))
            has_fallen = one.value == before.value - more and before.label is not Label.TIME
            if is_same and has_fallen and one.is_clear and before.is_clear:
                yield one.value + self._flags

    def guesses(self) -> Iterator[int]:
        """Yield the totals that might be meant, the likeliest first."""
        yield from (max(one.value, one.out_of) for one in self._fractions if one.out_of)
        if self._goes_on:
            return
        plain = [one for one in self._plain if not self._may_be_timer(one)]
        counts = [one for one in plain if one.value != self._flags or not one.value or one.is_red]
        loss = self._reading.loss
        shown = len(loss.mines) + self._flags if loss and len(loss.mines) > 1 else 0
        counts.sort(key=self._oddness)
        named = [one for one in counts[:1] if one.label in COUNTED or one.is_red] or counts
        if self._level and any(one.value + self._flags == self._level >= shown for one in named):
            yield self._level
        yield shown
        # Beside a count of the flags stands the total itself.
        counts_flags = any(one.label is not Label.NONE for one in plain if one not in counts)
        for one in counts:
            # Most games have a round total.
            is_round = one.value % 5 == 0 != self._flags % 5
            is_total = one.label is not Label.LEFT and (
                counts_flags or one.label is Label.TOTAL or (one.label is Label.MINES and is_round)
            )
            total = one.value + (0 if is_total else self._flags)
            is_plausible = one.is_legible and total <= _BARE_DENSITY * self._position.grid.size
            is_plausible &= set(str(one.value)) != {"1"}  # Any upright strokes look like that.
            is_placed = one.label is Label.COUNTER or self._is_near(one)
            if one.label not in (Label.NONE, Label.COUNTER) or (is_plausible and is_placed):
                yield total

    def _oddness(self, number: Number) -> tuple[bool, bool, int, int]:
        place = Mark(*number.box)
        rows_away = round(place.gap_down(self._board) / self._cell / 2)
        return number.label is Label.NONE, not number.is_red, rows_away, place.left

    def is_likely(self, total: int) -> bool:
        return self._is_usual(total) and self.is_possible(total)

    def _is_possible(self, total: int) -> bool:
        return total > 0 and allows_total(self._position, total)

    def _is_usual(self, total: int) -> bool:
        least, most = _USUAL_DENSITY
        density = total / self._position.grid.size
        return least <= density and (density <= most or bool(self._reading.cut))

    def _is_near(self, number: Number) -> bool:
        """Above or below the board. What stands to its side may be another window's."""
        return Mark(*number.box).gap(self._board) < self._cell

    def _are_flags_read(self) -> bool:
        reading = self._reading
        doubts = reading.unsure - reading.plain_flags - reading.signless
        return not (reading.shown_mines or reading.loss or self._is_any_covered(doubts))

    def _is_any_covered(self, cells: frozenset[Cell]) -> bool:
        return any(self._position.numbers[cell] == COVERED for cell in cells)

    def _are_flags_sure(self) -> bool:
        """Whether the flags that were read must be all that the counter has counted."""
        is_in_view = not self._reading.cut and not self._may_hide_flags()
        has_doubt = self._is_any_covered(self._reading.unsure)
        return is_in_view and self._are_flags_read() and not has_doubt

    def _may_hide_flags(self) -> bool:
        """Whether a few covered cells look unlike the rest, as flags of a strange kind would."""
        marks = "".join(self._reading.rows)
        sizes = [len(group) for group in self._reading.groups if marks[min(group)] == "H"]
        has_signs = 0 < len(self._reading.other_signs) < marks.count("H") / 2
        return has_signs or (bool(sizes) and min(sizes) < max(sizes) / 2)


def _is_time(number: Number) -> bool:
    """A fraction with a speck in it passes for one, and so does a display with loose segments."""
    is_sound = number.out_of is None and not (
        number.is_red and (number.digits == 3 or not number.is_legible)
    )
    return number.label is Label.TIME and is_sound


def _is_filled(number: Number) -> bool:
    return number.digits >= 3 and number.value < 100


def _in_row(number: Number, place: Mark) -> bool:
    own = Mark(*number.box)
    return own.gap_down(place) < 0 and abs(own.height - place.height) < 0.25 * place.height


def _in_column(one: Number, other: Number) -> bool:
    """Tell whether two numbers stand in one panel, one above the other."""
    first, second = Mark(*one.box), Mark(*other.box)
    return first.gap(second) < first.height and 0 < first.gap_down(second) < 4 * first.height
