"""Reading a file, which may be done in a worker process."""

from pathlib import Path

from qtmines import documents
from qtmines.formats import files


def read_file(path: Path) -> files.Document:
    with files.naming(path):
        return documents.parse(files.content(path), path.suffix, prefer_position=True)
