"""Sizes the window to its board, within the screen, and remembers the size that the player gave."""

import time
from typing import NamedTuple

from PySide6.QtCore import QMargins, QPoint, QRect, QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow

from qtmines.core.grid import Grid
from qtmines.gui.board.geometry import MIN_SIDE, SCROLLING_SIDE
from qtmines.gui.session.board_model import BoardModel
from qtmines.gui.session.preferences import Preferences
from qtmines.gui.window.arrangement import MARGIN
from qtmines.gui.window.central_area import CentralArea

DECORATION = QSize(16, 56)  # Room for a title bar and borders, whose size is not known beforehand.
PUZZLE_GRID, USUAL_PUZZLE_SIDE = Grid(9, 9), 36  # All get this room, so that none resizes.
LEAST_PUZZLE_SIDE = 18
LATE_WORD_S = 3  # So long after we ask for a size, the window manager may still report it.


def _usual_side(grid: Grid) -> int:
    longest = max(grid.width, grid.height)
    return 48 if longest <= 10 else 36 if longest <= 16 else 32 if longest <= 40 else 28


class _Wish(NamedTuple):
    """What the game's size depends on."""

    grid: Grid
    compact: bool
    cell_size: int
    text_height: int
    line_figures: int = 0

    @property
    def name(self) -> str:
        """Under which a size that the player gives is stored."""
        size = f"{self.grid.width}x{self.grid.height}"
        if self.cell_size:  # A compact window with fixed cells always hugs its board.
            return "" if self.compact else f"{size}@{self.cell_size}"
        return size + " compact" * self.compact


