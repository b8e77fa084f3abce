"""What each proved open or chord should save, in clicks. Only the visible position goes in.

A chord saves its cells less its flags and itself. So the best clicks flag only where a chord
pays, open first the cells that promise a chord or an opening, and leave for later a cell that an
opening or a better chord is likely to take along. The weights were fitted on random expert boards.
"""

from collections.abc import Iterator
from functools import partial
from math import prod

from qtmines.core.grid import Cell
from qtmines.core.position import COVERED
from qtmines.core.record import Action
from qtmines.solver.coach.pace.findings import Click
from qtmines.solver.logic.deduce import Knowledge

_TRAVEL = 0.025  # For each cell. It keeps the line in one place until that is done.
_DENSITY = 0.2  # The chance of a mine that no number touches.
# A safe cell is worth a click, less what may open it for nothing:
_BY_OPENING, _BY_LATER_CHORD = 0.45, 0.05
# An open gains, or by the last two loses:
_OWN_CHORD, _BLANK, _TELLS_NOTHING, _NUMBER_WAITS = 0.2, 0.1, 0.2, 0.15
_FLAG = 0.8  # Less than a click, because a flag may serve again.
# A chord is credited with:
_CELL, _CELL_BY_UNKNOWN, _FLAG_SERVES_AGAIN = 0.88, 0.04, 0.2
# A chord that lies further off loses:
_NOT_OPEN, _NOT_PROVED = 0.5, 0.3


class ClickValues:
    def __init__(self, known: Knowledge) -> None:
        """The position's flags must be among the mines that are `known`."""
        bits, position = known.bits, known.position
        self._known, self._around, self._numbers = known, bits.neighbours, position.numbers
        unflagged = known.mined & ~bits.of(position.flags)
        sets = known.safe, known.mined, unflagged, known.undecided
        self._safe, self._mined, self._unflagged, self._unknown = (set(bits.cells(s)) for s in sets)
        self._safe_by, self._mines_by, self._unflagged_by, self._unknown_by = map(
            bits.touching, sets
        )
        self._risks: dict[Cell, list[float]] = {}

    def best_clicks(self, pointer: Cell) -> list[Click]:
        """Return an open, or a chord after the flags that it needs. Empty if nothing is safe."""
        away = partial(self._known.position.grid.distance, pointer)
        options = list(self._options())
        if not options:
            return []
        _value, best = max(options, key=lambda one: one[0] - _TRAVEL * away(one[1].cell))
        flags = self._flags_for(best.cell) if best.action is Action.CHORD else []
        return [*(Click(Action.FLAG, flag) for flag in sorted(flags, key=away)), best]

    def _options(self) -> Iterator[tuple[float, Click]]:
        known, worth = self._known, {cell: self._worth(cell) for cell in sorted(self._safe)}
        for cell, own in worth.items():
            yield own - 1 + self._promise(cell), Click(Action.OPEN, cell)
        for number in known.bits.cells(known.opened & known.bits.grow(known.safe)):
            if self._safe_by[number] > 1 and not self._unknown_by[number]:
                gain = sum(
                    _CELL * worth[cell] + _CELL_BY_UNKNOWN * self._unknown_by[cell]
                    for cell in self._around[number]
                    if cell in worth
                )
                flags = sum(self._flag_cost(flag, number) for flag in self._flags_for(number))
                yield gain - flags - 1, Click(Action.CHORD, number)

    def _worth(self, cell: Cell) -> float:
        """Return the clicks that a safe cell should cost if it is left for later."""
        blank, chord = 0.0, 0.0
        for near in self._around[cell]:
            if near in self._mined:
                continue
            if self._numbers[near] == COVERED:
                blank += self._blank(near) * (1 - self._risk(near) if near in self._unknown else 1)
                chord = max(chord, self._chord_gain(near) - _NOT_OPEN)
            elif self._unknown_by[near]:
                chord = max(chord, self._chord_gain(near))
        return 1 - _BY_OPENING * min(blank, 1) - _BY_LATER_CHORD * chord

    def _promise(self, cell: Cell) -> float:
        """Return what opening a safe cell should make possible."""
        mines, unknown = sum(self._risks_by(cell)), self._unknown_by[cell]
        safe, flags = self._safe_by[cell], self._unflagged_by[cell] + mines
        chord = max(safe + unknown - mines - _FLAG * flags - 1, 0)
        value = _OWN_CHORD * chord / 2 if unknown else _OWN_CHORD * chord - _TELLS_NOTHING
        # A number that still lacks mines may yet open the cell with a chord.
        waits = any(self._numbers[n] < COVERED and self._unknown_by[n] for n in self._around[cell])
        return value + _BLANK * self._blank(cell) * (safe + 1) - _NUMBER_WAITS * waits

    def _flag_cost(self, flag: Cell, number: Cell) -> float:
        """A flag costs less the more another chord beside it should gain, once this one is made."""
        block, gains = {number, *self._around[number]}, [-0.5]
        for other in self._around[flag]:
            if other != number and other not in self._mined:
                shared = block.intersection(self._around[other])
                change = len(shared & self._unflagged) - len(shared & self._safe)
                unproved = _NOT_PROVED * (other in self._unknown)
                gains.append(self._chord_gain(other) + change - unproved)
        return max(1 - _FLAG_SERVES_AGAIN * (max(gains) + 0.5), 0)

    def _flags_for(self, number: Cell) -> list[Cell]:
        return [cell for cell in self._around[number] if cell in self._unflagged]

    def _chord_gain(self, cell: Cell) -> float:
        """Return the clicks that a chord here should save, once its mines are known."""
        cells = self._safe_by[cell] + self._unknown_by[cell]
        return cells - 2 * sum(self._risks_by(cell)) - self._unflagged_by[cell] - 1

    def _blank(self, cell: Cell) -> float:
        """Return the chance that no mine touches a cell."""
        return 0 if self._mines_by[cell] else prod(1 - risk for risk in self._risks_by(cell))

    def _risks_by(self, cell: Cell) -> list[float]:
        if cell not in self._risks:
            unknown = self._unknown.intersection(self._around[cell])
            self._risks[cell] = [self._risk(near) for near in sorted(unknown)]
        return self._risks[cell]

    def _risk(self, cell: Cell) -> float:
        """Judge a cell at a glance, by the most crowded number that it touches."""
        numbers = (near for near in self._around[cell] if self._numbers[near] < COVERED)
        shares = ((self._numbers[n] - self._mines_by[n]) / self._unknown_by[n] for n in numbers)
        return max(shares, default=_DENSITY)
