"""Check the speed coach on one person's real games, and time its first study.

    python3 scripts/dev.py run bench_pace CAREER [--older CHECKOUT]

CAREER is a folder with `early`, `middle` and `late`, each of 50 expert wins. With --older, it
only times the first study of 200 games in a history, in turns with that checkout.
The exit status is 1 if a check fails.
"""

import argparse
import os
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median, quantiles

from bench.bench_review import command_seconds
from qtmines.core.board import Board
from qtmines.core.metrics import figures
from qtmines.core.record import PATH_UNIT, Record
from qtmines.formats.files import read, serialise
from qtmines.solver.coach.pace.across_games import Basis, GameTimes, Profile, Reference, profile
from qtmines.solver.coach.pace.efficient_line import efficient_line
from qtmines.solver.coach.pace.timing import FAR_CELLS

DRAWS = 500
MOST_NOISE, LEAST_AGREEMENT = 1 / 3, 0.9
MOST_OF_ZINI, MOST_OF_OLDER = 1.25, 0.5
ROUNDS = 3


def records_in(folder: Path) -> list[Record]:
    return [one for one in map(read, sorted(folder.iterdir())) if isinstance(one, Record)]


def against(games: Sequence[GameTimes], others: Sequence[GameTimes]) -> Profile:
    return profile(games, Reference(Basis.FILES, others))


def halves(games: list[GameTimes], dice: random.Random) -> tuple[list[GameTimes], list[GameTimes]]:
    mixed = dice.sample(games, len(games))
    return mixed[::2], mixed[1::2]


def top(found: Profile, count: int) -> list[str]:
    return [one.part.value for one in sorted(found.parts, key=lambda one: -one.gap_ms)[:count]]


def check_parts(career: dict[str, list[Record]]) -> bool:
    times = {
        name: [game for record in records if (game := GameTimes.of(record, ""))]
        for name, records in career.items()
    }
    whole, dice, noises = against(times["early"], times["late"]), random.Random(1), []
    print(f"early against late: {whole.ms / 1000:.1f} s, a gap of {whole.gap_ms / 1000:.1f} s")
    for one in whole.parts:
        print(f"  {one.part}: {one.ms / 1000:.1f} s, a gap of {one.gap_ms / 1000:+.1f} s")
    for name, games in times.items():
        draws = [against(*halves(games, dice)) for _draw in range(DRAWS)]
        widest = [max(abs(one.gap_ms) for one in draw.parts) / 1000 for draw in draws]
        sure = fmean(bool(draw.widest and not draw.widest.by_chance) for draw in draws)
        noises.append(quantiles(widest, n=20)[-1])
        print(
            f"Halves of {name}: widest gap {median(widest):.1f} s (median), {noises[-1]:.1f} s "
            f"(p95); not put down to chance in {sure:.0%}"
        )
    same = Counter[int]()
    for _draw in range(DRAWS):
        pairs = zip(halves(times["early"], dice), halves(times["late"], dice), strict=True)
        one_half, other = (against(*pair) for pair in pairs)
        same[1] += top(one_half, 1) == top(other, 1)
        same[2] += len({*top(one_half, 3)} & {*top(other, 3)}) >= 2
        same[3] += {*top(one_half, 3)} == {*top(other, 3)}
    print(
        f"Either half of early against late: the same top part in {same[1] / DRAWS:.0%}, two of "
        f"the top three in {same[2] / DRAWS:.0%}, all three in {same[3] / DRAWS:.0%}"
    )
    real_gap = max(one.gap_ms for one in whole.parts) / 1000
    return max(noises) <= MOST_NOISE * real_gap and same[1] >= LEAST_AGREEMENT * DRAWS


def check_line(records: list[Record]) -> bool:
    lines = [efficient_line(record) or [] for record in records]
    measured, grid = list(map(figures, records)), records[0].rules.grid
    ratio = sum(map(len, lines)) / sum(one.zini for one in measured)
    print(f"late: ZiNi {fmean(one.zini for one in measured):.1f}, the line {ratio:.3f} times that")
    for name, clicks, games in (
        ("line", list(map(len, lines)), [[click.cell for click in line] for line in lines]),
        ("player", [m.clicks for m in measured], [[m.cell for m in r.moves] for r in records]),
    ):
        hops = [grid.distance(*pair) for cells in games for pair in pairwise(cells)]
        travel, far = sum(hops) / len(games), sum(hop > FAR_CELLS for hop in hops) / len(games)
        print(f"  The {name}: {fmean(clicks):.1f} clicks, {travel:.0f} cells, {far:.0f} far jumps")
    return ratio <= MOST_OF_ZINI


def upside_down(record: Record) -> Record:
    """Return a game that the history takes for another."""
    assert record.board
    last = record.rules.grid.size - 1
    width, height = record.rules.width * PATH_UNIT, record.rules.height * PATH_UNIT
    return replace(
        record,
        board=Board(record.board.grid, frozenset(last - mine for mine in record.board.mines)),
        moves=[move._replace(cell=last - move.cell) for move in record.moves],
        path=[at._replace(x=width - 1 - at.x, y=height - 1 - at.y) for at in record.path],
    )


def check_speed(career: Path, late: list[Record], older: Path) -> bool:
    seconds: dict[Path, list[float]] = {Path(__file__).parents[2]: [], older: []}
    with tempfile.TemporaryDirectory() as folder:
        more, homes = Path(folder, "more"), [Path(folder, name) for name in ("now", "older")]
        more.mkdir()
        for number, record in enumerate(late):
            (more / f"{number}.evf").write_bytes(serialise(upside_down(record), ".evf"))
        for checkout, home in zip(seconds, homes, strict=True):
            command_seconds(checkout, home, "import", "--mine", os.fspath(career), os.fspath(more))
        for _round in range(ROUNDS):
            for (checkout, taken), home in zip(seconds.items(), homes, strict=True):
                count = [] if checkout == older else ["--latest", "200"]  # 1.1.0 always takes 200.
                taken.append(command_seconds(checkout, home, "review", "--across-games", *count))
                (home / "pace.json").unlink()
            print(*(f"{taken[-1]:.1f} s" for taken in seconds.values()), sep=" against ")
    now, before = map(median, seconds.values())
    print(f"The first study of 200 games: {now:.1f} s against {before:.1f} s, {now / before:.2f}")
    return now <= MOST_OF_OLDER * before


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("career", type=Path)
    parser.add_argument("--older", type=Path, metavar="CHECKOUT")
    args = parser.parse_args()
    if args.older:
        late = records_in(args.career / "late")
        return int(not check_speed(args.career.resolve(), late, args.older.resolve()))
    career = {name: records_in(args.career / name) for name in ("early", "middle", "late")}
    return int(not all([check_parts(career), check_line(career["late"])]))


if __name__ == "__main__":
    sys.exit(main())
