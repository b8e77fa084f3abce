"""A few sentences about a position, and the cells that they point at."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import TypeVar

from qtmines.base.i18n import _, ngettext, pgettext
from qtmines.core.grid import Cell, Grid

_MOST_LISTED = 8  # All the neighbours of a number.


class Role(StrEnum):
    """The part that a step plays in its walk."""

    DEDUCE = "deduce"
    SUPPOSE = "suppose"
    OTHERWISE = "otherwise"  # Ends the first of two cases, and starts the second.
    CONTRADICTION = "contradiction"
    CONCLUDE = "conclude"  # Ends a supposition, or the second case.


@dataclass(frozen=True, slots=True)
class Claim:
    """What a step says, for a program to read or to check."""

    role: Role
    depth: int  # The suppositions in force. At 0, what it says is proved outright.
    numbers: frozenset[Cell]  # All that it rests on, ringed or not.
    safe: frozenset[Cell]
    mined: frozenset[Cell]
    area: frozenset[Cell]
    least: int | None  # Mines in the area.
    most: int | None
    mines_left: int | None  # Not yet found, if it argues from the mine total.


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
    # What the text calls a cell, and how many more mines a ringed number needs.
    letters: Mapping[Cell, str] = field(default_factory=dict, hash=False)
    reduced: Mapping[Cell, int] = field(default_factory=dict, hash=False)
    # The proof, a sentence at a time. With two or more, the fields above give only its answer.
    steps: tuple["Explanation", ...] = ()
    claim: Claim | None = None  # Set on each of the steps.
    small_hints: tuple["Explanation", ...] = ()  # They keep the answer back, the least first.

    @property
    def whole_text(self) -> str:
        """The answer and all its steps, as one paragraph."""
        steps = self.steps if len(self.steps) > 1 else ()
        return paragraph(self.text, *(step.text for step in steps))

    def moved(self, to: Callable[[Cell], Cell | None]) -> "Explanation":
        """Renumber the cells for another grid, leaving out those that `to` gives None for."""
        return replace(
            _with_sets_moved(self, to),
            letters={new: x for old, x in self.letters.items() if (new := to(old)) is not None},
            reduced={new: x for old, x in self.reduced.items() if (new := to(old)) is not None},
            steps=tuple(step.moved(to) for step in self.steps),
            claim=self.claim and _with_sets_moved(self.claim, to),
            small_hints=tuple(small.moved(to) for small in self.small_hints),
        )

    def where(self, grid: Grid) -> str:
        """List the cells by row and column, for those who cannot see them drawn."""
        named = [
            _("Cell {letter}: {place}.").format(letter=letter, place=place(grid, cell))
            for cell, letter in sorted(self.letters.items(), key=lambda item: item[1])
        ]
        groups = (
            (_("Crossed: {cells}."), self.wrong_flags),
            (_("Safe (ticked): {cells}."), self.safe),
            (_("Mined: {cells}."), self.mined),
            (_("Guess (question mark): {cells}."), self.guess),
            (_("Numbers (ringed): {cells}."), self.numbers),
            (_("Hatched: {cells}."), self.area),
            (_("Pencilled mines: {cells}."), self.supposed_mines.difference(self.letters)),
            (_("Pencilled safe: {cells}."), self.supposed_safe.difference(self.letters)),
            (_("Mines found earlier: {cells}."), self.known_mines),
        )
        listed = [line.format(cells=_listed(grid, cells)) for line, cells in groups if cells]
        needs = [  # A step says this in its sentence.
            _("Small figure at {place}: {count}.").format(place=place(grid, cell), count=need)
            for cell, need in sorted(self.reduced.items())
            if self.claim is None
        ]
        return paragraph(*named, *listed, *needs)


_Marked = TypeVar("_Marked", Claim, Explanation)


def _with_sets_moved(marked: _Marked, to: Callable[[Cell], Cell | None]) -> _Marked:
    sets = {
        one.name: frozenset(map(to, cells)) - {None}
        for one in fields(marked)
        if isinstance(cells := getattr(marked, one.name), frozenset)
    }
    return replace(marked, **sets)  # type: ignore[arg-type]


def paragraph(*sentences: str) -> str:
    """Join whole sentences, leaving out empty ones."""
    text = " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences if sentence)
    return text.replace("。 ", "。")  # The Chinese full stop has its own space.


def place(grid: Grid, cell: Cell) -> str:
    row, column = grid.label(cell)
    return _("row {row}, column {column}").format(row=row, column=column)


def _listed(grid: Grid, cells: frozenset[Cell]) -> str:
    shown = sorted(cells)[: _MOST_LISTED if len(cells) <= _MOST_LISTED else 3]
    parts = [place(grid, cell) for cell in shown]
    if more := len(cells) - len(shown):
        parts.append(ngettext("and {count} more", "and {count} more", more).format(count=more))
    return pgettext("between cells", "; ").join(parts)
