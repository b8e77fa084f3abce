"""What one move was worth, given the position that it was made in."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from heapq import nsmallest

from qtmines.core.game import Game
from qtmines.core.grid import Cell, Grid
from qtmines.core.position import COVERED, Position
from qtmines.core.record import Action, Record
from qtmines.core.rules import Mode
from qtmines.core.verdict import Reasoning
from qtmines.solver.coach.running_odds import RunningOdds
from qtmines.solver.coach.seeking import seeking_moves
from qtmines.solver.logic.component import STATE_BUDGET, Budget, TooComplexError
from qtmines.solver.logic.deduce import Knowledge, certain_cells
from qtmines.solver.logic.frontier import ContradictionError
from qtmines.solver.logic.layout_count import LayoutCount
from qtmines.solver.logic.probability import Odds, solve
from qtmines.solver.proofs.prove import distance_between, prove, refute_flags
from qtmines.solver.proofs.steps import NO_CELLS, Cells, Proof, hardest

_MOST_TOO_COMPLEX = 3  # Each takes seconds; after these, only the quick rules are used.
_LARGE_BOARD = 2000  # Cells. From here on it pays to keep the count from move to move.
_MOST_SAFE_TRIED = 24  # The nearest, when looking for the one that was simplest to prove.


class MarkKind(StrEnum):
    FORCED_GUESS = "forced-guess"
    NEEDLESS_GUESS = "needless-guess"
    SEEKING_OPENING = "seeking-opening"
    TOO_COMPLEX = "too-complex"
    MISTAKE = "mistake"
    WRONG_FLAG = "wrong-flag"
    HESITATION = "hesitation"

    @property
    def is_guess(self) -> bool:
        return self in (MarkKind.FORCED_GUESS, MarkKind.NEEDLESS_GUESS, MarkKind.SEEKING_OPENING)


@dataclass(frozen=True, slots=True)
class Mark:
    """A move worth a look. It is about the position just before `record.moves[move]`."""

    kind: MarkKind
    move: int
    ms: int
    cell: Cell  # Where the player clicked.
    grid: Grid
    proof: Proof = ()  # What there was to see.
    flagged: Cells = NO_CELLS  # The flags among the mines that the proof counts on.
    opened: Cells = NO_CELLS  # The cells opened without proof that they were safe.
    chord: bool = False
    wrong_flags: Cells = NO_CELLS
    fatal: bool = False
    fair: bool = False  # In the fair mode, the kind of guess decides its outcome.
    chance: float | None = None  # That a guess hit a mine; None where too complex.
    safest: Cell | None = None  # The start cell if it was passed over, or the safest guess.
    lowest_chance: float | None = None
    pause_ms: int = 0

    @property
    def reasoning(self) -> Reasoning | None:
        return hardest(self.proof).idea.reasoning if self.proof else None

    @property
    def risk(self) -> float | None:
        """The chance that this guess would end the game."""
        return float(self.fatal) if self.fair else self.chance


class Examiner:
    """Marks the moves of `record` while `game` plays them.

    What is proved safe stays so, and most moves open such a cell, so the solver is asked
    rarely, and its cheapest rules first.
    """

    def __init__(self, record: Record, game: Game) -> None:
        self._record, self._game = record, game
        self._safe: set[Cell] = set()
        self._seeking = seeking_moves(record)
        self._too_complex = 0
        self._running = RunningOdds() if game.grid.size >= _LARGE_BOARD else None

    def opening(self, index: int, targets: list[Cell]) -> Mark | None:
        """Mark a move that is about to open `targets`, unless it is sure to be safe."""
        fatal = not self._game.board.mines.isdisjoint(targets)
        first = self._game.first_open is None
        if not fatal and (self._is_free(targets[0]) if first else self._plainly_safe(targets)):
            return None
        position = self._game.position()
        odds = self._running_odds(position, targets) or self._odds(position, insist=fatal)
        self._safe |= odds.safe
        opened = frozenset(targets) - odds.safe
        if not opened:
            return None
        mark = replace(
            self._mark(MarkKind.FORCED_GUESS, index),
            opened=opened,
            fatal=fatal,
            fair=self._record.rules.mode is Mode.FAIR,
        )
        if index in self._seeking:
            chance = _chance(position, opened, odds)
            return replace(mark, kind=MarkKind.SEEKING_OPENING, chance=chance)
        if self._record.moves[index].action is Action.CHORD:
            # A loss shows the wrong flags anyway. They play no part in the verdict.
            flags = position.flags.intersection(position.grid.around(mark.cell))
            mark = replace(mark, chord=True, wrong_flags=flags - self._game.board.mines)
        if certain := opened & odds.mined:
            proof = prove(position, certain, True, position.flags & odds.mined, near=mark.cell)
            return _with_proof(replace(mark, kind=MarkKind.MISTAKE), proof, position)
        mark = replace(mark, chance=_chance(position, opened, odds))
        if first and self._record.start not in (None, mark.cell):
            return replace(mark, kind=MarkKind.NEEDLESS_GUESS, safest=self._record.start)
        # A full count might have proved this cell safe or, if it was a mine, another.
        if not (odds.exact or (fatal and odds.safe)):
            return replace(mark, kind=MarkKind.TOO_COMPLEX)
        if odds.safe:
            mark = replace(mark, kind=MarkKind.NEEDLESS_GUESS)
            return _with_safe_cell(mark, position, odds, odds.safe)
        return _with_safest(mark, odds)

    def flag(self, index: int) -> Mark | None:
        """Mark a flag that is about to go on a provably safe cell."""
        cell, game = self._record.moves[index].cell, self._game
        # No proof can clear a real mine, so most flags need no solving.
        if cell in game.board.mines or game.cells[cell] < COVERED or cell in game.flags:
            return None
        position = game.position()
        odds = self._running_odds(position, [cell]) or self._odds(position)
        if cell not in odds.safe:
            return None
        wrong = frozenset([cell])
        proof = refute_flags(position, wrong, position.flags & odds.mined)
        mark = replace(self._mark(MarkKind.WRONG_FLAG, index), wrong_flags=wrong)
        return _with_proof(mark, proof, position)

    def hesitation(self, pause_ms: int, index: int, position: Position) -> Mark | None:
        """Mark a pause, if a safe cell was waiting to be found."""
        odds = self._odds(position)
        mark = replace(self._mark(MarkKind.HESITATION, index), pause_ms=pause_ms)
        # The cell that the player went on to, or else one beside it, took the thought.
        beside = position.grid.around(mark.cell)
        reached = odds.safe.intersection([mark.cell] if mark.cell in odds.safe else beside)
        return _with_safe_cell(mark, position, odds, reached or odds.safe) if odds.safe else None

    def _mark(self, kind: MarkKind, index: int) -> Mark:
        move = self._record.moves[index]
        return Mark(kind, index, move.ms, move.cell, self._game.grid)

    def _is_free(self, first: Cell) -> bool:
        """Whether the first open was promised safe: mines laid after it, or a start cell."""
        return first == self._record.start or self._record.imported or not self._record.seen

    def _plainly_safe(self, targets: list[Cell]) -> bool:
        if self._safe.issuperset(targets):
            return True
        if self._running:
            known = self._running.known(self._game.position())
            if plain := all(known.safe >> target & 1 for target in targets):
                self._safe.update(known.bits.cells(known.safe))
            return plain
        known = Knowledge.of(self._game.position())
        for rules in (known.use_single_numbers, known.use_pairs):
            rules()
            self._safe.update(known.bits.cells(known.safe))
            if self._safe.issuperset(targets):
                return True
        return False

    def _running_odds(self, position: Position, targets: list[Cell]) -> Odds | None:
        """Return enough odds to judge one cell, unless the guess is forced: that needs them all."""
        if self._running is None or len(targets) > 1:
            return None
        odds = self._running.odds(position, targets[0])
        return odds if odds and odds.safe else None

    def _odds(self, position: Position, insist: bool = False) -> Odds:
        if self._too_complex >= _MOST_TOO_COMPLEX and not insist:
            return Odds({}, *certain_cells(position), exact=False)
        odds = solve(position)
        self._too_complex += not odds.exact
        return odds


def _with_proof(mark: Mark, proof: Proof, position: Position) -> Mark:
    near = {mine for step in proof for clue in step.clues for mine in clue.mines}
    flagged = position.flags & near.union(*(step.known_mines for step in proof))
    return replace(mark, proof=proof, flagged=flagged)


def _with_safe_cell(mark: Mark, position: Position, odds: Odds, safe: Cells) -> Mark:
    if len(safe) > _MOST_SAFE_TRIED:
        distance = partial(distance_between, position.grid, mark.cell)
        safe = frozenset(nsmallest(_MOST_SAFE_TRIED, sorted(safe), key=distance))
    proof = prove(position, safe, False, position.flags & odds.mined, near=mark.cell)
    return _with_proof(mark, proof, position)


def _with_safest(mark: Mark, odds: Odds) -> Mark:
    lowest = min(odds.chance.values())
    safest = [cell for cell, chance in odds.chance.items() if chance == lowest]
    nearest = min(safest, key=lambda cell: (abs(cell - mark.cell), cell))
    return replace(mark, safest=nearest, lowest_chance=lowest)


def _chance(position: Position, cells: Cells, odds: Odds) -> float | None:
    """Return the chance that at least one of these cells is a mine."""
    if not odds.exact:
        return None
    if len(cells) == 1:
        return odds.chance[min(cells)]
    known = Knowledge.of(position)
    try:
        layouts = _layouts(known)
        known.learn(known.bits.of(cells), 0)
        return 1 - _layouts(known) / layouts
    except ContradictionError:
        return 1.0
    except TooComplexError:
        return None


def _layouts(known: Knowledge) -> int:
    return LayoutCount.of(known.reduced(), Budget(STATE_BUDGET)).layouts
