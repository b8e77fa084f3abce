"""A position that the player is editing, with its undo history."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from qtmines.core.grid import Cell, Grid
from qtmines.core.position import COVERED, Edge, Position

FLAG = COVERED + 1
"""A cell's value is its number, COVERED or FLAG."""

UNDO_STEPS = 1000

Cells = frozenset[Cell]


def is_unread(grid: Grid, unsure: Cells) -> bool:
    """Tell whether so much of a reading is in doubt that no hint should rest on it."""
    return len(unsure) > 0.75 * grid.size


@dataclass(frozen=True, slots=True)
class _Version:
    position: Position
    unsure: Cells  # Read from a picture with doubt, and not yet checked.
    look_alikes: tuple[Cells, ...]  # In that picture. The cells of a group have one value.


class Draft:
    def __init__(
        self, position: Position, unsure: Cells = frozenset(), look_alikes: Iterable[Cells] = ()
    ) -> None:
        self._now = _Version(position, unsure, tuple(look_alikes))
        self._past: list[_Version] = []
        self._future: list[_Version] = []

    @classmethod
    def blank(cls, grid: Grid) -> "Draft":
        return cls(Position(grid, None, bytes([COVERED]) * grid.size))

    @property
    def position(self) -> Position:
        return self._now.position

    @property
    def unsure(self) -> Cells:
        return self._now.unsure

    @property
    def is_unread(self) -> bool:
        return is_unread(self.position.grid, self.unsure)

    @property
    def has_numbers(self) -> bool:
        return self.position.numbers.count(COVERED) < self.position.grid.size

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def value(self, cell: Cell) -> int:
        return FLAG if cell in self.position.flags else self.position.numbers[cell]

    def alike(self, cell: Cell) -> Cells:
        """Return the cell, with those that looked the same in the picture."""
        return next((group for group in self._now.look_alikes if cell in group), frozenset([cell]))

    def set(self, cells: Cells, value: int, amend: bool = False) -> None:
        """Give cells a value, which makes them sure. `amend` joins this to the last change."""
        numbers, flags = bytearray(self.position.numbers), self.position.flags
        for cell in cells:
            numbers[cell] = min(value, COVERED)
        flags = flags | cells if value == FLAG else flags - cells
        groups = [group if group <= cells else group - cells for group in self._now.look_alikes]
        unsure = self.unsure - cells
        position = replace(self.position, numbers=bytes(numbers), flags=flags)
        if amend:
            self.undo()
        self._advance(_Version(position, unsure, tuple(groups)))

    def accept_unsure(self) -> None:
        self._advance(replace(self._now, unsure=frozenset()))

    def reshape(self, grid: Grid, mines: int | None, cut: frozenset[Edge]) -> None:
        """Cells are added, covered, or dropped on the right and at the bottom."""
        old = self.position

        def moved(cells: Cells) -> Cells:
            places = (grid.at(*old.grid.place(cell)) for cell in cells)
            return frozenset(cell for cell in places if cell is not None)

        rows = [*old.rows(), *[""] * grid.height][: grid.height]
        rows = [row[: grid.width].ljust(grid.width, "H") for row in rows]
        position = Position.from_rows(rows, mines, cut)
        groups = tuple(map(moved, self._now.look_alikes))
        self._advance(_Version(position, moved(self.unsure), groups))

    def undo(self) -> None:
        if self._past:
            self._future.append(self._now)
            self._now = self._past.pop()

    def redo(self) -> None:
        if self._future:
            self._past.append(self._now)
            self._now = self._future.pop()

    def _advance(self, version: _Version) -> None:
        if version != self._now:
            self._past = [*self._past[1 - UNDO_STEPS :], self._now]
            self._now, self._future = version, []
