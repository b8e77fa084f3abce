"""Longer arguments: suppose the opposite and show what breaks, or try both cases.

Three forms are tried, and the shortest is kept: a chain from the opposite of each goal; a split
on each cell nearby; and, if neither works, suppositions inside suppositions. The last form can
prove whatever the numbers prove, since in the end it tries every arrangement.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from qtmines.core.grid import Cell
from qtmines.solver.logic.bits import Bits, cells_of
from qtmines.solver.logic.component import TooComplexError
from qtmines.solver.proofs.inferences import LONGEST_WALK, Inference, Kind, bits_of
from qtmines.solver.proofs.totals import linked, totals
from qtmines.solver.proofs.trial import Argument, Trial

NO_LIMIT = 3 * LONGEST_WALK  # A walk tells up to three plain steps in one sentence.
_MOST_SPLITS = 16  # Cells tried for a split into cases.
_MOST_NESTED = 3  # Goals tried with suppositions inside suppositions.
_SHORTEST_SPLIT = 5  # Two suppositions, an inference from each, and the conclusion.


class Split(NamedTuple):
    """Two cases, one of which must hold."""

    cells: Bits  # That the cases are about.
    opening: Argument
    first: Trial
    second: Trial

    def joined(self, first: Argument, second: Argument, conclusion: Inference) -> Argument:
        return in_turn(self.opening, first, second, Argument((conclusion,), 1, 0))


def in_turn(*arguments: Argument) -> Argument:
    rests_on = 0
    for argument in arguments:
        rests_on |= argument.rests_on
    inferences = tuple(one for argument in arguments for one in argument.inferences)
    return Argument(inferences, sum(argument.own_length for argument in arguments), rests_on)


def supposing(trial: Trial, cell: Cell, mined: bool) -> Trial:
    safe, mines = (0, 1 << cell) if mined else (1 << cell, 0)
    return trial.suppose(Kind.SUPPOSE, safe, mines)


def refuted(contradiction: Argument) -> Argument:
    """Close a supposition that has led to a contradiction."""
    supposed = contradiction.inferences[0]
    opposite = Inference(Kind.REFUTED, safe=supposed.mined, mined=supposed.safe)
    return in_turn(contradiction, Argument((opposite,), 1, 0))


def splits(trial: Trial, cells: Sequence[Cell]) -> Iterator[Split]:
    """Yield a split on each cell: on it and its rival, if a number has one mine for the two."""
    done: set[Bits] = set()
    for cell in cells:
        own = 1 << cell
        for number in trial.touching[cell]:
            pair, need = trial.read(number)
            if need == 1 and pair.bit_count() == 2:
                if pair not in done:
                    done.add(pair)
                    yield _one_of_two(trial, number, pair)
                break
        else:
            first = trial.suppose(Kind.FIRST_CASE, 0, own)
            yield Split(own, Argument((), 0, 0), first, trial.suppose(Kind.SECOND_CASE, own, 0))


def _one_of_two(trial: Trial, number: Cell, pair: Bits) -> Split:
    uses, one = trial.around[number] ^ pair, pair & -pair
    opening = Inference(Kind.ONE_OF_TWO, (number,), uses, area=pair, least=1, most=1)
    return Split(
        pair,
        Argument((opening,), 1, trial.why(uses)),
        trial.suppose(Kind.FIRST_CASE, pair ^ one, one),
        trial.suppose(Kind.SECOND_CASE, one, pair ^ one),
    )


def by_numbers(trial: Trial, goals: Sequence[Cell], mined: bool) -> Argument | None:
    """Return the shortest argument found for one of `goals` that leaves the mine total out."""
    best, limit, unsettled = None, NO_LIMIT, []
    for goal in goals:
        opposite = supposing(trial, goal, not mined)
        if contradiction := opposite.follow(limit - 1):
            best = refuted(contradiction)
            limit = best.length
        elif best is None:
            unsettled.append((goal, opposite))
    if best:
        goals = [*cells_of(best.inferences[-1].safe | best.inferences[-1].mined), *goals]
    else:
        unsettled = [(goal, one) for goal, one in unsettled if is_impossible(one, [goal], trial)]
        goals = [goal for goal, _opposite in unsettled]
    if goals and limit > _SHORTEST_SPLIT:
        best = _by_one_split(trial, goals, mined, limit) or best
    if best is None and unsettled:
        (goal, opposite), *others = unsettled[:_MOST_NESTED]
        found = [refute(opposite, linked(trial, [goal])[0])]
        with suppress(TooComplexError):  # One argument is enough.
            for goal, opposite in others:
                found.append(refute(opposite, linked(trial, [goal])[0]))
        best = refuted(min(found, key=lambda argument: argument.length))
    return best


def is_impossible(trial: Trial, cells: Sequence[Cell], before: Trial) -> bool:
    """Whether nothing satisfies the numbers that, in `before`, were linked to these cells."""
    return any(not totals(trial, run) for run in linked(before, cells))


def _by_one_split(trial: Trial, goals: Sequence[Cell], mined: bool, limit: int) -> Argument | None:
    """Try cells near the goals both ways: both may decide a goal, or one may be impossible."""
    best, wanted = None, bits_of(goals)
    numbers = [number for run in linked(trial, goals[:1]) for number in run]
    for split in splits(trial, undecided(trial, numbers, wanted)[:_MOST_SPLITS]):
        cases = split.first, split.second
        # The other case and the conclusion take at least three sentences.
        if any(case.follow(limit - 3) for case in cases):
            found = _by_ruling_out(trial, split, wanted, limit)
        else:
            first, second = (case.mines if mined else case.safe for case in cases)
            found = [_either_way(split, goal, mined) for goal in cells_of(wanted & first & second)]
        for argument in found:
            if argument.length < limit:
                best, limit = argument, argument.length
    return best


def by_two_cases(trial: Trial, goal: Cell, mined: bool, limit: int) -> Argument | None:
    """Return the shortest "either way" that splits on two cells with one mine between them."""
    found = []
    for split in splits(trial, undecided(trial, list(trial.digits), 1 << goal)):
        cases = split.first, split.second
        on_a_pair = split.opening.inferences and not split.cells >> goal & 1
        if not on_a_pair or any(case.follow(limit) for case in cases):
            continue
        if all((case.mines if mined else case.safe) >> goal & 1 for case in cases):
            found.append(_either_way(split, goal, mined))
    return min(found, key=lambda argument: argument.length, default=None)


def _either_way(split: Split, goal: Cell, mined: bool) -> Argument:
    cell = 1 << goal
    conclusion = Inference(Kind.EITHER_WAY, safe=0 if mined else cell, mined=cell if mined else 0)
    return split.joined(split.first.leading_to(goal), split.second.leading_to(goal), conclusion)


def _by_ruling_out(trial: Trial, split: Split, goals: Bits, limit: int) -> list[Argument]:
    """Refute one case of a split, and go on from the other to a goal."""
    found: list[Argument] = []
    for cell in cells_of(split.cells):
        for mined in (True, False):
            if contradiction := supposing(trial, cell, mined).follow(limit - 2):
                after = trial.copy()
                after.add(refuted(contradiction))
                after.follow(limit)
                found += map(after.leading_to, cells_of(goals & (after.mines | after.safe)))
    return found


def refute(trial: Trial, numbers: Sequence[Cell]) -> Argument:
    """Lead a trial to a contradiction. Nothing may satisfy `numbers` in it."""
    return trial.follow(NO_LIMIT) or _refute(trial, _core(trial, numbers))


def _core(trial: Trial, numbers: Sequence[Cell]) -> list[Cell]:
    """Return some of the numbers, none to spare, that nothing satisfies."""
    core = list(numbers)
    while not totals(trial, core[: len(core) // 2]):
        del core[len(core) // 2 :]
    for number in reversed(core[:]):
        fewer = [other for other in core if other != number]
        if not totals(trial, fewer):
            core = fewer
    return core


def _refute(trial: Trial, core: Sequence[Cell]) -> Argument:
    """Rule out one value of a cell after another, until a number breaks.

    Each round decides a cell of the core, which nothing satisfies, so this comes to an end.
    """
    while not (contradiction := trial.follow(NO_LIMIT)):
        limit, ruled_out, progress = NO_LIMIT, [], {}
        for cell in undecided(trial, core):
            for mined in (True, False):
                case = supposing(trial, cell, mined)
                if broken := case.follow(limit - 2):
                    ruled_out.append(refuted(broken))
                    after = trial.copy()
                    after.add(ruled_out[-1])
                    if (ending := after.follow(limit)) and ending.length < limit:
                        contradiction, limit = ending, ending.length
                progress[cell, mined] = (case.mines | case.safe).bit_count()
        if contradiction:
            break
        if not progress:  # The contradiction is there, but too far to tell.
            raise TooComplexError
        if ruled_out:
            trial.add(min(ruled_out, key=lambda argument: argument.length))
        else:
            cell, mined = max(progress, key=lambda c: progress[c] + progress[c[0], not c[1]])
            trial.add(refuted(_refute(supposing(trial, cell, mined), core)))
    return contradiction


def undecided(trial: Trial, numbers: Sequence[Cell], but: Bits = 0) -> list[Cell]:
    """Return the numbers' undecided cells, one of each set that touches the same numbers."""
    found: dict[tuple[Cell, ...], Cell] = {}
    for number in numbers:
        for cell in cells_of(trial.read(number)[0] & ~but):
            found.setdefault(tuple(trial.touching[cell]), cell)
    return list(found.values())
