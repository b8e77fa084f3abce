"""Games for the coach's tests, and a check that an argument proves what it says."""

import random

from qtmines.core.board import Board
from qtmines.core.dealing import Dice, random_board
from qtmines.core.game import Game
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Rules
from qtmines.solver.logic.probability import solve

ACTIONS = {"open": Action.OPEN, "flag": Action.FLAG, "chord": Action.CHORD}


def played(rows, *moves, rules=None, **fields):
    """Return the record of moves such as `"open 0 2"`, or `"open 0 2 1500"` with its time."""
    board = Board.from_rows(rows)
    grid = board.grid
    game = Game(
        Record(Rules(grid.width, grid.height, len(board.mines), **rules or {}), board, **fields)
    )
    for move in moves:
        action, row, column, *ms = move.split()
        ms = int(ms[0]) if ms else game.record.time_ms
        game.play(Move(ms, ACTIONS[action], grid.at(int(row), int(column))))
    return game.record


def begun(seed, width=9, height=9, mines=17):
    rules = Rules(width, height, mines)
    start = random.Random(seed).randrange(rules.grid.size)
    game = Game(Record(rules, random_board(rules, start, Dice(seed))))
    game.play(Move(0, Action.OPEN, start))
    return game


def stages(game):
    """Play to the end, opening all that is safe and guessing luckily; yield each position."""
    while not game.status.is_over:
        position = game.position()
        odds = solve(position)
        yield position, odds
        for cell in odds.safe or [min(set(position.covered()) - game.board.mines)]:
            game.play(Move(0, Action.OPEN, cell))


def play_could_show(position):
    """Whether every blank has opened its neighbours."""
    blanks = (cell for cell, number in enumerate(position.numbers) if number == 0)
    return set(position.covered()).isdisjoint(
        near for cell in blanks for near in position.grid.around(cell)
    )


def can_be(position, numbers, assumed, total=None):
    """Whether mines can be laid to fit `numbers` and `assumed` (cell: 0 or 1), by backtracking."""
    grid, shown = position.grid, position.numbers
    around = {n: [c for c in grid.around(n) if shown[c] == COVERED] for n in sorted(numbers)}
    cells = list(dict.fromkeys(c for near in around.values() for c in near if c not in assumed))
    elsewhere = shown.count(COVERED) - len(cells) - len(assumed)

    def extend(values, index):
        for number, near in around.items():
            least, most = (sum(values.get(c, other) for c in near) for other in (0, 1))
            if not least <= shown[number] <= most:
                return False
        if index == len(cells):
            return total is None or 0 <= total - sum(values.values()) <= elsewhere
        return any(extend({**values, cells[index]: value}, index + 1) for value in (0, 1))

    return extend(assumed, 0)


def follows(position, numbers, known_mines, cleared, safe, mined, total=None):
    """Whether the numbers and the known cells, with nothing else, prove `safe` and `mined`."""
    known = dict.fromkeys(known_mines, 1) | dict.fromkeys(cleared, 0)
    opposites = [{cell: 1} for cell in safe] + [{cell: 0} for cell in mined]
    return can_be(position, numbers, known, total) and not any(
        can_be(position, numbers, known | opposite, total) for opposite in opposites
    )
