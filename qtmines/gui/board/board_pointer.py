"""Mouse and touch on the board, turned into intents by the mouse table."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QInputDevice, QMouseEvent
from PySide6.QtWidgets import QApplication

from qtmines.core.game import Intent, Look
from qtmines.core.gestures import Button, Mouse
from qtmines.core.grid import Cell
from qtmines.core.record import PATH_UNIT
from qtmines.gui.board.board_view import BoardView
from qtmines.gui.board.event_age import EventAge
from qtmines.gui.session.board_model import ActiveBoard

LONG_PRESS_MS = 400
_BUTTONS = {
    Qt.MouseButton.LeftButton: (Button.LEFT_DOWN, Button.LEFT_UP),
    Qt.MouseButton.RightButton: (Button.RIGHT_DOWN, Button.RIGHT_UP),
    Qt.MouseButton.MiddleButton: (Button.MIDDLE_DOWN, Button.MIDDLE_UP),
}
_INTERRUPTIONS = (QEvent.Type.WindowDeactivate, QEvent.Type.WindowBlocked, QEvent.Type.Hide)


class BoardPointer(QObject):
    pressed = Signal(object)  # The Cell under a button that went down.
    pressing = Signal(bool)  # Whether a release would now open something.

    def __init__(self, view: BoardView, active: ActiveBoard) -> None:
        super().__init__(view)
        self._view, self._active = view, active
        self.flag_mode = False
        self.mouse_long_press = False
        self._mouse = Mouse()
        self._event_age = EventAge()
        self._point = QPointF()
        self._cell: Cell | None = None
        self._shift = False
        self._ignoring = False  # Until every button is up.
        self._touched_at: QPointF | None = None
        self._panning = False
        self._long_press = QTimer(self, singleShot=True, interval=LONG_PRESS_MS)
        self._long_press.timeout.connect(self._held)
        view.viewport().setMouseTracking(True)
        view.viewport().installEventFilter(self)
        view.moved.connect(self._follow)
        view.cells.clicked.connect(lambda cell: self._act(Intent.OPEN, cell))
        active.board_reset.connect(self._abandon)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in _INTERRUPTIONS:
            self._abandon()
        elif kind == QEvent.Type.Leave:
            self._view.pointed_at.emit(None)
        if not isinstance(event, QMouseEvent):
            return False
        age_ms = self._event_age.measure(event.timestamp())
        self._shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if kind == QEvent.Type.MouseMove:
            self._move(event.position(), age_ms)
        elif event.button() in _BUTTONS:
            # A fast second press arrives as a double click, even on another cell.
            self._point = event.position()
            self._cell = self._view.cell_at(self._point)
            self._track(exact=True, age_ms=age_ms)
            if kind == QEvent.Type.MouseButtonRelease:
                self._feed(_BUTTONS[event.button()][1], age_ms)
            else:
                self._press(event, age_ms)
        return True

    def _press(self, event: QMouseEvent, age_ms: int) -> None:
        if event.buttons() == event.button():  # Nothing else is held, whatever we last saw.
            self._mouse.reset()
            self._ignoring = self._panning = False
        if self._active.model.paused:
            self._active.model.set_paused(False)
            self._ignoring = True
        if self._ignoring:
            return
        self.pressed.emit(self._cell)
        touch = event.deviceType() == QInputDevice.DeviceType.TouchScreen
        self._touched_at = self._point if touch else None
        self._feed(_BUTTONS[event.button()][0], age_ms)
        if (touch or self.mouse_long_press) and self._mouse.pending() is Intent.OPEN:
            self._long_press.start()

    def _feed(self, event: Button, age_ms: int) -> None:
        self._long_press.stop()
        self._panning = False
        if not self._ignoring:
            intent = self._mouse.feed(event, self._shift)
            if intent and self._cell is not None:
                self._act(intent, self._cell, age_ms)
            self._show_pressed()

    def _act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        model = self._active.model
        if self.flag_mode and intent is Intent.OPEN and model.look(cell) >= Look.COVERED:
            intent = Intent.MARK
        self._view.looks.pencil.act(intent, cell, age_ms)

    def _move(self, point: QPointF, age_ms: int) -> None:
        travel, self._point = self._point - point, point
        if self._finger_drags():
            self._abandon()
            self._panning = True
        if self._panning:
            self._view.scroll_by(round(travel.x()), round(travel.y()))
        self._track(exact=False, age_ms=age_ms)
        self._follow()
        if not travel.isNull():  # Qt also sends a move when a widget appears under a still mouse.
            self._view.pointed_at.emit(point)

    def _finger_drags(self) -> bool:
        """A finger has no wheel: on a board that scrolls, dragging it pans."""
        if self._touched_at is None or not (self._view.scrolls and self._mouse.pending()):
            return False
        distance = (self._point - self._touched_at).manhattanLength()
        return distance > 2 * QApplication.startDragDistance()

    def _follow(self) -> None:
        cell = self._view.cell_at(self._point)
        if cell != self._cell:
            self._cell = cell
            self._long_press.stop()
        if self._mouse.pending():
            self._show_pressed()

    def _held(self) -> None:
        """A long press does what a short one would not: it flags, or in flag mode opens."""
        cell, model = self._cell, self._active.model
        if cell is not None and model.look(cell) >= Look.COVERED:
            self._abandon()
            self._view.looks.pencil.act(Intent.OPEN if self.flag_mode else Intent.MARK, cell)

    def _abandon(self) -> None:
        self._mouse.reset()
        self._long_press.stop()
        self._ignoring = True
        self._show_pressed()

    def _show_pressed(self) -> None:
        model, cell = self._active.model, self._cell
        pending = None if self._view.looks.pencil.in_hand else self._mouse.pending(self._shift)
        cells = model.pressed_cells(pending, cell) if pending and cell is not None else set()
        self._view.looks.press(cells)
        self.pressing.emit(bool(cells))

    def _track(self, exact: bool, age_ms: int) -> None:
        spot = (self._point - QPointF(self._view.origin)) * (PATH_UNIT / self._view.side)
        self._active.model.track(int(spot.x() // 1), int(spot.y() // 1), exact, age_ms)
