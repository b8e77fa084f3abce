"""The fewest-click line that we find for a game's board, as a game that can be watched."""

from dataclasses import replace

from qtmines.core.game import Game
from qtmines.core.record import PATH_UNIT, Move, Point, Record
from qtmines.core.rules import FirstClick, Mode
from qtmines.core.zini import fewest_clicks

_QUICKEST_MS, _SLOWEST_MS = 250, 700  # From one click to the next, so that the eye can follow.


def fewest_click_game(record: Record) -> Record:
    """Return a won game on the record's board, at about the player's own rate of clicking.

    The line knows the mines: it shows what was possible, not what could have been worked out.
    """
    board = Game(record.until(0)).board
    interval = min(max(record.time_ms // max(len(record.moves), 1), _QUICKEST_MS), _SLOWEST_MS)
    moves = [Move(number * interval, *click) for number, click in enumerate(fewest_clicks(board))]
    path = []
    for move in moves:
        row, column = board.grid.place(move.cell)
        middle = PATH_UNIT // 2
        path.append(Point(move.ms, column * PATH_UNIT + middle, row * PATH_UNIT + middle))
    rules = replace(record.rules, mode=Mode.CLASSIC, first_click=FirstClick.SAFE, grade=None)
    return Record(rules, board, moves, path, assisted=True, seen=True)
