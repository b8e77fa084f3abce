"""Choosing what a hint should say."""

from dataclasses import dataclass

from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Position
from qtmines.core.verdict import Reasoning
from qtmines.solver.guess.best_guess import best_guess
from qtmines.solver.logic.probability import Odds, solve
from qtmines.solver.proofs.prove import prove, refute_flags
from qtmines.solver.proofs.steps import NO_CELLS, Cells, Notes, Proof, Step, difficulty


@dataclass(frozen=True, slots=True)
class Deduction:
    step: Step


@dataclass(frozen=True, slots=True)
class WrongFlag:
    proof: Proof  # That a flagged cell is safe.


@dataclass(frozen=True, slots=True)
class TooManyFlags:
    """A number shows that some flag beside it is wrong, but not which."""

    number: Cell
    suspects: Cells


@dataclass(frozen=True, slots=True)
class Guess:
    cell: Cell
    chance: float
    lowest_chance: float
    step: Step | None  # A mine that can still be found, though it frees no cell.


@dataclass(frozen=True, slots=True)
class Untouched:
    pass


@dataclass(frozen=True, slots=True)
class Finished:
    pass


@dataclass(frozen=True, slots=True)
class TooComplex:
    pass


Hint = Deduction | WrongFlag | TooManyFlags | Guess | Untouched | Finished | TooComplex


def advise(position: Position, known: Cells = NO_CELLS) -> Hint:
    """Return the most useful thing to say. `known` holds mines that earlier hints showed.

    Flags and `known` count only where the numbers prove them.
    """
    odds = solve(position)
    covered = position.numbers.count(COVERED)
    if covered == position.mines:
        return Finished()
    if covered == position.grid.size and not odds.safe:
        return Untouched()
    marked = (position.flags | known) & odds.mined
    if wrong := position.flags & odds.safe:
        return WrongFlag(refute_flags(position, wrong, marked))
    if crowded := _too_many_flags(position, odds):
        return crowded
    # Whoever left a hinted mine unflagged is shown only mines that lead to a safe cell.
    worth_flagging = odds.mined - marked if marked <= position.flags else NO_CELLS
    if odds.safe:
        return Deduction(_next_step(position, odds.safe, marked, worth_flagging))
    if not odds.exact:
        return TooComplex()
    cell = best_guess(position, odds)
    step = prove(position, worth_flagging, True, marked)[0] if worth_flagging else None
    return Guess(cell, odds.chance[cell], min(odds.chance.values()), step)


def _next_step(position: Position, safe: Cells, marked: Cells, worth_flagging: Cells) -> Step:
    proof = prove(position, safe, False, marked)
    step = proof[0]
    if not worth_flagging:
        # A count rests on every mine on the board: too many to go through one by one.
        return proof[-1] if proof[-1].idea.reasoning is Reasoning.MINE_COUNT else step
    if step.idea.reasoning is Reasoning.ONE_NUMBER:
        return step
    aside = prove(position, worth_flagging, True, marked)[0]
    return min(step, aside, key=lambda one: difficulty(one.idea.reasoning))


def _too_many_flags(position: Position, odds: Odds) -> TooManyFlags | None:
    unproven = position.flags - odds.mined
    for clue in Notes(position, NO_CELLS, NO_CELLS).clues_at(unproven):
        if len(clue.cells & position.flags) > clue.number:
            return TooManyFlags(clue.cell, clue.cells & unproven)
    return None