class WindowSize:
    """The game has a size of its own. Anything else takes extra room, and gives it back."""

    def __init__(self, window: QMainWindow, area: CentralArea, preferences: Preferences) -> None:
        self._window, self._area, self._preferences = window, area, preferences
        self._wish: _Wish | None = None
        self._games = QSize()  # The area's size for the game.
        self._own = QSize()  # Its size for what is on the board now,
        self._own_for: object = None  # which is None for the game.
        self._asked = QRect()  # The window's geometry, as last set here.
        self._asked_at: dict[QSize, float] = {}
        self._corner: QPoint | None = None  # Where the window was before it took extra room.
        self._dragged: dict[str, list[int]] = {}  # Sizes that are not stored yet.

    def fit(self, game: Grid, other: BoardModel | None, zoomed: bool = False) -> None:
        """Make room for the game's board, or for the model that is shown in its place.

        A zoom resizes only a compact window.
        """
        window, area, settings = self._window, self._area, self._preferences.settings
        self._notice_drag()
        was_larger = not area.extra.isNull() or self._own != self._games
        figures = area.line_figures if settings.compact else 0
        wish = _Wish(game, settings.compact, settings.cell_size, area.text_height, figures)
        before, self._wish = self._wish, wish
        if wish != before and (wish.compact or not zoomed):
            self._games, self._own_for = self._size_for(game), ()
        # A size that was squeezed in beside a followed game is none for a replay.
        own_for = area.page or (other and (other.is_puzzle or (other.grid, not other.entry)))
        if own_for != self._own_for:
            self._own_for, self._own = own_for, self._games
            if area.page:
                self._own = self._games.expandedTo(area.page.sizeHint().boundedTo(self._room()))
            elif other and (other.is_puzzle or other.grid != game):
                self._own = self._size_for_other(other)
        if window.isMaximized() or window.isFullScreen():
            area.extra = QMargins()
        else:
            self._resize(area.room_wanted(self._own), was_larger)
        area.place()
        if wish != before:
            self.remember()

    def remember(self) -> None:
        """Store the sizes that the player has given, and whether the window is maximised."""
        window, settings = self._window, self._preferences.settings
        self._notice_drag()
        dragged, self._dragged = self._dragged, {}
        if dragged:
            self._preferences.change(window_sizes=settings.window_sizes | dragged)
        is_known = window.isVisible() and not window.isFullScreen()
        if is_known and window.isMaximized() != settings.maximised:
            self._preferences.change(maximised=window.isMaximized())

    def remember_place(self) -> None:
        window, extra = self._window, self._area.extra
        if window.isVisible() and not (window.isMaximized() or window.isFullScreen()):
            place = [window.x() + extra.left(), window.y() + extra.top()]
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

    def _lags(self) -> bool:
        """After two quick resizes, word of the first can come late and undo the second a while."""
        now, size = time.monotonic(), self._window.size()
        self._asked_at = {one: at for one, at in self._asked_at.items() if now - at < LATE_WORD_S}
        return size != self._asked.size() and size in self._asked_at

    def _notice_drag(self) -> None:
        window = self._window
        free = window.isVisible() and not (window.isMaximized() or window.isFullScreen())
        moved = (window.geometry().topLeft() - self._asked.topLeft()).manhattanLength()
        if free and moved > DECORATION.height() and not self._lags():
            self._corner = None  # It was put somewhere else, and stays there.
        if free and window.size() != self._asked.size() and not self._lags():
            self._asked = window.geometry()
            self._own = (window.size() - self._menu_bar()).shrunkBy(self._area.extra)
            if self._own_for is None and self._area.extra.isNull():
                self._games = self._own
                if self._wish and self._wish.name:
                    self._dragged[self._wish.name] = [self._own.width(), self._own.height()]

    def _room(self) -> QSize:
        return self._window.screen().availableSize() - DECORATION - self._menu_bar()

    def _size_for(self, grid: Grid) -> QSize:
        settings = self._preferences.settings
        name = _Wish(grid, settings.compact, settings.cell_size, 0).name
        if stored := settings.window_sizes.get(name):
            return QSize(*stored).boundedTo(self._room())
        if settings.cell_size:
            return self._area.size_for(grid, settings.cell_size).boundedTo(self._room())
        return self._bounded(grid, _usual_side(grid))

    def _size_for_other(self, model: BoardModel) -> QSize:
        """Keep the game's size, unless this board's cells would be too small in it."""
        grid = PUZZLE_GRID if model.is_puzzle else model.grid
        fixed = LEAST_PUZZLE_SIDE if model.is_puzzle else self._preferences.settings.cell_size
        if self._area.side_in(grid, self._games) >= (fixed or SCROLLING_SIDE):
            return self._games
        needed = self._bounded(grid, USUAL_PUZZLE_SIDE) if model.is_puzzle else self._size_for(grid)
        return self._games.expandedTo(needed)

    def _bounded(self, grid: Grid, wanted: int) -> QSize:
        """Return the size for cells of the wanted side, or of the largest that the screen holds."""
        room = self._room()
        for side in range(min(wanted, room.height()), MIN_SIDE - 1, -1):
            size = self._area.size_for(grid, side)
            height = size.height()
            if not self._area.compact:  # A panel too tall for the screen scrolls.
                height = self._area.frame.size_for(grid, side).height() + 2 * MARGIN
            if size.width() <= room.width() and height <= room.height():
                return size.boundedTo(room)
        return self._area.size_for(grid, SCROLLING_SIDE).boundedTo(room)

    def _resize(self, extra: QSize, was_larger: bool) -> None:
        """Grow away from the board: right and down or, at the screen's edge, left and up."""
        window, area = self._window, self._area
        screen, size = window.screen().availableGeometry(), self._own + self._menu_bar()
        present = self._asked if self._lags() else window.geometry()
        corner = present.topLeft() + QPoint(area.extra.left(), area.extra.top())
        is_larger = not extra.isNull() or self._own != self._games
        if self._corner is not None and not is_larger:
            corner, self._corner = self._corner, None
        elif is_larger and self._corner is None and window.isVisible() and not was_larger:
            self._corner = corner
        own = QRect(corner, size)
        if window.isVisible() and size != self._asked.size().shrunkBy(area.extra):
            own.moveRight(min(own.right(), max(screen.right(), screen.left() + size.width())))
            own.moveBottom(min(own.bottom(), max(screen.bottom(), screen.top() + size.height())))
        for_bar = area.bar is not None and area.keeps_bar_by_board(self._own)
        area.extra = _margins(own, extra, screen.marginsRemoved(self._borders()), for_bar)
        whole, before = own.marginsAdded(area.extra), window.size()
        if whole.topLeft() != window.geometry().topLeft() and window.isVisible():
            window.setGeometry(whole)
        elif whole.size() != window.size():
            window.resize(whole.size())
        if not window.isVisible():  # Qt would size it only later, and the cells be laid out twice.
            area.resize(whole.size() - self._menu_bar())
        self._asked = window.geometry()
        if window.size() != before and window.isVisible():
            self._asked_at[window.size()] = time.monotonic()

    def _borders(self) -> QMargins:
        window = self._window
        return window.windowHandle().frameMargins() if window.isVisible() else QMargins()


def _margins(own: QRect, extra: QSize, screen: QRect, for_bar: bool) -> QMargins:
    """Share the extra room among the sides. Only a window that also widens may grow upward.

    A bar above or below the board needs its room in one piece, so the roomier side comes first.
    """
    leftward = screen.right() - own.right() < extra.width() <= own.left() - screen.left()
    below = max(screen.bottom() - own.bottom(), 0)
    above = max(own.top() - screen.top(), 0) if extra.width() else 0
    down = min(extra.height(), below)
    if for_bar and below < min(extra.height(), above):
        down = min(max(extra.height() - above, 0), below)
    up = min(extra.height() - down, above)
    return QMargins(extra.width() * leftward, up, extra.width() * (not leftward), down)
