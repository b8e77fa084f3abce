"""Score the screenshot reader and the advice that rests on it, and time it.

    python3 scripts/dev.py run bench_screenshots [--altered N] [--skins N] [--seed N] [FOLDER...]

A folder holds pictures and an expected.json that gives each one's `rows`, `box` and `cut`. They
are read as they are, and then cropped, drawn on and compressed. Random skins use fonts that the
network was not trained on, where any is installed. The exit status is 1 if a target is missed.
"""

import argparse
import json
import re
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, compress, islice, product
from pathlib import Path
from random import Random
from typing import Any

from qtmines.core.position import Edge, Position
from qtmines.screenshots.decode import decode
from qtmines.screenshots.reader import read
from qtmines.screenshots.reading import NoBoardFound, Reading
from screenshots.alterations import ALTERATIONS
from screenshots.labelled import Labelled
from screenshots.scenes import encoded, scaled, screenshot
from screenshots.skins import FAMILIES, Skin
from screenshots.symbols import system_fonts
from screenshots.train_signs import is_held_back

HINT_TARGET = 0.85
_LARGEST_CELL = 40  # Pixels. Larger pictures are made smaller before they are altered, for speed.
RIGHT, MARKED, SILENT, WRONG_SIZE, NOT_FOUND = RESULTS = (
    "right",
    "wrong, marked",
    "wrong, silent",
    "wrong size",
    "not found",
)
BEYOND_CELLS = ("total", "total offered", "wrong total", "over")
COLUMNS = ("pictures", *RESULTS, "unsafe", "hint due", "hint given", *BEYOND_CELLS)

Trial = tuple[str, str, Labelled]
"""Its kind, its name and the picture."""


def labels_in(folders: Sequence[Path]) -> dict[Path, dict[str, Any]]:
    return {
        folder / name: label
        for folder in folders
        for name, label in json.loads((folder / "expected.json").read_text()).items()
    }


def labelled(path: Path, label: dict[str, Any]) -> Labelled:
    truth = Position.from_rows(label["rows"], label.get("mines"), map(Edge, label.get("cut") or ()))
    return Labelled(decode(path.read_bytes()), truth, tuple(label["box"]))


def real_pictures(folders: Sequence[Path], only: str) -> Iterator[Trial]:
    for path, label in labels_in(folders).items():
        if re.search(only, path.stem):
            yield path.parent.name, path.stem, labelled(path, label)


def altered(folders: Sequence[Path], count: int, seed: int, only: str) -> Iterator[Trial]:
    """Make `count` pictures, with each alteration as often as the others."""
    labels, shots = labels_in(folders), dict[Path, Labelled]()
    rounds = range(count if labels else 0)
    for index, path, kind in islice(product(rounds, labels, ALTERATIONS), count):
        name = f"{path.stem}-{kind.replace(' ', '-')}-{seed}-{index}"
        if re.search(only, name):
            if path not in shots:
                shots[path] = smaller(labelled(path, labels[path]), Random(path.stem))
            yield kind, name, ALTERATIONS[kind](Random(name), shots[path])


def smaller(shot: Labelled, random: Random) -> Labelled:
    """Past a cut edge lie cells with no label, so only a sliver of those is kept."""
    grid = shot.truth.grid
    top, right, bottom, left = (0.2 if edge in shot.truth.cut else 2.5 for edge in Edge)
    shot = shot.cropped(
        (*shot.point(-left, -top), *shot.point(grid.width + right, grid.height + bottom))
    )
    if shot.pitch[0] <= _LARGEST_CELL:
        return shot
    factor = random.uniform(0.6, 1) * _LARGEST_CELL / shot.pitch[0]
    return shot.resized(scaled(random, shot.picture, factor))


def random_skins(count: int, seed: int) -> Iterator[Trial]:
    fonts = [font for font in system_fonts() if is_held_back(font)]
    for index in range(count):
        random = Random(f"{seed} {index}")
        skin = Skin(random, FAMILIES[index % len(FAMILIES)], fonts)
        shot = screenshot(random, skin, desktop=random.random() < 0.3)
        yield "random skins", f"{skin.family.replace(' ', '-')}-{index}", shot


