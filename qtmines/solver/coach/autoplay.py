"""The solver playing whole games. It is shown positions, and never the layout."""

from collections.abc import Generator, Iterable
from math import sqrt

from qtmines.core.game import Game, Status
from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import FirstClick, Mode, Rules
from qtmines.solver.deal.generate import nth_seed
from qtmines.solver.deal.referee import ruling
from qtmines.solver.guess.best_guess import best_guess
from qtmines.solver.logic.bits import Bits
from qtmines.solver.logic.deduce import Knowledge
from qtmines.solver.logic.probability import solve

_Z_95 = 1.959964


class Player:
    """Plays one game. It remembers the mines that it has proven, to save proving them again."""

    def __init__(self) -> None:
        self._mined: Bits = 0

    def choose(self, position: Position) -> Iterable[Cell]:
        """Return cells to open: some that are provably safe, or else one guess."""
        known = Knowledge.of(position)
        known.learn(0, self._mined)
        known.use_single_numbers()
        self._mined = known.mined
        if known.safe:
            return known.bits.cells(known.safe)
        odds = solve(position)
        self._mined = known.bits.of(odds.mined)
        return sorted(odds.safe) or [best_guess(position, odds)]


def first_cell(rules: Rules) -> Cell:
    """A corner is likeliest to be a zero. A promised zero opens more from a little way in."""
    if rules.first_click is FirstClick.SAFE and rules.mode is not Mode.NO_GUESS:
        return 0
    return min(3, rules.height // 4) * rules.width + min(3, rules.width // 4)


def play(rules: Rules, seed: int | None) -> Game:
    """Play one game to its end."""
    game, player = Game(Record(rules, seed=seed)), Player()
    cells: Iterable[Cell] = [first_cell(rules)]
    while True:
        for cell in cells:
            if pending := ruling(game, Action.OPEN, cell):
                game.lay(pending.decide())
            game.play(Move(0, Action.OPEN, cell))
        if game.status.is_over:
            return game
        cells = player.choose(game.position())


def results(rules: Rules, seed: int | None, games: range) -> Generator[bool, None, None]:
    """Play these games of the seed's series, and yield whether each was won."""
    for index in games:
        yield play(rules, nth_seed(seed, index)).status is Status.WON


def confidence_interval(wins: int, games: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for the true win rate."""
    centre = wins + _Z_95**2 / 2
    spread = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    scale = games + _Z_95**2
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)
