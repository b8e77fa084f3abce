"""A frame around the neighbours of a number: the one pointed at, or the one that a model names."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from qtmines.core.game import Look
from qtmines.core.grid import Cell
from qtmines.gui.board.board_cursor import BoardCursor
from qtmines.gui.board.board_view import BoardView
from qtmines.gui.session.board_model import ActiveBoard

REST_MS = 70  # A pointer that only passes by draws nothing, and no click waits for the frame.


class Outline(QWidget):
    def __init__(self, view: BoardView, cursor: BoardCursor, active: ActiveBoard) -> None:
        super().__init__(view.viewport())
        self._view, self._active = view, active
        self._always = False  # Whether it follows the pointer where the model does not ask.
        self.number: Cell | None = None
        self._spot: QPointF | Cell | None = None  # The pointer's place, or the keys' cell.
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._place)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        view.pointed_at.connect(self._point_at)
        cursor.arrived.connect(self._point_at)
        active.state_changed.connect(self._place_soon)
        for signal in (view.moved, active.board_reset, active.advice_changed):
            signal.connect(self._place)
        self._place()

    def set_always(self, always: bool) -> None:
        self._always = always
        self._place()

    def paintEvent(self, event: QPaintEvent) -> None:
        view, theme, side = self._view, self._view.theme, self._view.side
        width, radius = max(side / 16, 1.5), 0 if theme.bevelled else side * 0.18
        area = QRectF(self.rect()).adjusted(width / 2, width / 2, -width / 2, -width / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # A second line keeps it in sight where covered cells are as bright as the accent.
            painter.setPen(QPen(theme.colour("open"), width))
            inner = area.adjusted(width / 2, width / 2, -width / 2, -width / 2)
            painter.drawRoundedRect(inner, radius, radius)
            painter.setPen(QPen(theme.colour("accent"), width))
            painter.drawRoundedRect(area, radius, radius)
            if self.number is not None and self.number == self._active.model.markup.outlined:
                theme.draw(
                    painter,
                    "hint-number",
                    QRectF(view.rect_of(self.number).translated(-self.pos())),
                )

    def _point_at(self, spot: QPointF | Cell | None) -> None:
        self._spot = spot
        self._place_soon()

    def _place_soon(self) -> None:
        if self._always or self._active.model.markup.outlines:
            self._rest.start()

    def _wanted(self) -> Cell | None:
        model, spot = self._active.model, self._spot
        if model.markup.outlined is not None:
            return None if model.paused else model.markup.outlined
        if not (self._always or model.markup.outlines) or model.status.is_over:
            return None
        cell = self._view.cell_at(spot) if isinstance(spot, QPointF) else spot
        if cell is None or cell >= model.grid.size:
            return None
        return cell if 0 < model.look(cell) < Look.COVERED else None

    def _place(self) -> None:
        view = self._view
        before = self.number
        self.number = self._wanted() if view.grid == self._active.model.grid else None
        if self.number != before:
            self.update()
        area = QRect()
        if self.number is not None:
            area = view.rect_of(self.number).adjusted(-view.side, -view.side, view.side, view.side)
            self.setGeometry(area & view.board_rect())
        self.setVisible(not area.isEmpty())
