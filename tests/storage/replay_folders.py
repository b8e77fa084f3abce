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
