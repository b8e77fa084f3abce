"""Folders of replays to import."""

from qtmines.formats import files
from tests.storage.games import finished


def replay(seed, player="Ann", **details):
    return files.serialise(finished(seed, player=player, **details), ".evf")


def fill_folder(folder, seeds, **details):
    folder.mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        (folder / f"{seed:04}.evf").write_bytes(replay(seed, ms=20_000 - 10 * seed, **details))
    return folder


def slow_folder(folder):
    """31 games. The last is slow to read, which leaves time to stop after the first batch."""
    fill_folder(folder, range(30))
    (folder / "last.evf").write_bytes(replay(99, level=(110, 110, 2400)))
    return folder
