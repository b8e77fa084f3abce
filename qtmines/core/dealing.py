"""Laying mines at random."""

import random
from math import floor
from typing import TypeVar

from qtmines.core.board import Board
from qtmines.core.grid import Cell
from qtmines.core.rules import FirstClick, Rules

T = TypeVar("T")


class Dice:
    """Chance that a seed repeats on every platform and release.

    Python promises that only of `Random.random`, so everything here is built on it.
    """

    def __init__(self, seed: int | None = None) -> None:
        self.random = random.Random(seed).random

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def draw(self, pool: list[T], count: int) -> list[T]:
        """Return `count` items of `pool`, uniformly. The pool is reordered."""
        size, chance = len(pool), self.random
        for taken in range(count):
            pick = taken + floor(chance() * (size - taken))
            pool[taken], pool[pick] = pool[pick], pool[taken]
        return pool[:count]


def spared_cells(rules: Rules, start: Cell) -> set[Cell]:
    """Return the cells that must stay clear when the first open is at `start`."""
    opening = {start, *rules.grid.around(start)}
    has_room = rules.mines <= rules.grid.size - len(opening)
    return opening if rules.first_click is FirstClick.OPENING and has_room else {start}


def random_board(rules: Rules, start: Cell, dice: Dice) -> Board:
    """Lay the mines uniformly over the cells that the first open does not spare."""
    allowed = list(range(rules.grid.size))
    for cell in sorted(spared_cells(rules, start), reverse=True):
        del allowed[cell]
    return Board(rules.grid, frozenset(dice.draw(allowed, rules.mines)))
