"""50/50s that may form: two arrangements of a few cells that no number could tell apart.

Two arrangements look alike to every cell that touches as many mines in one as in the other.
The remaining neighbours would decide between them, once opened. If those are all mines, nothing
ever will.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from qtmines.core.grid import Cell
from qtmines.core.position import COVERED
from qtmines.solver.guess.lookahead import Lookahead

_MOST_DECIDERS = 2  # With more, a 50/50 is too unlikely to be worth counting.

_Sides = tuple[list[Cell], list[Cell]]


class FiftyFifty(NamedTuple):
    first: list[Cell]  # Either these are mines and `second` are safe, or the other way round.
    second: list[Cell]
    deciders: list[Cell]  # Any of these would settle it, unless they are all mines.
    share: float  # Of the layouts in which it is a 50/50 and `first` are the mines.


def fifty_fifties(lookahead: Lookahead) -> Iterator[FiftyFifty]:
    known = lookahead.known
    mined, numbers = known.bits.marks(known.mined), known.position.numbers
    for first, second in (*_chains(lookahead), *_blocks(lookahead)):
        difference = Counter(near for cell in first for near in known.bits.neighbours[cell])
        difference.subtract(near for cell in second for near in known.bits.neighbours[cell])
        deciders = [
            cell
            for cell, change in difference.items()
            if change and not mined[cell] and cell not in first and cell not in second
        ]
        if (
            len(deciders) <= _MOST_DECIDERS
            and all(numbers[cell] == COVERED for cell in deciders)
            and (share := lookahead.share(second, first + deciders))
        ):
            yield FiftyFifty(first, second, deciders, share)


def _blocks(lookahead: Lookahead) -> Iterator[_Sides]:
    """Yield the undecided dominoes and squares that have few undecided cells where it matters."""
    known, undecided = lookahead.known, lookahead.undecided
    grid = known.bits.grid
    width = grid.width
    # Out in the open there are too many deciders.
    corners = known.bits.of({0, width - 1, grid.size - width, grid.size - 1})
    enclosed = known.undecided & known.bits.grow(known.mined | known.opened | corners)
    for cell in known.bits.cells(enclosed):
        across = cell % width < width - 1 and cell + 1 in undecided
        down = cell + width in undecided
        if across:
            yield [cell], [cell + 1]
        if down:
            yield [cell], [cell + width]
        if across and down and cell + width + 1 in undecided:
            yield [cell, cell + width + 1], [cell + 1, cell + width]


def _chains(lookahead: Lookahead) -> Iterator[_Sides]:
    """Yield the longer runs of cells in which each number leaves one mine for two cells."""
    links: dict[Cell, list[Cell]] = {}
    for number in lookahead.frontier.needs:
        if len(pair := lookahead.around(number)) == 2:
            links.setdefault(pair[0], []).append(pair[1])
            links.setdefault(pair[1], []).append(pair[0])
    side: dict[Cell, bool] = {}
    for start in links:
        if start in side:
            continue
        side[start], chain = True, [start]
        for cell in chain:
            for linked in links[cell]:
                if linked not in side:
                    side[linked] = not side[cell]
                    chain.append(linked)
        first = [cell for cell in chain if side[cell]]
        if len(chain) == 2 * len(first) > 2:
            yield first, [cell for cell in chain if not side[cell]]
