"""Reading the same part of the screen again and again, while somebody plays there."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from qtmines.core.grid import Cell
from qtmines.core.loss import Loss
from qtmines.core.position import COVERED, Edge, Position
from qtmines.screenshots import reader, same_game
from qtmines.screenshots.grabs import PAINT, Frame, Grab, contrast, picture_of
from qtmines.screenshots.lost_game import FEWEST_SHOWN
from qtmines.screenshots.reading import Box, NoBoardFound, Reading

_BORDER_SAMPLES, _BORDER_TOLERANCE = 24, 24
_MOST_UNSURE = 0.1  # More than this share is no new game, but something over the old one.
_SIGN_CONTRAST = 50
_BEYOND_CUT = 2  # Cells. More of the board may come into view there.
_MOST_PRESSED = 9  # Cells, under a chord.


class Sighting(NamedTuple):
    reading: Reading
    border: tuple[bytes, ...]  # How the board's surroundings looked when it was found.


class Earlier(NamedTuple):
    sighting: Sighting
    corrected: Position  # As the player has it now.


def locate(screens: Sequence[Frame]) -> tuple[int, Reading] | None:
    """Search whole screens, and return the first that shows a board, with its reading."""
    for index, frame in enumerate(screens):
        with suppress(NoBoardFound):
            reading = reader.read(picture_of(frame))
            if not reading.position.is_unread:
                return index, reading
    return None


def first_look(
    frame: Frame, box: Box, size: tuple[int, int], earlier: Earlier | None
) -> Sighting | None:
    """Read the surroundings of a board that was located, or that the player has marked."""
    picture = picture_of(frame)
    reading = _read_at(picture, box, size, earlier)
    if earlier and reading and reading.continues and reading.cut:
        # An edge that was cut only because a window lay beside it may be in view by now.
        fresh = _read_at(picture, box, size, None)
        ended = earlier.sighting.reading.cut - fresh.cut if fresh else frozenset()
        reading = replace(
            reading, cut=reading.cut - ended, unsure_edges=reading.unsure_edges - ended
        )
    return _sighting(picture, reading)


def watched(reading: Reading) -> Box:
    """Return the part of the picture in which a change is news."""
    left, top, right, bottom = reading.box
    depth = _BEYOND_CUT * (right - left) // reading.grid.width
    up, onward, down, back = (depth * (edge in reading.cut) for edge in Edge)
    return left - back, top - up, right + onward, bottom + down


def fingerprint(grab: Grab, sighting: Sighting) -> int:
    """It is equal for equal pixels on the board."""
    return hash(grab.image().crop(watched(sighting.reading)).tobytes())


def is_in_place(grab: Grab, sighting: Sighting) -> bool:
    """Tell at a glance whether the board's surroundings are as they were."""
    return _is_like(sighting.border, _border(grab.image(), sighting.reading))


def next_look(frame: Frame, earlier: Earlier) -> Sighting | None:
    """Return the earlier sighting itself if nothing is new, and None if the board has gone."""
    (last, border), corrected = earlier
    picture = picture_of(frame)
    has_stayed = _is_like(border, _border(picture, last))
    with suppress(NoBoardFound):
        reading = reader.read_next(picture, last, corrected, search=False)
        # Numbers prove that a board has stayed. A cut one may have come further into view.
        if has_stayed or (_has_numbers(last) and not corrected.cut):
            if not has_stayed:  # The edge of a window that lies over the board passes for mines.
                reading = replace(reading, loss=last.loss)
            elif not reading.loss:
                reading = replace(reading, loss=_mines_shown_since(last, reading))
            if _is_press(picture, last, reading):
                return earlier.sighting
            reading = replace(reading, unsure=reading.unsure | _behind_us(picture, reading))
            reading = same_game.as_last_seen(_last_known(reading, last), last)
            border = border if reading.cut == last.cut else _border(picture, reading)
            return Sighting(reading, border)
    if not has_stayed or not contrast(picture, last.box):
        return None
    new_game = _read_at(picture, last.box, (last.grid.width, last.grid.height), earlier)
    if new_game and _has_numbers(last) and (lost := _last_known(new_game, last)).loss:
        return Sighting(lost, border)
    is_hidden = new_game and len(new_game.unsure) > new_game.grid.size * _MOST_UNSURE
    return None if is_hidden else _sighting(picture, new_game)


