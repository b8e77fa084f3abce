"""The keyboard's cursor. Its cell's button holds the focus, which a screen reader speaks."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent

from qtmines.core.game import Intent
from qtmines.core.grid import Cell
from qtmines.gui.board.board_view import BoardView
from qtmines.gui.board.event_age import EventAge
from qtmines.gui.session.board_model import ActiveBoard
from qtmines.gui.session.notice import Advice

_COMMAND_KEYS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


class BoardCursor(QObject):
    arrived = Signal(object)  # The Cell that a key moved the cursor to.
    stayed = Signal(object)  # The same, when the focus did not move, and so nothing was spoken.
    current_changed = Signal(object)  # The Cell that a key would now act on.

    def __init__(self, view: BoardView, active: ActiveBoard) -> None:
        super().__init__(view)
        self._view, self._active = view, active
        self.cell: Cell = 0
        self._grid = view.grid  # The board that `cell` belongs to.
        self._shown = False  # Only once a key is used, and until the mouse is.
        self.pointer_keys = True  # Whether keys act under the pointer when the mouse moved last.
        self._pointer: QPointF | None = None  # Where it is, until a key moves the cursor.
        self._current: Cell | None = None
        self._event_age = EventAge()
        self._key_age_ms = 0
        self._scrolling = False
        self._advice: Advice | None = None
        view.installEventFilter(self)
        view.moved.connect(self._stay_in_view)
        view.pointed_at.connect(self._point_at)
        active.board_reset.connect(self._go_to_start)
        active.advice_changed.connect(self._reveal_advice)

    @property
    def current(self) -> Cell:
        """The cell that a key would now act on."""
        pointed = self._pointed_cell()
        return self.cell if pointed is None else pointed

    def step(self, rows: int, columns: int) -> None:
        row, column = self._grid.place(self.cell)
        row = min(max(row + rows, 0), self._grid.height - 1)
        column = min(max(column + columns, 0), self._grid.width - 1)
        self.go_to(row * self._grid.width + column)

    def page(self, direction: int) -> None:
        self.step(direction * len(self._view.in_view()[0]), 0)

    def go_to(self, cell: Cell) -> None:
        focused = self._view.window().focusWidget()
        self._shown, self._pointer = True, None
        self._put(cell)
        self._focus()
        (self.stayed if self._view.window().focusWidget() is focused else self.arrived).emit(cell)

    def go_to_advice(self) -> None:
        """Step through the cells that the advice asks the player to act on, or else speaks of."""
        if cells := self._advised_cells():
            self.go_to(next((cell for cell in cells if cell > self.cell), cells[0]))

    def act(self, intent: Intent) -> None:
        age_ms, self._key_age_ms = self._key_age_ms, 0
        if (pointed := self._pointed_cell()) is not None:
            self.follow_pointer(pointed)
        else:
            self._shown = True
            self._put(self.cell)
        self._focus()
        self._view.looks.pencil.act(intent, self.cell, age_ms)

    def follow_pointer(self, cell: Cell | None) -> None:
        self._shown = False
        if cell is not None:
            self.cell = cell
        self._show()
        self.take_focus()

    def take_focus(self) -> None:
        if not self._holds_focus():
            self._focus()

    def zoom(self, steps: int) -> None:
        view = self._view
        centre = (
            view.rect_of(self.cell).center() if self._shown else view.viewport().rect().center()
        )
        view.zoom(steps, QPointF(centre))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:  # Tab reached the board.
            self._focus()
        elif event.type() == QEvent.Type.Show:  # A board may have come before the window.
            self._go_to_start()
        elif event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            return self._offer_key(event)
        return False

    def _offer_key(self, event: QKeyEvent) -> bool:
        """Qt asks this before it looks for a shortcut, and an accepted key triggers none."""
        self._key_age_ms = self._event_age.measure(event.timestamp())
        erases = event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
        text = "\b" if erases else event.text()
        plain = text and not event.modifiers() & _COMMAND_KEYS
        entry = self._active.model.entry
        if plain and entry and entry.typed(self.current, text):
            event.accept()
            return True
        return False

    def _pointed_cell(self) -> Cell | None:
        if self.pointer_keys and self._pointer is not None and not self._active.model.entry:
            return self._view.cell_at(self._pointer)
        return None

    def _point_at(self, point: QPointF | None) -> None:
        self._pointer = point
        if self._shown and self._pointed_cell() is not None:
            self._shown = False  # Its frame would mark a cell that keys no longer act on.
        self._show()

    def _show(self) -> None:
        shown = self._shown or self._active.model.entry
        self._view.looks.set_cursor(self.cell if shown else None)
        if (current := self.current) != self._current:
            self._current = current
            self.current_changed.emit(current)

    def _advised_cells(self) -> list[Cell]:
        advice = self._active.model.advice
        shown = advice and advice.explanation
        if not shown:
            return []
        to_act_on = shown.safe | shown.mined | shown.guess | shown.wrong_flags
        return sorted(to_act_on or shown.numbers or shown.area or shown.letters)

    def _reveal_advice(self) -> None:
        """On a board that scrolls, a hint may be about cells that are out of sight."""
        advice, before = self._active.model.advice, self._advice
        self._advice = advice
        if advice is not before and (cells := self._advised_cells()):
            told = advice and advice.explanation
            self._view.reveal(
                min(told.numbers if told and told.claim and told.numbers else cells), margin=3
            )

    def _holds_focus(self) -> bool:
        focused = self._view.window().focusWidget()
        return focused is not None and self._view.cells.isAncestorOf(focused)

    def _put(self, cell: Cell) -> None:
        self.cell = cell
        self._scrolling = True
        self._view.reveal(cell)
        self._scrolling = False
        self._show()

    def _focus(self) -> None:
        if button := self._view.cells.button_for(self.cell):
            button.setFocus()

    def _go_to_start(self) -> None:
        start = self._active.model.start
        if start is not None:
            self._grid = self._view.grid
            self._put(start)
            self._focus()
        elif self._grid == self._view.grid:
            self._show()

    def _stay_in_view(self) -> None:
        if self._scrolling:
            return
        if self._view.grid != self._grid:
            self._grid, self.cell = self._view.grid, 0
        if not self._view.isVisible():
            return  # It has no size yet.
        (rows, columns), (row, column) = self._view.in_view(), self._grid.place(self.cell)
        row = min(max(row, rows[0]), rows[-1])
        column = min(max(column, columns[0]), columns[-1])
        self.cell = row * self._grid.width + column
        self._show()
        if self._holds_focus():
            self._focus()
