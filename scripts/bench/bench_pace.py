"""Count how often the study across games names a planted weakness, and one that is not there.

    python3 scripts/dev.py run bench_pace [--players N] [--games N]

Every simulated game goes through the whole study, from its moves and its pointer's path. The exit
status is 1 if more than one player in twenty is given a weakness that they do not have.
"""

import argparse
import random
import sys
from collections import Counter

from bench.simulated_players import NORMAL, script, timed, weak_at
from qtmines.solver.coach.pace.across_games import GameTimes, profile
from qtmines.solver.coach.pace.findings import Task
from qtmines.solver.coach.pace.study import study

BOARDS = 150  # Of each style. Each player plays a sample of them.
MOST_WRONG = 0.05


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=40)
    parser.add_argument("--games", type=int, default=40)
    args = parser.parse_args()
    dice, wrong, players = random.Random(1), 0, 0
    scripts = {flags: [script(seed, flags) for seed in range(BOARDS)] for flags in (True, False)}
    for planted in (None, None, *NORMAL):
        named: Counter[Task | None] = Counter()
        for player in range(args.players):
            flags = player % 2 == 0 and planted is not Task.MULTI_STEP  # A flagger makes none.
            ratios, usual_ms = weak_at(planted) if planted else NORMAL, dice.uniform(150, 600)
            games = dice.sample(scripts[flags], args.games)
            records = (timed(game, dice, ratios, usual_ms)[0] for game in games)
            weakness = profile([GameTimes.of(one.key, study(one)) for one in records]).weakness
            named[weakness.task if weakness else None] += 1
        wrong += args.players - sum(named[task] for task in {None, planted})
        players += args.players
        counts = ", ".join(f"{task or 'none'} {count}" for task, count in named.most_common())
        print(f"planted {planted or 'none'}: named {counts}", flush=True)
    return int(wrong > MOST_WRONG * players)


if __name__ == "__main__":
    sys.exit(main())
