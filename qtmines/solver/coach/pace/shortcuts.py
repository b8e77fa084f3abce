"""The places in a game where flags and chords would have saved the most clicks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qtmines.core.game import Game, Status
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Move, Record
from qtmines.solver.coach.pace.efficient_line import MOST_CELLS
from qtmines.solver.coach.pace.findings import Click, Shortcut
from qtmines.solver.logic.bits import cells_of
from qtmines.solver.logic.deduce import Knowledge

MOST_SHORTCUTS = 5
_LEAST_SAVED = 2
_LONGEST_LINE = 5  # Clicks. A longer one cannot be taken in at a glance.
_LONGEST_RUN = 9  # Of the player's clicks.
_REACH = 3  # Cells from the first click of a run.


class _Played(NamedTuple):
    """A click of the player's that changed something."""

    number: int  # Its index in the record.
    move: Move
    since_ms: int
    targets: list[Cell]


def shortcuts(record: Record) -> list[Shortcut]:
    """Return those that save most, in the order of play. No two share a click."""
    if record.board is None or record.rules.grid.size > MOST_CELLS:
        return []
    played, last_use = _play_through(record)
    game, found = Game(record.until(0)), []
    for at, click in enumerate(played):
        if game.status is Status.PLAYING:
            for run in _runs(game, played[at : at + _LONGEST_RUN]):
                if shortcut := _shortcut(game, run, last_use):
                    found.append((shortcut, {one.number for one in run}))
        game.play(click.move)
    chosen, taken = list[Shortcut](), set[int]()
    for shortcut, moves in sorted(found, key=lambda one: (-one[0].saved, len(one[0].line))):
        if taken.isdisjoint(moves) and len(chosen) < MOST_SHORTCUTS:
            chosen.append(shortcut)
            taken |= moves
    return sorted(chosen, key=lambda shortcut: shortcut.move)


def nearest(found: Sequence[Shortcut], move: int) -> Shortcut | None:
    return min(found, key=lambda shortcut: abs(shortcut.move - move), default=None)


def _play_through(record: Record) -> tuple[list[_Played], dict[Cell, int]]:
    """Return the clicks that changed something, and for each flag the last chord that used it."""
    game, played, last_use, since_ms = Game(record.until(0)), [], dict[Cell, int](), 0
    for index, move in enumerate(record.moves):
        targets = game.targets(move.action, move.cell)
        if targets and move.action is Action.CHORD:
            last_use |= dict.fromkeys(game.flags.intersection(game.grid.around(move.cell)), index)
        if game.play(move) and game.status is not Status.LOST:
            played.append(_Played(index, move, since_ms, targets))
            since_ms = move.ms
    return played, last_use


def _runs(game: Game, clicks: Sequence[_Played]) -> Iterator[Sequence[_Played]]:
    """Yield the runs that begin with the first click, stay near it, and end by opening."""
    for count, click in enumerate(clicks, 1):
        if game.grid.distance(click.move.cell, clicks[0].move.cell) > _REACH:
            return
        if click.targets and count > _LEAST_SAVED:
            yield clicks[:count]


def _shortcut(game: Game, run: Sequence[_Played], last_use: dict[Cell, int]) -> Shortcut | None:
    first, last = run[0], run[-1]
    targets = frozenset(cell for click in run for cell in click.targets)
    line = line_to(game, targets, min(len(run) - _LEAST_SAVED, _LONGEST_LINE))
    if not line or len(line) >= _plain_clicks(game, targets):
        return None
    flagged = {click.cell for click in line if click.action is Action.FLAG}
    kept = [one.move.cell for one in run if one.move.action is Action.FLAG]
    clicks = len(run) - sum(last_use.get(c, 0) > last.number and c not in flagged for c in kept)
    if clicks - len(line) < _LEAST_SAVED:
        return None
    took_ms = last.move.ms - first.since_ms
    return Shortcut(first.number, first.move.ms, first.move.cell, clicks, took_ms, targets, line)


def _plain_clicks(game: Game, targets: frozenset[Cell]) -> int:
    """Return the fewest opens that uncover these cells. An opening takes others along."""
    game, mines, clicks = game.fork(), game.board.mines, 0
    for cell in sorted(targets, key=lambda at: not mines.isdisjoint(game.grid.around(at))):
        if game.cells[cell] >= COVERED:
            game.play(Move(0, Action.OPEN, cell))
            clicks += 1
    return clicks


def line_to(game: Game, targets: frozenset[Cell], most: int) -> tuple[Click, ...] | None:
    """Open these cells in at most so many clicks, each proved by single numbers when it is made."""
    game, line = game.fork(), list[Click]()
    while left := [cell for cell in targets if game.cells[cell] >= COVERED]:
        clicks = _best_step(game, left) if len(line) < most else []
        if not clicks or len(line) + len(clicks) > most:
            return None
        for click in clicks:
            direct = game.targets(click.action, click.cell) or [click.cell]
            changed = game.play(Move(0, click.action, click.cell))
            # A wrong flag is in the way, or an opening helped that the player could not foresee.
            if not changed or not targets.isdisjoint(changed.difference(direct)):
                return None
        line += clicks
    return tuple(line)


def _best_step(game: Game, left: list[Cell]) -> list[Click]:
    """Return the chord that saves most, or else the open with most of the rest around it."""
    known = Knowledge.of(game.position())
    known.use_single_numbers()
    bits = known.bits
    wanted, flags = (sum(1 << cell for cell in cells) for cells in (left, game.flags))
    steps: list[tuple[float, list[Click]]] = []
    for cell in cells_of(wanted & known.safe):
        steps.append(((bits.block(cell) & wanted).bit_count() / 10, [Click(Action.OPEN, cell)]))
    for number in cells_of(known.opened & bits.grow(wanted) & ~bits.grow(known.undecided)):
        block = bits.block(number)
        clicks = [Click(Action.FLAG, mine) for mine in cells_of(block & known.mined & ~flags)]
        opened = (block & wanted).bit_count()
        if opened > 1 and not block & flags & ~known.mined:
            steps.append((opened - len(clicks) - 0.75, [*clicks, Click(Action.CHORD, number)]))
    return max(steps, key=lambda step: step[0])[1] if steps else []
