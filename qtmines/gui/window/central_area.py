"""The window's contents, placed by hand so that nothing that appears moves the board."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMargins, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QWidget

from qtmines.core.grid import Grid
from qtmines.gui.board.board_frame import BoardFrame
from qtmines.gui.board.geometry import MAX_SIDE, MIN_SIDE, PUZZLE_SIDE
from qtmines.gui.session.board_model import ActiveBoard
from qtmines.gui.style.widgets import panel_font
from qtmines.gui.window import arrangement
from qtmines.gui.window.arrangement import MARGIN, Arrangement, BoardSize, PanelSize, Shape

if TYPE_CHECKING:
    from qtmines.gui.panel.side_panel import SidePanel


# Text grows in eighths, as far as the window keeps so many lines and a cell so many.
WINDOW_LINES, CELL_LINES, TEXT_STEP = QSize(44, 31), 1.9, 1 / 8
BAR_GAP, LEAST_SIDE_OVER_BAR = 6, 16
# In a window wider than so many lines, this share of the rest is for larger text, not for cells.
LINES_FOR_CELLS, TEXT_SHARE = 76, 0.2
# A figure under a compact board is about so many times as wide as it is high.
FIGURE_WIDTH = 4.5
RESULT_WIDTH = 4  # In figures: a loss's verdict, its time and the estimated time.


class CentralArea(QWidget):
    """The board's place depends only on the area less `extra`.

    The window grows by `extra` for a replay's bar, or for the panel of a compact window.
    """

    needs_changed = Signal()

    def __init__(self, active: ActiveBoard, frame: BoardFrame) -> None:
        super().__init__()
        self._active, self.frame = active, frame
        self.compact = self.panel_needed = False
        self.line_figures = 0  # How many the line of a compact window keeps room for.
        self.extra = QMargins()
        self.shape = Shape.WIDE
        self.bar: QWidget | None = None
        self.zoomed_over_bar = False  # If so, the player wants these cells, whatever scrolls.
        self.page: QWidget | None = None
        self._panel: SidePanel | None = None
        self._line: QWidget | None = None
        self.measure_text()
        frame.setParent(self)

    def measure_text(self) -> None:
        self.text_height = QFontMetrics(panel_font()).height()
        self._row_height = QFontMetrics(QFont()).height()

    def _line_height(self, width: int) -> int:
        """Keep rows for the longest result from the start, so that none moves the board."""
        in_a_row = max(int(width / (FIGURE_WIDTH * self._row_height)), 2)
        rows = ceil((RESULT_WIDTH + self.line_figures) / in_a_row) if self.compact else 1
        return rows * self._row_height + 5

    def add(self, panel: SidePanel, line: QWidget) -> None:
        """Their room is kept from the start, so that they can come after the board."""
        self._panel, self._line = panel, line
        panel.setParent(self)
        self.place()

    def set_bar(self, bar: QWidget | None) -> None:
        self.bar, self.zoomed_over_bar = bar, False
        if bar:
            bar.setParent(self)
            bar.show()

    def set_page(self, page: QWidget | None) -> None:
        """Show a page in place of all else. The one before is deleted."""
        if self.page:
            self.page.hide()
            self.page.deleteLater()
        self.page = page
        if page:
            page.setParent(self)
        else:
            for part in filter(None, (self.frame, self.bar)):
                part.show()

    def size_for(self, grid: Grid, side: int) -> QSize:
        frame = self.frame.size_for(grid, side)
        if self.compact:
            return frame + QSize(0, self._line_height(frame.width()))
        return arrangement.wide_size(frame, self._panel_size(1))

    def side_in(self, grid: Grid, size: QSize) -> int:
        """Return the side of the cells that this board would have in an area of this size."""
        return self._arrange(size, grid=grid).side

    def room_wanted(self, own: QSize) -> QSize:
        """Return how much the area would grow past its own size, to show what must be shown."""
        panel, width, height = self._panel_size(1), 0, 0
        if self.page:
            return QSize(0, 0)
        placed = self._arrange(own)
        if placed.shape is Shape.COMPACT and self.panel_needed:
            width = panel.usual.width() + 2 * MARGIN
            for_tools = panel.line * self._active.model.extras.tool_lines
            height = max(panel.height_beside + for_tools - own.height(), 0)
        if self.bar:
            below = own.height() - placed.board.bottom() - 1 - MARGIN
            spare = {
                Shape.WIDE: below,
                Shape.NARROW: placed.panel.height() - panel.usual.height(),
                Shape.COMPACT: -MARGIN,
            }[placed.shape]
            if width and self.keeps_bar_by_board(own):
                spare = height - MARGIN
            bar_width = own.width() + width - 2 * MARGIN if width else placed.board.width()
            spare = max(spare, -MARGIN * bool(width))
            height += max(self._bar_height(bar_width) + BAR_GAP - spare, 0)
        if placed.shape is Shape.WIDE and (lines := self._active.model.extras.tool_lines):
            bottom = placed.panel.top() + panel.height_beside + lines * panel.line
            height = max(height, bottom - own.height())
        return QSize(width, height)

    def minimumSizeHint(self) -> QSize:
        return self.frame.minimumSizeHint() + QSize(0, self._row_height + 5)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.bar:  # It may have another height.
            self.needs_changed.emit()
        return super().event(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """From the board, Tab goes first to what the panel has just said."""
        if self.page:
            return super().focusNextPrevChild(forward)
        panel = self._panel
        parts = (panel.scroller, self.bar, panel.controls) if panel else ()
        stops = [self.frame.view, *_stops_in((*parts, self._line, self.frame.header))]
        _move_focus(stops, self.focusWidget(), forward)
        focused = self.focusWidget()
        if panel and focused and panel.scroller.isAncestorOf(focused):
            panel.scroller.ensureWidgetVisible(focused)
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.place()

    def place(self) -> None:
        if self.page:
            self.page.setGeometry(self.rect())
            self.page.show()
            for part in filter(None, (self.frame, self.bar, self._panel, self._line)):
                part.hide()
            return
        own = self.rect().marginsRemoved(self.extra)
        placed = self._arrange(own.size(), must_show_panel=own.width() == self.width())
        self.shape, board, panel = (
            placed.shape,
            placed.board.translated(own.topLeft()),
            placed.panel,
        )
        bottom = self.height() - MARGIN
        panel.setBottom(bottom - 1)
        if self.bar:
            self.bar.setFont(panel_font(placed.text_scale) if placed.text_scale > 1 else QFont())
        smaller = self._room_over_bar(board, panel, placed.text_scale)
        board.setSize(smaller or board.size())
        self.frame.must_fit = smaller is not None
        bar_area = QRect(
            QPoint(board.left(), board.bottom() + BAR_GAP), QPoint(board.right(), bottom)
        )
        if self.shape is Shape.COMPACT:
            left = MARGIN if self.extra.left() else own.width() + MARGIN
            width = self.width() - own.width() - 2 * MARGIN
            panel = QRect(left, BAR_GAP, width, bottom - BAR_GAP)
            bar_area = self._compact_bar_area(own, bottom)
        if self.bar:
            self.bar.setGeometry(self._take_bar_room(bar_area, panel))
        self.frame.puzzle_side = round(PUZZLE_SIDE * placed.text_scale)
        self.frame.setGeometry(board)
        if self._panel and self._line:
            self._panel.set_font(panel_font(placed.text_scale))
            self._panel.setGeometry(panel)
            self._panel.setVisible(panel.width() > 0)
            self._line.setGeometry(
                own.adjusted(0, own.height() - self._line_height(own.width()), 0, 0)
            )
            self._line.setVisible(self.shape is Shape.COMPACT)

    def _compact_bar_area(self, own: QRect, bottom: int) -> QRect:
        area = QRect(QPoint(MARGIN, own.bottom() + 1), QPoint(self.width() - MARGIN, bottom))
        if self.keeps_bar_by_board(own.size()):
            area.setCoords(own.left() + MARGIN, area.top(), own.right() - MARGIN, bottom)
            if own.top() > area.height():  # At the foot of the screen, the window grew upward.
                area.setCoords(area.left(), BAR_GAP, area.right(), own.top() - 1)
        return area

    def keeps_bar_by_board(self, compact: QSize) -> bool:
        """A panel with tools needs the window's whole height, if the board can hold the bar."""
        is_wide = compact.width() - 2 * MARGIN >= self._panel_size(1).usual.width()
        return is_wide and bool(self._active.model.extras.tool_lines)

    def _room_over_bar(self, board: QRect, panel: QRect, text_scale: float) -> QSize | None:
        """The cells shrink rather than have the tools scroll, or a graph or a bar that sets
        their values stand away from them. Those of a fixed size do so only for the tools."""
        frame, model, size = self.frame, self._active.model, self._panel_size(text_scale)
        lines, fixed = model.extras.tool_lines, frame.view.cell_size
        if self.shape is not Shape.WIDE or not self.bar or not (lines or model.entry):
            return None
        grid = model.grid
        if fixed and (
            not lines or self.zoomed_over_bar or frame.side_for(grid, board.size()) < fixed
        ):
            return None
        bar = self._bar_height(board.width()) + BAR_GAP
        room = QSize(board.width(), min(panel.bottom() + 1 - bar - board.top(), board.height()))
        is_crowded = panel.height() - bar < size.height_beside + lines * size.line
        fits = frame.side_for(grid, room) >= LEAST_SIDE_OVER_BAR
        least = self.bar.minimumSizeHint().height()
        stands_away = not fixed and least > panel.bottom() - board.bottom() - BAR_GAP
        return room if fits and (is_crowded or stands_away or model.entry) else None

    def _take_bar_room(self, under_board: QRect, panel: QRect) -> QRect:
        """Return the bar's place: under the board, or else cut from the top of `panel`."""
        height = self._bar_height(under_board.width())
        if self.bar and (least := self.bar.minimumSizeHint()).isValid():  # Only then can it shrink.
            height = max(min(height, under_board.height()), least.height())
        if self.shape is not Shape.NARROW and height <= under_board.height():
            if self.shape is Shape.WIDE or not under_board.intersects(panel):
                return QRect(under_board.topLeft(), QSize(under_board.width(), height))
            under_board.setTop(under_board.bottom() + 1 - height)
            panel.setBottom(under_board.top() - BAR_GAP)
            return under_board
        bar = QRect(panel.topLeft(), QSize(panel.width(), self._bar_height(panel.width())))
        panel.setTop(bar.bottom() + BAR_GAP)
        return bar

    def _bar_height(self, width: int) -> int:
        bar = self.bar
        return max(bar.heightForWidth(width), bar.sizeHint().height()) if bar else 0

    def _panel_size(self, scale: float) -> PanelSize:
        model = self._active.model
        return PanelSize(round(self.text_height * scale), model.is_puzzle, model.extras.tall)

    def _arrange(
        self, room: QSize, must_show_panel: bool = False, grid: Grid | None = None
    ) -> Arrangement:
        frame, model = self.frame, self._active.model
        shown = grid or model.grid
        board = BoardSize(
            lambda size: frame.side_for(shown, size),
            lambda side: frame.size_for(shown, side),
            frame.view.cell_size,
            PUZZLE_SIDE if model.is_puzzle else MAX_SIDE,
        )
        alone = room - QSize(0, self._line_height(room.width()))
        compact = Arrangement(Shape.COMPACT, QRect(QPoint(), alone), QRect(), board.side(alone))
        placed = self._with_largest_text(room, board)
        # The panel goes rather than make a board scroll, or leave it only a slit.
        least = frame.view.cell_size or MIN_SIDE
        too_small = placed.side < least and (
            compact.side >= least or placed.board.height() < alone.height() / 3
        )
        if (self.compact or too_small) and not (must_show_panel and self.panel_needed):
            return compact
        return placed

    def _with_largest_text(self, room: QSize, board: BoardSize) -> Arrangement:
        """The cells are sized first, so that they never shrink as the text takes a step up."""
        plain, line = arrangement.arrange(room, board, self._panel_size(1)), self.text_height
        side = board.fixed_side or self._side_sparing_text(room, board, plain.side)
        most = min(room.width() / WINDOW_LINES.width(), room.height() / WINDOW_LINES.height())
        if not (is_puzzle := self._active.model.is_puzzle):
            most = min(most, plain.side / CELL_LINES)
            board = board._replace(largest_side=side)
        scale = most / line // TEXT_STEP * TEXT_STEP
        while scale > 1:
            largest = round(PUZZLE_SIDE * scale) if is_puzzle else board.largest_side
            grown = board._replace(largest_side=largest)
            larger = arrangement.arrange(room, grown, self._panel_size(scale))
            if larger.side >= side:
                return larger._replace(text_scale=scale)
            scale -= TEXT_STEP
        return arrangement.arrange(room, board, self._panel_size(1)) if side < plain.side else plain

    def _side_sparing_text(self, room: QSize, board: BoardSize, largest: int) -> int:
        spared = int(TEXT_SHARE * (room.width() - LINES_FOR_CELLS * self.text_height))
        if spared <= 0:
            return largest
        side = arrangement.arrange(room - QSize(spared, 0), board, self._panel_size(1)).side
        return max(side, min(largest, int(CELL_LINES * self.text_height)))


def _stops_in(parts: Iterable[QWidget | None]) -> list[QWidget]:
    """Return the widgets that Tab can reach in each part in turn, in reading order.

    Qt's own order is that in which the widgets were made.
    """
    stops: list[QWidget] = []
    for part in filter(None, parts):
        found = filter(_takes_tab, [part, *part.findChildren(QWidget)])
        stops += sorted(found, key=_reading_order)
    return stops


def _move_focus(stops: list[QWidget], focused: QWidget | None, forward: bool) -> None:
    """`stops` begin with the board, which counts as focused when no other stop is."""
    at = stops.index(focused) if focused in stops else 0
    reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
    stops[(at + (1 if forward else -1)) % len(stops)].setFocus(reason)


def _takes_tab(widget: QWidget) -> bool:
    by_tab = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
    return bool(by_tab) and widget.isVisible() and widget.isEnabled() and not widget.focusProxy()


def _reading_order(widget: QWidget) -> tuple[int, int]:
    corner = widget.mapToGlobal(QPoint())
    return corner.y(), corner.x()
