"""Opening whatever a player hands over: a picture, or a file of any format."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from qtmines.core.position import Edge, Position
from qtmines.formats import files
from qtmines.formats.errors import FormatError
from qtmines.formats.limits import check_total
from qtmines.screenshots.reading import Reading, is_picture, refusal

PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")


class Opened(NamedTuple):
    document: files.Document
    reading: Reading | None = None  # If it was a picture.


def read(path: Path, *, prefer_position: bool = False) -> Opened:
    """Every failure is a `UserError` that names the file."""
    with files.naming(path):
        data = files.content(path)
        if is_picture(data):
            from qtmines.screenshots import reader  # Loads the imaging library.

            reading = reader.read(data)
            return Opened(reading.position, reading)
        return Opened(parse(data, path.suffix, prefer_position=prefer_position))


def parse(data: bytes, suffix: str, *, prefer_position: bool) -> files.Document:
    """Read what is no picture of a kind that we read, and name any other kind."""
    try:
        return files.parse(data, suffix, prefer_position=prefer_position)
    except FormatError as error:
        raise refusal(data) or error from None


def corrected(position: Position, mines: int | None, cut: frozenset[Edge] | None) -> Position:
    """Put what the player knows in place of what was read. None leaves a value as it is."""
    position = replace(
        position,
        mines=position.mines if mines is None else mines,
        cut=position.cut if cut is None else cut,
        unsure_edges=position.unsure_edges if cut is None else frozenset(),
    )
    check_total(position)
    return position
