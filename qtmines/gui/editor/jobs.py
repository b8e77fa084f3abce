"""What the position editor asks of a worker process."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from qtmines.core.grid import Cell
from qtmines.core.loss import Loss
from qtmines.core.position import Edge, Position
from qtmines.formats import files
from qtmines.screenshots.reading import Box, NoBoardFound, Reading

if TYPE_CHECKING:
    from PIL.Image import Image

    from qtmines.screenshots.grabs import Grab
    from qtmines.wording.explanation import Explanation

PREVIEW_SIDE = 1600  # Pixels.


class Analysis(NamedTuple):
    hint: Explanation | None = None  # None if the position is impossible.
    fault: str = ""
    conflicts: frozenset[Cell] = frozenset()
    standard_total: int | None = None  # To offer, if the position has no total.
    question: Cell | Edge | None = None  # The doubt that keeps a safe cell from being proven.


class Pixels(NamedTuple):
    width: int
    height: int
    rgb: bytes


class Screenshot(NamedTuple):
    """A picture, decoded and made small here so that the window need not do it."""

    data: bytes
    size: tuple[int, int]  # Once it is straightened, as `whole` is.
    whole: Pixels
    reading: Reading | None = None
    board: Pixels | None = None  # What lies in the reading's box.
    failure: str = ""  # Why there is no reading.
    tilt: float = 0


def examine(
    position: Position,
    look_alikes: tuple[frozenset[Cell], ...] = (),
    skipped: frozenset[Cell] = frozenset(),
) -> Analysis:
    """`skipped` are unsure cells that the player does not want to be asked about."""
    from qtmines.solver.coach.question import question
    from qtmines.solver.logic.conflict import conflicting_numbers
    from qtmines.solver.logic.probability import ImpossiblePosition, solve, standard_total
    from qtmines.wording import hints

    try:
        odds = solve(position)
    except ImpossiblePosition as error:
        return Analysis(fault=str(error), conflicts=conflicting_numbers(position))
    known = frozenset() if odds.safe else odds.mined  # Pointing out a mine would delay the guess.
    usual = standard_total(position) if position.mines is None else None
    asked = None if odds.safe else question(position, look_alikes, skipped)
    hint = hints.hint(position, known, odds, to_safe=True)
    return Analysis(hint, standard_total=usual, question=asked)


def examine_lost(position: Position, loss: Loss) -> Analysis:
    """The verdict on a game that is over takes the place of the hint."""
    from qtmines.solver.logic.probability import ImpossiblePosition, solve
    from qtmines.wording.loss import explain_loss

    try:
        return Analysis(explain_loss(position, loss, solve(position))[1])
    except ImpossiblePosition:
        return examine(position)


def read_picture(
    data: bytes | Path, window: Grab, on_show: Position, last: tuple[Reading, Position] | None
) -> Screenshot:
    """`last` is the picture before, and the position that the player made of it.

    Our own `window` is left out by its pixels or, in a scaled picture, by the position `on_show`.
    """
    from qtmines.screenshots import reader
    from qtmines.screenshots.grabs import without_window

    def read(picture: Image) -> Reading:
        if own := reader.stamped(picture):
            return own
        picture = without_window(picture, window)
        if last:
            return reader.read_next(picture, *last, on_show=on_show)
        return reader.read(picture, on_show=on_show)

    if isinstance(data, Path):
        with files.naming(data):
            return _read(files.content(data), read)
    return _read(data, read)


def read_box(data: bytes, tilt: float, box: Box, size: tuple[int, int]) -> Screenshot:
    from qtmines.screenshots import reader

    return _read(data, partial(reader.read, box=box, size=size, tilt=tilt), tilt)


def unread(picture: Image, failure: str, data: bytes = b"", tilt: float = 0) -> Screenshot:
    return Screenshot(data, picture.size, _preview(picture), failure=failure, tilt=tilt)


def _screenshot(picture: Image, reading: Reading, data: bytes) -> Screenshot:
    from qtmines.screenshots.tilt import straightened

    picture = straightened(picture, reading.tilt)
    board = _preview(picture.crop(reading.box))
    return Screenshot(data, picture.size, _preview(picture), reading, board, tilt=reading.tilt)


def _read(data: bytes, read: Callable[[Image], Reading], tilt: float = 0) -> Screenshot:
    from qtmines.screenshots.decode import decode, within_memory
    from qtmines.screenshots.tilt import straightened

    picture = decode(data)
    with within_memory():
        try:
            return _screenshot(picture, read(picture), data)
        except NoBoardFound as error:
            return unread(straightened(picture, tilt), str(error), data, tilt)


def _preview(picture: Image) -> Pixels:
    small = picture.reduce(-(-max(picture.size) // PREVIEW_SIDE))
    return Pixels(*small.size, small.tobytes())
