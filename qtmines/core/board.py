"""Where the mines are."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from qtmines.core.grid import Cell, Grid
from qtmines.core.rules import Grade


@dataclass(frozen=True)
class Board:
    grid: Grid
    mines: frozenset[Cell]

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> "Board":
        """Build a board from equal rows of `*` (a mine) and `.`."""
        mines = frozenset(cell for cell, mark in enumerate("".join(rows)) if mark == "*")
        return cls(Grid(len(rows[0]), len(rows)), mines)

    def rows(self) -> list[str]:
        return list(self._rows)

    @cached_property
    def _rows(self) -> tuple[str, ...]:
        marks, mine = bytearray(b"." * self.grid.size), ord("*")
        for cell in self.mines:
            marks[cell] = mine
        text, width = marks.decode(), self.grid.width
        return tuple([text[start : start + width] for start in range(0, len(text), width)])

    @cached_property
    def numbers(self) -> bytes:
        """How many mines touch each cell (mined cells too)."""
        counts = bytearray(self.grid.size)
        for mine in self.mines:
            for cell in self.grid.around(mine):
                counts[cell] += 1
        return bytes(counts)


class Deal(NamedTuple):
    """A board ready to be played or shared."""

    board: Board
    start: Cell | None = None  # Where to begin: a no-guess promise holds from here only.
    grade: Grade | None = None  # Set only on a board known to need no guess.
