"""The mine counter, the face and the clock."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFont, QFontMetrics, QIcon
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QToolButton, QWidget

from qtmines.core.game import Status
from qtmines.core.i18n import _
from qtmines.gui.models.board_model import ActiveBoard
from qtmines.gui.style import tiles
from qtmines.gui.style.theme import Theme
from qtmines.wording import terms

TICK_MS = 100
HEIGHT, FACE_SIDE, ICON_SIDE, DIGIT_PIXELS = 56, 46, 26, 22


class Readout(QLabel):
    """A number that shrinks rather than move its neighbours."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.setFixedSize(width, HEIGHT)
        self._length = 0

    def show_text(self, text: str) -> None:
        if len(text) != self._length:
            self._length = len(text)
            font = QFont(self.font())
            font.setBold(True)
            font.setPixelSize(DIGIT_PIXELS)
            needed = QFontMetrics(font).horizontalAdvance(text) + 2
            font.setPixelSize(min(DIGIT_PIXELS, DIGIT_PIXELS * self.width() // needed))
            self.setFont(font)
        self.setText(text)


class Header(QWidget):
    def __init__(self, active: ActiveBoard, theme: Theme, width: int) -> None:
        super().__init__()
        self._active, self._theme = active, theme
        self._tense = False
        self._mood = ""
        self.face = QToolButton(autoRaise=True)
        self.face.setIconSize(QSize(FACE_SIDE, FACE_SIDE))
        self.face.setFixedSize(HEIGHT, HEIGHT)
        self.face.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        digits = (width - HEIGHT) // 2 - ICON_SIDE - 2
        self.counter, self.clock = Readout(digits), Readout(digits)
        self.clock.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._flag_icon, self._clock_icon = QLabel(), QLabel()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        for widget in (self._flag_icon, self.counter, self.face, self.clock, self._clock_icon):
            row.addWidget(widget, alignment=Qt.AlignmentFlag.AlignCenter)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        # The timer only repaints; the model's clock measures.
        self.ticker = QTimer(self, interval=TICK_MS)
        self.ticker.timeout.connect(self._show_time)
        active.state_changed.connect(self._show_state)
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        self._theme, self._mood = theme, ""
        ratio = self.devicePixelRatioF()
        self._flag_icon.setPixmap(tiles.pixmap(theme, "counter", ICON_SIDE, ratio))
        self._clock_icon.setPixmap(tiles.pixmap(theme, "clock", ICON_SIDE, ratio))
        self._faces: dict[str, QIcon] = {}
        self.face.setAccessibleName(_("New game"))
        self.face.setToolTip(_("New game"))
        self.clock.setAccessibleName(_("Time"))
        self._show_state()

    def set_tense(self, tense: bool) -> None:
        self._tense = tense
        self._show_face()

    def _show_state(self) -> None:
        model = self._active.model
        if self.counter.text() != str(model.mines_left) or not self._mood:
            self.counter.show_text(str(model.mines_left))
            self.counter.setAccessibleName(terms.mines_left(model.mines_left))
        if not model.clock_running:
            self.ticker.stop()
        elif not self.ticker.isActive():
            self.ticker.start()
        self._show_time()
        self._show_face()

    def _show_time(self) -> None:
        ms = self._active.model.clock_ms
        if ms is None:
            self.clock.show_text("–")
        else:
            running = self._active.model.clock_running
            self.clock.show_text(terms.hundredths(ms)[: -1 if running else None])

    def _show_face(self) -> None:
        model = self._active.model
        moods = {Status.WON: "won", Status.LOST: "lost"}
        mood = moods.get(model.status, "tense" if self._tense else "ready")
        mood = "paused" if model.paused else mood
        if mood != self._mood:
            self._mood = mood
            if mood not in self._faces:
                ratio = self.devicePixelRatioF()
                self._faces[mood] = tiles.icon(self._theme, f"face-{mood}", FACE_SIDE, ratio)
            self.face.setIcon(self._faces[mood])
