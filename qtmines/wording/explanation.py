"""A few sentences about a position, and the cells that they point at."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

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
    # The proof, a sentence at a time. `text` and the marks above then give only its answer.
    steps: tuple["Explanation", ...] = ()

    @property
    def whole_text(self) -> str:
        """The answer and all its steps, as one paragraph."""
        steps = self.steps if len(self.steps) > 1 else ()
        return paragraph(self.text, *(step.text for step in steps))

    def moved(self, to: Callable[[Cell], Cell | None]) -> "Explanation":
        """Renumber the cells for another grid, leaving out those that `to` gives None for."""

        def cells(old: frozenset[Cell]) -> frozenset[Cell]:
            return frozenset(new for cell in old if (new := to(cell)) is not None)

        return replace(
            self,
            numbers=cells(self.numbers),
            safe=cells(self.safe),
            mined=cells(self.mined),
            known_mines=cells(self.known_mines),
            area=cells(self.area),
            wrong_flags=cells(self.wrong_flags),
            guess=cells(self.guess),
            supposed_mines=cells(self.supposed_mines),
            supposed_safe=cells(self.supposed_safe),
            broken=cells(self.broken),
            letters={new: x for old, x in self.letters.items() if (new := to(old)) is not None},
            reduced={new: x for old, x in self.reduced.items() if (new := to(old)) is not None},
            steps=tuple(step.moved(to) for step in self.steps),
        )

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


def paragraph(*sentences: str) -> str:
    """Join whole sentences. One may start with a name such as "the ringed 1", so capitalise."""
    text = " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences if sentence)
    return text.replace("。 ", "。")  # The Chinese full stop has its own space.


def place(grid: Grid, cell: Cell) -> str:
    row, column = grid.label(cell)
    return _("row {row}, column {column}").format(row=row, column=column)


def _listed(grid: Grid, cells: frozenset[Cell]) -> str:
    shown = sorted(cells)[: _MOST_LISTED if len(cells) <= _MOST_LISTED else _MOST_LISTED - 2]
    parts = [place(grid, cell) for cell in shown]
    if more := len(cells) - len(shown):
        parts.append(ngettext("and {count} more", "and {count} more", more).format(count=more))
    return pgettext("between cells", "; ").join(parts)
