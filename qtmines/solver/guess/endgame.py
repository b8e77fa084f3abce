"""Perfect play when so few layouts remain that every line can be searched."""

from collections.abc import Sequence

from qtmines.core.grid import Cell
from qtmines.solver.logic.bits import BitGrid
from qtmines.solver.logic.component import Budget

_Layouts = int
"""A set of layouts: bit N stands for the Nth."""

_Probe = tuple[int, Cell, _Layouts, list[_Layouts]]
"""In how many layouts a cell is safe, the cell, where it is a mine, and the rest by its number."""


def best_play(
    bits: BitGrid, cells: Sequence[Cell], layouts: Sequence[Sequence[Cell]], budget: Budget
) -> Cell:
    """Return the cell whose opening wins the most of these layouts of `cells`.

    No cell may be safe in all of them.
    """
    everything = (1 << len(layouts)) - 1
    mined = dict.fromkeys(cells, 0)
    for index, layout in enumerate(layouts):
        for cell in layout:
            mined[cell] |= 1 << index
    probes = []
    for cell in cells:
        shown = [everything ^ mined[cell]]
        for near in bits.neighbours[cell]:
            if adds := mined.get(near):
                shown = [
                    same & ~adds | one_fewer & adds
                    for same, one_fewer in zip([*shown, 0], [0, *shown], strict=True)
                ]
        probes.append((len(layouts) - mined[cell].bit_count(), cell, mined[cell], shown))
    best = _Search(budget).choose(_telling(probes, everything))[1]
    return max(probes)[1] if best is None else best


def _telling(probes: list[_Probe], layouts: _Layouts) -> list[_Probe]:
    """Return, safest first, the probes that can tell some of these layouts apart."""
    found = []
    for _safe, cell, mined, shown in probes:
        parts = [part for whole in shown if (part := whole & layouts)]
        if len(parts) > 1:
            found.append((sum(parts).bit_count(), cell, mined, parts))
    found.sort(reverse=True)
    return found


class _Search:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._wins: dict[_Layouts, int] = {}

    def choose(self, probes: list[_Probe]) -> tuple[int, Cell | None]:
        """Return the most wins and the guess that gets them. With no probe, one layout wins."""
        most, best = 1, None
        for safe, cell, _mined, parts in probes:
            if safe <= most:
                break
            hope = safe
            for part in parts:
                hope -= part.bit_count() - self._won(part, probes)
                if hope <= most:
                    break
            else:
                most, best = hope, cell
        return most, best

    def _won(self, layouts: _Layouts, probes: list[_Probe]) -> int:
        if layouts in self._wins:
            return self._wins[layouts]
        for _safe, _cell, mined, shown in probes:
            if not mined & layouts:  # A safe cell tells us more for nothing.
                parts = [part for whole in shown if (part := whole & layouts)]
                if len(parts) > 1:
                    self._budget.spend(4)
                    wins = 0
                    for part in parts:
                        wins += self._won(part, probes) if part & part - 1 else 1
                    break
        else:
            self._budget.spend(len(probes))
            wins = self.choose(_telling(probes, layouts))[0] if layouts.bit_count() > 2 else 1
        self._wins[layouts] = wins
        return wins
