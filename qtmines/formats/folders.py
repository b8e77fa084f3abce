"""Finding the replays among files and folders, one at a time."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from qtmines.base.i18n import _
from qtmines.formats import files
from qtmines.formats.errors import FormatError
from qtmines.formats.replays import evfs
from qtmines.formats.table import REPLAYS


class Found(NamedTuple):
    """The bytes of one game."""

    name: str
    suffix: str
    data: bytes
    modified_at: int


class Failure(NamedTuple):
    name: str
    reason: str


def replay_files(paths: Iterable[Path]) -> Iterator[Path | Failure]:
    """Yield files in the order of their names. A link is followed, but no folder is read twice.

    In a folder, only replays count. A file that is named by itself is always tried.
    """
    visited: set[str] = set()
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 (Path's can raise)
            yield from _walk(path, visited)
        else:
            yield path


def games_in(path: Path) -> Iterator[Found | Failure]:
    try:
        if path.suffix.lower() == ".evfs" and path.is_file():
            with path.open("rb") as file:
                for number, data in enumerate(evfs.replays(file), 1):
                    yield Found(f"{path}#{number}", ".evf", data, int(path.stat().st_mtime))
        else:
            yield Found(str(path), path.suffix, files.content(path), int(path.stat().st_mtime))
    except FormatError as error:
        yield Failure(str(path), str(error))
    except OSError as error:
        message = _("The file cannot be read: {reason}.")
        yield Failure(str(path), message.format(reason=error.strerror))


def _walk(top: Path, visited: set[str]) -> Iterator[Path | Failure]:
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        if (real := os.path.realpath(folder)) in visited:
            continue
        visited.add(real)
        try:
            with os.scandir(folder) as entries:
                names = sorted((_is_folder(entry), entry.name) for entry in entries)
        except OSError as error:
            message = _("The folder cannot be read: {reason}.")
            yield Failure(str(folder), message.format(reason=error.strerror))
            continue
        for is_folder, name in names:
            # macOS leaves a "._" file of attributes beside each one that it copies.
            if not is_folder and name.lower().endswith(REPLAYS) and not name.startswith("._"):
                yield folder / name
        waiting += [folder / name for is_folder, name in reversed(names) if is_folder]


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A link that leads in a circle.
        return False
