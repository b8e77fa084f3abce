"""Studying where one game's time went."""

from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest

from qtmines.core.game import Game, Status
from qtmines.core.grid import Cell
from qtmines.core.record import Action, Move, Record
from qtmines.solver.coach.pace.deductions import Reader
from qtmines.solver.coach.pace.findings import Pace, Part, SlowSpot, Task, TimeSplit, Waste
from qtmines.solver.coach.pace.runs import curve
from qtmines.solver.coach.pace.shortcuts import shortcuts
from qtmines.solver.coach.pace.timing import Timing, patch_around, timing
from qtmines.solver.coach.pace.waste import WasteFinder
from qtmines.solver.proofs.prove import prove

_MOST_PROVED = 60  # Of the slow spots. Only a huge board has more.


def study(record: Record, progress: Callable[[int, int], None] | None = None) -> Pace:
    """`progress` is told the moves done and their total."""
    if record.board is None:
        return Pace(TimeSplit(), dict.fromkeys(Part, 0), curve(record), (), 0, (), (), ())
    timed = timing(record, progress)
    return Pace(
        TimeSplit(*map(sum, zip(*timed.splits.values(), strict=True))),
        timed.parts(),
        curve(record),
        tuple(timed.acts),
        timed.usual_ms,
        tuple(_with_proofs(record, timed.slow_spots)),
        tuple(_waste(record, timed)),
        tuple(shortcuts(record)),
    )


def _with_proofs(record: Record, spots: Sequence[SlowSpot]) -> Iterator[SlowSpot]:
    """Add the proof that a review would give of the move that ended each longest pause."""
    game, played = Game(record.until(0)), 0
    slowest = {spot.move for spot in nlargest(_MOST_PROVED, spots, key=lambda s: s.lost_ms)}
    for spot in spots:
        is_chord = record.moves[spot.move].action is Action.CHORD
        if spot.move not in slowest or is_chord or spot.act.deduction is Task.GUESS:
            yield spot
            continue
        for move in record.moves[played : spot.move]:
            game.play(move)
        played, mines = spot.move, game.board.mines
        flagged = mines & game.flags
        sought = _sought(game, spot, record.moves[played:])
        cell = spot.cell if sought is None else sought
        proof = prove(game.position(), frozenset([cell]), cell in mines, flagged)
        yield spot._replace(proof=proof, flagged=flagged, sought=sought)


def _sought(game: Game, spot: SlowSpot, later: Sequence[Move]) -> Cell | None:
    """A player who finds no safe cell flags meanwhile. The search was for the one opened next."""
    if spot.act.task is not Task.SEARCH or later[0].action is not Action.FLAG:
        return None
    ahead = game.fork()
    for move in later:
        if opened := ahead.targets(move.action, move.cell):
            cell = min(opened)
            if cell in game.board.mines or cell in patch_around(game.grid, spot.cell):
                return None
            return None if Reader(game).explain(cell).task is Task.GUESS else cell
        ahead.play(move)
    return None


def _waste(record: Record, timed: Timing) -> Iterator[Waste]:
    """Price each wasted click at its clicking, and the share of its travel that was a detour."""
    game, effective = Game(record.until(0)), set(Game(record).effective)
    finder = WasteFinder(game)
    for index in timed.splits:
        if not game.status.is_over:
            finder.before(index, record.moves[index], index in effective)
            game.play(record.moves[index])
    grid, order = game.grid, {index: at for at, index in enumerate(timed.splits)}
    cells = [record.moves[index].cell for index in timed.splits]
    for index, (kind, instead) in finder.findings(timed.status is Status.WON).items():
        at, part, move = order[index], timed.splits[index], record.moves[index]
        before, after = cells[max(at - 1, 0)], cells[min(at + 1, len(cells) - 1)]
        way = grid.distance(before, move.cell) + grid.distance(move.cell, after)
        detour = 1 - grid.distance(before, after) / way if way else 0
        lost_ms = part.clicking_ms + round(part.moving_ms * detour)
        yield Waste(index, move.ms, move.cell, kind, lost_ms, instead)
