"""Whether the mines must be laid or moved before a move, for window and terminal alike."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from qtmines.core.board import Board, Deal
from qtmines.core.dealing import Dice, random_board
from qtmines.core.game import Game
from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.core.record import Action
from qtmines.core.rules import Grade, Level, Mode, Rules


class Ruling(NamedTuple):
    decide: Callable[[], Deal]  # Picklable. Its answer goes to `Game.lay`.
    needs_solver: bool  # If so, it may be slow.


def is_quick(rules: Rules) -> bool:
    """The guide's board is dealt in a few milliseconds, so a first start needs no worker."""
    return rules.level is Level.BEGINNER and rules.grade is Grade.EASY


def ruling(game: Game, action: Action, cell: Cell) -> Ruling | None:
    """Return what must be decided before this move is played, if anything."""
    targets = game.targets(action, cell)
    rules, seed = game.record.rules, game.record.seed
    if not targets:
        return None
    if game.record.board is None:
        if rules.mode is Mode.NO_GUESS:
            return Ruling(partial(_no_guess, rules, cell, seed), needs_solver=not is_quick(rules))
        return Ruling(partial(_ordinary, rules, cell, seed), needs_solver=False)
    if rules.mode is Mode.FAIR and game.first_open is not None:
        turn = None if seed is None else seed + len(game.record.moves)
        return Ruling(partial(_fair, game.position(), game.board, targets, turn), needs_solver=True)
    return None


def _ordinary(rules: Rules, start: Cell, seed: int | None) -> Deal:
    return Deal(random_board(rules, start, Dice(seed)), start)


# The solver is imported where it runs, so that a classic game never loads it.
def _no_guess(rules: Rules, start: Cell, seed: int | None) -> Deal:
    from qtmines.solver.deal.generate import deal

    return deal(rules, start, seed)


def _fair(position: Position, board: Board, targets: list[Cell], seed: int | None) -> Deal:
    from qtmines.solver.deal.fair import rule

    return Deal(rule(position, board, targets, seed))
