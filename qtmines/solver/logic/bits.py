"""Sets of cells held as integers, so that one operation serves the whole board."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress

from qtmines.core.grid import Cell, Grid

Bits = int
"""A set of cells: bit N stands for cell N. Combine them with `&`, `|`, `^` and `& ~`."""

Counts = tuple[Bits, Bits, Bits, Bits]
"""A number from 0 to 15 in each cell, as the sets where its 1, 2, 4 and 8 are on."""

_NEAR = (-2, -1, 0, 1, 2)
_DIGITS_TO_BYTES = bytes.maketrans(b"01", b"\0\1")
_BINARY_DIGIT = [bytes(b"01"[value >> place & 1] for value in range(256)) for place in range(4)]


class BitGrid:
    """The geometry of `Bits` on one grid. Get one from `bit_grid`."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.everything: Bits = (1 << grid.size) - 1
        self.neighbours = [grid.around(cell) for cell in range(grid.size)]
        self._width = grid.width
        first_column = self.of(range(0, grid.size, grid.width))
        self.has_left = self.everything ^ first_column  # Cells with a neighbour on that side.
        self.has_right = self.everything ^ first_column << grid.width - 1
        self._bytes_with_left = int.from_bytes(self.marks(self.has_left), "little") * 255
        self._bytes_with_right = int.from_bytes(self.marks(self.has_right), "little") * 255
        self._partners = [self._partners_at(columns) for columns in _NEAR]

    def of(self, cells: Iterable[Cell]) -> Bits:
        digits = bytearray(b"0") * self.grid.size
        for cell in cells:
            digits[cell] = 49  # "1"
        return int(digits[::-1], 2)

    def marks(self, bits: Bits) -> bytes:
        """Return a byte for each cell: 1 in the set, 0 outside it."""
        return f"{bits:0{self.grid.size}b}".encode()[::-1].translate(_DIGITS_TO_BYTES)

    def cells(self, bits: Bits) -> list[Cell]:
        """Return the cells of a set in reading order."""
        if bits.bit_count() * 16 > self.grid.size:
            return list(compress(range(self.grid.size), self.marks(bits)))
        return list(cells_of(bits))[::-1]

    def grow(self, bits: Bits) -> Bits:
        """Return the cells with all their neighbours."""
        row = bits | (bits & self.has_right) << 1 | (bits & self.has_left) >> 1
        return (row | row << self._width | row >> self._width) & self.everything

    def block(self, cell: Cell) -> Bits:
        """Return one cell with its neighbours."""
        return self.grow(1 << cell)

    def touching(self, bits: Bits) -> bytes:
        """Return a byte for each cell: how many cells of the set it touches."""
        size, row_bits = self.grid.size, 8 * self._width
        own = int.from_bytes(self.marks(bits), "little")
        row = own + ((own & self._bytes_with_right) << 8) + ((own & self._bytes_with_left) >> 8)
        total = row + (row << row_bits) + (row >> row_bits) - own
        return total.to_bytes(size + self._width, "little")[:size]

    def lopsided_pairs(self, cells: Bits, first: Bits, second: Bits) -> Bits:
        """Find pairs of `cells` whose unshared neighbours avoid `first` for one of the two
        and `second` for the other, and return those neighbours.

        Only pairs that share at least two neighbours are tried.
        """
        lift = 2 * self._width + 2  # Lets one right shift serve for every direction.
        first_rows, first_columns = self._avoiding(cells, first)
        second_rows, second_columns = self._avoiding(cells, second)
        second_rows = [row << lift for row in reversed(second_rows)]
        by_row, by_column = [0] * len(_NEAR), [0] * len(_NEAR)  # By where the partner lies.
        for column, (has_partner, offsets) in enumerate(self._partners):
            ones, others = first_columns[column] & has_partner, second_columns[~column] << lift
            for row, offset in offsets:
                firsts = ones & first_rows[row] & (others & second_rows[row]) >> lift + offset
                if firsts:
                    seconds = firsts << lift + offset >> lift
                    by_row[row] |= firsts
                    by_row[~row] |= seconds
                    by_column[column] |= firsts
                    by_column[~column] |= seconds
        return self._unshared(by_row, by_column)

    def _avoiding(self, cells: Bits, bits: Bits) -> tuple[list[Bits], list[Bits]]:
        """Return the cells that touch none of `bits` beyond the reach of a partner.

        One list is for partners from two rows up to two down, the other likewise for columns.
        """
        width = self._width
        wide, tall = self._widen(bits), bits | bits << width | bits >> width
        up, down = cells ^ cells & wide << width, cells ^ cells & wide >> width
        left = cells ^ cells & (tall & self.has_right) << 1
        right = cells ^ cells & (tall & self.has_left) >> 1
        return (
            [down ^ down & wide, down, cells, up, up ^ up & wide],
            [right ^ right & tall, right, cells, left, left ^ left & tall],
        )

    def _unshared(self, by_row: list[Bits], by_column: list[Bits]) -> Bits:
        """Return the neighbours beyond the reach of partners, listed as in `_avoiding`."""
        width = self._width
        far_up, up, _level, down, far_down = by_row
        far_left, left, _upright, right, far_right = by_column
        rows = (far_up | up) << width | far_up | far_down | (far_down | down) >> width
        columns = ((far_left | left) & self.has_right) << 1 | far_left | far_right
        columns |= ((far_right | right) & self.has_left) >> 1
        return (self._widen(rows) | columns | columns << width | columns >> width) & self.everything

    def _widen(self, bits: Bits) -> Bits:
        return bits | (bits & self.has_right) << 1 | (bits & self.has_left) >> 1

    def _partners_at(self, columns: int) -> tuple[Bits, list[tuple[int, int]]]:
        """Return the cells with room for a partner so far right, and each row's offset to it."""
        width = self._width
        room = self.of(c for c in range(self.grid.size) if 0 <= c % width + columns < width)
        rows = [row for row in _NEAR if 0 < abs(row) + abs(columns) < 4]
        return room, [(_NEAR.index(row), row * width + columns) for row in rows]

    def counts(self, values: bytes) -> Counts:
        """Convert a byte for each cell."""
        backwards = values[::-1]
        ones, twos, fours, eights = (int(backwards.translate(d), 2) for d in _BINARY_DIGIT)
        return ones, twos, fours, eights

    def miscounted(self, bits: Bits, counts: Counts) -> Bits:
        """Return the cells that do not touch exactly their count of `bits`."""
        width = self._width
        left, right = (bits & self.has_right) << 1, (bits & self.has_left) >> 1
        # Binary adders: the two cells beside, then the rows of three above and below.
        beside1, beside2 = left ^ right, left & right
        row1, row2 = beside1 ^ bits, beside2 | beside1 & bits
        above1, above2, below1, below2 = row1 << width, row2 << width, row1 >> width, row2 >> width
        odd1, odd2 = above1 ^ below1, above2 ^ below2
        carry2 = above1 & below1 | odd1 & beside1
        carry4 = above2 & below2 | odd2 & beside2
        sum2 = odd2 ^ beside2
        extra4 = sum2 & carry2
        ones, twos, fours, eights = counts
        return self.everything & (
            odd1 ^ beside1 ^ ones
            | sum2 ^ carry2 ^ twos
            | carry4 ^ extra4 ^ fours
            | carry4 & extra4 ^ eights
        )


def nth_cell(bits: Bits, index: int) -> Cell:
    """Return `cells(bits)[index]` without listing the cells."""
    cell = 0
    while bits > 1:
        half = bits.bit_length() // 2
        low = bits & (1 << half) - 1
        if index < low.bit_count():
            bits = low
        else:
            bits, cell, index = bits >> half, cell + half, index - low.bit_count()
    return cell


def cells_of(bits: Bits) -> Iterator[Cell]:
    """Yield the cells of a set, the last first."""
    while bits:
        cell = bits.bit_length() - 1
        bits ^= 1 << cell
        yield cell


@lru_cache(maxsize=4)
def bit_grid(grid: Grid) -> BitGrid:
    return BitGrid(grid)
