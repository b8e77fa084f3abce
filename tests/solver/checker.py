"""A plain player that checks no-guess boards. It shares no code or method with the solver.

Run `python -m tests.solver.checker BOARDS` to check that many expert boards of each grade.
"""

import sys
from collections import Counter


class Checker:
    """Sees the layout only through `_open`, which fails on a mine."""

    def __init__(self, rows):
        cells = {(r, c) for r, row in enumerate(rows) for c in range(len(row))}
        steps = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
        self._around = {(r, c): {(r + y, c + x) for y, x in steps} & cells for r, c in cells}
        self._secret = {(r, c) for r, c in cells if rows[r][c] == "*"}
        self.unknown, self.flags, self.total = cells, set(), len(self._secret)
        self.clues = {}  # For each unfinished number: its unknown neighbours and their mines.

    def grade(self, start):
        """Return the hardest reasoning needed to clear the board, or None if it needs a guess."""
        self._open(start)
        rules, hardest = (self._one_number, self._two_numbers, self._everything), 0
        while len(self.unknown) + len(self.flags) > self.total:
            level = next((level for level, rule in enumerate(rules) if rule()), None)
            if level is None:
                return None
            hardest = max(hardest, level)
        return ("easy", "medium", "hard")[hardest]

    def _open(self, cell):
        assert cell not in self._secret
        self._forget(cell, 0)
        around = self._around[cell]
        self.clues[cell] = [around & self.unknown, len(around & self._secret - self.flags)]

    def _forget(self, cell, mines):
        self.unknown.remove(cell)
        for near in self._around[cell]:
            if near in self.clues:
                self.clues[near][0].discard(cell)
                self.clues[near][1] -= mines

    def _act(self, safe, mined):
        safe, mined = set(safe), set(mined)
        for cell in mined:
            self.flags.add(cell)
            self._forget(cell, 1)
        for cell in safe:
            self._open(cell)
        return bool(safe or mined)

    def _one_number(self):
        self.clues = {number: clue for number, clue in self.clues.items() if clue[0]}
        safe = [c for cells, mines in self.clues.values() if not mines for c in cells]
        mined = [c for cells, mines in self.clues.values() if mines == len(cells) for c in cells]
        return self._act(safe, mined)

    def _two_numbers(self):
        safe, mined = set(), set()
        for first, mines in self.clues.values():
            for second, others in self.clues.values():
                if shared := first & second:
                    fewest = max(mines - len(first - shared), others - len(second - shared), 0)
                    most = min(mines, others, len(shared))
                    safe |= first - shared if fewest == mines else set()
                    mined |= first - shared if mines - most == len(first - shared) else set()
        return self._act(safe, mined)

    def _everything(self):
        """Look for a layout with each cell safe and one with it mined; act where there is none."""
        rim = self._rim()
        inner = self.unknown - set(rim)
        left = self.total - len(self.flags)
        totals = range(left - len(inner), left + 1)
        seen = set()
        for wish in [(cell, value) for cell in rim for value in (0, 1)]:
            if wish not in seen:
                seen.update(self._layout(self._rim(wish[0]), totals, wish[1]) or ())
        safe = {cell for cell in rim if (cell, 1) not in seen}
        mined = {cell for cell in rim if (cell, 0) not in seen}
        if inner and self._layout(rim, totals[:-1]) is None:
            safe |= inner
        if inner and self._layout(rim, totals[1:]) is None:
            mined |= inner
        return self._act(safe, mined)

    def _rim(self, *first):
        """Return the cells beside numbers, each soon after those that it shares a number with."""
        order = []
        for seed in [*first, *sorted(cell for cells, _ in self.clues.values() for cell in cells)]:
            queue = [seed]
            for cell in queue:
                if cell not in order:
                    order.append(cell)
                    queue += [c for cells, _ in self.clues.values() if cell in cells for c in cells]
        return order

    def _layout(self, order, totals, first_value=None):
        """Return (cell, value) pairs that fit every clue and one of the totals, or None."""
        lacking = {
            number: [mines, len(cells) - mines] for number, (cells, mines) in self.clues.items()
        }
        dead_ends = set()

        def extend(index, used):
            if index == len(order):
                return [] if used in totals else None
            key = index, used, tuple(mines for mines, _ in lacking.values())
            if key in dead_ends:
                return None
            near = [lacking[number] for number in self._around[order[index]] if number in lacking]
            for value in (0, 1) if index or first_value is None else (first_value,):
                if all(lack[1 - value] for lack in near):
                    for lack in near:
                        lack[1 - value] -= 1
                    rest = extend(index + 1, used + value)
                    for lack in near:
                        lack[1 - value] += 1
                    if rest is not None:
                        return [(order[index], value), *rest]
            dead_ends.add(key)
            return None

        return extend(0, 0)


def check(deal):
    return Checker(deal.board.rows()).grade(deal.board.grid.place(deal.start))


if __name__ == "__main__":
    from qtmines.core.rules import Grade, Mode, Rules
    from qtmines.solver.deal.generate import deal

    for wanted in (None, Grade.EASY, Grade.MEDIUM, Grade.HARD):
        expert = Rules(30, 16, 99, Mode.NO_GUESS, grade=wanted)
        deals = (deal(expert, seed % 480, seed) for seed in range(int(sys.argv[1])))
        found = Counter((str(dealt.grade), check(dealt)) for dealt in deals)
        print(wanted or "any", dict(found))
        assert all(claimed == checked for claimed, checked in found)
