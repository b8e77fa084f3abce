"""What the position editor asks of a worker process."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.formats import files
from qtmines.screenshots.reading import Box, NoBoardFound, Reading

if TYPE_CHECKING:
    from PIL.Image import Image

    from qtmines.wording.explanation import Explanation

PREVIEW_SIDE = 1600  # Pixels.


class Analysis(NamedTuple):
    hint: Explanation | None = None  # None if the position is impossible.
    fault: str = ""
    conflicts: frozenset[Cell] = frozenset()
    standard_total: int | None = None  # To offer, if the position has no total.


class Pixels(NamedTuple):
    width: int
    height: int
    rgb: bytes


class Screenshot(NamedTuple):
    """A picture, decoded and made small here so that the window need not do it."""

    data: bytes
    size: tuple[int, int]
    whole: Pixels
    reading: Reading | None = None
    board: Pixels | None = None  # What lies in the reading's box.
    failure: str = ""  # Why there is no reading.


def examine(position: Position) -> Analysis:
    from qtmines.solver.logic.conflict import conflicting_numbers
    from qtmines.solver.logic.probability import ImpossiblePosition, solve, standard_total
    from qtmines.wording import hints

    try:
        odds = solve(position)
    except ImpossiblePosition as error:
        return Analysis(fault=str(error), conflicts=conflicting_numbers(position))
    known = frozenset() if odds.safe else odds.mined  # Pointing out a mine would delay the guess.
    usual = standard_total(position) if position.mines is None else None
    return Analysis(hints.hint(position, known, odds, to_safe=True), standard_total=usual)


def read_picture(
    data: bytes | Path,
    box: Box | None = None,
    size: tuple[int, int] | None = None,
    on_show: Position | None = None,
) -> Screenshot:
    from qtmines.screenshots import reader
    from qtmines.screenshots.decode import decode

    if isinstance(data, Path):
        with files.naming(data):
            return read_picture(files.content(data), box, size, on_show)
    reading, failure = None, ""
    try:
        reading = reader.read(data, box, size, on_show)
    except NoBoardFound as error:
        failure = str(error)
    picture = decode(data)
    board = _preview(picture.crop(reading.box)) if reading else None
    return Screenshot(data, picture.size, _preview(picture), reading, board, failure)


def _preview(picture: Image) -> Pixels:
    small = picture.reduce(-(-max(picture.size) // PREVIEW_SIDE))
    return Pixels(*small.size, small.tobytes())
