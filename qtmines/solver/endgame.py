"""Perfect play when so few layouts remain that every line can be searched."""

from collections.abc import Sequence

from qtmines.core.grid import Cell
from qtmines.solver.bits import BitGrid
from qtmines.solver.component import Budget

_Layouts = int
"""A set of layouts: bit N stands for the Nth."""

_Probe = tuple[int, Cell, list[_Layouts]]
"""In how many layouts a cell is safe, the cell, and those layouts by the number it shows."""


def best_play(
    bits: BitGrid, cells: Sequence[Cell], layouts: Sequence[Sequence[Cell]], budget: Budget
) -> tuple[Cell, int]:
    """Return the cell to open, and how many of the layouts of `cells` perfect play then wins.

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
        probes.append((len(layouts) - mined[cell].bit_count(), cell, shown))
    wins, best = _Search(budget).choose(_telling(probes, everything))
    return max(probes)[1] if best is None else best, wins


def _telling(probes: list[_Probe], layouts: _Layouts) -> list[_Probe]:
    """Return, safest first, the probes that can tell some of these layouts apart."""
    found = []
    for _safe, cell, shown in probes:
        parts = [part for whole in shown if (part := whole & layouts)]
        if len(parts) > 1:
            found.append((sum(parts).bit_count(), cell, parts))
    found.sort(reverse=True)
    return found


class _Search:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._wins: dict[_Layouts, int] = {}

    def choose(self, probes: list[_Probe]) -> tuple[int, Cell | None]:
        """Return the most wins and the guess that gets them. With no probe, one layout wins."""
        most, best = 1, None
        for safe, cell, parts in probes:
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
        count = layouts.bit_count()
        if count == 1:
            return 1
        if layouts not in self._wins:
            self._budget.spend(len(probes))
            probes = _telling(probes, layouts)
            if probes and probes[0][0] == count:  # A safe cell tells us more for nothing.
                self._wins[layouts] = sum(self._won(part, probes) for part in probes[0][2])
            else:
                self._wins[layouts] = self.choose(probes)[0]
        return self._wins[layouts]
