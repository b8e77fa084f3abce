"""Time the solver beside Simon Tatham's Mines and ms_toollib, turn by turn in one run.

    python3 scripts/dev.py run bench_solver [--rounds N] [--sgt-mines PATH]

All times are CPU times. The exit status is 1 if a target is missed. Not for Windows, which
does not report a child's CPU time.
"""

import argparse
import importlib
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from multiprocessing import get_context
from typing import NamedTuple

from qtmines.core.game import Game
from qtmines.core.position import COVERED, Position
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import LEVELS, Level, Mode, Rules
from qtmines.solver.coach.autoplay import Player, first_cell
from qtmines.solver.deal.generate import deal
from qtmines.solver.logic.probability import solve

# Width, height and mines; boards in each turn; the greatest ratio allowed.
DEALS = [((30, 16, 99), 200, 0.25), ((30, 16, 170), 20, 1.0), ((100, 100, 2000), 10, 0.25)]
COMMAND_BOARDS = 1500
ODDS_TARGET = 0.7
POSITIONS_PER_ROUND = 200
REPEATS = 3
PEER_COVERED = 10


class Row(NamedTuple):
    work: str
    ours_ms: float
    peer_ms: float
    target: float


def cpu_ms(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return (time.process_time() - began) * 1000


def child_cpu_ms(command: list[str]) -> float:
    before = os.times()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    user = after.children_user - before.children_user
    return (user + after.children_system - before.children_system) * 1000


def time_dealing(sgt_mines: str, rounds: int) -> Iterator[Row]:
    """Compare mean times. Like the peer, we start each board from another cell."""
    for (width, height, mines), boards, target in DEALS:
        rules = Rules(width, height, mines, Mode.NO_GUESS)
        ours = peer = 0.0
        for turn in range(rounds):
            peer += child_cpu_ms(
                [sgt_mines, "--generate", str(boards), f"{width}x{height}n{mines}"]
            )
            for seed in range(turn * boards, (turn + 1) * boards):
                ours += cpu_ms(partial(deal, rules, seed * 7919 % rules.grid.size, seed))
        total = rounds * boards
        yield Row(f"No-guess {width}x{height}/{mines}, mean", ours / total, peer / total, target)


def time_command(sgt_mines: str, rounds: int) -> Row:
    """Compare whole commands, start-up and printing included."""
    count = str(COMMAND_BOARDS)
    generate = ["generate", "--mode", "no-guess", "--level", "expert", "--count", count, "--json"]
    ours = peer = 0.0
    for _turn in range(rounds):
        peer += child_cpu_ms([sgt_mines, "--generate", count, "30x16n99"])
        ours += child_cpu_ms([sys.executable, "-m", "qtmines", *generate])
    return Row(f"`generate --json`, {count} expert boards", ours / rounds, peer / rounds, 0.25)


def mid_games() -> Iterator[Position]:
    """Yield every position of the solver's expert games with 20% to 80% of its safe cells open."""
    rules = Rules(*LEVELS[Level.EXPERT])
    for seed in count():
        cells = [first_cell(rules)]
        game, player = Game(Record(rules, deal(rules, cells[0], seed).board)), Player()
        while True:
            for cell in cells:
                game.play(Move(0, Action.OPEN, cell))
            if game.status.is_over:
                break
            position = game.position()
            opened = rules.grid.size - position.numbers.count(COVERED)
            if 0.2 <= opened / (rules.grid.size - rules.mines) <= 0.8:
                yield position
            cells = list(player.choose(position))


def our_odds_ms(position: Position) -> float:
    return min(cpu_ms(partial(solve, position)) for _repeat in range(REPEATS))


def peer_odds_ms(position: Position) -> float:
    """Runs in a process of its own, since the peer is native code."""
    peer = importlib.import_module("ms_toollib").cal_probability_onboard
    rows = [[PEER_COVERED if c == "H" else int(c) for c in row] for row in position.rows()]
    return min(cpu_ms(partial(peer, rows, position.mines)) for _repeat in range(REPEATS))


def time_odds(rounds: int) -> Iterator[Row]:
    ours, peer = [], []
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        for position in list(islice(mid_games(), 0, 3 * rounds * POSITIONS_PER_ROUND, 3)):
            ours.append(process.submit(our_odds_ms, position).result())
            peer.append(process.submit(peer_odds_ms, position).result())
    for name, rank in (("median", 50), ("p99", 99)):
        our_ms, peer_ms = (statistics.quantiles(times, n=100)[rank - 1] for times in (ours, peer))
        yield Row(f"Exact odds, expert, {name}", our_ms, peer_ms, ODDS_TARGET)


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the solver beside its peers.")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--sgt-mines", default="/usr/games/sgt-mines")
    args = parser.parse_args()
    rows = [
        *time_dealing(args.sgt_mines, args.rounds),
        time_command(args.sgt_mines, args.rounds),
        *time_odds(args.rounds),
    ]
    print("| Work | qtmines, ms | Peer, ms | Ratio | Target |\n|---|---|---|---|---|")
    for work, ours, peer, target in rows:
        print(f"| {work} | {ours:.2f} | {peer:.2f} | {ours / peer:.2f} | {target} |")
    return int(any(row.ours_ms > row.target * row.peer_ms for row in rows))


if __name__ == "__main__":
    sys.exit(main())
