"""Studying where one game's time went."""

from collections.abc import Callable, Iterator
from statistics import median_low

from qtmines.core.game import Game, Status
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Move, Record
from qtmines.solver.coach.pace.curve import curve
from qtmines.solver.coach.pace.deductions import Deduction, Memory
from qtmines.solver.coach.pace.evidence import evidence
from qtmines.solver.coach.pace.findings import Act, Evidence, Pace, SlowSpot, Split, Task, Waste
from qtmines.solver.coach.pace.split import distance, splits
from qtmines.solver.coach.pace.waste import WasteFinder

SLOW_TIMES_USUAL = 3  # A slow spot takes this many times the usual time to act,
SLOW_LEAST_MS = 300  # and at least this much more.
FAR_CELLS = 4.5  # A move farther than this from the one before is in another part of the board.
LARGE_OPENING = 12  # Cells.


def study(record: Record, progress: Callable[[int, int], None] | None = None) -> Pace:
    """`progress` is told the moves done and their total."""
    if record.board is None:
        return Pace(Split(), curve(record), (), 0, (), ())
    effective = set(Game(record).effective)
    parts = splits(record, list(_clicks(record.moves, effective)))
    game, memory = Game(record.until(0)), Memory()
    finder = WasteFinder(game)
    acts: list[Act] = []
    last: Move | None = None  # The act before, or the first open.
    reading_ms = opened = 0
    for index, part in parts.items():
        move = record.moves[index]
        if game.status.is_over:
            break
        finder.before(index, move, index in effective)
        found = deduce(game, move, memory)
        reading_ms += part.reading_ms
        act_ms = reading_ms + part.clicking_ms
        may_be_slow = act_ms >= SLOW_LEAST_MS
        shown = evidence(game, move, found, memory) if found and may_be_slow else Evidence()
        changed = game.play(move)
        if found and last:
            task = found.task
            if opened >= LARGE_OPENING:
                task = Task.OPENING
            elif task is not Task.GUESS and distance(game.grid, last.cell, move.cell) > FAR_CELLS:
                task = Task.SEARCH
            reduced = {at: need for at, need in found.numbers.items() if need != game.cells[at]}
            numbers = tuple(found.numbers)
            acts.append(
                Act(index, last.ms, move.ms, move.cell, task, numbers, reduced, act_ms, shown)
            )
        if found or (last is None and game.first_open is not None):
            last, reading_ms, opened = move, 0, len(changed)
        if progress:
            progress(index + 1, len(record.moves))
    usual_ms = median_low([act.act_ms for act in acts] or [0])
    slow_ms = max(SLOW_TIMES_USUAL * usual_ms, usual_ms + SLOW_LEAST_MS)
    return Pace(
        Split(*map(sum, zip(*parts.values(), strict=True))),
        curve(record),
        tuple(acts),
        usual_ms,
        tuple(SlowSpot(act, act.act_ms - usual_ms) for act in acts if act.act_ms >= slow_ms),
        tuple(_waste(record, finder, parts, game.status is Status.WON)),
    )


def deduce(game: Game, move: Move, memory: Memory) -> Deduction | None:
    """Name what a move needs, before it is played. None unless it opens or rightly flags."""
    cell, mines = move.cell, game.board.mines
    targets = game.targets(move.action, cell)
    flags_mine = move.action is Action.FLAG and game.cells[cell] == COVERED and cell in mines
    if game.status is not Status.PLAYING or not (targets or flags_mine):
        return None
    if move.action is Action.CHORD:  # Its deduction was counted when the flags were placed.
        return Deduction(Task.ONE_NUMBER) if mines.isdisjoint(targets) else None
    found = memory.explain(game, cell)
    blunder = targets and cell in mines and found.task is not Task.GUESS
    return None if blunder else found


def _clicks(moves: list[Move], effective: set[int]) -> Iterator[int]:
    """Yield the index of each move, but for the idle right button of a two-button chord."""
    for index, move in enumerate(moves):
        idle = move.action is Action.FLAG and index not in effective
        if not (idle and index + 1 < len(moves) and moves[index + 1].action is Action.CHORD):
            yield index


def _waste(
    record: Record, finder: WasteFinder, parts: dict[int, Split], won: bool
) -> Iterator[Waste]:
    """Price each wasted click at its clicking, and the share of its travel that was a detour."""
    grid, order = record.rules.grid, {index: at for at, index in enumerate(parts)}
    cells = [record.moves[index].cell for index in parts]
    for index, (kind, instead) in finder.findings(won).items():
        at, part, move = order[index], parts[index], record.moves[index]
        before, after = cells[max(at - 1, 0)], cells[min(at + 1, len(cells) - 1)]
        way = distance(grid, before, move.cell) + distance(grid, move.cell, after)
        detour = 1 - distance(grid, before, after) / way if way else 0
        lost_ms = part.clicking_ms + round(part.moving_ms * detour)
        yield Waste(index, move.ms, move.cell, kind, lost_ms, instead)
