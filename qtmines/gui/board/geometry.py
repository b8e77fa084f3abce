"""The arithmetic of fitting, zooming and scrolling square cells, and of the frame around them."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QSize

from qtmines.core.grid import Grid

MIN_SIDE, MAX_SIDE = 12, 160
PUZZLE_SIDE = 64  # The largest cells of a puzzle.
SCROLLING_SIDE = 24  # For a board too large to fit even with the smallest cells.
ZOOM_SIDES = (12, 14, 16, 20, 24, 28, 32, 40, 48, 56, 64, 80, 96, 128, 160)


def pixel_step(ratio: float) -> int:
    """Return the fewest logical pixels that make whole device pixels, such as 4 at 125%.

    Sizes and positions that are multiples of it show no seams and no blur.
    """
    return next((step for step in (1, 2, 3, 4, 5) if abs(step * ratio % 1) < 1e-6), 1)


def snapped(length: float, step: int) -> int:
    return int(length // step) * step


def clamped_side(side: float, step: int) -> int:
    return max(snapped(min(side, MAX_SIDE), step), snapped(MIN_SIDE + step - 1, step))


def zoomed(side: int, steps: int, step: int) -> int:
    """Return the side that lies this many stops above or below `side`."""
    stops = sorted({clamped_side(stop, step) for stop in ZOOM_SIDES}, reverse=steps < 0)
    ahead = [stop for stop in stops if (stop - side) * steps > 0]
    return ahead[: abs(steps)][-1] if ahead else side


class Axis(NamedTuple):
    """One direction of the board in its viewport, in logical pixels."""

    cells: int
    side: int
    room: int

    @property
    def overflow(self) -> int:
        return max(self.cells * self.side - self.room, 0)

    @property
    def buttons(self) -> int:
        """Enough to fill the room with a part cell at each end."""
        return min(self.cells, self.room // self.side + 2)

    def origin(self, scrolled: int, inset: int, step: int) -> int:
        """Return where the board starts. `inset` is the viewport's own place in the window."""
        if self.overflow:
            return -snapped(scrolled - inset, step) - inset if scrolled else -inset % step
        centred = (self.room - self.cells * self.side) // 2
        aligned = snapped(centred + inset, step) - inset
        return aligned if aligned >= 0 else aligned + step

    def first(self, origin: int) -> int:
        """Return the first row or column that has a button."""
        return max(min(-origin // self.side, self.cells - self.buttons), 0)

    def in_view(self, origin: int) -> range:
        """Return the rows or columns that show whole, or at worst the one that shows most."""
        first = min(max(-(origin // self.side), 0), self.cells - 1)
        return range(first, max(min((self.room - origin) // self.side, self.cells), first + 1))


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
