"""Running the searches for chains, cases and counts, and turning what they find into a step."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from qtmines.core.grid import Cell
from qtmines.solver.logic.bits import cells_of
from qtmines.solver.logic.component import Budget, TooComplexError
from qtmines.solver.proofs.chains import by_numbers, by_two_cases
from qtmines.solver.proofs.count import CountProver
from qtmines.solver.proofs.inferences import Kind, bits_of
from qtmines.solver.proofs.steps import NO_CELLS, Clue, Idea, Notes, Step, union
from qtmines.solver.proofs.trial import Argument, Trial

_BUDGET = 150_000  # Numbers read by one search: about half a second.
_COUNT_IDEAS = {
    Kind.REST_SAFE: Idea.COUNT_SAFE,
    Kind.REST_MINED: Idea.COUNT_MINED,
    Kind.TOO_MANY_IN_ALL: Idea.COUNT_TOO_MANY,
    Kind.TOO_FEW_IN_ALL: Idea.COUNT_TOO_FEW,
}


def from_numbers(notes: Notes, goals: Sequence[Cell], mined: bool) -> Step | None:
    """Decide one of the goals by a chain or by cases. None if that takes the mine total."""
    trial = Trial(_linked(notes, goals), Budget(_BUDGET))
    trial.charge_for_earlier_steps(notes)
    try:
        argument = by_numbers(trial, goals, mined)
    except TooComplexError:
        return unexplained(Idea.CASES, goals[0], mined)
    if argument is None:
        return None
    kinds = [inference.kind for inference in argument.inferences]
    is_chain = kinds.count(Kind.SUPPOSE) == 1 and Kind.EITHER_WAY not in kinds
    return _step(notes, Idea.SUPPOSE if is_chain else Idea.CASES, argument)


def from_two_cases(notes: Notes, goal: Cell, mined: bool, limit: int) -> Step | None:
    """Decide a cell by two cases, even where a chain is shorter. The course teaches them so."""
    trial = Trial(_linked(notes, [goal]), Budget(_BUDGET))
    argument = by_two_cases(trial, goal, mined, limit)
    return _step(notes, Idea.CASES, argument) if argument and argument.length <= limit else None


def from_count(notes: Notes, goals: Sequence[Cell], mined: bool) -> Step:
    """Decide one of the goals from the mine total."""
    undecided, total = notes.undecided(), notes.position.total
    assert total is not None
    trial = Trial(notes.clues_at(undecided), Budget(_BUDGET))
    prover = CountProver(trial, bits_of(undecided), total - len(notes.mines))
    found: list[Argument] = []
    with suppress(TooComplexError):
        for goal in goals:
            found += filter(None, [prover.directly(goal, mined)])
            if found and Kind.EITHER_WAY not in (one.kind for one in found[-1].inferences):
                break  # Plain adding up is the easiest to follow.
            found.append(prover.by_supposing(goal, mined))
    if not found:
        return unexplained(Idea.COUNT_CASES, goals[0], mined)
    argument = min(found, key=lambda one: one.length)
    ideas = [_COUNT_IDEAS[one.kind] for one in argument.inferences if one.kind in _COUNT_IDEAS]
    step = _step(notes, ideas[0] if len(ideas) == 1 else Idea.COUNT_CASES, argument)
    # An argument about room counts on every safe cell; one about need, on those at its numbers.
    about_need = step.idea in (Idea.COUNT_SAFE, Idea.COUNT_TOO_MANY)
    cleared = step.cleared if about_need else frozenset(notes.safe)
    return replace(step, known_mines=frozenset(notes.mines), cleared=cleared)


def unexplained(idea: Idea, goal: Cell, mined: bool) -> Step:
    """Return a step for a certain cell whose argument was too long to find."""
    cell = frozenset([goal])
    return Step(idea, (), NO_CELLS if mined else cell, cell if mined else NO_CELLS)


def _step(notes: Notes, idea: Idea, argument: Argument) -> Step:
    inferences, last = argument.inferences, argument.inferences[-1]
    numbers = dict.fromkeys(number for one in inferences for number in one.numbers)
    clues = tuple(map(notes.clue, numbers))
    safe, mined = frozenset(cells_of(last.safe)), frozenset(cells_of(last.mined))
    used = union(frozenset(cells_of(one.uses)) for one in inferences)
    used |= union(clue.covered for clue in clues) & notes.given
    area = frozenset(cells_of(last.area)) or union(clue.cells for clue in clues) - safe - mined
    return Step(idea, clues, safe, mined, area, used & notes.mines, used & notes.safe, inferences)


def _linked(notes: Notes, cells: Sequence[Cell]) -> list[Clue]:
    """Return the clues that undecided cells join to these."""
    found: dict[Cell, Clue] = {}
    pending = notes.clues_at(cells)
    for clue in pending:
        if clue.cell not in found:
            found[clue.cell] = clue
            pending.extend(notes.clues_at(clue.cells))
    return list(found.values())
