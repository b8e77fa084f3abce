"""Opening whatever a player hands over: a picture, or a file of any format."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from qtmines.core.position import Edge, Position
from qtmines.formats import files
from qtmines.formats.limits import check_total
from qtmines.screenshots.reading import Reading, is_picture

PICTURES = (".png", ".jpg", ".jpeg")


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
        return Opened(files.parse(data, path.suffix, prefer_position=prefer_position))


def corrected(position: Position, mines: int | None, cut: frozenset[Edge] | None) -> Position:
    """Put what the player knows in place of what was read. None leaves a value as it is."""
    position = replace(
        position,
        mines=position.mines if mines is None else mines,
        cut=position.cut if cut is None else cut,
    )
    check_total(position)
    return position
