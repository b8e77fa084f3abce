"""A way to clear a board in few clicks that a player can copy: it sees only what a player sees."""

from math import prod

from qtmines.core.game import Game
from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.core.record import PATH_UNIT, Action, Move, Point, Record
from qtmines.solver.coach.pace.click_values import ClickValues
from qtmines.solver.coach.pace.findings import Click
from qtmines.solver.logic.deduce import Knowledge
from qtmines.solver.logic.probability import solve

MOST_CELLS = 2500  # The work grows with the square of the board.
_GUESS_FOR_BLANK = 1.5  # How much a guess's chance of being blank makes up for its risk.
_GUESS_TRAVEL = 0.002  # Risk that is worth a cell of travel.
_WATCHED_CLICK_MS = 600


def efficient_line(record: Record) -> list[Click] | None:
    """Clear a game's board from the player's own first open.

    None if the board is not laid, too large, or at some point too complex to count.
    """
    if record.board is None or record.rules.grid.size > MOST_CELLS:
        return None
    game, mines = Game(record.until(0)), record.board.mines
    first = next((move.cell for move in record.moves if move.action is Action.OPEN), record.start)
    line: list[Click] = []
    while not game.status.is_over:
        position, pointer = game.position(), line[-1].cell if line else first or 0
        if not (odds := solve(position)).exact:
            return None
        known = Knowledge.of(position)
        known.learn(known.bits.of(odds.safe), known.bits.of(odds.mined))
        if not (clicks := ClickValues(known).best_clicks(pointer)):
            order = _guesses(position, odds.chance, pointer)
            order = order if line or first is None else [first, *order]
            safe = next(cell for cell in order if cell not in mines)  # Its one look at the mines.
            clicks = [Click(Action.OPEN, safe, guess=True)]
        for click in clicks:
            game.play(Move(0, click.action, click.cell))
        line += clicks
    return line


def as_game(line: list[Click], record: Record) -> Record:
    """Return the line of a record's board as a game to watch, at an even pace."""
    moves = [
        Move(at * _WATCHED_CLICK_MS, click.action, click.cell) for at, click in enumerate(line)
    ]
    path = []
    for move in moves:
        row, column = record.rules.grid.place(move.cell)
        path.append(Point(move.ms, *(int((at + 0.7) * PATH_UNIT) for at in (column, row))))
    return Record(record.rules, record.board, moves, path, assisted=True, seen=True)


def _guesses(position: Position, chance: dict[Cell, float], pointer: Cell) -> list[Cell]:
    """Return the covered cells, the most promising guess first."""
    grid = position.grid

    def cost(cell: Cell) -> float:
        risk = chance[cell]
        blank = (1 - risk) * prod(1 - chance.get(near, 0) for near in grid.around(cell))
        travel = grid.distance(cell, pointer)
        return risk - _GUESS_FOR_BLANK * blank + _GUESS_TRAVEL * travel

    return sorted(position.covered(), key=cost)