def result_of(shot: Labelled, reading: Reading | None) -> tuple[str, str]:
    """Return how well the cells were read, and what went wrong. A sliced cell may be left out."""
    if not reading:
        return NOT_FOUND, ""
    grid, true = reading.grid, shot.truth.grid
    least, most = (shot.in_view(share)[0].grid for share in (0.95, 0.5))
    cells = [true.at(*shot.place_of(reading, cell)) for cell in range(grid.size)]
    fits = least.width <= grid.width <= most.width and least.height <= grid.height <= most.height
    if not fits or None in cells:
        return WRONG_SIZE, f"{grid.width} x {grid.height} for {least.width} x {least.height}"
    marks, right = "".join(reading.rows), "".join(shot.truth.rows())
    wrong = {
        cell: f"{right[at]} as {marks[cell]}"
        for cell, at in enumerate(cells)
        if at is not None and right[at] != marks[cell]
    }
    result = RIGHT if not wrong else MARKED if wrong.keys() <= reading.unsure else SILENT
    return result, ", ".join(f"{n} {fault}" for fault, n in Counter(wrong.values()).most_common(5))


def beyond_cells(shot: Labelled, reading: Reading | None) -> list[str]:
    """Return what was made of the counter, where its total is known, and of the game's end."""
    if not reading:
        return []
    total = shot.truth.mines
    holds = (
        total and reading.mines == total,
        total and reading.offered_mines == total,
        total and reading.mines not in (None, total),
        reading.loss,
    )
    return list(compress(BEYOND_CELLS, holds))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--altered", type=int, default=1200)
    parser.add_argument("--skins", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="a pattern for the names of the pictures to try")
    parser.add_argument("--keep", type=Path, help="a folder for the pictures that are reported")
    parser.add_argument("--all", action="store_true", help="report good readings too")
    options = parser.parse_args()
    trials = chain(
        real_pictures(options.folders, options.only),
        altered(options.folders, options.altered, options.seed, options.only),
        random_skins(options.skins, options.seed),
    )
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    seconds = []
    for kind, name, shot in (trial for trial in trials if re.search(options.only, trial[1])):
        picture = shot.handed_over()
        start = time.process_time()
        try:
            reading = read(picture)
        except NoBoardFound:
            reading = None
        if shot.picture.width * shot.picture.height >= 1920 * 1080:
            seconds.append(time.process_time() - start)
        (result, detail), advice = result_of(shot, reading), shot.judge(reading)
        counts = 1, *(result == one for one in RESULTS), bool(advice.unproven), advice.is_due
        more = beyond_cells(shot, reading)
        for row in (kind, "all altered") if kind in ALTERATIONS else (kind,):
            tallies[row].update(
                dict(zip(COLUMNS, (*counts, advice.is_due and advice.is_given), strict=False))
            )
            tallies[row].update(more)
        if (
            advice.unproven
            or "wrong total" in more
            or advice.is_due > advice.is_given
            or result not in (RIGHT, MARKED)
            or options.all
        ):
            doubts = (
                f"{len(reading.unsure)} unsure, cut {[*map(str, reading.cut)]}" if reading else ""
            )
            fault = f"UNSAFE {advice.unproven[:3]}" if advice.unproven else ""
            missed = "no hint" if advice.is_due > advice.is_given else ""
            print(
                f"{name}:",
                "; ".join(filter(None, [fault, missed, result, detail, doubts, *more])),
                flush=True,
            )
            if options.keep:
                (options.keep / f"{name}.png").write_bytes(encoded(picture))
    print(*["", *COLUMNS], sep=" | ")
    for kind, tally in sorted(tallies.items()):
        print(kind, *(int(tally[column]) for column in COLUMNS), sep=" | ")
    if seconds:
        print(
            f"{len(seconds)} of 1080p or more: median {statistics.median(seconds):.2f} s "
            f"of processor time, slowest {max(seconds):.2f} s"
        )
    changed = tallies["all altered"]
    is_unsafe = any(tally["unsafe"] or tally["wrong total"] for tally in tallies.values())
    return is_unsafe or changed["hint given"] < HINT_TARGET * changed["hint due"]


if __name__ == "__main__":
    raise SystemExit(main())
