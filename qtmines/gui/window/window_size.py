"""Sizes the window to its board, within the screen, and remembers the size that the player gave."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMainWindow

from qtmines.core.grid import Grid
from qtmines.gui.board import viewport_geometry
from qtmines.gui.board.board_view import BoardView
from qtmines.gui.models.preferences import Preferences

FRAME = QSize(16, 56)  # Room for a title bar and borders, whose size is not known beforehand.
LEAST_BOARD = QSize(360, 400)  # The side panel needs this height for a result.


def _usual_side(grid: Grid) -> int:
    longest = max(grid.width, grid.height)
    return 48 if longest <= 10 else 36 if longest <= 16 else 32 if longest <= 40 else 28


def _key(grid: Grid) -> str:
    return f"{grid.width}x{grid.height}"


class WindowSize:
    def __init__(self, window: QMainWindow, view: BoardView, preferences: Preferences) -> None:
        self._window, self._view, self._preferences = window, view, preferences
        self._fitted: tuple[Grid, QSize] | None = None
        self._size = QSize()

    def fit(self, grid: Grid, surround: QSize) -> None:
        """Resize for a board and what surrounds it, unless these are as they were."""
        window = self._window
        if self._fitted == (grid, surround):
            return
        self.remember()
        self._fitted = grid, surround
        if window.isMaximized() or window.isFullScreen():
            return
        screen = window.screen().availableGeometry()
        room, step = screen.size() - FRAME - surround, self._view.pixel_step
        wanted = self._preferences.settings.cell_sizes.get(_key(grid), _usual_side(grid))
        most = min((room.width() - step) / grid.width, (room.height() - step) / grid.height)
        side = viewport_geometry.clamped_side(
            min(wanted, most), step, viewport_geometry.MIN_FITTED_SIDE
        )
        board = self._view.size_for(grid, side).expandedTo(LEAST_BOARD).boundedTo(room)
        self._size = board + surround
        window.resize(self._size)
        if window.isVisible():
            corner = window.frameGeometry().topLeft()
            x = min(corner.x(), screen.right() - self._size.width() - FRAME.width())
            y = min(corner.y(), screen.bottom() - self._size.height() - FRAME.height())
            if (x, y) != (corner.x(), corner.y()):
                window.move(max(x, screen.left()), max(y, screen.top()))

    def remember(self) -> None:
        """Store the cell size, if the player has resized the window since it was fitted."""
        window, settings = self._window, self._preferences.settings
        if not (self._fitted and window.isVisible()) or window.isFullScreen():
            return
        if window.isMaximized() != settings.maximised:
            self._preferences.change(maximised=window.isMaximized())
        if not window.isMaximized() and window.size() != self._size:
            grid, surround = self._fitted
            board = window.size() - surround
            side = min(board.width() // grid.width, board.height() // grid.height)
            if side >= viewport_geometry.MIN_FITTED_SIDE:
                self._preferences.change(cell_sizes=settings.cell_sizes | {_key(grid): side})