def _read_at(
    picture: Image.Image, box: Box, size: tuple[int, int], earlier: Earlier | None
) -> Reading | None:
    """A search keeps what is known of the game, so the box alone is the second choice."""
    half_a_cell = (box[2] - box[0]) / size[0] / 2
    with suppress(NoBoardFound):
        if earlier:
            found = reader.read_next(picture, earlier.sighting.reading, earlier.corrected)
        else:
            found = reader.read(picture)
        is_there = all(abs(a - b) < half_a_cell for a, b in zip(found.box, box, strict=True))
        if is_there and (found.grid.width, found.grid.height) == size:
            return found
    with suppress(NoBoardFound):
        return reader.read(picture, box, size)
    return None


def _sighting(picture: Image.Image, reading: Reading | None) -> Sighting | None:
    if not reading or reading.position.is_unread:
        return None
    return Sighting(reading, _border(picture, reading))


def _border(picture: Image.Image, reading: Reading) -> tuple[bytes, ...]:
    """Sample the strip outside each edge. It changes when a board moves or grows, not in play."""
    left, top, right, bottom = reading.box
    near, far = 3, 12
    outer = watched(reading)
    strips = (
        (left, min(top - far, outer[1]), right, top - near),
        (left, bottom + near, right, max(bottom + far, outer[3])),
        (min(left - far, outer[0]), top, left - near, bottom),
        (right + near, top, max(right + far, outer[2]), bottom),
    )
    sizes = [(_BORDER_SAMPLES, 3)] * 2 + [(3, _BORDER_SAMPLES)] * 2
    return tuple(
        picture.crop(strip).resize(size, Image.Resampling.NEAREST).convert("L").tobytes()
        for strip, size in zip(strips, sizes, strict=True)
    )


def _is_like(border: tuple[bytes, ...], other: tuple[bytes, ...]) -> bool:
    return all(
        sum(abs(a - b) > _BORDER_TOLERANCE for a, b in zip(one, two, strict=True)) < len(one) / 8
        for one, two in zip(border, other, strict=True)
    )


def _has_numbers(reading: Reading) -> bool:
    return any(0 < number < COVERED for number in reading.position.numbers)


def _mines_shown_since(last: Reading, reading: Reading) -> Loss | None:
    """Mines that appear all at once end a game, even if a dialog hides the one that was hit."""
    mines = reading.shown_mines - reading.unsure
    are_new = (last.loss or not last.shown_mines) and mines <= {*last.position.covered()}
    return Loss(mines) if are_new and len(mines) >= FEWEST_SHOWN else None


def _behind_us(picture: Image.Image, reading: Reading) -> frozenset[Cell]:
    """Return the cells whose middle our own window hides."""
    grid = reading.grid
    middles = picture.resize((grid.width, grid.height), Image.Resampling.NEAREST, reading.box)
    return frozenset(c for c in range(grid.size) if middles.getpixel(grid.place(c)[::-1]) == PAINT)


def _last_known(reading: Reading, last: Reading) -> Reading:
    """Many games put a dialog over a lost board. The position before the loss shows more then."""
    if not reading.loss or len(reading.unsure) <= len(last.unsure):
        return reading
    # The dialog's own letters and icons may pass for mines, but they lie on open cells too.
    on_open_cells = reading.loss.mines.difference(last.position.covered())
    if len(on_open_cells) > len(reading.loss.mines) / 4 or reading.loss.hit in on_open_cells:
        return replace(reading, loss=None)
    return replace(last, loss=reading.loss, mines=reading.mines)


def _is_plain(picture: Image.Image, reading: Reading, cell: int) -> bool:
    """Tell whether the middle of a cell bears no sign."""
    (left, top, right, bottom), (row, column) = reading.box, reading.grid.place(cell)
    width, height = (right - left) / reading.grid.width, (bottom - top) / reading.grid.height
    x, y = left + (column + 0.3) * width, top + (row + 0.3) * height
    return contrast(picture, (x, y, x + 0.4 * width, y + 0.4 * height)) < _SIGN_CONTRAST


def _is_press(picture: Image.Image, last: Reading, reading: Reading) -> bool:
    """Tell whether only the pointer has changed the picture.

    A cell that is held down or pointed at looks odd, or just like an open blank. But a real blank
    opens its neighbours.
    """
    was, now = "".join(last.rows), "".join(reading.rows)
    changed = {cell for cell, mark in enumerate(now) if mark != was[cell]}
    doubted = reading.unsure - last.unsure
    if not changed:
        return 0 < len(doubted) <= _MOST_PRESSED and all(
            now[cell] == "H" and _is_plain(picture, reading, cell) for cell in doubted
        )
    beside = {near for cell in changed for near in reading.grid.around(cell)}
    return (
        len(changed) <= _MOST_PRESSED
        and all((was[cell], now[cell]) == ("H", "0") for cell in changed)
        and any(now[cell] in "HF" for cell in beside)
    )
