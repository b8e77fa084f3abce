"""Counting the layouts of one connected stretch of the frontier.

The groups are filled one after another. All that the later groups need to know of the earlier
ones is a state: the mines used so far, and the mines and safe cells that each begun number
still lacks. Layouts with equal states are counted together, so a long thin frontier is cheap.

A state is one integer: the mines used, then a slot for each begun number. Each of a slot's two
fields has a guard bit above it, which a subtraction clears when the field runs below zero.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, combinations
from math import comb

from qtmines.core.dealing import Dice
from qtmines.core.grid import Cell
from qtmines.solver.logic.frontier import ContradictionError, Groups

STATE_BUDGET = 1_000_000  # About a second and 150 MB.

_USED_BITS = 16
_USED = (1 << _USED_BITS) - 1
_FIELD_BITS = 5
_GUARDS = 16 | 16 << _FIELD_BITS
_WAYS = [list(enumerate(comb(size, mines) for mines in range(size + 1))) for size in range(9)]

_Choice = tuple[int, int, int]
"""For one group: the mines put in it, the ways to do so, and what that adds to a state."""

_Step = tuple[dict[int, int], list[_Choice]]
"""The ways to reach each state before a group, and that group's choices."""


class TooComplexError(Exception):
    """Counting would take more than its budget."""


class Budget:
    """A limit on the states kept, and so on time and memory, that is equal on all machines."""

    def __init__(self, states: int) -> None:
        self.left = states

    def spend(self, states: int) -> None:
        self.left -= states
        if self.left < 0:
            raise TooComplexError


class Component:
    """`ways[extra]` layouts of these groups hold `fewest + extra` mines."""

    def __init__(self, groups: Groups, needs: Mapping[Cell, int], budget: Budget) -> None:
        self.groups = groups
        self._steps: list[_Step] = []
        layer = self._fill(needs, budget)
        self._finished = next(iter(layer)) & ~_USED
        self.fewest = min(layer) & _USED
        self.ways = [layer.get(state, 0) for state in range(min(layer), max(layer) + 1)]

    def _fill(self, needs: Mapping[Cell, int], budget: Budget) -> dict[int, int]:
        """Count the ways to reach each state after each group, and return the last layer."""
        room: dict[Cell, int] = {}
        for numbers, cells in self.groups.items():
            for number in numbers:
                room[number] = room.get(number, 0) + len(cells)
        slots: dict[Cell, int] = {}
        free_slots: list[int] = []
        state_bits, guards, filled = _USED_BITS, 0, 0
        layer = {0: 1}
        for numbers, cells in self.groups.items():
            size = len(cells)
            begin = touched = 0
            for number in numbers:
                if number not in slots:
                    if not free_slots:
                        free_slots.append(1 << state_bits)
                        begin += _GUARDS << state_bits
                        guards += _GUARDS << state_bits
                        state_bits += 2 * _FIELD_BITS
                    slots[number] = free_slots.pop()
                    need = needs[number]
                    begin += (need | room[number] - need << _FIELD_BITS) * slots[number]
                touched += slots[number]
            for number in numbers:
                room[number] -= size
                if not room[number]:
                    free_slots.append(slots[number])
            one_safe = touched << _FIELD_BITS
            all_safe, one_mine = begin - size * one_safe, one_safe - touched + 1
            choices = []
            following: dict[int, int] = {}
            for mines, ways in _WAYS[size]:
                change = all_safe + mines * one_mine
                choices.append((mines, ways, change))
                for state, count in layer.items():
                    state += change
                    if state & guards == guards:
                        if state in following:
                            following[state] += count * ways
                        else:
                            following[state] = count * ways
            if not following:
                raise ContradictionError(min(numbers, key=room.__getitem__))
            filled += size
            budget.spend(len(following) * (1 + (filled + state_bits) // 800))  # Long integers.
            self._steps.append((layer, choices))
            layer = following
        return layer

    def tally(self, weights: list[int]) -> tuple[int, list[int]]:
        """Return the layouts, and the mines that each group holds in all of them together.

        A layout with `fewest + extra` mines counts `weights[extra]` times.
        """
        first = self._finished + self.fewest
        ahead = {first + extra: weight for extra, weight in enumerate(weights) if weight}
        totals = []
        for layer, choices in reversed(self._steps):
            total = 0
            behind: dict[int, int] = {}
            for mines, ways, change in choices:
                for state, weight in ahead.items():
                    state -= change
                    if state in layer:
                        weight *= ways
                        if state in behind:
                            behind[state] += weight
                        else:
                            behind[state] = weight
                        if mines:
                            total += layer[state] * mines * weight
            totals.append(total)
            ahead = behind
        return ahead[0], totals[::-1]

    def draw(self, extra: int, dice: Dice) -> Iterator[Cell]:
        """Yield the mines of a layout drawn uniformly from those with `fewest + extra`."""
        state = self._finished + self.fewest + extra
        for cells, (layer, choices) in self._backwards():
            weights = [layer.get(state - change, 0) * ways for _mines, ways, change in choices]
            mines, _ways, change = choices[weighted_index(weights, dice)]
            state -= change
            yield from dice.draw(list(cells), mines)

    def layouts(self, extra: int) -> list[tuple[Cell, ...]]:
        """Return the mines of every layout that has `fewest + extra`."""
        partial: list[tuple[int, tuple[Cell, ...]]] = [(self._finished + self.fewest + extra, ())]
        for cells, (layer, choices) in self._backwards():
            partial = [
                (state - change, laid + more)
                for state, laid in partial
                for mines, _ways, change in choices
                if state - change in layer
                for more in combinations(cells, mines)
            ]
        return [laid for _state, laid in partial]

    def _backwards(self) -> Iterator[tuple[list[Cell], _Step]]:
        return zip(reversed(self.groups.values()), reversed(self._steps), strict=True)


def weighted_index(weights: Sequence[int], dice: Dice) -> int:
    """Draw an index in proportion to its weight. Weights may be too large for a float."""
    mark = sum(weights) * dice.below(1 << 53) >> 53
    return bisect_right(list(accumulate(weights)), mark)
