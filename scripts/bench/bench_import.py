"""How `qtmines import` scales: processor time and peak memory for a small and a large archive.

Run as `python3 scripts/dev.py run bench_import [GAMES]`, on Linux. The large archive has GAMES
expert replays (10,000 unless told) and the small one a tenth. The exit status is 1 on a miss.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bench.bench_history import played
from qtmines.core.record import Point
from qtmines.core.rules import Level
from qtmines.formats import files

BOARDS = 40
POINTS = 6000  # About what a real expert replay has.
TARGET = 1.2  # For the time of one game, and for the memory.


class Cost(NamedTuple):
    seconds: float  # Of processor time, in all processes.
    megabytes: float  # The sum of each process's peak.


def replays(count: int) -> Iterator[bytes]:
    """Each has a player's name of its own, which makes it a different game."""
    games = []
    for seed in range(BOARDS):
        record, chance = played(Level.EXPERT, seed), random.Random(seed)
        record.player, record.path, x, y = "#" * 8, [], 900, 500
        for number in range(POINTS):
            x, y = x + 4 * chance.randint(-2, 2), y + 4 * chance.randint(-2, 2)
            record.path.append(Point(record.time_ms * number // POINTS, x % 1920, y % 1024))
        games.append(files.serialise(record, ".evf"))
    for number in range(count):
        yield games[number % BOARDS].replace(b"#" * 8, b"%08d" % number, 1)


def peaks(pid: int) -> dict[int, int]:
    """Return the peak resident kilobytes of a process and of its children."""
    found = {}
    with suppress(OSError, IndexError):
        for each in (pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())):
            found[each] = int(
                Path(f"/proc/{each}/status").read_text().split("VmHWM:")[1].split()[0]
            )
    return found


def cost(archive: Path, home: Path) -> Cost:
    command = [sys.executable, "-m", "qtmines", "import", "--mine", str(archive)]
    before, kilobytes = os.times(), dict[int, int]()
    variables = os.environ | {"QTMINES_HOME": str(home)}
    with subprocess.Popen(command, env=variables, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            kilobytes |= peaks(process.pid)
            time.sleep(0.2)
    if process.returncode:
        sys.exit("The import failed.")
    return Cost(sum(os.times()[2:4]) - sum(before[2:4]), sum(kilobytes.values()) / 1024)


def main() -> int:
    many = int(sys.argv[1]) if sys.argv[1:] else 10_000
    costs = []
    for count in (many // 10, many):
        with tempfile.TemporaryDirectory() as folder:
            archive, home = Path(folder, "archive"), Path(folder, "home")
            archive.mkdir()
            for number, data in enumerate(replays(count)):
                (archive / f"{number}.evf").write_bytes(data)
            first, again = cost(archive, home), cost(archive, home)
            stored = (home / "history.sqlite").stat().st_size / count / 1000
        costs.append(Cost(first.seconds / count, first.megabytes))
        print(
            f"{count} games: {first.seconds / count * 1000:.1f} ms and {stored:.0f} kB each,"
            f" {first.megabytes:.0f} MB; again: {again.seconds / count * 1000:.2f} ms each"
        )
    ratios = [large / small for small, large in zip(*costs, strict=True)]
    print(f"ratios: time of a game {ratios[0]:.2f}, memory {ratios[1]:.2f} (target {TARGET})")
    return int(max(ratios) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
