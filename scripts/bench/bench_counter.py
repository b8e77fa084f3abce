"""Score the reading of drawn mine counters, half of them beside a timer that is a trap.

    python3 scripts/dev.py run bench_counter [--pictures N] [--seed N]

The fonts are ones that the networks were not trained on, where any is installed. The exit status
is 1 if a wrong total is taken. bench_screenshots scores the counters of real pictures.
"""

import argparse
from collections import Counter, defaultdict
from random import Random

from qtmines.screenshots.counter.total import with_total
from screenshots.headers import STYLES, any_game, with_header
from screenshots.symbols import system_fonts
from screenshots.train_signs import is_held_back

COLUMNS = ("taken", "offered", "missed", "wrong offer", "wrong total")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    fonts = [font for font in system_fonts() if is_held_back(font)]
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for index in range(options.pictures):
        random = Random(f"{options.seed} {index}")
        style, is_trap = STYLES[index % len(STYLES)], index % 2 == 1
        game = any_game(random, is_trap)
        reading = with_total(*with_header(random, game, style, fonts))
        if reading.mines is not None:
            result = "taken" if reading.mines == game.mines else "wrong total"
        elif reading.offered_mines is not None:
            result = "offered" if reading.offered_mines == game.mines else "wrong offer"
        else:
            result = "missed"
        if result == "wrong total":
            print(f"{index}: {reading.mines} for {game.mines}, from {reading.numbers}")
        tallies[f"{style}, {'trap' if is_trap else 'standard'}"][result] += 1
    print("", *COLUMNS, sep=" | ")
    for kind, tally in sorted(tallies.items()):
        print(kind, *(tally[column] for column in COLUMNS), sep=" | ")
    return any(tally["wrong total"] for tally in tallies.values())


if __name__ == "__main__":
    raise SystemExit(main())
