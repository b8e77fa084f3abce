"""The shape of a board: cells and their neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import dist

Cell = int
"""A cell's index, row by row from 0."""


@dataclass(frozen=True, slots=True)
class Grid:
    width: int
    height: int

    @property
    def size(self) -> int:
        return self.width * self.height

    def at(self, row: int, column: int) -> Cell | None:
        """Return the cell at a row and column counted from 0, or None off the board."""
        if 0 <= row < self.height and 0 <= column < self.width:
            return row * self.width + column
        return None

    def place(self, cell: Cell) -> tuple[int, int]:
        """Return a cell's row and column, counted from 0."""
        return divmod(cell, self.width)

    def label(self, cell: Cell) -> tuple[int, int]:
        """Return a cell's row and column as players count them, from 1."""
        row, column = self.place(cell)
        return row + 1, column + 1

    def distance(self, first: Cell, second: Cell) -> float:
        """Return the straight way between two cells, in cell widths."""
        return dist(divmod(first, self.width), divmod(second, self.width))

    def rows(self, marks: Sequence[str]) -> tuple[str, ...]:
        """Join one mark for each cell into rows."""
        return tuple("".join(marks[at : at + self.width]) for at in range(0, self.size, self.width))

    def around(self, cell: Cell) -> tuple[Cell, ...]:
        """Return a cell's neighbours in reading order."""
        width = self.width
        row, column = divmod(cell, width)
        if 0 < row < self.height - 1 and 0 < column < width - 1:
            up, down = cell - width, cell + width
            return up - 1, up, up + 1, cell - 1, cell + 1, down - 1, down, down + 1
        return _around_edge(width, self.height, row, column)


@lru_cache(maxsize=1024)  # Enough for the edge of the largest board.
def _around_edge(width: int, height: int, row: int, column: int) -> tuple[Cell, ...]:
    return tuple(
        r * width + c
        for r in range(max(row - 1, 0), min(row + 2, height))
        for c in range(max(column - 1, 0), min(column + 2, width))
        if (r, c) != (row, column)
    )
