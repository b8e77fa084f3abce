"""Time whole reviews of expert games against one exact probability pass, turn by turn.

    python3 scripts/dev.py run bench_review [--games N] [REPLAY...]
    python3 scripts/dev.py run bench_review --reckless FOLDER

Without replays it times games of a simulated player, who flags, pauses and takes needless
guesses. With --reckless it times `qtmines review` on a 200x200 game of 300 blind clicks, in
turns with the older checkout in FOLDER. All times are CPU times.
The exit status is 1 if a game misses the target.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.bench_solver import cpu_ms
from qtmines.core.dealing import Dice, random_board
from qtmines.core.game import Game
from qtmines.core.position import COVERED, Position
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import LEVELS, Level, Rules
from qtmines.formats.files import read, serialise
from qtmines.solver.coach.review import review
from qtmines.solver.logic.probability import solve

TARGET = 100
REPEATS = 5
RECKLESS_TARGET = 0.2
NEEDLESS_GUESSES = 0.02  # Of the simulated player's opens.


def simulated(seed: int) -> Record:
    """Play an expert game to the end, working from cell to nearby cell. Every guess is lucky."""
    rules, dice = Rules(*LEVELS[Level.EXPERT]), Dice(seed)
    grid, ms = rules.grid, 0
    cell = dice.below(grid.size)
    game = Game(Record(rules, random_board(rules, cell, dice)))
    game.play(Move(ms, Action.OPEN, cell))
    while not game.status.is_over:
        odds = solve(game.position())
        choices = odds.safe | (odds.mined - game.flags)
        if not choices or dice.random() < NEEDLESS_GUESSES:
            choices = frozenset(odds.chance) - game.board.mines
        row, column = grid.place(cell)
        cell = min(
            choices, key=lambda c: (abs(c // grid.width - row) + abs(c % grid.width - column), c)
        )
        ms += 3000 if dice.random() < 0.02 else 250
        game.play(Move(ms, Action.FLAG if cell in odds.mined else Action.OPEN, cell))
    return game.record


def mid_game(record: Record) -> Iterator[Position]:
    """Yield a game's positions that have 20% to 80% of the safe cells open."""
    game, size = Game(record.until(0)), record.rules.grid.size
    for move in record.moves:
        if game.play(move) and move.action in (Action.OPEN, Action.CHORD):
            position = game.position()
            if 0.2 <= (size - position.numbers.count(COVERED)) / (size - record.rules.mines) <= 0.8:
                yield position


def measure(record: Record, positions: list[Position]) -> tuple[float, float]:
    """Return the times of the review and of the mean pass, each the best of a few turns."""
    reviews, passes = [], []
    for _repeat in range(REPEATS):
        reviews.append(cpu_ms(partial(review, record)))
        passes.append(statistics.mean(cpu_ms(partial(solve, one)) for one in positions))
    return min(reviews), min(passes)


def reckless() -> Record:
    """Open 300 safe cells at random on the largest board, and then a mine."""
    rules, dice = Rules(200, 200, 8000), Dice(1)
    cell = rules.grid.size // 2 + 100
    game = Game(Record(rules, random_board(rules, cell, dice)))
    for ms in range(0, 301 * 300, 300):
        while game.cells[cell] != COVERED or cell in game.board.mines:
            cell = dice.below(rules.grid.size)
        game.play(Move(ms, Action.OPEN, cell))
    game.play(Move(301 * 300, Action.OPEN, min(game.board.mines)))
    return game.record


def command_seconds(checkout: Path, home: Path, *words: str) -> float:
    before = os.times()
    subprocess.run(
        [sys.executable, "-B", "-m", "qtmines", *words],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout), "QTMINES_HOME": str(home)},
        capture_output=True,
        check=True,
    )
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def compare_reckless(older: Path) -> int:
    with tempfile.TemporaryDirectory() as folder:
        replay = Path(folder) / "reckless.evf"  # Older checkouts read it too.
        replay.write_bytes(serialise(reckless(), replay.suffix))
        now, before = (
            command_seconds(one, Path(folder), "review", str(replay))
            for one in (Path(__file__).parents[2], older)
        )
    print(f"Reckless review: {now:.1f} s against {before:.1f} s, a ratio of {now / before:.2f}")
    print(f"Target: at most {RECKLESS_TARGET}")
    return int(now / before > RECKLESS_TARGET)


def main() -> int:
    parser = argparse.ArgumentParser(description="Time reviews against one probability pass.")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("replays", type=Path, nargs="*")
    parser.add_argument("--reckless", type=Path, metavar="FOLDER")
    args = parser.parse_args()
    if args.reckless:
        return compare_reckless(args.reckless.resolve())
    files = (read(path) for path in args.replays) if args.replays else None
    records = [
        record
        for record in files or map(simulated, range(args.games))
        if isinstance(record, Record) and record.rules.level is Level.EXPERT
    ]
    # One yardstick for all games, so that a game is not judged by how plain its own positions are.
    positions = [position for record in records for position in mid_game(record)]
    positions = positions[:: max(1, len(positions) // 100)]
    times = [measure(record, positions) for record in records]
    ratios = [review_ms / pass_ms for review_ms, pass_ms in times]
    review_ms, pass_ms = (statistics.median(column) for column in zip(*times, strict=True))
    print(f"{len(records)} games: median review {review_ms:.1f} ms, one pass {pass_ms:.2f} ms")
    print(f"Passes for each review: median {statistics.median(ratios):.0f}, most {max(ratios):.0f}")
    print(f"Target: at most {TARGET}")
    return int(max(ratios) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
