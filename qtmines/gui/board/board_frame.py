"""The header and the board in one frame, centred in whatever room it is given."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from qtmines.core.grid import Grid
from qtmines.gui.board import geometry
from qtmines.gui.board.board_view import BoardView
from qtmines.gui.board.geometry import MAX_SIDE, MIN_HEADER_WIDTH, PUZZLE_SIDE, clamped_side
from qtmines.gui.board.header import Header
from qtmines.gui.session.board_model import ActiveBoard
from qtmines.gui.style import frames
from qtmines.gui.style.theme import Theme


class BoardFrame(QWidget):
    def __init__(self, active: ActiveBoard, theme: Theme) -> None:
        super().__init__()
        self._active = active
        self.header = Header(active, theme, self)
        self.view = BoardView(active, theme, self._make_room, self)
        self.drawn_rect = QRect()  # The header, the board and their border.
        self._border = 0
        self.must_fit = False  # Even cells of a fixed size then shrink, rather than scroll.
        self.puzzle_side = PUZZLE_SIDE  # The largest cells of a puzzle grow with the text.
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)

    def size_for(self, grid: Grid, side: int) -> QSize:
        """Return the size that just holds the header and all of `grid` with cells of this side."""
        step = self.view.pixel_step
        return geometry.frame_size(grid, clamped_side(side, step), step)

    def side_for(self, grid: Grid, room: QSize) -> int:
        """Return the largest side at which all of `grid` shows in `room`, or 0 if it cannot."""
        return geometry.fitting_side(grid, room, self.view.pixel_step) or 0

    def restyle(self, theme: Theme) -> None:
        """Take up another theme or language."""
        self.header.restyle(theme)
        self.view.restyle(theme)
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(MIN_HEADER_WIDTH + 12, 96)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.view.arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        board = self._board_area()
        if not board.contains(event.rect()):  # Most repaints are of cells alone.
            with QPainter(self) as painter:
                areas = self.drawn_rect, self.header.geometry(), board
                frames.paint_frame(painter, self.view.theme, *areas, self._border)

    def _board_area(self) -> QRect:
        view = self.view
        return view.geometry() if view.scrolls else view.board_rect().translated(view.pos())

    def _make_room(self, grid: Grid, fixed_side: int | None) -> int:
        """Place the header and the view for this board, and return the side of its cells."""
        step, room = self.view.pixel_step, self.size()
        largest = self.puzzle_side if self._active.model.is_puzzle else MAX_SIDE
        side = fixed_side or geometry.side_in(grid, room, step, largest)
        if self.must_fit:
            side = min(side, geometry.side_in(grid, room, step, largest))
        metrics = geometry.metrics(side, min(grid.width * side, room.width()))
        wanted = self.size_for(grid, side)
        bar = self.view.verticalScrollBar().sizeHint().width()
        bars = QSize(wanted.height() > room.height(), wanted.width() > room.width()) * bar
        size = (wanted + bars).boundedTo(room)
        corner = QPoint((room.width() - size.width()) // 2, (room.height() - size.height()) // 2)
        self.drawn_rect, border = QRect(corner, size), metrics.border
        self._border = border
        inside = self.drawn_rect.adjusted(border, border, -border, -border)
        self.header.setGeometry(inside.x(), inside.y(), inside.width(), metrics.header)
        self.view.setGeometry(inside.adjusted(0, metrics.header + border, 0, 0))
        self.update()
        return side
