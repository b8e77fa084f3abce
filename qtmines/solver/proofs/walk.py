"""A proof as a walk: one line for each sentence, with what the reader knows by then."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.core.verdict import Reasoning
from qtmines.solver.logic.bits import cells_of
from qtmines.solver.proofs.inferences import LONGEST_WALK, Inference, Kind
from qtmines.solver.proofs.prove import prove
from qtmines.solver.proofs.steps import NO_CELLS, Cells, Clue, Idea, Proof, Step, union

_MOST_NUMBERS = 3  # In one line.
_MOST_TOLD_SINGLY = 8  # In a proof with more steps, like one-number steps share a line.
_OPENING = (Kind.SUPPOSE, Kind.FIRST_CASE, Kind.SECOND_CASE)
_CLOSING = (Kind.REFUTED, Kind.SECOND_CASE, Kind.EITHER_WAY)


@dataclass(frozen=True, slots=True)
class Line:
    kind: Kind
    clues: tuple[Clue, ...] = ()  # The numbers that it speaks of, as they read by now.
    others: tuple[Cell, ...] = ()  # The numbers that its area's limit came from.
    safe: Cells = NO_CELLS
    mined: Cells = NO_CELLS
    area: Cells = NO_CELLS
    least: int | None = None  # These four are as in Inference.
    most: int | None = None
    so_far: int | None = None
    left: int | None = None
    suppositions: tuple[Cells, ...] = ()  # The cells of those in force, outermost first.
    supposed_mines: Cells = NO_CELLS  # All that they have led to, this line included.
    supposed_safe: Cells = NO_CELLS
    known_mines: Cells = NO_CELLS  # Given, or proved outright by earlier lines.
    known_safe: Cells = NO_CELLS

    @property
    def limit(self) -> int:
        return self.least or self.most or 0


Walk = tuple[Line, ...]


def walk(proof: Proof) -> Walk:
    """Return the whole of a proof, or nothing if that takes more than LONGEST_WALK lines."""
    unfound = any(step.idea >= Idea.SUPPOSE and not step.inferences for step in proof)
    if unfound or len(proof) > _MOST_NUMBERS * LONGEST_WALK:
        return ()
    writer = _Writer(proof)
    for steps in _grouped(proof):
        writer.write(steps)
    return tuple(writer.lines) if len(writer.lines) <= LONGEST_WALK else ()


def walk_length(position: Position, safe: Cells, known_mines: Cells) -> int:
    """Count the lines of the shortest walk found to one of the certain cells `safe`.

    Gives LONGEST_WALK + 1 for any that is too long to show.
    """
    return len(walk(prove(position, safe, False, known_mines))) or LONGEST_WALK + 1


def _grouped(proof: Proof) -> list[list[Step]]:
    """Put like one-number steps of a long proof together, where none needs another."""
    groups: list[list[Step]] = []
    for step in proof:
        group = groups[-1] if groups else []
        if (
            len(proof) > _MOST_TOLD_SINGLY
            and step is not proof[-1]
            and step.idea.reasoning is Reasoning.ONE_NUMBER
            and 0 < len(group) < _MOST_NUMBERS
            and all(one.idea is step.idea and not one.decided & step.rests_on for one in group)
        ):
            group.append(step)
        else:
            groups.append([step])
    return groups


class _Writer:
    """Writes lines from what the lines before them have shown, which is less than a search knew."""

    def __init__(self, proof: Proof) -> None:
        self.lines: list[Line] = []
        self._clues = {clue.cell: clue for step in proof for clue in step.clues}
        self._wanted = proof[-1].decided.union(*(step.rests_on for step in proof))
        flags = union(s.clues[0].mines for s in proof if s.idea is Idea.NEEDS_ALL)
        mines = flags.union(*(step.known_mines for step in proof))
        self._mines = mines - union(step.mined for step in proof)
        self._safe = union(s.cleared for s in proof) - union(s.safe for s in proof)
        self._outer: list[tuple[Cells, Cells, Cells]] = []  # Cells supposed; mines and safe before.

    def write(self, steps: Sequence[Step]) -> None:
        step = steps[0]
        numbers = [clue.cell for one in steps for clue in one.clues]
        if step.inferences:
            for inference in step.inferences:
                self._infer(inference)
            return
        *others, number = numbers
        safe, mined = step.safe & self._wanted, step.mined & self._wanted
        match step.idea:
            case Idea.FULL:
                self._alone(Kind.FULL, numbers)
            case Idea.NEEDS_ALL:
                self._alone(Kind.NEEDS_ALL, numbers)
            case Idea.ONE_TWO_ONE | Idea.ONE_TWO_TWO_ONE:
                self._wall(step, safe, mined)
            case Idea.INSIDE | Idea.TWO_INSIDE:
                if safe:
                    self._filled(number, others)
                if mined:
                    self._at_most(self._read([number])[0], step.area)
                    self._then(Kind.THEN_OVERFLOWS, others, number)
            case Idea.OVERFLOW | Idea.TWO_OVERFLOW:
                if mined:
                    self._overflows(number, others)
                if safe:
                    self._at_least(self._read([number])[0], step.area)
                    self._then(Kind.THEN_FILLED, others, number)

    def _wall(self, step: Step, safe: Cells, mined: Cells) -> None:
        """Write a 1-2-1 or 1-2-2-1. The 1-2 at one end finds the mine of the 1 at the other."""
        clues = step.clues if mined & step.clues[-1].cells else step.clues[::-1]
        self._overflows(clues[1].cell, [clues[0].cell])
        for kind, clue in (
            (Kind.FULL, clues[-1]),
            (Kind.NEEDS_ALL, clues[-2]),
            (Kind.FULL, clues[0]),
        ):
            if not (safe <= self._safe and mined <= self._mines):
                self._alone(kind, [clue.cell])

    def _infer(self, inference: Inference) -> None:
        kind, numbers = inference.kind, inference.numbers
        if kind in (Kind.FULL, Kind.NEEDS_ALL):
            self._alone(kind, numbers)
        elif kind in (Kind.FILLED, Kind.OVERFILLED):
            self._filled(numbers[0], numbers[1:], kind)
        elif kind is Kind.OVERFLOWS:
            self._overflows(numbers[0], numbers[1:])
        else:
            safe, mined, area = (
                frozenset(cells_of(bits))
                for bits in (inference.safe, inference.mined, inference.area)
            )
            if kind in _CLOSING:
                _cells, self._mines, self._safe = self._outer.pop()
            if kind in _OPENING:
                self._outer.append((safe | mined, self._mines, self._safe))
            counts = inference.least, inference.most, inference.so_far, inference.left
            self._add(Line(kind, self._read(numbers), (), safe, mined, area, *counts))

    def _alone(self, kind: Kind, numbers: Sequence[Cell]) -> None:
        clues = tuple(clue for clue in self._read(numbers) if clue.cells)
        cells = union(clue.cells for clue in clues)
        if cells:
            safe = cells if kind is Kind.FULL else NO_CELLS
            self._add(Line(kind, clues, safe=safe, mined=cells - safe))

    def _filled(self, number: Cell, others: Sequence[Cell], kind: Kind = Kind.FILLED) -> None:
        """Write that `others` put all of a number's mines, or too many, in shared cells."""
        (clue,) = self._read([number])
        parts = [self._at_least(other, clue.cells) for other in self._read(others)]
        area, least = union(part.area for part in parts), sum(part.limit for part in parts)
        safe = clue.cells - area if kind is Kind.FILLED else NO_CELLS
        self._add(Line(kind, (clue,), tuple(others), safe, area=area, least=least))

    def _overflows(self, number: Cell, others: Sequence[Cell]) -> None:
        """Write that `others` leave a number too little room in shared cells."""
        (clue,) = self._read([number])
        parts = [self._at_most(other, clue.cells) for other in self._read(others)]
        area, most = union(part.area for part in parts), sum(part.limit for part in parts)
        mined = clue.cells - area
        self._add(Line(Kind.OVERFLOWS, (clue,), tuple(others), NO_CELLS, mined, area, most=most))

    def _at_least(self, clue: Clue, cells: Cells) -> Line:
        least = clue.need - len(clue.cells - cells)
        return self._add(Line(Kind.AT_LEAST, (clue,), area=clue.cells & cells, least=least))

    def _at_most(self, clue: Clue, cells: Cells) -> Line:
        return self._add(Line(Kind.AT_MOST, (clue,), area=clue.cells & cells, most=clue.need))

    def _then(self, kind: Kind, numbers: Sequence[Cell], other: Cell) -> None:
        """Write what follows for `numbers` from the limit that `other` set in the last line."""
        clues, area, held = self._read(numbers), self.lines[-1].area, self.lines[-1].limit
        cells = union(clue.cells for clue in clues) - area
        safe = cells if kind is Kind.THEN_FILLED else NO_CELLS
        self._add(Line(kind, clues, (other,), safe, cells - safe, area, held, held))

    def _read(self, numbers: Iterable[Cell]) -> tuple[Clue, ...]:
        return tuple(self._clues[number].given(self._mines, self._safe) for number in numbers)

    def _add(self, line: Line) -> Line:
        _cells, mines, safe = self._outer[0] if self._outer else (NO_CELLS, self._mines, self._safe)
        self._mines, self._safe = self._mines | line.mined, self._safe | line.safe
        line = replace(line, known_mines=mines, known_safe=safe)
        if self._outer:
            line = replace(
                line,
                suppositions=tuple(cells for cells, _mines, _safe in self._outer),
                supposed_mines=self._mines - mines,
                supposed_safe=self._safe - safe,
            )
        self.lines.append(line)
        return line
