"""Finding the simplest argument for a cell that the solver has decided."""

from collections.abc import Callable, Iterable, Iterator

from qtmines.core.grid import Cell, Grid
from qtmines.core.position import Position
from qtmines.solver.proofs import long_steps
from qtmines.solver.proofs.patterns import one_number, three_numbers, two_numbers
from qtmines.solver.proofs.steps import NO_CELLS, Cells, Clue, Idea, Notes, Proof, Step, difficulty

Rule = Callable[[Notes, Clue], Iterator[Step]]

_MOST_GOALS = 12  # Cells tried with the slow arguments.
_MOST_COUNTED = 4


def prove(
    position: Position,
    goals: Cells,
    mined: bool,
    known_mines: Cells = NO_CELLS,
    known_safe: Cells = NO_CELLS,
    near: Cell | None = None,
) -> Proof:
    """Return the simplest proof that some cell of `goals` is a mine (or safe).

    The goals and the known cells must all be certain. Of equal proofs, the one nearest to
    `near` is taken.
    """
    notes = Notes(position, known_mines - goals, known_safe - goals)
    search = _Search(notes, goals, near)
    return notes.proof(search.at_a_glance() or search.by_supposing(mined))


def by_two_cases(notes: Notes, goal: Cell, mined: bool, limit: int) -> Proof:
    """Prove a cell by two cases of `limit` lines, after the mines that single numbers give."""
    if _Search(notes, frozenset([goal]), None).by_single_numbers():
        return ()
    step = long_steps.from_two_cases(notes, goal, mined, limit)
    return notes.proof(step) if step else ()


def refute_flags(position: Position, wrong: Cells, known_mines: Cells) -> Proof:
    """Prove one of these flags wrong: without leaning on other flags, if that is short."""
    proof = prove(position, wrong, False)
    return proof if len(proof) <= 2 else prove(position, wrong, False, known_mines)


class _Search:
    """Works outwards from the goals, so that the cost does not grow with the board."""

    def __init__(self, notes: Notes, goals: Cells, near: Cell | None) -> None:
        self._notes, self._goals, self._near = notes, goals, near
        self._rings: list[set[Cell]] = []  # Numbers, by their distance from the goals.
        self._scope: set[Cell] = set()

    def at_a_glance(self) -> Step | None:
        return self.by_single_numbers() or self._use_patterns()

    def by_single_numbers(self) -> Step | None:
        return self._widen(self._goals)

    def by_supposing(self, mined: bool) -> Step:
        notes = self._notes
        goals = sorted(self._goals, key=self._distance)
        touched = [goal for goal in goals if notes.numbers_at([goal])][:_MOST_GOALS]
        if step := long_steps.from_numbers(notes, touched, mined):
            return step
        if notes.position.total is None:
            return long_steps.unexplained(Idea.CASES, goals[0], mined)
        # Counting is easiest once the plain mines are found, all over the board.
        self._widen(notes.undecided())
        self._use_patterns()
        untouched = [goal for goal in goals if not notes.numbers_at([goal])]
        return long_steps.from_count(notes, untouched[:1] + touched[:_MOST_COUNTED], mined)

    def _widen(self, cells: Iterable[Cell]) -> Step | None:
        """Take in the numbers linked to these cells, reading each alone."""
        notes = self._notes
        while ring := notes.numbers_at(cells) - self._scope:
            self._rings.append(ring)
            self._scope |= ring
            if found := self._settle(self._steps(one_number, ring)):
                return found
            cells = {cell for number in ring for cell in notes.clue(number).cells}
        return None

    def _use_patterns(self) -> Step | None:
        while steps := self._nearest(two_numbers) or self._nearest(three_numbers):
            if found := self._settle(steps):
                return found
        return None

    def _nearest(self, rule: Rule) -> list[Step]:
        """Return what a rule finds in the first ring where it finds anything."""
        return next((steps for ring in self._rings if (steps := self._steps(rule, ring))), [])

    def _steps(self, rule: Rule, numbers: set[Cell]) -> list[Step]:
        clues = map(self._notes.clue, sorted(numbers))
        return [step for clue in clues if clue.cells for step in rule(self._notes, clue)]

    def _settle(self, steps: list[Step]) -> Step | None:
        """Learn these steps and all that single numbers add, until one decides a goal."""
        while steps:
            if hits := [step for step in steps if not self._goals.isdisjoint(step.decided)]:
                return min(hits, key=self._effort)
            changed: set[Cell] = set()
            for step in sorted(steps, key=lambda step: (len(step.rests_on), step.idea)):
                # A pattern whose numbers have changed is looked for again, as they read now.
                if len(step.clues) == 1 or changed.isdisjoint(clue.cell for clue in step.clues):
                    changed |= self._notes.learn(step)
            steps = self._steps(one_number, changed & self._scope)
        return None

    def _effort(self, step: Step) -> tuple[int, ...]:
        nearest = min(map(self._distance, step.decided & self._goals))
        return (
            difficulty(step.idea.reasoning),
            len(self._notes.steps_for(step.rests_on)),
            len(step.clues) > 1 and bool(step.known_mines),
            step.idea,
            len(step.clues),
            nearest[0],
            len(step.known_mines),
        )

    def _distance(self, cell: Cell) -> tuple[int, Cell]:
        grid, near = self._notes.position.grid, self._near
        return 0 if near is None else distance_between(grid, near, cell), cell


def distance_between(grid: Grid, first: Cell, second: Cell) -> int:
    (row, column), (other_row, other_column) = grid.place(first), grid.place(second)
    return max(abs(row - other_row), abs(column - other_column))
