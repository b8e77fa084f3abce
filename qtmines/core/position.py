"""What a player can see, and so all that hints and reviews may use."""

from collections.abc import Sequence
from dataclasses import dataclass

from qtmines.core.grid import Cell, Grid

COVERED = 9


@dataclass(frozen=True, slots=True)
class Position:
    grid: Grid
    mines: int  # On the whole board, flagged or not.
    numbers: bytes  # For each cell, 0 to 8 or COVERED.
    flags: frozenset[Cell] = frozenset()  # The player's opinion: never evidence.

    @classmethod
    def from_rows(cls, rows: Sequence[str], mines: int) -> "Position":
        """Build a position from equal rows of `0`-`8`, `F` (a flag) and anything else (covered)."""
        marks = "".join(rows)
        return cls(
            Grid(len(rows[0]), len(rows)),
            mines,
            bytes(int(mark) if mark in "012345678" else COVERED for mark in marks),
            frozenset(cell for cell, mark in enumerate(marks) if mark == "F"),
        )

    def rows(self) -> list[str]:
        """Return rows of `0`-`8`, `F` and `H` (covered)."""
        text = "".join(
            "F" if cell in self.flags else "012345678H"[number]
            for cell, number in enumerate(self.numbers)
        )
        width = self.grid.width
        return [text[start : start + width] for start in range(0, len(text), width)]

    def covered(self) -> list[Cell]:
        return [cell for cell, number in enumerate(self.numbers) if number == COVERED]
