"""Read a position from a picture: find the cells, group them by look, and name the groups."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from math import ceil

from PIL import Image

from qtmines.base.i18n import _
from qtmines.core.grid import Grid
from qtmines.core.position import Position
from qtmines.core.rules import MAX_SIDE
from qtmines.screenshots import same_game
from qtmines.screenshots.attempt import ReadAttempt
from qtmines.screenshots.axis import CellAxis
from qtmines.screenshots.cells import Cells
from qtmines.screenshots.counter.total import with_total
from qtmines.screenshots.decode import decode, within_memory
from qtmines.screenshots.lattice import Lattice
from qtmines.screenshots.lost_game import with_loss
from qtmines.screenshots.own_window import OwnWindow
from qtmines.screenshots.reading import Box, NoBoardFound, Reading
from qtmines.screenshots.same_game import Taught
from qtmines.screenshots.search import BoardSearch
from qtmines.screenshots.stamp import HEADER_VALUES, has_stamp, stamp_in
from qtmines.screenshots.surround import KnownEdges
from qtmines.screenshots.tilt import straightened, tilt_of, within_original

_MOST_CELLS = 500  # Once so many are read, the search for a better board ends.
_SMALLEST_CELL = 6  # Pixels, when the player gives the size.
_OWN_BOARDS = 3  # Our window shows the last picture too, and that may show our window.
_ANCHORS = 5  # So many numbers in their old places show that a board has not moved.

Source = bytes | Image.Image
"""A file's content, or a picture in RGB."""


def read(
    source: Source,
    box: Box | None = None,
    size: tuple[int, int] | None = None,
    on_show: Position | None = None,
    tilt: float = 0,
) -> Reading:
    """Read a picture. `box` says roughly where the board is, `size` its columns and rows.

    `on_show` is what our own window shows. Any other board in the picture is preferred to it.
    `tilt` is that of an earlier reading, if the box was drawn on the straightened picture.
    """
    picture = decode(source) if isinstance(source, bytes) else source
    with within_memory():
        if box or size:
            reading = _in_box(picture, box, Grid(*size) if size else None, tilt)
        else:
            reading = stamped(picture) or _found(
                picture, {}, OwnWindow([on_show] if on_show else [])
            )
        return _completed(straightened(picture, reading.tilt), reading, None)


def read_next(
    source: Source,
    last: Reading,
    corrected: Position,
    search: bool = True,
    on_show: Position | None = None,
) -> Reading:
    """Read the picture after `last`, whose position the player has made into `corrected`.

    The board is looked for where it was, and then elsewhere unless `search` is off. If the game is
    the same it keeps its total and edges. What corrections taught about the skin is always kept.
    """
    picture = decode(source) if isinstance(source, bytes) else source
    window = OwnWindow([on_show or corrected, corrected, last.position], last)
    corrected = corrected if corrected.grid == last.grid else last.position
    with within_memory():
        if own := stamped(picture):
            return own
        taught = same_game.taught_by(last, corrected)
        reading = _in_place(picture, last, corrected, taught)
        # New doubts may mean that the board has moved a little, and few numbers cannot show it.
        is_anchored = reading is not None and _is_anchored(last, corrected)
        doubts = len(reading.unsure) if reading else 0
        if search and not (is_anchored and doubts <= len(corrected.unsure) + 2):
            with suppress(NoBoardFound):
                found = _found(picture, taught, window)
                reading = reading if is_anchored and doubts <= len(found.unsure) else found
        if not reading:
            raise _no_board()
        picture = straightened(picture, reading.tilt)
        if same_game.continues(reading, last, corrected):
            reading = same_game.carried_on(reading, last, corrected)
        is_known = reading.continues and bool(same_game.opened(last, corrected))
        reading = _completed(picture, reading, last if is_known else None)
        return same_game.with_last_total(reading, last, corrected)


def _completed(picture: Image.Image, reading: Reading, last: Reading | None) -> Reading:
    """Add what the picture tells beyond its cells. `last` is the same game's previous reading."""
    return with_total(picture, with_loss(picture, reading), last)


