"""How many mines can satisfy a run of numbers: tells a search what is worth trying to prove."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from qtmines.core.grid import Cell
from qtmines.solver.logic.bits import Bits, cells_of
from qtmines.solver.proofs.trial import Trial


def linked(trial: Trial, cells: Iterable[Cell]) -> list[list[Cell]]:
    """Return the runs of numbers that undecided cells join to these cells, nearest first."""
    runs, seen = [], set()
    for start in cells:
        run = [number for number in trial.touching.get(start, ()) if number not in seen]
        seen.update(run)
        for number in run:
            for cell in cells_of(trial.read(number)[0]):
                fresh = [other for other in trial.touching[cell] if other not in seen]
                seen.update(fresh)
                run += fresh
        if run:
            runs.append(run)
    return runs


def totals(trial: Trial, numbers: Sequence[Cell], area: Bits = 0) -> int:
    """Return how many mines these numbers allow in the undecided cells of `area`.

    Bit N is set if N is possible, so 0 means that nothing satisfies them. The numbers are filled
    in turn; arrangements that look alike to the numbers still to come are kept as one.
    """
    readings = [trial.read(number) for number in numbers]
    to_come = [0]
    for cells, _need in reversed(readings):
        to_come.append(to_come[-1] | cells)
    to_come.pop()
    states, seen = {0: 1}, 0
    for cells, need in readings:
        fresh = [1 << cell for cell in cells_of(cells & ~seen)]
        seen |= cells
        kept = to_come.pop()
        choices: dict[int, set[tuple[Bits, int]]] = {}
        following: dict[Bits, int] = {}
        for mines, possible in states.items():
            missing = need - (mines & cells).bit_count()
            if missing not in choices:
                ways = map(sum, combinations(fresh, missing)) if missing >= 0 else ()
                choices[missing] = {(way & kept, (way & area).bit_count()) for way in ways}
            for placed, counted in choices[missing]:
                state = mines & kept | placed
                following[state] = following.get(state, 0) | possible << counted
        trial.budget.spend(1 + len(following) // 2)
        if not following:
            return 0
        states = following
    return states[0]
