"""The quick blind clicks with which players look for an opening. They call for no coaching."""

from qtmines.core.game import Game
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Record
from qtmines.core.rules import Mode

QUICK_MS = 2000
_SMALLEST_BOARD = 64  # Cells. A smaller one is a puzzle, with no room to look for an opening.
_FAR_CORNER = 4  # Cells. Whoever jumps this far to a corner has not looked at its numbers.


def seeking_moves(record: Record) -> set[int]:
    """Return the moves that seek an opening.

    They are blind clicks in the first two seconds, and those that follow the first open in an
    unbroken run, each within two seconds of the click before. The fair mode has none: there,
    such a click is made to lose because it is a needless guess.
    """
    if record.rules.mode is Mode.FAIR or record.rules.grid.size < _SMALLEST_BOARD:
        return set()
    game, found = Game(record.until(0)), set()
    in_run, last = True, None
    for index, move in enumerate(record.moves):
        in_run = in_run and (last is None or move.ms - last.ms < QUICK_MS)
        if not in_run and move.ms >= QUICK_MS:
            break
        opens = move.action is Action.OPEN and game.targets(move.action, move.cell)
        if blind := opens and last and _is_blind(game, move.cell, last.cell):
            found.add(index)
        if game.play(move) and last and not blind:
            in_run = False
        if game.first_open is not None:
            last = move
    return found


def _is_blind(game: Game, cell: Cell, before: Cell) -> bool:
    grid, around = game.grid, game.grid.around(cell)
    if len(around) == 3 and grid.distance(cell, before) > _FAR_CORNER:
        return True
    return all(game.cells[near] >= COVERED for near in around)
