"""Reading replays, beside ms_toollib's parse and analysis of the same files, in processor time.

Run as `python3 scripts/dev.py run bench_replays FOLDER`, on a folder with real expert replays.
The exit status is 1 if the target is missed.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from qtmines.core.record import Record
from qtmines.core.rules import Level
from qtmines.formats import files

ROUNDS = 31
TARGET = 3
PEERS = {".avf": "AvfVideo", ".evf": "EvfVideo", ".rmv": "RmvVideo"}  # It aborts on some .mvf.


def peer(path: Path) -> None:
    video = getattr(import_module("ms_toollib"), PEERS[path.suffix])(str(path))
    video.parse()
    video.analyse()


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def is_expert(path: Path) -> bool:
    replay = files.read(path) if path.suffix in PEERS else None
    return isinstance(replay, Record) and replay.rules.level is Level.EXPERT


def main() -> int:
    paths = [path for folder in sys.argv[1:] for path in sorted(Path(folder).iterdir())]
    totals = [0.0, 0.0]
    for path in filter(is_expert, paths):
        both = partial(files.read, path), partial(peer, path)
        rounds = [[seconds(work) for work in both] for _round in range(ROUNDS)]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        totals = [totals[0] + ours, totals[1] + theirs]
        print(f"{path.name}: {ours * 1000:.1f} and {theirs * 1000:.1f} ms, {ours / theirs:.1f}")
    if not totals[1]:
        sys.exit("Name a folder that has expert replays.")
    print(f"all: ratio {totals[0] / totals[1]:.1f} (target {TARGET})")
    return int(totals[0] > TARGET * totals[1])


if __name__ == "__main__":
    sys.exit(main())
