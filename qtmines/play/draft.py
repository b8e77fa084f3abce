"""A position that the player is editing, with its undo history."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from qtmines.core.grid import Cell, Grid
from qtmines.core.position import COVERED, Edge, Position

FLAG = COVERED + 1
"""A cell's value is its number, COVERED or FLAG."""

UNDO_STEPS = 1000

Cells = frozenset[Cell]


@dataclass(frozen=True, slots=True)
class _Version:
    position: Position
    look_alikes: tuple[Cells, ...]  # In a picture. The cells of a group have one value.


class Draft:
    def __init__(self, position: Position, look_alikes: Iterable[Cells] = ()) -> None:
        self._now = _Version(position, tuple(look_alikes))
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
        return self.position.unsure

    @property
    def is_unread(self) -> bool:
        return self.position.is_unread

    @property
    def has_numbers(self) -> bool:
        return self.position.numbers.count(COVERED) < self.position.grid.size

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def look_alikes(self) -> tuple[Cells, ...]:
        return self._now.look_alikes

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
        position = replace(self.position.settled(cells), numbers=bytes(numbers), flags=flags)
        if amend:
            self.undo()
        self._advance(_Version(position, tuple(groups)))

    def accept_unsure(self) -> None:
        self._advance(replace(self._now, position=self.position.settled(self.unsure)))

    def settle_edges(self, edges: Iterable[Edge], ends: bool) -> None:
        """Say whether the board ends at unsure edges."""
        old = self.position
        new = old.settled(ends=edges)
        self._advance(replace(self._now, position=new if ends else replace(new, cut=old.cut)))

    def reshape(self, grid: Grid, mines: int | None, cut: frozenset[Edge]) -> None:
        """Cells are added, covered, or dropped on the right and at the bottom."""
        old = self.position

        def moved(cells: Cells) -> Cells:
            places = (grid.at(*old.grid.place(cell)) for cell in cells)
            return frozenset(cell for cell in places if cell is not None)

        rows = [*old.rows(), *[""] * grid.height][: grid.height]
        rows = [row[: grid.width].ljust(grid.width, "H") for row in rows]
        position = replace(
            Position.from_rows(rows, mines, cut),
            unsure=moved(old.unsure),
            unsure_edges=old.unsure_edges & cut,
        )
        groups = tuple(map(moved, self._now.look_alikes))
        self._advance(_Version(position, groups))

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
