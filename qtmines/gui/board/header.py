"""The mine counter, the face and the clock, in a row above the board."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from qtmines.base.i18n import _
from qtmines.core.game import Status
from qtmines.gui.board.header_widgets import Face, Readout
from qtmines.gui.models.board_model import ActiveBoard
from qtmines.gui.style.theme import Theme
from qtmines.wording import terms

TICK_MS = 100
UNKNOWN = "–"
_MOODS = {Status.WON: "won", Status.LOST: "lost"}


class Header(QWidget):
    def __init__(self, active: ActiveBoard, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._active = active
        self._tense = False
        self.counter = Readout(self, theme, "counter", at_right=False)
        self.face = Face(self, theme)
        self.clock = Readout(self, theme, "clock", at_right=True)
        # The timer only repaints; the model's clock measures.
        self.ticker = QTimer(self, interval=TICK_MS)
        self.ticker.timeout.connect(self._show_time)
        active.state_changed.connect(self._show_state)
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        self.counter.theme = self.clock.theme = theme
        self.face.restyle(theme)
        self.face.setAccessibleName(_("New game"))
        self.face.setToolTip(_("New game"))
        self.clock.setAccessibleName(_("Time"))
        self.counter.clear()  # So that it is named again, in the language now in force.
        self._show_state()
        self.update()

    def set_tense(self, tense: bool) -> None:
        self._tense = tense
        self._show_face()

    def resizeEvent(self, event: QResizeEvent) -> None:
        height = self.height()
        beside = (self.width() - height) // 2
        self.counter.setGeometry(0, 0, beside, height)
        self.face.setGeometry(beside, 0, height, height)
        self.clock.setGeometry(self.width() - beside, 0, beside, height)

    def _show_state(self) -> None:
        model = self._active.model
        left: int | None = model.mines_left
        text = UNKNOWN if left is None else str(left)
        if text != self.counter.text():
            self.counter.show_value(text, left)
            name = _("The number of mines is not known") if left is None else terms.mines_left(left)
            self.counter.setAccessibleName(name)
        if not model.clock_running:
            self.ticker.stop()
        elif not self.ticker.isActive():
            self.ticker.start()
        self._show_time()
        self._show_face()

    def _show_time(self) -> None:
        model = self._active.model
        if (ms := model.clock_ms) is None:  # Time plays no part.
            self.clock.show_value("", None)
        else:
            text = terms.hundredths(ms)
            self.clock.show_value(text[:-1] if model.clock_running else text, ms // 1000)

    def _show_face(self) -> None:
        model = self._active.model
        mood = _MOODS.get(model.status, "tense" if self._tense else "ready")
        self.face.show_mood("paused" if model.paused else mood)
