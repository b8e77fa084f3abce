"""Coin tosses in the making: two arrangements of a few cells that no number may tell apart."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from qtmines.core.grid import Cell
from qtmines.core.position import COVERED
from qtmines.solver.guess.lookahead import Lookahead

_MOST_WITNESSES = 2  # With more, a toss is too unlikely to be worth counting.

_Sides = tuple[list[Cell], list[Cell]]


class Toss(NamedTuple):
    heads: list[Cell]  # Either these are mines and `tails` are safe, or the other way round.
    tails: list[Cell]
    witnesses: list[Cell]  # Any of these would settle it, unless they are all mines.
    share: float  # Of the layouts in which it is a toss and `heads` are the mines.


def tosses(lookahead: Lookahead) -> Iterator[Toss]:
    known = lookahead.known
    mined, numbers = known.bits.marks(known.mined), known.position.numbers
    for heads, tails in (*_chains(lookahead), *_blocks(lookahead)):
        difference = Counter(near for cell in heads for near in known.bits.neighbours[cell])
        difference.subtract(near for cell in tails for near in known.bits.neighbours[cell])
        witnesses = [
            cell
            for cell, change in difference.items()
            if change and not mined[cell] and cell not in heads and cell not in tails
        ]
        if (
            len(witnesses) <= _MOST_WITNESSES
            and all(numbers[cell] == COVERED for cell in witnesses)
            and (share := lookahead.share(tails, heads + witnesses))
        ):
            yield Toss(heads, tails, witnesses, share)


def _blocks(lookahead: Lookahead) -> Iterator[_Sides]:
    """Yield the undecided dominoes and squares that have few undecided cells where it matters."""
    known, undecided = lookahead.known, lookahead.undecided
    grid = known.bits.grid
    width = grid.width
    # Out in the open there are too many witnesses.
    corners = known.bits.of({0, width - 1, grid.size - width, grid.size - 1})
    hemmed_in = known.undecided & known.bits.grow(known.mined | known.opened | corners)
    for cell in known.bits.cells(hemmed_in):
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
    for first in links:
        if first in side:
            continue
        side[first], chain = True, [first]
        for cell in chain:
            for linked in links[cell]:
                if linked not in side:
                    side[linked] = not side[cell]
                    chain.append(linked)
        heads = [cell for cell in chain if side[cell]]
        if len(chain) == 2 * len(heads) > 2:
            yield heads, [cell for cell in chain if not side[cell]]
