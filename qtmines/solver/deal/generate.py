"""Dealing a board in any mode."""

from contextlib import suppress
from dataclasses import replace

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.board import Board, Deal
from qtmines.core.dealing import Dice, random_board
from qtmines.core.grid import Cell
from qtmines.core.rules import FirstClick, Grade, Mode, Rules
from qtmines.solver.deal.fiendish import FiendishBuilder
from qtmines.solver.deal.repair import Repairer
from qtmines.solver.deal.stalls import stalls_early
from qtmines.solver.logic.bits import bit_grid
from qtmines.solver.logic.component import Budget, TooComplexError

_EFFORT = 1_000_000  # Rounds of the one-number rule on a small board: a few seconds.
_SUGGESTIONS = 5
_SUGGESTION_EFFORT = _EFFORT // 8


class NoBoardFound(UserError):
    """No no-guess board was found. `fewer_mines` is a count that worked, if one did."""

    def __init__(self, message: str, fewer_mines: int | None = None) -> None:
        super().__init__(message)
        self.fewer_mines = fewer_mines


def deal(rules: Rules, start: Cell, seed: int | None = None) -> Deal:
    """Lay the mines for a first open at `start`. A seed gives the same board everywhere."""
    dice = Dice(seed)
    if rules.mode is not Mode.NO_GUESS:
        return Deal(random_board(rules, start, dice), start)
    effort = _EFFORT
    if rules.grade is Grade.FIENDISH:
        effort *= 3 + rules.grid.size // 5000  # A large board takes many long passes.
    if found := _search(rules, start, dice, effort):
        return found
    fewer = _fewer_mines(rules, start, dice)
    raise NoBoardFound(_refusal(rules, fewer), fewer)


def nth_seed(seed: int | None, index: int) -> int | None:
    """Return the seed of one board of a series. Series of different seeds share no board."""
    return None if seed is None else abs(seed) + (index << 64)


def _search(rules: Rules, start: Cell, dice: Dice, effort: int) -> Deal | None:
    if rules.first_click is not FirstClick.OPENING:  # A lone number would force a guess.
        rules = replace(rules, first_click=FirstClick.OPENING)
    bits, budget = bit_grid(rules.grid), Budget(effort)
    repairer: Repairer | FiendishBuilder
    if rules.grade is Grade.FIENDISH:
        repairer = FiendishBuilder(bits, start, dice, budget)
    else:
        repairer = Repairer(bits, start, rules.grade, dice, budget)
    with suppress(TooComplexError):
        while True:
            budget.spend(10 + rules.grid.size // 50 + rules.mines // 5)
            mended = repairer.mend(bits.of(random_board(rules, start, dice).mines))
            if mended and rules.grade in (None, mended[1]):
                mines, grade = mended
                if rules.grade is Grade.HARD and not stalls_early(bits, mines, start):
                    continue
                return Deal(Board(rules.grid, frozenset(bits.cells(mines))), start, grade)
    return None


def _fewer_mines(rules: Rules, start: Cell, dice: Dice) -> int | None:
    """Return a lower mine count for which a much shorter search finds a board."""
    mines = rules.mines * 4 // 5
    for _attempt in range(_SUGGESTIONS):
        if mines and _search(replace(rules, mines=mines), start, dice, _SUGGESTION_EFFORT):
            return mines
        mines = mines * 2 // 3
    return None


def _refusal(rules: Rules, fewer: int | None) -> str:
    if rules.grade and fewer:
        message = _(
            "No no-guess board of that grade was found for {width}x{height} with a mine count "
            "of {mines}. Try a count of {fewer}, another grade or a classic board."
        )
    elif rules.grade:
        message = _(
            "No no-guess board of that grade was found for {width}x{height} with a mine count "
            "of {mines}. Try another grade or a classic board."
        )
    elif fewer:
        message = _(
            "No no-guess board was found for {width}x{height} with a mine count of {mines}. "
            "Try a count of {fewer} or a classic board."
        )
    else:
        message = _(
            "No no-guess board was found for {width}x{height} with a mine count of {mines}. "
            "Try a larger board or a classic one."
        )
    return message.format(width=rules.width, height=rules.height, mines=rules.mines, fewer=fewer)
