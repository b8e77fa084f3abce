"""Where the board and the panel go in a window of any shape."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize

MARGIN = 10
COMFORTABLE_SIDE = 32  # Until its cells are this large, the board takes room from the panel.


class Shape(Enum):
    WIDE = auto()  # The panel is beside the board.
    NARROW = auto()  # It is below.
    COMPACT = auto()  # One line stands for it.


class BoardSize(NamedTuple):
    """What the arrangement must know of the board with its frame."""

    side_in: Callable[[QSize], int]  # The largest cells that fit a room; 0 if none do.
    size_at: Callable[[int], QSize]
    fixed_side: int | None
    largest_side: int

    def side(self, room: QSize) -> int:
        return min(self.side_in(room), self.fixed_side or self.largest_side)

    def size_in(self, room: QSize) -> QSize:
        """A board that must scroll takes all the room."""
        side = self.side(room)
        return self.size_at(side) if side and side == (self.fixed_side or side) else room


class PanelSize(NamedTuple):
    """In pixels, from the height of a line of text."""

    line: int
    for_puzzle: bool = False  # Its card matters as much as its board.
    tall: bool = False  # It shows a picture too.

    @property
    def gap(self) -> int:
        """Between the board and the panel."""
        return self.line

    @property
    def usual(self) -> QSize:
        return QSize(max(18 * self.line, 290), 16 * self.line)

    @property
    def least(self) -> QSize:
        return QSize(max(13 * self.line, 210), (23 if self.for_puzzle else 8) * self.line)

    @property
    def height_beside(self) -> int:
        """Enough for the controls, a result and the offers."""
        return (40 if self.tall else 27) * self.line


class Arrangement(NamedTuple):
    shape: Shape
    board: QRect
    panel: QRect
    side: int
    text_scale: float = 1


def arrange(room: QSize, board: BoardSize, panel: PanelSize) -> Arrangement:
    """Put the panel on the side that leaves the cells larger."""
    wide, narrow = _wide(room, board, panel), _narrow(room, board, panel)
    if wide.side == narrow.side:
        return wide if room.width() >= 2 * panel.least.width() else narrow
    return max(wide, narrow, key=lambda each: each.side)


def wide_size(frame: QSize, panel: PanelSize) -> QSize:
    """Return the room in which the panel has its usual size beside this frame."""
    inside = QSize(
        frame.width() + panel.gap + panel.usual.width(), max(frame.height(), panel.height_beside)
    )
    return inside + QSize(2 * MARGIN, 2 * MARGIN)


def _inside(room: QSize) -> QSize:
    return room - QSize(2 * MARGIN, 2 * MARGIN)


def _left_over(inside: QSize, board: BoardSize, panel: PanelSize) -> QSize:
    """Return what a board with comfortable cells leaves. One that scrolls anyway asks for none."""
    side = min(board.side(inside), board.fixed_side or COMFORTABLE_SIDE)
    return inside - QSize(panel.gap, panel.gap) - (board.size_at(side) if side else inside / 2)


def _wide(room: QSize, board: BoardSize, panel: PanelSize) -> Arrangement:
    inside = _inside(room)
    width = max(
        min(_left_over(inside, board, panel).width(), panel.usual.width()), panel.least.width()
    )
    board_room = (inside - QSize(width + panel.gap, 0)).expandedTo(QSize(1, 1))
    frame = board.size_in(board_room)
    place = frame
    if panel.for_puzzle:  # Puzzles differ in size, and the panel must not jump between them.
        place = frame.expandedTo(QSize(10, 11) * board.largest_side).boundedTo(board_room)
    height = min(max(place.height(), panel.height_beside), inside.height())
    left = MARGIN + (board_room.width() - frame.width()) // 2
    beside = MARGIN + (board_room.width() - place.width()) // 2 + place.width() + panel.gap
    top = MARGIN + (inside.height() - height) // 2
    return Arrangement(
        Shape.WIDE,
        QRect(left, top, frame.width(), frame.height()),
        QRect(beside, top, width, room.height() - MARGIN - top),
        board.side(board_room),
    )


def _narrow(room: QSize, board: BoardSize, panel: PanelSize) -> Arrangement:
    inside = _inside(room)
    height = max(
        min(_left_over(inside, board, panel).height(), panel.usual.height()), panel.least.height()
    )
    board_room = (inside - QSize(0, height + panel.gap)).expandedTo(QSize(1, 1))
    frame = board.size_in(board_room)
    width = min(max(frame.width(), 3 * panel.usual.width() // 2), inside.width())
    top = MARGIN + max(inside.height() - frame.height() - panel.height_beside, 0) // 2
    below = top + frame.height() + panel.gap
    return Arrangement(
        Shape.NARROW,
        QRect((room.width() - frame.width()) // 2, top, frame.width(), frame.height()),
        QRect((room.width() - width) // 2, below, width, room.height() - MARGIN - below),
        board.side(board_room),
    )
