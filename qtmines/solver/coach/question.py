"""Finding the one doubt about a picture that stands between the player and a safe cell."""

from collections.abc import Iterable, Sequence

from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Edge, Position
from qtmines.solver.logic.probability import ImpossiblePosition, solve

_MOST_DOUBTS = 24  # Each costs up to two solutions.

_Doubt = Edge | frozenset[Cell]


def question(
    position: Position,
    look_alikes: Iterable[frozenset[Cell]] = (),
    skipped: frozenset[Cell] = frozenset(),
) -> Cell | Edge | None:
    """Return the unsure cell or edge to ask about, in a position that proves no safe cell.

    A yes frees a cell: the board ends there, or the cell and its unsure look-alikes are as read.
    Where no one answer is enough, this is the first of several that are all needed.
    """
    if position.is_unread:
        return None
    edges: list[_Doubt] = [edge for edge in Edge if edge in position.unsure_edges]
    cells = (cells for cells in _cell_doubts(position, look_alikes) if not cells & skipped)
    doubts = [*edges, *cells][:_MOST_DOUBTS]
    needed = next(([doubt] for doubt in doubts if _frees(position, [doubt])), [])
    if not needed:
        needed = next((many for many in (edges, doubts) if _frees(position, many)), [])
        for doubt in needed[::-1]:
            if _frees(position, fewer := [other for other in needed if other != doubt]):
                needed = fewer
    if not needed:
        return None
    return needed[0] if isinstance(needed[0], Edge) else min(needed[0])


def _cell_doubts(
    position: Position, look_alikes: Iterable[frozenset[Cell]]
) -> list[frozenset[Cell]]:
    """Return the sets of cells that one answer settles, those nearest to the play first."""
    groups = [cells for group in look_alikes if (cells := group & position.unsure)]
    groups += [frozenset([cell]) for cell in sorted(position.unsure.difference(*groups))]

    def borders(cells: frozenset[Cell]) -> int:
        covered, around = COVERED.__eq__, position.grid.around
        return sum(
            covered(position.numbers[cell]) != covered(position.numbers[near])
            for cell in cells
            for near in around(cell)
        )

    return sorted(groups, key=borders, reverse=True)


def _frees(position: Position, doubts: Sequence[_Doubt]) -> bool:
    cells = (cell for doubt in doubts if not isinstance(doubt, Edge) for cell in doubt)
    edges = (doubt for doubt in doubts if isinstance(doubt, Edge))
    try:
        return bool(doubts and solve(position.settled(cells, edges)).safe)
    except ImpossiblePosition:
        return False
