"""Score the screenshot reader, and time it beside the decoding of the same picture.

    python3 scripts/dev.py run bench_screenshots [--skins N] [--seed N] [--variants N] [FOLDER...]

Random skins use fonts that the network was not trained on, where any is installed. A folder holds
pictures and an expected.json that gives each one's `rows` and `box`; each is also tried scaled,
compressed and on a desktop. The exit status is 1 if a target is missed.
"""

import argparse
import json
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from qtmines.screenshots.decode import decode
from qtmines.screenshots.reader import read
from qtmines.screenshots.reading import NoBoardFound
from screenshots.scenes import encoded, on_desktop, scaled, screenshot
from screenshots.skins import FAMILIES, Skin
from screenshots.symbols import system_fonts
from screenshots.train_signs import is_held_back

SHARE_TARGET = 0.7
SECONDS_TARGET = 1.0
RIGHT, MARKED, SILENT, WRONG_SIZE, NOT_FOUND = RESULTS = (
    "right",
    "wrong, marked",
    "wrong, silent",
    "wrong size",
    "not found",
)


class Trial(NamedTuple):
    kind: str
    name: str
    data: bytes
    rows: list[str]


def random_skins(count: int, seed: int) -> Iterator[Trial]:
    fonts = [font for font in system_fonts() if is_held_back(font)]
    for index in range(count):
        random = Random(f"{seed} {index}")
        skin = Skin(random, FAMILIES[index % len(FAMILIES)], fonts)
        data, rows = screenshot(random, skin, desktop=random.random() < 0.3)
        yield Trial("random skins", f"{skin.family.replace(' ', '-')}-{index}", data, rows)


def real_pictures(folder: Path, variants: int, seed: int) -> Iterator[Trial]:
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        data, rows = (folder / name).read_bytes(), expected["rows"]
        yield Trial(folder.name, name, data, rows)
        cell = (expected["box"][2] - expected["box"][0]) / len(rows[0])
        for index in range(variants):
            random = Random(f"{seed} {name} {index}")
            side = random.choice(
                [random.uniform(12, 16), random.uniform(16, 24), cell * random.uniform(0.75, 1.5)]
            )
            picture = scaled(random, decode(data), max(12, side) / cell)
            if random.random() < 0.3:
                picture = on_desktop(random, picture)
            quality = random.choice([None, None, 90, 75, 60])
            variant = f"{Path(name).stem}-{side:.0f}px-q{quality}"
            yield Trial(f"{folder.name}, altered", variant, encoded(picture, quality), rows)


def judge(trial: Trial) -> tuple[str, int, str]:
    """Return the result, the number of unsure cells and what went wrong."""
    try:
        reading = read(trial.data)
    except NoBoardFound:
        return NOT_FOUND, 0, ""
    grid, unsure = reading.grid, len(reading.unsure)
    if (grid.width, grid.height) != (len(trial.rows[0]), len(trial.rows)):
        return (
            WRONG_SIZE,
            unsure,
            f"{grid.width} x {grid.height} for {len(trial.rows[0])} x {len(trial.rows)}",
        )
    pairs = enumerate(zip("".join(trial.rows), "".join(reading.rows), strict=True))
    wrong = {cell: f"{right} as {got}" for cell, (right, got) in pairs if right != got}
    result = RIGHT if not wrong else MARKED if wrong.keys() <= reading.unsure else SILENT
    return result, unsure, str(dict(Counter(wrong.values()).most_common(5)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--skins", type=int, default=120)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--variants", type=int, default=4)
    parser.add_argument("--keep", type=Path, help="a folder for the pictures that were misread")
    options = parser.parse_args()
    sources = [real_pictures(folder, options.variants, options.seed) for folder in options.folders]
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    seconds, ratios = [], []
    for source in (*sources, random_skins(options.skins, options.seed)):
        for trial in source:
            start = time.process_time()
            size = decode(trial.data).size
            decoded = time.process_time()
            result, unsure, detail = judge(trial)
            if size == (1920, 1080):
                seconds.append(time.process_time() - decoded)
                ratios.append(seconds[-1] / (decoded - start))
            tallies[trial.kind].update([result, "pictures"])
            tallies[trial.kind]["right, none unsure"] += result == RIGHT and not unsure
            if result != RIGHT:
                print(f"{trial.name}: {result}, {unsure} unsure {detail}", flush=True)
                if options.keep:
                    (options.keep / f"{trial.name}.png").write_bytes(encoded(decode(trial.data)))
    for kind, tally in tallies.items():
        columns = ("pictures", *RESULTS, "right, none unsure")
        print(f"{kind}: " + "; ".join(f"{tally[column]} {column}" for column in columns))
    if seconds:
        print(
            f"{len(seconds)} at 1080p: median {statistics.median(seconds):.2f} s of processor time "
            f"({statistics.median(ratios):.0f} times the decoding), slowest {max(seconds):.2f} s"
        )
    total = sum(tallies.values(), Counter[str]())
    return (
        total[RIGHT] < SHARE_TARGET * total["pictures"] or max(seconds, default=0) > SECONDS_TARGET
    )


if __name__ == "__main__":
    raise SystemExit(main())
