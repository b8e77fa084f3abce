"""Arguments that can be seen at a glance: one, two or three numbers, and the named patterns."""

from collections.abc import Iterator
from itertools import combinations

from qtmines.core.position import COVERED
from qtmines.solver.proofs.steps import NO_CELLS, Clue, Idea, Notes, Step, step_from, union


def one_number(notes: Notes, clue: Clue) -> Iterator[Step]:
    if clue.need == 0:
        yield Step(Idea.FULL, (clue,), safe=clue.cells, known_mines=clue.mines)
    elif clue.need == len(clue.cells):
        # This holds whether or not some of the mines were found before.
        mined = clue.cells | (clue.mines - notes.given)
        yield Step(Idea.NEEDS_ALL, (clue,), mined=mined, cleared=clue.cleared)


def two_numbers(notes: Notes, clue: Clue) -> Iterator[Step]:
    for other in notes.clues_at(clue.cells):
        if other.cells != clue.cells and (
            step := _capped(notes, clue, other) or _capped(notes, other, clue)
        ):
            yield step


def _capped(notes: Notes, clue: Clue, cap: Clue) -> Step | None:
    """Return what follows when `cap` allows `clue` only just enough mines in their shared cells."""
    beyond = clue.cells - cap.cells
    if clue.need - cap.need != len(beyond):
        return None
    shared, safe = clue.cells & cap.cells, cap.cells - clue.cells
    if not beyond:
        return step_from(Idea.INSIDE, (clue, cap), [clue], safe, beyond, shared)
    return _wall_pattern(notes, cap, clue) or step_from(
        Idea.OVERFLOW, (cap, clue), [clue], safe, beyond, shared
    )


def three_numbers(notes: Notes, clue: Clue) -> Iterator[Step]:
    """Yield what follows when two numbers that share no cell both work on `clue`."""
    for first, second in combinations(notes.clues_at(clue.cells), 2):
        if not first.cells.isdisjoint(second.cells):
            continue
        both, need = first.cells | second.cells, first.need + second.need
        beyond, outside, shared = clue.cells - both, both - clue.cells, both & clue.cells
        clues = first, second, clue
        if not (beyond or outside):
            continue
        if need - len(outside) == clue.need:
            yield step_from(Idea.TWO_INSIDE, clues, clues[:2], beyond, outside, shared)
        elif clue.need - need == len(beyond):
            yield step_from(Idea.TWO_OVERFLOW, clues, [clue], outside, beyond, shared)


def _wall_pattern(notes: Notes, one: Clue, two: Clue) -> Step | None:
    """Return the 1-2-1 or 1-2-2-1 that starts with these numbers, if there is one."""
    grid = notes.position.grid
    (row, column), (next_row, next_column) = grid.place(one.cell), grid.place(two.cell)
    down, across = next_row - row, next_column - column
    if (one.need, two.need) != (1, 2) or abs(down) + abs(across) != 1:
        return None
    line = [one, two]
    while line[-1].need == 2 and len(line) < 4:
        cell = grid.at(row + down * len(line), column + across * len(line))
        if cell is None or notes.position.numbers[cell] == COVERED:
            return None
        line.append(notes.clue(cell))
    if line[-1].need != 1:
        return None
    for side in (1, -1):
        wall = [
            grid.at(row + down * along + across * side, column + across * along + down * side)
            for along in range(len(line))
        ]
        if all(clue.cells == set(wall[at : at + 3]) for at, clue in enumerate(line[1:-1])):
            idea = Idea.ONE_TWO_ONE if len(line) == 3 else Idea.ONE_TWO_TWO_ONE
            mined = (line[1].cells - line[0].cells) | (line[-2].cells - line[-1].cells)
            safe = union(clue.cells for clue in line) - mined
            return step_from(idea, tuple(sorted(line)), line[1:-1], safe, mined, NO_CELLS)
    return None
