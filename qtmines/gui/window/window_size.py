"""Sizes the window to its board, within the screen, and remembers the size that the player gave."""

from PySide6.QtCore import QMargins, QPoint, QRect, QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow

from qtmines.core.grid import Grid
from qtmines.gui.board.viewport_geometry import MIN_SIDE, SCROLLING_SIDE
from qtmines.gui.models.board_model import BoardModel
from qtmines.gui.models.preferences import Preferences
from qtmines.gui.window.central_area import CentralArea

DECORATION = QSize(16, 56)  # Room for a title bar and borders, whose size is not known beforehand.
PUZZLE_GRID, PUZZLE_SIDE = Grid(9, 9), 36  # Every puzzle gets this room, so that none resizes.
LEAST_PUZZLE_SIDE = 18


def _usual_side(grid: Grid) -> int:
    longest = max(grid.width, grid.height)
    return 48 if longest <= 10 else 36 if longest <= 16 else 32 if longest <= 40 else 28


def _name(grid: Grid) -> str:
    return f"{grid.width}x{grid.height}"


class WindowSize:
    """The game has a size of its own. Anything else borrows room, and gives it back."""

    def __init__(self, window: QMainWindow, area: CentralArea, preferences: Preferences) -> None:
        self._window, self._area, self._preferences = window, area, preferences
        self._fitted_for: tuple[Grid, bool, int] | None = None
        self._name = ""  # Under which a size that the player gives is stored.
        self._games = QSize()  # The area's size for the game.
        self._dragged = False
        self._own = QSize()  # Its size for what is on the board now.
        self._own_for: object = None
        self._asked = QSize()  # The window's size, as last set here.
        self._corner: QPoint | None = None  # Where the window was before it borrowed room.
        self._borrowed = False

    def fit(self, game: Grid, other: BoardModel | None, zoomed: bool = False) -> None:
        """Make room for the game's board, or for the model that is shown in its place.

        A zoom resizes only a compact window.
        """
        window, area, settings = self._window, self._area, self._preferences.settings
        self._notice_drag()
        fitted_for = game, settings.compact, settings.cell_size
        if fitted_for != self._fitted_for:
            self.remember()
            if settings.compact or not zoomed:
                self._games, self._own_for = self._size_for(game), ()
            self._fitted_for, self._name = fitted_for, self._name_for(game)
        own_for = other and (other.largest_side or other.grid)
        if own_for != self._own_for:
            self._own_for, self._own = own_for, self._games
            if other and (other.largest_side or other.grid != game):
                self._own = self._size_for_other(other)
        if window.isMaximized() or window.isFullScreen():
            area.lent = QMargins()
        else:
            self._resize(area.room_wanted(self._own))
        area.place()

    def remember(self) -> None:
        """Store the size, if the player has resized the window since it was fitted."""
        window, settings = self._window, self._preferences.settings
        if not (self._fitted_for and window.isVisible()) or window.isFullScreen():
            return
        self._notice_drag()
        dragged, self._dragged = self._dragged, False
        self._fitted_for = self._fitted_for[0], settings.compact, settings.cell_size
        if dragged and self._name:
            sizes = settings.window_sizes | {
                self._name: [self._games.width(), self._games.height()]
            }
            self._preferences.change(window_sizes=sizes)
        if window.isMaximized() != settings.maximised:
            self._preferences.change(maximised=window.isMaximized())

    def remember_place(self) -> None:
        window, lent = self._window, self._area.lent
        if window.isVisible() and not (window.isMaximized() or window.isFullScreen()):
            place = [window.x() + lent.left(), window.y() + lent.top()]
            if place != self._preferences.settings.window_place:
                self._preferences.change(window_place=place)

    def restore_place(self) -> None:
        """Open where the window was last, if a screen still holds all of it there."""
        if place := self._preferences.settings.window_place:
            whole = QRect(QPoint(*place), self._window.size())
            if any(each.geometry().contains(whole) for each in QGuiApplication.screens()):
                self._window.move(whole.topLeft())

    def _menu_bar(self) -> QSize:
        bar = self._window.menuBar()
        return QSize(0, 0 if bar.isNativeMenuBar() else bar.sizeHint().height())

    def _notice_drag(self) -> None:
        window = self._window
        free = window.isVisible() and not (window.isMaximized() or window.isFullScreen())
        if free and window.size() != self._asked:
            self._asked = window.size()
            self._own = (window.size() - self._menu_bar()).shrunkBy(self._area.lent)
            if self._own_for is None and self._area.lent.isNull():
                self._games, self._dragged = self._own, True

    def _name_for(self, grid: Grid) -> str:
        settings = self._preferences.settings
        if settings.cell_size:  # A compact window with fixed cells always hugs its board.
            return "" if settings.compact else f"{_name(grid)}@{settings.cell_size}"
        return _name(grid) + " compact" * settings.compact

    def _room(self) -> QSize:
        return self._window.screen().availableSize() - DECORATION - self._menu_bar()

    def _size_for(self, grid: Grid) -> QSize:
        settings = self._preferences.settings
        if stored := settings.window_sizes.get(self._name_for(grid)):
            return QSize(*stored).boundedTo(self._room())
        if settings.cell_size:
            return self._area.size_for(grid, settings.cell_size).boundedTo(self._room())
        return self._bounded(grid, settings.cell_sizes.get(_name(grid), _usual_side(grid)))

    def _size_for_other(self, model: BoardModel) -> QSize:
        """Keep the game's size, unless this board's cells would be too small in it."""
        grid = PUZZLE_GRID if model.largest_side else model.grid
        fixed = LEAST_PUZZLE_SIDE if model.largest_side else self._preferences.settings.cell_size
        if self._area.side_in(grid, self._games) >= (fixed or SCROLLING_SIDE):
            return self._games
        needed = self._bounded(grid, PUZZLE_SIDE) if model.largest_side else self._size_for(grid)
        return self._games.expandedTo(needed)

    def _bounded(self, grid: Grid, wanted: int) -> QSize:
        """Return the size for cells of the wanted side, or of the largest that the screen holds."""
        room = self._room()
        for side in range(min(wanted, room.height()), MIN_SIDE - 1, -1):
            size = self._area.size_for(grid, side)
            if size.width() <= room.width() and size.height() <= room.height():
                return size
        return self._area.size_for(grid, SCROLLING_SIDE).boundedTo(room)

    def _resize(self, extra: QSize) -> None:
        """Grow away from the board: right and down or, at the screen's edge, left and up."""
        window, area = self._window, self._area
        screen, size = window.screen().availableGeometry(), self._own + self._menu_bar()
        corner = window.geometry().topLeft() + QPoint(area.lent.left(), area.lent.top())
        borrows = not extra.isNull() or self._own != self._games
        if self._corner is not None and not borrows:
            corner, self._corner = self._corner, None
        elif borrows and self._corner is None and window.isVisible() and not self._borrowed:
            self._corner = corner
        self._borrowed = borrows
        own = QRect(corner, size)
        if window.isVisible() and size != self._asked.shrunkBy(area.lent):
            own.moveRight(min(own.right(), max(screen.right(), screen.left() + size.width())))
            own.moveBottom(min(own.bottom(), max(screen.bottom(), screen.top() + size.height())))
        area.lent = _lent(own, extra, screen.marginsRemoved(self._borders()))
        whole = own.marginsAdded(area.lent)
        if whole.topLeft() != window.geometry().topLeft() and window.isVisible():
            window.setGeometry(whole)
        elif whole.size() != window.size():
            window.resize(whole.size())
        if not window.isVisible():  # Qt would size it only later, and the cells be laid out twice.
            area.resize(whole.size() - self._menu_bar())
        self._asked = window.size()

    def _borders(self) -> QMargins:
        window = self._window
        return window.windowHandle().frameMargins() if window.isVisible() else QMargins()


def _lent(own: QRect, extra: QSize, screen: QRect) -> QMargins:
    """Share the extra room among the sides. Only a window that also widens may grow upward."""
    leftward = screen.right() - own.right() < extra.width() <= own.left() - screen.left()
    down = max(min(extra.height(), screen.bottom() - own.bottom()), 0)
    up = max(min(extra.height() - down, own.top() - screen.top()), 0) if extra.width() else 0
    return QMargins(extra.width() * leftward, up, extra.width() * (not leftward), down)
