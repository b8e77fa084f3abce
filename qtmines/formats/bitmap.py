"""A layout as one bit a cell: row by row, high bit first, padded with zeros."""

from qtmines.core.board import Board
from qtmines.core.grid import Grid
from qtmines.formats.errors import truncated
from qtmines.formats.limits import checked_grid


def length(grid: Grid) -> int:
    return (grid.size + 7) // 8


def pack(board: Board) -> bytes:
    bits = bytearray(length(board.grid))
    for cell in board.mines:
        bits[cell // 8] |= 0x80 >> cell % 8
    return bytes(bits)


def unpack(grid: Grid, bits: bytes) -> Board:
    """Return the board, if it can be played."""
    if len(bits) != length(grid):
        raise truncated()
    mines = frozenset(cell for cell in range(grid.size) if bits[cell // 8] & 0x80 >> cell % 8)
    return Board(checked_grid(grid.width, grid.height, len(mines)), mines)
