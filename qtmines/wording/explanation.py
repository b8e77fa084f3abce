"""A few sentences about a position, and the cells that they point at."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from qtmines.core.grid import Cell, Grid
from qtmines.core.i18n import _, ngettext, pgettext

_MOST_LISTED = 5


@dataclass(frozen=True, slots=True)
class Explanation:
    text: str
    numbers: frozenset[Cell] = frozenset()  # Ringed: the open numbers that it rests on.
    safe: frozenset[Cell] = frozenset()  # Ticked.
    mined: frozenset[Cell] = frozenset()  # Shown with a mine.
    known_mines: frozenset[Cell] = frozenset()  # Proved earlier: a faint mine, unless flagged.
    area: frozenset[Cell] = frozenset()  # Hatched: spoken of, but not decided.
    wrong_flags: frozenset[Cell] = frozenset()  # Crossed.
    guess: frozenset[Cell] = frozenset()  # Shown with a question mark.
    supposed_mines: frozenset[Cell] = frozenset()  # Pencilled in: true only inside a "what if".
    supposed_safe: frozenset[Cell] = frozenset()
    broken: frozenset[Cell] = frozenset()  # Numbers that a supposition makes impossible.
    letters: Mapping[Cell, str] = field(default_factory=dict)  # What the text calls a cell.
    reduced: Mapping[Cell, int] = field(default_factory=dict)  # Numbers less their known mines.

    def where(self, grid: Grid) -> str:
        """List the cells by row and column, for those who cannot see them drawn."""
        groups = (
            (_("Crossed: {cells}."), self.wrong_flags),
            (_("Safe (ticked): {cells}."), self.safe),
            (_("Mined: {cells}."), self.mined),
            (_("Guess (question mark): {cells}."), self.guess),
            (_("Numbers (ringed): {cells}."), self.numbers),
            (_("Hatched: {cells}."), self.area),
            (_("Mines found earlier: {cells}."), self.known_mines),
        )
        return " ".join(line.format(cells=_listed(grid, cells)) for line, cells in groups if cells)


def place(grid: Grid, cell: Cell) -> str:
    row, column = grid.label(cell)
    return _("row {row}, column {column}").format(row=row, column=column)


def _listed(grid: Grid, cells: frozenset[Cell]) -> str:
    shown = sorted(cells)[: _MOST_LISTED if len(cells) <= _MOST_LISTED else _MOST_LISTED - 2]
    parts = [place(grid, cell) for cell in shown]
    if more := len(cells) - len(shown):
        parts.append(ngettext("and {count} more", "and {count} more", more).format(count=more))
    return pgettext("between cells", "; ").join(parts)
