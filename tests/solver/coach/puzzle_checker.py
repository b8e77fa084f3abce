"""Checks what `qtmines puzzles --json` prints. It shares no code or method with the solver.

Run `qtmines puzzles --rung N --count K --json | python -m tests.solver.coach.puzzle_checker`.
"""

import json
import sys
from itertools import combinations

from tests.solver.checker import Checker


class Looker(Checker):
    """Reasons about one position, and opens nothing. It takes no flag on trust."""

    def __init__(self, rows, mines):
        super().__init__(rows)
        self.total, self.safe = mines, set()
        self.unknown = {(r, c) for r, c in self._around if rows[r][c] in "HF"}
        self.clues = {
            (r, c): [around & self.unknown, int(rows[r][c])]
            for (r, c), around in self._around.items()
            if (r, c) not in self.unknown
        }

    def _open(self, cell):
        self._forget(cell, 0)
        self.safe.add(cell)

    def using(self, most_numbers):
        """Return the safe cells that so many numbers at a time find, or all of them for None."""
        rules = [self._one_number, self._two_numbers, self._three_numbers][:most_numbers]
        while any(rule() for rule in (rules if most_numbers else [self._everything])):
            pass
        return self.safe

    def _three_numbers(self):
        safe, mined = set(), set()
        for three in combinations([clue for clue in self.clues.values() if clue[0]], 3):
            if sum(bool(one[0] & other[0]) for one, other in combinations(three, 2)) < 2:
                continue
            layouts, seen = [frozenset()], frozenset()
            for cells, mines in three:
                more = [set(c) for n in range(mines + 1) for c in combinations(cells - seen, n)]
                layouts = [a | b for a in layouts for b in more if len((a | b) & cells) == mines]
                seen |= cells
            safe |= seen.difference(*layouts)
            mined |= seen.intersection(*layouts)
        return self._act(safe, mined)


def could_be_shown(rows):
    """Whether play could show these rows: a blank opens all its neighbours."""
    return all(clue[1] or not clue[0] for clue in Looker(rows, 0).clues.values())


def check(puzzle):
    rows, mines, rung = puzzle["rows"], puzzle["mines"], puzzle["rung"]
    looker = Looker(rows, mines)
    safe = looker.using(None)
    assert safe
    assert sorted(safe) == [(row - 1, column - 1) for row, column in puzzle["safe"]]
    assert could_be_shown(rows)
    assert all(rows[r][c] != "F" for r, c in looker.unknown | safe), "a flag is not proved"
    assert len(looker.unknown) >= 5, "too little is left in doubt"
    one, two, three = (Looker(rows, mines).using(numbers) for numbers in (1, 2, 3))
    assert one == (safe if rung <= 3 else set())
    assert two == (safe if rung <= 6 else set())
    assert rung != 7 or three == safe
    assert rung != 10 or not three


if __name__ == "__main__":
    print(sum(check(json.loads(line)) is None for line in sys.stdin), "puzzles hold")
