"""The board on screen: square cells that fit, or zoom and scroll."""

from collections.abc import Callable

from PySide6.QtCore import (
    QCoreApplication,
    QEvent,
    QPoint,
    QPointF,
    QRect,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from qtmines.core.grid import Cell, Grid
from qtmines.gui.board import geometry
from qtmines.gui.board.cell_grid import CellGrid
from qtmines.gui.board.cell_looks import CellLooks
from qtmines.gui.session.board_model import ActiveBoard
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.tiles import TileSet

WHEEL_NOTCH = 120
SETTLE_MS = 200


class BoardView(QAbstractScrollArea):
    moved = Signal()  # Cells are now elsewhere, or of another size.
    about_to_paint = Signal()  # A move has changed cells, which are about to be shown.
    pointed_at = Signal(object)  # The mouse moved: its QPointF in the viewport, or None.
    cell_size_chosen = Signal(object)  # The player zoomed: a side, or None to fit the window.

    def __init__(
        self,
        active: ActiveBoard,
        theme: Theme,
        make_room: Callable[[Grid, int | None], int],
        parent: QWidget,
    ) -> None:
        """`make_room` sizes this view for a board and any fixed side, and returns the side."""
        super().__init__(parent)
        self._active, self._make_room = active, make_room
        self.setViewport(QWidget())  # To identify Qt's own, PySide would load every widget class.
        self.looks = CellLooks(active)
        self.cells = CellGrid(self.viewport(), self.looks.tile, TileSet(theme, 1))
        self.grid: Grid = active.model.grid
        self.side = geometry.SCROLLING_SIDE
        self.cell_size: int | None = None  # None while cells fit the window.
        self.origin = QPoint()  # The board's top left corner in the viewport.
        self._arranging = False
        self._wheel = 0
        self._size_settled = QTimer(self, singleShot=True)
        self._size_settled.timeout.connect(self._work_ahead)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.viewport().setAutoFillBackground(False)
        self.looks.changed.connect(self._refresh)
        active.board_reset.connect(self._refresh)
        active.cells_changed.connect(self._paint_now)

    @property
    def theme(self) -> Theme:
        return self.cells.tiles.theme

    @property
    def pixel_step(self) -> int:
        return geometry.pixel_step(self.devicePixelRatioF())

    @property
    def scrolls(self) -> bool:
        return bool(self.horizontalScrollBar().maximum() or self.verticalScrollBar().maximum())

    def restyle(self, theme: Theme) -> None:
        """Take up another theme or language."""
        if theme is not self.theme:
            self.cells.tiles = TileSet(theme, self.cells.tiles.pixels)
        self.cells.start_afresh()
        self.looks.read_marks()
        self.moved.emit()

    def cell_at(self, point: QPointF) -> Cell | None:
        if not (0 <= point.x() < self.viewport().width()):
            return None
        if not (0 <= point.y() < self.viewport().height()):
            return None
        inside = point - QPointF(self.origin)
        return self.grid.at(int(inside.y() // self.side), int(inside.x() // self.side))

    def rect_of(self, cell: Cell) -> QRect:
        row, column = self.grid.place(cell)
        corner = self.origin + QPoint(column, row) * self.side
        return QRect(corner, QSize(self.side, self.side))

    def board_rect(self) -> QRect:
        return QRect(self.origin, QSize(self.grid.width, self.grid.height) * self.side)

    def in_view(self) -> tuple[range, range]:
        """Return the rows and the columns that show whole."""
        across, down = self._axes()
        return down.in_view(self.origin.y()), across.in_view(self.origin.x())

    def reveal(self, cell: Cell, margin: int = 1) -> None:
        """Scroll just enough to show a cell and, where there is room, this many around it."""
        if not self.isVisible():
            return  # The view has no size yet.
        room, side = self.viewport().rect(), self.side
        extra = max(min(margin * side, (min(room.width(), room.height()) - 2 * side) // 2), 0)
        wanted = self.rect_of(cell).adjusted(-extra, -extra, extra, extra)
        self.scroll_by(
            min(wanted.left(), max(wanted.right() - room.right(), 0)),
            min(wanted.top(), max(wanted.bottom() - room.bottom(), 0)),
        )

    def scroll_by(self, x: int, y: int) -> None:
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        self._scroll_to(across.value() + x, down.value() + y)

    def set_cell_size(self, side: int | None) -> None:
        """Fix the side of a cell, for every board. None fits the cells to the window."""
        if side != self.cell_size:
            self.cell_size = side
            self.arrange()

    def zoom(self, steps: int, anchor: QPointF) -> None:
        """Zoom in or out, keeping the spot at `anchor` in place."""
        spot = (anchor - QPointF(self.origin)) / self.side
        self.cell_size = geometry.zoomed(self.side, steps, self.pixel_step)
        self.arrange(keep=(spot, anchor))
        self.cell_size_chosen.emit(self.cell_size)

    def zoom_to_fit(self) -> None:
        self.set_cell_size(None)
        self.cell_size_chosen.emit(None)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 120)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self.arrange()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if not self._arranging:
            self._place()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel += event.angleDelta().y()  # A touchpad sends small parts of a notch.
        steps = int(self._wheel / WHEEL_NOTCH)
        self._wheel -= steps * WHEEL_NOTCH
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            if steps:
                self.zoom(steps, event.position())
            return
        cell = self.cell_at(event.position())
        if cell is not None and not event.modifiers() and (entry := self._active.model.entry):
            entry.wheel(cell, steps)
            return
        travel = event.pixelDelta()
        if travel.isNull():
            travel = event.angleDelta() * (2 * self.side / WHEEL_NOTCH)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not travel.x():
            travel = travel.transposed()
        self.scroll_by(-travel.x(), -travel.y())

    def _refresh(self, cells: set[Cell] | None = None) -> None:
        if self._active.model.grid == self.grid:
            self.cells.refresh(cells)
        else:
            self.arrange()

    def _paint_now(self) -> None:
        """Show a move before it is counted, spoken and stored."""
        self.about_to_paint.emit()
        QCoreApplication.sendPostedEvents(self.window(), QEvent.Type.UpdateRequest)

    def _work_ahead(self) -> None:
        """Prepare, a little at a time, what a click or a step out would have to wait for."""
        self.cells.tiles.draw_ahead()
        side = geometry.zoomed(self.side, -1, self.pixel_step)
        across, down = self._axes(side)
        if self.cells.make_ahead(down.buttons, across.buttons):
            self._size_settled.start(1)

    def _axes(self, side: int = 0) -> tuple[geometry.Axis, geometry.Axis]:
        room, side = self.viewport().size(), side or self.side
        return (
            geometry.Axis(self.grid.width, side, room.width()),
            geometry.Axis(self.grid.height, side, room.height()),
        )

    def arrange(self, keep: tuple[QPointF, QPointF] | None = None) -> None:
        """Size the cells and scroll bars. `keep` pins a spot, in cells, to a place in the view."""
        if self._arranging:
            return
        self._arranging = True
        if self.grid != self._active.model.grid:  # Any signal or resize may be the first to tell.
            self.grid, keep = self._active.model.grid, (QPointF(), QPointF())
        step, corner = self.pixel_step, self.pos()
        fixed = self.cell_size and geometry.clamped_side(self.cell_size, step)
        self.side = self._make_room(self.grid, fixed)
        self._choose_scroll_bars()
        across, down = self._axes()
        for bar, axis in ((self.horizontalScrollBar(), across), (self.verticalScrollBar(), down)):
            bar.setRange(0, axis.overflow + step - 1 if axis.overflow else 0)
            bar.setPageStep(axis.room)
            bar.setSingleStep(self.side)
        if keep:
            spot, anchor = keep[0], keep[1] + QPointF(corner - self.pos())
            self.horizontalScrollBar().setValue(round(spot.x() * self.side - anchor.x()))
            self.verticalScrollBar().setValue(round(spot.y() * self.side - anchor.y()))
        pixels = round(self.side * self.devicePixelRatioF())
        if pixels != self.cells.tiles.pixels:
            self.cells.tiles = TileSet(self.theme, pixels)
        self._size_settled.start(SETTLE_MS)
        self.cells.arrange(self.grid, down.buttons, across.buttons, self.side)
        self._arranging = False
        self._place(force=True)

    def _choose_scroll_bars(self) -> None:
        """Decide now: Qt would do it later, and the cells would be laid out twice."""
        board = QSize(self.grid.width, self.grid.height) * self.side
        bar = self.verticalScrollBar().sizeHint().width()
        down = board.height() > self.height()
        across = board.width() > self.width() - bar * down
        down = board.height() > self.height() - bar * across
        on, off = Qt.ScrollBarPolicy.ScrollBarAlwaysOn, Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        self.setHorizontalScrollBarPolicy(on if across else off)
        self.setVerticalScrollBarPolicy(on if down else off)

    def _scroll_to(self, x: int, y: int) -> None:
        self._arranging = True
        self.horizontalScrollBar().setValue(x)
        self.verticalScrollBar().setValue(y)
        self._arranging = False
        self._place()

    def _place(self, force: bool = False) -> None:
        (across, down), step = self._axes(), self.pixel_step
        inset = self.viewport().mapTo(self.window(), QPoint())
        x = across.origin(self.horizontalScrollBar().value(), inset.x(), step)
        y = down.origin(self.verticalScrollBar().value(), inset.y(), step)
        if force or QPoint(x, y) != self.origin:
            self.origin = QPoint(x, y)
            top, left = down.first(y), across.first(x)
            self.cells.move(x + left * self.side, y + top * self.side)
            self.cells.show_from(top, left, force)
            self.moved.emit()
