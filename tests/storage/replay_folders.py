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
    """31 games. The last are slow to read, which leaves time to stop after the first batch."""
    fill_folder(folder, range(27))
    for seed in range(96, 100):
        (folder / f"z{seed}.evf").write_bytes(replay(seed, level=(200, 200, 8000)))
    return folder
