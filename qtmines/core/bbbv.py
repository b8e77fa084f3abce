"""A board's 3BV: the fewest left clicks that clear it.

That is one click for each opening (a group of zeros that touch), and one for each number that
touches no zero. Sets of cells are held as integers here, one bit a cell, so that a few shifts
find the neighbours of a whole set. Each row is followed by one unused bit, which keeps a shift
from carrying the end of a row into the start of the next.
"""

from qtmines.core.board import Board


def bbbv(board: Board) -> int:
    stride = board.grid.width + 1
    mines = _as_bits("0".join(board.rows()))
    everything = _as_bits("0".join(["1" * board.grid.width] * board.grid.height))
    zeros = everything & ~_with_neighbours(mines, stride)
    lone_numbers = everything & ~(mines | _with_neighbours(zeros, stride))
    return lone_numbers.bit_count() + _count_groups(zeros, stride)


def _as_bits(marks: str) -> int:
    return int(marks.replace(".", "0").replace("*", "1"), 2)


def _with_neighbours(cells: int, stride: int) -> int:
    row = cells | cells << 1 | cells >> 1
    return row | row << stride | row >> stride


def _count_groups(cells: int, stride: int) -> int:
    """Count the groups of cells that touch, by growing each from one cell and taking it away."""
    count = 0
    while cells:
        count += 1
        added = 1 << cells.bit_length() - 1
        while added:
            cells ^= added
            added = cells & _with_neighbours(added, stride)
    return count
