"""The position that the player last analysed, kept in `analysis.json`."""

from collections.abc import Callable
from typing import Any

from qtmines.base.errors import UserError
from qtmines.core.position import Position
from qtmines.formats import files, mine
from qtmines.storage.files import JsonFile
from qtmines.storage.paths import data_folder

VERSION = 1


def load(report: Callable[[str], None]) -> Position | None:
    return _file(report).load()


def save(position: Position, report: Callable[[str], None]) -> None:
    file = _file(report)
    file.load()  # So that a newer or a damaged file is not written over.
    file.save({"position": mine.text(position)})


def _file(report: Callable[[str], None]) -> JsonFile[Position | None]:
    return JsonFile(data_folder() / "analysis.json", VERSION, _parse, report)


def _parse(stored: dict[str, Any]) -> Position | None:
    if "position" not in stored:
        return None
    if not isinstance(stored["position"], str):
        raise TypeError("position")
    try:
        return files.as_position(files.parse_text(stored["position"], prefer_position=True))
    except UserError as error:
        raise ValueError("position") from error
