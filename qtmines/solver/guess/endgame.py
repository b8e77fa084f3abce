"""Perfect play when so few layouts remain that every line can be searched.

All layouts are equally likely, so the best guess is the one that wins the most of them. Opening
a cell loses the layouts with a mine there and sorts the rest by the number that it shows; each
of those sets is then a smaller game of the same kind, and its result is remembered.
"""

from collections.abc import Sequence

from qtmines.core.grid import Cell
from qtmines.solver.logic.bits import BitGrid
from qtmines.solver.logic.component import Budget

_Layouts = int
"""A set of layouts: bit N stands for the Nth."""

_Move = tuple[int, Cell, _Layouts, list[_Layouts]]
"""In how many layouts a cell is safe, the cell, where it is a mine, and the rest by its number."""


def best_play(
    bits: BitGrid, cells: Sequence[Cell], layouts: Sequence[Sequence[Cell]], budget: Budget
) -> tuple[Cell, int]:
    """Return the cell whose opening wins the most of these layouts of `cells`, and how many.

    No cell may be safe in all of them.
    """
    everything = (1 << len(layouts)) - 1
    mined = dict.fromkeys(cells, 0)
    for index, layout in enumerate(layouts):
        for cell in layout:
            mined[cell] |= 1 << index
    moves = []
    for cell in cells:
        shown = [everything ^ mined[cell]]
        for near in bits.neighbours[cell]:
            if adds := mined.get(near):
                shown = [
                    same & ~adds | one_fewer & adds
                    for same, one_fewer in zip([*shown, 0], [0, *shown], strict=True)
                ]
        moves.append((len(layouts) - mined[cell].bit_count(), cell, mined[cell], shown))
    wins, best = _Search(budget).choose(_informative(moves, everything))
    return max(moves)[1] if best is None else best, wins


def _informative(moves: list[_Move], layouts: _Layouts) -> list[_Move]:
    """Return, safest first, the moves that can tell some of these layouts apart."""
    found = []
    for _safe, cell, mined, shown in moves:
        parts = [part for whole in shown if (part := whole & layouts)]
        if len(parts) > 1:
            found.append((sum(parts).bit_count(), cell, mined, parts))
    found.sort(reverse=True)
    return found


class _Search:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._wins: dict[_Layouts, int] = {}

    def choose(self, moves: list[_Move]) -> tuple[int, Cell | None]:
        """Return the most wins and the guess that gets them. With no such move, one layout wins."""
        most, best = 1, None
        for safe, cell, _mined, parts in moves:
            if safe <= most:
                break
            at_best = safe
            for part in parts:
                at_best -= part.bit_count() - self._won(part, moves)
                if at_best <= most:
                    break
            else:
                most, best = at_best, cell
        return most, best

    def _won(self, layouts: _Layouts, moves: list[_Move]) -> int:
        if layouts in self._wins:
            return self._wins[layouts]
        for _safe, _cell, mined, shown in moves:
            if not mined & layouts:  # A safe cell risks nothing, so it is opened first.
                parts = [part for whole in shown if (part := whole & layouts)]
                if len(parts) > 1:
                    self._budget.spend(4)
                    wins = 0
                    for part in parts:
                        wins += self._won(part, moves) if part & part - 1 else 1
                    break
        else:
            self._budget.spend(len(moves))
            wins = self.choose(_informative(moves, layouts))[0] if layouts.bit_count() > 2 else 1
        self._wins[layouts] = wins
        return wins
