"""Time the ladder's puzzles, and let simulated players find their rating.

    python3 scripts/dev.py run bench_ladder [--puzzles N] [--players N]

Times are CPU times. The exit status is 1 if a target is missed.
"""

import argparse
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from statistics import mean, median, quantiles

from qtmines.core.rating import RUNG_POINTS, Outcome, Rating, Rung, chance_of_solving
from qtmines.solver.coach.ladder import ladder_puzzle
from qtmines.solver.coach.puzzles import TURNS, transformed
from qtmines.solver.proofs.walk import walk

P95_TARGET_S = 2.0
SETTLED_AFTER = 20
SKILLS = range(300, 2101, 200)  # The middle of each rung.
_SLIPS = 0.05
Player = Callable[[int, int], float]
"""The chance of solving, from the player's skill and the puzzle's difficulty."""


def careless(skill: int, difficulty: int) -> float:
    """Slips now and then, even on the easiest puzzle."""
    return (1 - _SLIPS) * chance_of_solving(skill, difficulty - 40)


def knows_or_not(skill: int, difficulty: int) -> float:
    """Solves nearly all up to a rung, and little above it, as one who lacks an idea does."""
    return 1 - _SLIPS if Rung.at(difficulty) <= Rung.at(skill) else 2 * _SLIPS


PLAYERS: dict[str, Player] = {
    "As the rating assumes": chance_of_solving,
    "Careless": careless,
    "Knows an idea or not": knows_or_not,
}


def sitting(
    player: Player, skill: int, puzzles: int, chance: random.Random
) -> list[tuple[Rating, bool]]:
    """Return the rating after each puzzle, and whether that was solved."""
    rating, results = Rating(), []
    for _puzzle in range(puzzles):
        difficulty = rating.rung.floor + chance.randrange(RUNG_POINTS)
        solved = chance.random() < player(skill, difficulty)
        rating = rating.after(difficulty, Outcome.SOLVED if solved else Outcome.MISSED)
        results.append((rating, solved))
    return results


def simulate(name: str, players: int) -> bool:
    chance = random.Random(0)
    sittings = [
        (skill, sitting(PLAYERS[name], skill, 100, chance))
        for skill in SKILLS
        for _player in range(players)
    ]

    def error(after: int) -> float:
        return median(abs(results[after - 1][0].points - skill) for skill, results in sittings)

    placed = [results[SETTLED_AFTER - 1][0].rung - Rung.at(skill) for skill, results in sittings]
    near = mean(abs(off) <= 1 for off in placed)
    solved = mean(one for _skill, results in sittings for _rating, one in results[SETTLED_AFTER:])
    print(
        f"{name}: within a rung after {SETTLED_AFTER}: {near:.0%}; median error {error(10):.0f},"
        f" {error(SETTLED_AFTER):.0f} and {error(100):.0f} after 10, {SETTLED_AFTER} and 100;"
        f" then solves {solved:.0%}"
    )
    return near >= 0.9 and 0.7 <= solved <= 0.8


def time_rung(rung: Rung, count: int) -> bool:
    seconds, made = [], []
    for seed in range(count):
        began = time.process_time()
        made.append(ladder_puzzle(rung, seed))
        seconds.append(time.process_time() - began)
    p95 = quantiles(seconds, n=20, method="inclusive")[18]
    puzzles = [rated.puzzle for rated in made]
    shapes = {min(transformed(one, n).position.numbers for n in range(TURNS)) for one in puzzles}
    lines = [len(walk(puzzle.next_step()[1])) for puzzle in puzzles]
    ideas = Counter(rated.idea.name.lower() for rated in made).most_common()
    print(
        f"Rung {rung}: median {median(seconds):.2f} s, p95 {p95:.2f} s, most {max(seconds):.2f} s;"
        f" {count - len(shapes)} repeats; first proof {median(lines):.0f} steps, most {max(lines)};"
        f" {dict(ideas)}",
        flush=True,
    )
    return p95 < P95_TARGET_S


def main() -> int:
    parser = argparse.ArgumentParser(description="Time puzzles and simulate their players.")
    parser.add_argument("--puzzles", type=int, default=200, help="on each rung")
    parser.add_argument("--players", type=int, default=200, help="of each kind and skill")
    args = parser.parse_args()
    met = [simulate(name, args.players) for name in PLAYERS]
    met += [time_rung(rung, args.puzzles) for rung in Rung]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
