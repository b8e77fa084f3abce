"""Play seeded games, and have walk_checker verify the walk of every cell that is hard to prove.

    python3 scripts/dev.py run check_walks [--games N] [--seed N]

Half of the games are played with flags and half without. The exit status is 1 if a step is
wrong.
"""

import argparse
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

from checks.walk_checker import WrongStep, check_walk
from qtmines.cli.walk_output import walk_json
from qtmines.core.dealing import Dice, random_board
from qtmines.core.game import Game
from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.core.record import Record
from qtmines.core.rules import Rules
from qtmines.solver.coach.lessons import after_opening
from qtmines.solver.logic.probability import Odds, solve
from qtmines.solver.proofs.prove import prove
from qtmines.solver.proofs.steps import Idea, hardest
from qtmines.wording.explanation import Explanation
from qtmines.wording.proofs import explain_proof

BOARDS = (Rules(9, 9, 20), Rules(30, 16, 99), Rules(16, 16, 72), Rules(8, 8, 22), Rules(16, 16, 40))


def stalls(rules: Rules, seed: int) -> Iterator[tuple[Position, Odds, list[Cell]]]:
    """Yield each position of a game in which single numbers find no safe cell.

    It comes with its odds, and the certain cells that single numbers do not decide.
    Guesses are always lucky.
    """
    dice = Dice(seed)
    safe = [dice.below(rules.grid.size)]
    game = Game(Record(rules, random_board(rules, safe[0], dice)))
    while known := after_opening(game, safe):
        if not (safe := known.bits.cells(known.safe)):
            odds, plain = solve(known.position), frozenset(known.bits.cells(known.mined))
            yield (
                replace(known.position, flags=plain),
                odds,
                sorted((odds.safe | odds.mined) - plain),
            )
            safe = sorted(odds.safe) or dice.draw(sorted(odds.chance.keys() - game.board.mines), 1)


def verified(position: Position, cell: Cell, mined: bool) -> tuple[Idea, Explanation]:
    """Prove a cell, taking the flags as found, and check its walk if it has one."""
    grid, flags = position.grid, position.flags
    proof = prove(position, frozenset([cell]), mined, flags)
    told = explain_proof(proof, grid, flags)
    if steps := walk_json(told, grid):
        check_walk(position.rows(), position.total, {grid.label(one): 1 for one in flags}, steps)
        claims = [step.claim for step in told.steps if step.claim and not step.claim.depth]
        if not any(cell in (claim.mined if mined else claim.safe) for claim in claims):
            raise WrongStep("the walk does not reach its cell")
    return hardest(proof).idea, told


def main() -> int:
    parser = argparse.ArgumentParser(description="Verify the walks of seeded games.")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    lengths: dict[Idea, list[int]] = defaultdict(list)
    wrong = 0
    for seed, rules in zip(range(args.seed, args.seed + args.games), cycle(BOARDS)):
        for flagged, odds, cells in stalls(rules, seed):
            position = flagged if seed % 2 else replace(flagged, flags=frozenset())
            for cell in cells:
                try:
                    idea, told = verified(position, cell, cell in odds.mined)
                    lengths[idea].append(len(told.steps))
                except WrongStep as error:
                    wrong += 1
                    print(f"Seed {seed}, cell {cell}: {error}", *position.rows(), sep="\n")
    print(f"{'Hardest idea':16}{'Walks':>7}{'Median':>8}{'Longest':>9}{'Not found':>11}")
    for idea, every in sorted(lengths.items()):
        found = [length for length in every if length] or [0]
        figures = f"{len(every):7}{statistics.median(found):8.0f}{max(found):9}{every.count(0):11}"
        print(f"{idea.name:16}{figures}")
    walks = [length for every in lengths.values() for length in every if length]
    print(f"{len(walks)} walks of {sum(walks)} steps verified; {wrong} wrong")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
