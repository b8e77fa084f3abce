"""Time hints on expert boards against one exact probability pass, in turns.

    python3 scripts/dev.py run bench_hint [--games N]

A simulated player asks for a hint before every move and follows it, with lucky guesses. Half
of the games are played without flags. A hint's time is that of all its steps, which is when
the first can be shown. All times are CPU times. The exit status is 1 if the target is missed.
"""

import argparse
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from bench.bench_solver import cpu_ms
from qtmines.core.dealing import Dice, random_board
from qtmines.core.game import Game
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Position
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import LEVELS, Level, Rules
from qtmines.solver.logic.probability import solve
from qtmines.wording.explanation import Explanation
from qtmines.wording.hints import hint

TARGET = 100  # Passes, at the 99th percentile.
RULES = Rules(*LEVELS[Level.EXPERT])


def hinted(seed: int) -> Iterator[tuple[Position, Explanation, float]]:
    """Yield each position of a game with its hint, and the time that took."""
    dice = Dice(seed)
    start = dice.below(RULES.grid.size)
    game = Game(Record(RULES, random_board(RULES, start, dice)))
    game.play(Move(0, Action.OPEN, start))
    known: frozenset[Cell] = frozenset()
    while not game.status.is_over:
        position = game.position()
        told = hint(position, known)  # This also warms the caches, as a second hint finds them.
        yield position, told, cpu_ms(partial(hint, position, known))
        known |= told.mined
        for cell in told.mined - game.flags if seed % 2 else ():
            game.play(Move(0, Action.FLAG, cell))
        lucky = told.guess - game.board.mines
        if told.guess and not lucky:
            lucky = frozenset(dice.draw(sorted(set(position.covered()) - game.board.mines), 1))
        for cell in told.safe | lucky:
            game.play(Move(0, Action.OPEN, cell))


def kind(told: Explanation) -> str:
    if told.guess:
        return "guesses"
    if any(step.claim and step.claim.mines_left is not None for step in told.steps):
        return "counts"
    if any(step.letters for step in told.steps):
        return "chains, cases"
    return "one to three numbers"


def main() -> int:
    parser = argparse.ArgumentParser(description="Time hints against one probability pass.")
    parser.add_argument("--games", type=int, default=40)
    times: dict[str, list[float]] = defaultdict(list)
    passes = []
    for seed in range(parser.parse_args().games):
        for position, told, ms in hinted(seed):
            times[kind(told)].append(ms)
            opened = RULES.grid.size - position.numbers.count(COVERED)
            if 0.2 <= opened / (RULES.grid.size - RULES.mines) <= 0.8:
                passes.append(cpu_ms(partial(solve, position)))
    one_pass = statistics.mean(passes)
    times["all"] = [ms for some in times.values() for ms in some]
    print(f"One pass: {one_pass:.2f} ms. Passes for each hint:")
    print(f"{'':22}{'Hints':>7}{'Median':>8}{'p99':>7}{'Most':>7}")
    for name, some in times.items():
        ratios = sorted(ms / one_pass for ms in some)
        p99 = ratios[len(ratios) * 99 // 100]
        print(f"{name:22}{len(some):7}{statistics.median(ratios):8.0f}{p99:7.0f}{ratios[-1]:7.0f}")
    print(f"Target: p99 of all at most {TARGET}")
    return int(p99 > TARGET)


if __name__ == "__main__":
    sys.exit(main())
