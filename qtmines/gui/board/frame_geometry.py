"""The arithmetic of the frame around the board and of the header above it."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QSize

from qtmines.core.grid import Grid
from qtmines.gui.board.viewport_geometry import MAX_SIDE, MIN_SIDE, SCROLLING_SIDE, clamped_side

MIN_HEADER_WIDTH = 108  # A beginner board with the smallest cells.
HEADER_ASPECT = 4.5  # A header is at least this many times as wide as it is high.


class FrameMetrics(NamedTuple):
    """In logical pixels. A border runs around the whole, and between the header and the board."""

    border: int
    header: int  # Its height.

    @property
    def surround(self) -> QSize:
        return QSize(2 * self.border, 3 * self.border + self.header)


def metrics(side: int, board_width: int) -> FrameMetrics:
    """Both grow more slowly than the cells, and are even so that they stay sharp at 150%."""
    header = min(20 + 0.75 * side, max(board_width, MIN_HEADER_WIDTH) / HEADER_ASPECT)
    return FrameMetrics(2 * round(2.2 + side / 11), 2 * round(header / 2))


def frame_size(grid: Grid, side: int, step: int) -> QSize:
    """Return the size of the frame that shows all of `grid` with cells of this side."""
    slack = step - 1  # Lets the board start on a whole device pixel.
    board = QSize(max(grid.width * side, MIN_HEADER_WIDTH) + slack, grid.height * side + slack)
    return board + metrics(side, grid.width * side).surround


def fitting_side(grid: Grid, room: QSize, step: int, largest: int = MAX_SIDE) -> int | None:
    """Return the largest side at which the frame fits the room, or None if none does."""
    return _fitting_side(grid, room.width(), room.height(), step, largest)


@lru_cache(maxsize=32)  # One layout asks the same questions several times.
def _fitting_side(grid: Grid, width: int, height: int, step: int, largest: int) -> int | None:
    most = min(width / grid.width, height / grid.height, largest)
    for side in range(clamped_side(most, step), MIN_SIDE - 1, -step):
        size = frame_size(grid, side, step)
        if size.width() <= width and size.height() <= height:
            return side
    return None


def side_in(grid: Grid, room: QSize, step: int, largest: int = MAX_SIDE) -> int:
    """Return the side that fits, or a comfortable one for a board that must scroll anyway."""
    return fitting_side(grid, room, step, largest) or clamped_side(SCROLLING_SIDE, step)
