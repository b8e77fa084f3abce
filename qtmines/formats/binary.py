"""The parts of big-endian binary files: numbers, lists of mines and bitmaps."""

from collections.abc import Iterator, Sequence
from struct import Struct, calcsize, unpack

from qtmines.base.i18n import _
from qtmines.core.board import Board
from qtmines.core.grid import Grid
from qtmines.formats.errors import FormatError, truncated
from qtmines.formats.limits import checked_grid


class ByteReader:
    """Never runs past the end of its data."""

    def __init__(self, data: bytes, offset: int = 0) -> None:
        self._data = data
        self.offset = offset

    def take(self, count: int) -> bytes:
        start = self.offset
        self.offset += count
        if self.offset > len(self._data):
            raise truncated()
        return self._data[start : self.offset]

    def number(self, size: int = 1) -> int:
        return int.from_bytes(self.take(size))

    def fields(self, layout: Struct) -> tuple[int, ...]:
        return layout.unpack(self.take(layout.size))

    def counted(self, size: int = 1) -> bytes:
        """Read bytes that follow their own length."""
        return self.take(self.number(size))

    def string(self) -> bytes:
        """Read bytes that end with a zero."""
        end = self._data.find(0, self.offset)
        if end < 0:
            raise truncated()
        return self.take(end + 1 - self.offset)[:-1]

    def pairs(self, count: int) -> Iterator[tuple[int, int]]:
        both = self.take(2 * count)
        return zip(both[0::2], both[1::2], strict=True)

    def board(self, first: int = 0) -> Board:
        """Read a width, a height, a mine count, and each mine's column and row from `first`."""
        width, height, count = self.number(), self.number(), self.number(2)
        places = [(row - first, column - first) for column, row in self.pairs(count)]
        return board_with(width, height, places)


def board_with(width: int, height: int, places: list[tuple[int, int]]) -> Board:
    """Return the board with a mine at each row and column, counted from 0."""
    grid = checked_grid(width, height, len(places))
    mines = frozenset(cell for place in places if (cell := grid.at(*place)) is not None)
    if len(mines) < len(places):
        raise FormatError(_("The board is damaged: a mine is outside it or is listed twice."))
    return Board(grid, mines)


def bitmap_size(grid: Grid) -> int:
    return (grid.size + 7) // 8


def to_bitmap(board: Board) -> bytes:
    """One bit a cell: row by row, high bit first, padded with zeros."""
    bits = bytearray(bitmap_size(board.grid))
    for cell in board.mines:
        bits[cell // 8] |= 0x80 >> cell % 8
    return bytes(bits)


def from_bitmap(grid: Grid, bits: bytes) -> Board:
    """Return the board, if it can be played."""
    if len(bits) != bitmap_size(grid):
        raise truncated()
    mines = frozenset(cell for cell in range(grid.size) if bits[cell // 8] & 0x80 >> cell % 8)
    return Board(checked_grid(grid.width, grid.height, len(mines)), mines)


def column(events: bytes, size: int, places: Sequence[int], kind: str) -> tuple[int, ...]:
    """Read one number from each of many events of equal size, without a loop in Python.

    `places` has the number's bytes in an event, highest first. `kind` is a code of `struct`.
    """
    count, width = len(events) // size, calcsize(f">{kind}")
    return unpack(f">{count}{kind}", gather(events, size, places, width))


def gather(events: bytes, size: int, places: Sequence[int], width: int) -> bytearray:
    """Return those bytes of each event, with zeros before them to make up the width."""
    count = len(events) // size
    joined = bytearray(count * width)
    for offset, place in enumerate(places, width - len(places)):
        joined[offset::width] = events[place : count * size : size]
    return joined