def _in_box(picture: Image.Image, box: Box | None, grid: Grid | None, tilt: float) -> Reading:
    upright = straightened(picture, tilt)
    box = _checked_box(upright, box or (0, 0, *upright.size), grid)
    best = _best(BoardSearch(upright, {}).in_box(box, grid), 4 * _MOST_CELLS)
    if not best or not (grid or best.is_board):
        raise _no_board()
    return _trusted(best, picture, upright, tilt)


def _is_anchored(last: Reading, corrected: Position) -> bool:
    return sum(map(bool, same_game.opened(last, corrected).values())) >= _ANCHORS


def _in_place(
    picture: Image.Image, last: Reading, corrected: Position, taught: Taught
) -> Reading | None:
    """Read the cells where they were, if they show the same game."""
    if not last.memory or last.tilt or picture.size != last.memory.size:
        return None
    columns, rows = map(CellAxis.through, last.memory.lines)
    lattice, is_anchored = Lattice(columns, rows), _is_anchored(last, corrected)
    reading = None
    if is_anchored and (tuple(corrected.rows()), corrected.unsure) == (last.rows, last.unsure):
        reading = same_game.by_known_looks(last, Cells(picture, lattice).looks())
    if not reading:
        found = BoardSearch(picture, taught).on(
            lattice, KnownEdges(corrected) if is_anchored else None
        )
        reading = None if found.is_poor or found.stray else found.reading
    return reading if reading and same_game.continues(reading, last, corrected) else None


def _found(picture: Image.Image, taught: Taught, window: OwnWindow) -> Reading:
    """Search the whole picture: as it is, and if that leaves something open, straightened."""
    best, upright, tilt = _other_than(window, picture, taught), picture, 0.0
    is_read = best is not None and best.is_convincing
    if not (is_read and best and best.is_framed) and (angle := tilt_of(picture, not is_read)):
        turned = straightened(picture, angle)
        found = _other_than(window, turned, taught)
        if found and (not best or found.score > best.score):
            best, upright, tilt = found, turned, angle
    if not best:
        raise _no_board()
    return _trusted(best, picture, upright, tilt)


def _other_than(window: OwnWindow, picture: Image.Image, taught: Taught) -> ReadAttempt | None:
    """While a board only repeats our own window, paint it out and search again."""
    ours: list[ReadAttempt] = []
    for _search in range(_OWN_BOARDS + 1):
        found = _best(BoardSearch(picture, taught).in_area((0, 0, *picture.size)), _MOST_CELLS)
        if not found or not found.is_board or (ours and found.is_poor):
            break
        if found.is_poor or not window.may_show(found.reading):
            return found
        ours.append(found)
        picture = picture.copy()
        picture.paste("grey", found.reading.box)
    best = min(ours, key=lambda one: window.likeness(one.reading), default=None)
    return best and best._replace(reading=window.with_its_doubts(best.reading))


def _trusted(best: ReadAttempt, picture: Image.Image, upright: Image.Image, tilt: float) -> Reading:
    reading = replace(best.reading, tilt=tilt)
    if tilt:
        reading = within_original(reading, picture.size, upright.size)
    if best.is_poor or reading.position.is_unread:
        return replace(reading, unsure=frozenset(range(reading.grid.size)))
    return reading


def _no_board() -> NoBoardFound:
    return NoBoardFound(_("No Minesweeper board was found in the picture."))


def stamped(picture: Image.Image) -> Reading | None:
    """Return the position that one of our own pictures carries."""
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


def _best(found: Iterable[ReadAttempt | None], cells_left: int) -> ReadAttempt | None:
    best = None
    for turn, attempt in enumerate(found):
        if attempt:
            best = max(best or attempt, attempt, key=lambda one: one.score)
            cells_left -= attempt.reading.grid.size
        # Lines may find only a part of a board, so digits get their turn unless it is framed.
        if best and (best.is_convincing or cells_left < 0) and (turn or best.is_framed):
            break
    return best
