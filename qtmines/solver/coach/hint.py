"""Choosing what a hint should say."""

from dataclasses import dataclass

from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.core.verdict import Reasoning
from qtmines.solver.guess.best_guess import Choice, choose_guess
from qtmines.solver.logic.probability import Odds, solve
from qtmines.solver.proofs.prove import prove, refute_flags
from qtmines.solver.proofs.steps import NO_CELLS, Cells, Notes, Proof, difficulty, hardest


@dataclass(frozen=True, slots=True)
class Deduction:
    proof: Proof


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
    choice: Choice
    chance: float
    lowest_chance: float
    proof: Proof  # Of a mine that can still be found, though it frees no cell.


@dataclass(frozen=True, slots=True)
class Untouched:
    pass


@dataclass(frozen=True, slots=True)
class Finished:
    pass


@dataclass(frozen=True, slots=True)
class TooComplex:
    pass


@dataclass(frozen=True, slots=True)
class Unsure:
    """Only cells that may be misread are left to advise."""


Hint = Deduction | WrongFlag | TooManyFlags | Guess | Untouched | Finished | TooComplex | Unsure


def advise(
    position: Position, known: Cells = NO_CELLS, odds: Odds | None = None, to_safe: bool = False
) -> Hint:
    """Return the most useful thing to say, in the cells of `position.padded()`.

    `known` holds mines that earlier hints showed. Flags and `known` count only where the
    numbers prove them. `to_safe` asks for the whole way to a safe cell, if there is one.
    """
    odds = odds or solve(position)
    covered = len(position.sure_covered())
    if covered == len(odds.mined):
        return Unsure() if position.unsure else Finished()
    if covered == position.grid.size and not odds.safe:
        return Untouched()
    padded = position.padded()
    whole, safe, mined = padded.position, padded.outers(odds.safe), padded.outers(odds.mined)
    marked = (whole.flags | padded.outers(known)) & mined
    if wrong := whole.flags & safe:
        return WrongFlag(refute_flags(whole, wrong, marked))
    if crowded := _too_many_flags(whole, mined):
        return crowded
    # Whoever left a hinted mine unflagged is shown only mines that lead to a safe cell.
    worth_flagging = mined - marked if marked <= whole.flags else NO_CELLS
    if safe and to_safe:
        return Deduction(prove(whole, safe, False, marked))
    if safe:
        return Deduction(_next_deduction(whole, safe, mined, marked, worth_flagging))
    if not odds.exact:
        return TooComplex()
    choice = choose_guess(position, odds)
    proof = _first_part(prove(whole, worth_flagging, True, marked), mined) if worth_flagging else ()
    moved = choice._replace(cell=padded.outer(choice.cell))
    return Guess(moved, odds.chance[choice.cell], min(odds.chance.values()), proof)


def _next_deduction(
    position: Position, safe: Cells, mined: Cells, marked: Cells, worth_flagging: Cells
) -> Proof:
    proof = prove(position, safe, False, marked)
    if not worth_flagging and proof[-1].idea.reasoning is Reasoning.MINE_COUNT:
        return proof  # It rests on every mine on the board: too many for a hint each.
    first = _first_part(proof, safe | mined)
    if not worth_flagging or hardest(first).idea.reasoning is Reasoning.ONE_NUMBER:
        return first
    aside = _first_part(prove(position, worth_flagging, True, marked), safe | mined)
    return min(first, aside, key=lambda one: difficulty(hardest(one).idea.reasoning))


def _first_part(proof: Proof, shown: Cells) -> Proof:
    """Cut a proof after its first step that decides a cell in view."""
    return proof[: next(at for at, step in enumerate(proof, 1) if step.decided & shown)]


def _too_many_flags(position: Position, mined: Cells) -> TooManyFlags | None:
    unproven = position.flags - mined
    for clue in Notes(position, NO_CELLS, NO_CELLS).clues_at(unproven):
        if len(clue.cells & position.flags) > clue.number:
            return TooManyFlags(clue.cell, clue.cells & unproven)
    return None
