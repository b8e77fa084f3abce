"""Time fiendish expert boards, and measure their walks and how their mines lie.

    python3 scripts/dev.py run bench_fiendish [--boards N]

Times are CPU times. Each board is set beside an ordinary no-guess board from the same start. The
exit status is 1 if a target is missed.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from statistics import mean, median, quantiles

from qtmines.core.board import Deal
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Position
from qtmines.core.rules import LEVELS, Grade, Level, Mode, Rules
from qtmines.solver.deal.generate import deal
from qtmines.solver.deal.sweep import Sweep
from qtmines.solver.logic.bits import bit_grid
from qtmines.solver.proofs.walk import walk_length

MEDIAN_TARGET_S, P99_TARGET_S = 0.4, 2.0
ORDINARY = Rules(*LEVELS[Level.EXPERT], Mode.NO_GUESS)
FIENDISH = replace(ORDINARY, grade=Grade.FIENDISH)


def walk_lengths(dealt: Deal, start: Cell) -> Iterator[int]:
    """Yield the steps of the walk to a safe cell at each stall, with the known mines flagged."""
    board, bits = dealt.board, bit_grid(dealt.board.grid)
    sweep = Sweep(bits, bits.of(board.mines), start)
    while sweep.use_single_numbers() and sweep.hidden_safe:
        if not sweep.decide(sweep.pair_cells()):
            provable, is_open = sweep.provable_cells(), bits.marks(sweep.opened)
            shown = bytes(n if is_open[cell] else COVERED for cell, n in enumerate(board.numbers))
            flags = frozenset(bits.cells(sweep.mines ^ sweep.hidden_mines))
            safe = frozenset(bits.cells(provable & sweep.hidden_safe))
            yield walk_length(Position(board.grid, len(board.mines), shown, flags), safe, flags)
            sweep.decide(provable)


def density_by_fifth(dealt: Deal, start: Cell) -> list[float]:
    """Return the mines in each fifth of the board, nearest the start first, over an even share."""
    grid, mines = dealt.board.grid, dealt.board.mines
    origin = complex(*grid.place(start))
    cells = sorted(range(grid.size), key=lambda cell: abs(complex(*grid.place(cell)) - origin))
    fifths = [cells[grid.size * n // 5 : grid.size * (n + 1) // 5] for n in range(5)]
    return [len(mines.intersection(fifth)) * 5 / len(mines) for fifth in fifths]


def describe_mines(name: str, deals: list[Deal], starts: list[Cell]) -> None:
    fifths = zip(*map(density_by_fifth, deals, starts), strict=True)
    touching = mean(dealt.board.numbers[mine] for dealt in deals for mine in dealt.board.mines)
    shares = " ".join(f"{mean(fifth):.2f}" for fifth in fifths)
    print(f"{name}: density by fifth {shares}; a mine touches {touching:.2f} others")


def main() -> int:
    parser = argparse.ArgumentParser(description="Time and measure fiendish expert boards.")
    parser.add_argument("--boards", type=int, default=300)
    starts = [seed * 7919 % ORDINARY.grid.size for seed in range(parser.parse_args().boards)]
    seconds, deals = [], []
    for seed, start in enumerate(starts):
        began = time.process_time()
        deals.append(deal(FIENDISH, start, seed))
        seconds.append(time.process_time() - began)
    middle, p99 = median(seconds), quantiles(seconds, n=100, method="inclusive")[98]
    print(f"Dealing: median {middle:.2f} s (target {MEDIAN_TARGET_S})", end=", ")
    print(f"p99 {p99:.2f} s (target {P99_TARGET_S}), slowest {max(seconds):.2f} s")
    walks = [steps for pair in zip(deals, starts, strict=True) for steps in walk_lengths(*pair)]
    long_walk = quantiles(walks, n=100, method="inclusive")[98]
    print(f"{len(walks)} stalls: median {median(walks)} steps, p99 {long_walk}, most {max(walks)}")
    describe_mines("Fiendish", deals, starts)
    describe_mines("Ordinary", [deal(ORDINARY, at, seed) for seed, at in enumerate(starts)], starts)
    return int(middle > MEDIAN_TARGET_S or p99 > P99_TARGET_S)


if __name__ == "__main__":
    sys.exit(main())
