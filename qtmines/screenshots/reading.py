"""What a picture was read as. Light to import: Pillow is not needed here."""

from dataclasses import dataclass

from qtmines.base.errors import UserError
from qtmines.core.grid import Cell, Grid
from qtmines.core.position import Edge, Position

MAX_BYTES = 16 * 1024 * 1024
MAX_PIXELS = 36_000_000  # A little more than an 8K screen.

SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in the picture's pixels."""


class BadPicture(UserError):
    """The data is no picture that can be read: damaged, too large or of another kind."""


class NoBoardFound(UserError):
    """The picture is sound, but shows no board. A box and a size may help."""


@dataclass(frozen=True, slots=True)
class Reading:
    rows: tuple[str, ...]  # Of `0`-`8`, `H` (covered, or a mine on show) and `F` (flagged).
    box: Box  # Around the cells, which divide it evenly.
    unsure: frozenset[Cell] = frozenset()
    groups: tuple[frozenset[Cell], ...] = ()  # Cells that look alike. Each cell is in one.
    cut: frozenset[Edge] = frozenset()
    mines: int | None = None  # The total, if the picture tells it.

    @property
    def grid(self) -> Grid:
        return Grid(len(self.rows[0]), len(self.rows))

    @property
    def position(self) -> Position:
        return Position.from_rows(self.rows, self.mines, self.cut)

    def alike(self, cell: Cell) -> frozenset[Cell]:
        """Return the cells that a correction of this one applies to."""
        return next((group for group in self.groups if cell in group), frozenset({cell}))


def is_picture(data: bytes) -> bool:
    """Tell whether data begins as a PNG or a JPEG does."""
    return data.startswith(SIGNATURES)
