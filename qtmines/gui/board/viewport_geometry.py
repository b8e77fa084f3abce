"""The arithmetic of fitting, zooming and scrolling square cells."""

from typing import NamedTuple

MIN_SIDE, MAX_SIDE = 12, 160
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
