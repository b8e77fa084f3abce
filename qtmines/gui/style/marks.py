"""Which tile a cell shows under an explanation and the odds."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from qtmines.base.i18n import _
from qtmines.core.game import Look
from qtmines.core.grid import Cell, Grid
from qtmines.gui.style.tiles import Accent, Tile
from qtmines.wording import terms

if TYPE_CHECKING:
    from qtmines.wording.explanation import Explanation

PLAIN_TILES = {look: Tile(look) for look in (*range(9), *Look)}
_ON_NUMBERS = (Accent.NUMBER, Accent.BROKEN)


def whole_percent(chance: float) -> int:
    """Round so that only a certainty reads 0 or 100."""
    return round(chance * 100) if chance in (0, 1) else min(max(round(chance * 100), 1), 99)


class Marks:
    def __init__(
        self,
        grid: Grid,
        look: Callable[[Cell], int],
        explanation: Explanation | None,
        odds: Mapping[Cell, float],
        earlier: Marks | None = None,
    ) -> None:
        """`earlier` is what was on show until now, which may have had the same explanation."""
        self._explanation, self._odds = explanation, odds
        self._accents = _accents(explanation) if explanation else {}
        self._looks_when_told: dict[Cell, int]
        if earlier and earlier._explanation is explanation:
            self._looks_when_told = earlier._looks_when_told
        else:
            self._looks_when_told = {cell: look(cell) for cell in self._accents}
        self._usual = _usual_percent(grid, look, odds)

    @property
    def key(self) -> str:
        """The odds of the cells that have no label, in words, or "" if there are none."""
        if self._usual is None:
            return ""
        alike = all(whole_percent(chance) == self._usual for chance in set(self._odds.values()))
        words = _("Every cell: {chance}") if alike else _("Other cells: {chance}")
        return words.format(chance=terms.percent(self._usual / 100))

    def tile(self, cell: Cell, look: int) -> Tile:
        told = self._explanation
        if told is None and cell not in self._odds:
            return PLAIN_TILES[look]
        accent, covered = self._accent(cell, look), look >= Look.COVERED
        hatched = bool(covered and told and cell in told.area)
        letter = told.letters.get(cell, "") if told else ""
        reduced = told.reduced.get(cell) if told and not covered else None
        odds = None
        if covered and cell in self._odds and not (accent or hatched or letter):
            odds = whole_percent(self._odds[cell])
        odds = None if odds == self._usual else odds
        return Tile(look, accent=accent, hatched=hatched, odds=odds, letter=letter, reduced=reduced)

    def _accent(self, cell: Cell, look: int) -> Accent | None:
        """Return the mark that the explanation names, until the player has done what it asks."""
        accent = self._accents.get(cell)
        if accent is Accent.KNOWN_MINE and look == Look.FLAG:
            return None  # The flag stands for it.
        if accent is None or accent in _ON_NUMBERS or look == self._looks_when_told[cell]:
            return accent
        done = (
            look < Look.COVERED
            or (accent is Accent.MINE and look == Look.FLAG)
            or (accent is Accent.WRONG_FLAG and look != Look.FLAG)
        )
        return None if done else accent


def marked_cells(told: Explanation) -> set[Cell]:
    return {*_accents(told), *told.area, *told.letters, *told.reduced}


def _accents(told: Explanation) -> dict[Cell, Accent]:
    layers = (  # The later wins where a cell has two.
        (Accent.KNOWN_MINE, told.known_mines),
        (Accent.NUMBER, told.numbers),
        (Accent.BROKEN, told.broken),
        (Accent.GUESS, told.guess),
        (Accent.SAFE, told.safe),
        (Accent.MINE, told.mined),
        (Accent.WRONG_FLAG, told.wrong_flags),
        (Accent.SUPPOSED_SAFE, told.supposed_safe),
        (Accent.SUPPOSED_MINE, told.supposed_mines),
    )
    return {cell: accent for accent, cells in layers for cell in cells}


def _usual_percent(
    grid: Grid, look: Callable[[Cell], int], odds: Mapping[Cell, float]
) -> int | None:
    """Return the odds shared by the cells that touch no number, unless they are certain."""
    for cell, chance in odds.items():
        if cell >= grid.size:
            return None  # The odds are those of the board before, and are about to be withdrawn.
        if 0 < chance < 1 and all(look(near) >= Look.COVERED for near in grid.around(cell)):
            return whole_percent(chance)
    return None
