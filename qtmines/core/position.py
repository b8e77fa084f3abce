"""What a player can see, and so all that hints and reviews may use."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from qtmines.core.grid import Cell, Grid

COVERED = 9


class Edge(StrEnum):
    TOP = "top"
    RIGHT = "right"
    BOTTOM = "bottom"
    LEFT = "left"


@dataclass(frozen=True, slots=True)
class Position:
    grid: Grid
    mines: int | None  # On the whole board, flagged or not. None if the player cannot see it.
    numbers: bytes  # For each cell, 0 to 8 or COVERED.
    flags: frozenset[Cell] = frozenset()  # The player's opinion: never evidence.
    cut: frozenset[Edge] = frozenset()  # The board goes on, unseen, beyond these edges.
    # What a picture left open. `padded` is where both take effect.
    unsure: frozenset[Cell] = frozenset()  # They may be misread.
    unsure_edges: frozenset[Edge] = frozenset()  # Cut only for want of evidence that they are not.

    @classmethod
    def from_rows(
        cls, rows: Sequence[str], mines: int | None, cut: Iterable[Edge] = ()
    ) -> "Position":
        """Build a position from equal rows of `0`-`8`, `F` (a flag) and anything else (covered)."""
        marks = "".join(rows)
        return cls(
            Grid(len(rows[0]), len(rows)),
            mines,
            bytes(int(mark) if mark in "012345678" else COVERED for mark in marks),
            frozenset(cell for cell, mark in enumerate(marks) if mark == "F"),
            frozenset(cut),
        )

    @property
    def total(self) -> int | None:
        """The mines among the cells shown, if that is known. Reason from this, not `mines`."""
        return None if self.cut else self.mines

    @property
    def mines_left(self) -> int | None:
        """What the mine counter shows."""
        return None if self.total is None else self.total - len(self.flags)

    def cut_edges(self) -> list[Edge]:
        """Return the cut edges clockwise from the top."""
        return [edge for edge in Edge if edge in self.cut]

    def rows(self) -> list[str]:
        """Return rows of `0`-`8`, `F` and `H` (covered)."""
        text = "".join(
            "F" if cell in self.flags else "012345678H"[number]
            for cell, number in enumerate(self.numbers)
        )
        return list(self.grid.rows(text))

    def covered(self) -> list[Cell]:
        return [cell for cell, number in enumerate(self.numbers) if number == COVERED]

    def sure_covered(self) -> list[Cell]:
        """Return the cells that advice may name."""
        return [cell for cell in self.covered() if cell not in self.unsure]

    @property
    def is_unread(self) -> bool:
        """Whether so much of a picture is in doubt that the rest cannot be trusted either."""
        return len(self.unsure) > 0.75 * self.grid.size

    def settled(self, cells: Iterable[Cell] = (), ends: Iterable[Edge] = ()) -> "Position":
        """Take cells as they were read, and edges for the board's end."""
        edges = frozenset(ends)
        return replace(
            self,
            cut=self.cut - edges,
            unsure=self.unsure.difference(cells),
            unsure_edges=self.unsure_edges - edges,
        )

    def with_unsure_covered(self) -> "Position":
        if not self.unsure:
            return self
        numbers = bytearray(self.numbers)
        for cell in self.unsure:
            numbers[cell] = COVERED
        return replace(self, numbers=bytes(numbers), flags=self.flags - self.unsure)

    def padded(self) -> "Padded":
        if not self.cut and not self.unsure:
            return Padded(self, self.grid, 0, 0)
        top, right, bottom, left = (int(edge in self.cut) for edge in Edge)
        rows = ["H" * left + row + "H" * right for row in self.with_unsure_covered().rows()]
        unseen = ["H" * len(rows[0])]
        whole = Position.from_rows(unseen * top + rows + unseen * bottom, self.total)
        return Padded(whole, self.grid, top, left, self.unsure)


class Padded(NamedTuple):
    """The position that all advice is worked out on: whatever is not known is a covered cell.

    Each unsure cell is covered, and so is one more line of cells beyond each cut edge. Those are
    all the unseen cells that a number can touch, and each may be a mine or not. So what holds here
    holds on the real board, whatever the unsure cells show and however far the board goes on.
    Advice comes back through `inner`, which has no place for either kind of cell.
    """

    position: Position  # Has no cut edge and no unsure cell.
    shown: Grid
    top: int  # Rows added above.
    left: int
    unsure: frozenset[Cell] = frozenset()  # Of the shown cells.

    @property
    def beyond(self) -> frozenset[Cell]:
        """The added cells."""
        if self.position.grid == self.shown:
            return frozenset()
        return frozenset(range(self.position.grid.size)) - self.outers(range(self.shown.size))

    def outer(self, cell: Cell) -> Cell:
        """Return a shown cell's index in the padded position."""
        row, column = self.shown.place(cell)
        return (row + self.top) * self.position.grid.width + column + self.left

    def inner(self, cell: Cell) -> Cell | None:
        """Undo `outer`. An added or an unsure cell gives None."""
        row, column = self.position.grid.place(cell)
        shown = self.shown.at(row - self.top, column - self.left)
        return None if shown in self.unsure else shown

    def outers(self, cells: Iterable[Cell]) -> frozenset[Cell]:
        if self.position.grid == self.shown:
            return frozenset(cells)
        return frozenset(map(self.outer, cells))

    def inners(self, cells: Iterable[Cell]) -> frozenset[Cell]:
        if self.position.grid == self.shown:
            return frozenset(cells) - self.unsure
        return frozenset(cell for cell in map(self.inner, cells) if cell is not None)
