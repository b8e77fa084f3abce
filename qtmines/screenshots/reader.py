"""Read a position from a picture: find the cells, group them by look, and name the groups."""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil

from PIL import Image

from qtmines.base.i18n import _
from qtmines.core.grid import Grid
from qtmines.core.position import COVERED, Position
from qtmines.core.rules import MAX_SIDE
from qtmines.screenshots.attempt import Attempt
from qtmines.screenshots.counter.total import with_total
from qtmines.screenshots.decode import decode, within_memory
from qtmines.screenshots.lost_game import with_loss
from qtmines.screenshots.reading import Box, NoBoardFound, Reading
from qtmines.screenshots.search import attempts, attempts_in_box
from qtmines.screenshots.stamp import HEADER_VALUES, has_stamp, stamp_in

_MOST_CELLS = 500  # Once so many are read, the search for a better board ends.
_SMALLEST_CELL = 6  # Pixels, when the player gives the size.
_MISREAD = 2  # Numbers that a hint's marks may change in a screenshot of our own window.
_OTHER_BOARDS = 2  # Our window shows the last picture too, so the next board may still be ours.


def read(
    data: bytes,
    box: Box | None = None,
    size: tuple[int, int] | None = None,
    on_show: Position | None = None,
) -> Reading:
    """Read a picture's file. `box` says roughly where the board is, `size` its columns and rows.

    `on_show` is what our own window shows. Any other board in the picture is preferred to it.
    """
    picture = decode(data)
    with within_memory():
        return _completed(picture, _search(picture, box, size, on_show), None)


def _completed(picture: Image.Image, reading: Reading, last: Reading | None) -> Reading:
    """Add what the picture tells beyond its cells. `last` is the same game's previous reading."""
    return with_total(picture, with_loss(picture, reading), last)


def _search(
    picture: Image.Image, box: Box | None, size: tuple[int, int] | None, on_show: Position | None
) -> Reading:
    whole = (0, 0, *picture.size)
    if box or size:
        grid = Grid(*size) if size else None
        found = attempts_in_box(picture, _checked_box(picture, box or whole, grid), grid)
        best = _best(found, 4 * _MOST_CELLS)
    elif own := _stamp(picture):
        return own
    else:
        best = _best(attempts(picture, whole), _MOST_CELLS)
        if best and on_show:
            best = _other_than(on_show, picture, best)
    if not best or not (size or best.is_board):
        raise NoBoardFound(_("No Minesweeper board was found in the picture."))
    if best.is_poor:
        return replace(best.reading, unsure=frozenset(range(best.reading.grid.size)))
    return best.reading


def _other_than(on_show: Position, picture: Image.Image, first: Attempt) -> Attempt:
    """While a board tells nothing new, paint it out and search again."""
    best = last = first
    for _search in range(_OTHER_BOARDS):
        if _new_numbers(best.reading, on_show) > _MISREAD:
            break
        picture.paste("grey", last.reading.box)
        found = _best(attempts(picture, (0, 0, *picture.size)), _MOST_CELLS)
        if not found or not found.is_board or found.is_poor:
            break
        last = found
        best = max(best, found, key=lambda one: _new_numbers(one.reading, on_show))
    return best


def _new_numbers(reading: Reading, known: Position) -> int:
    numbers = reading.position.numbers
    if reading.grid != known.grid:
        return len(numbers) - numbers.count(COVERED)
    return sum(new not in (old, COVERED) for new, old in zip(numbers, known.numbers, strict=True))


def _stamp(picture: Image.Image) -> Reading | None:
    top = max(0, picture.height - ceil(HEADER_VALUES / 3 / picture.width))
    last_rows = picture.crop((0, top, *picture.size))
    return stamp_in(picture.tobytes()) if has_stamp(last_rows.tobytes()) else None


def _checked_box(picture: Image.Image, box: Box, grid: Grid | None) -> Box:
    """Return a box with its corners in order and inside the picture."""
    left, right = sorted(min(max(round(x), 0), picture.width) for x in box[::2])
    top, bottom = sorted(min(max(round(y), 0), picture.height) for y in box[1::2])
    grid = grid or Grid(1, 1)
    if not (1 <= grid.width <= MAX_SIDE and 1 <= grid.height <= MAX_SIDE):
        raise NoBoardFound(_("A board has 1 to {most} columns and rows.").format(most=MAX_SIDE))
    if min((right - left) / grid.width, (bottom - top) / grid.height) < _SMALLEST_CELL:
        raise NoBoardFound(_("The box is too small for a board of that size."))
    return left, top, right, bottom


def _best(found: Iterable[Attempt], cells_left: int) -> Attempt | None:
    best = None
    for attempt in found:
        if not best or attempt.agreeing > best.agreeing:
            best = attempt
        cells_left -= attempt.reading.grid.size
        if best.is_convincing or cells_left < 0:
            break
    return best
