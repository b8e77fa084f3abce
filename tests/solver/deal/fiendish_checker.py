"""Checks fiendish boards with two plain players, which share no code or method with the dealer.

Run `python -m tests.solver.deal.fiendish_checker BOARDS` to check that many expert boards.
"""

import sys
from collections import Counter
from itertools import combinations

from tests.solver.checker import Checker


class Player(Checker):
    def __init__(self, deal):
        super().__init__(deal.board.rows())
        self._open(deal.board.grid.place(deal.start))

    def stalls(self):
        """Yield the mines left each time that one and two numbers prove nothing."""
        while len(self.unknown) + len(self.flags) > self.total:
            if not (self._one_number() or self._two_numbers()):
                yield self.total - len(self.flags)

    def take_everything(self):
        return self._everything()

    def take_a_short_proof(self, most_numbers=4):
        """Open the cells that one small set of linked numbers proves safe, trying all layouts."""
        clues = {(frozenset(cells), mines) for cells, mines in self.clues.values() if cells}
        groups = {frozenset([clue]) for clue in clues}
        for _size in range(1, most_numbers):
            groups = {
                group | {clue}
                for group in groups
                for clue in clues - group
                if any(clue[0] & cells for cells, _mines in group)
            }
            for group in groups:
                if safe := _never_mined(group):
                    return self._act(safe, ())
        return False


def _never_mined(clues):
    layouts, seen = [frozenset()], frozenset()
    for cells, mines in clues:
        layouts = [
            layout.union(more)
            for layout in layouts
            if len(layout & cells) <= mines
            for more in combinations(cells - seen, mines - len(layout & cells))
        ]
        seen |= cells
    return seen.difference(*layouts)


def fewest_stalls(deal):
    """Return the mines left at each stall of a player who then finds every provable cell."""
    player, found = Player(deal), []
    for left in player.stalls():
        assert player.take_everything()
        found.append(left)
    return found


def short_proofs_clear(deal):
    player = Player(deal)
    return all(player.take_a_short_proof() for _left in player.stalls())


if __name__ == "__main__":
    from qtmines.core.rules import Grade, Mode, Rules
    from qtmines.solver.deal.generate import deal

    expert, tally = Rules(30, 16, 99, Mode.NO_GUESS, grade=Grade.FIENDISH), Counter()
    for seed in range(int(sys.argv[1])):
        dealt = deal(expert, seed * 7919 % 480, seed)
        assert short_proofs_clear(dealt)
        tally[sum(left > 10 for left in fewest_stalls(dealt))] += 1
    print("Boards, by their stalls with over ten mines left:", sorted(tally.items()))
    assert min(tally) >= 4
