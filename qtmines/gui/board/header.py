"""The mine counter, the face and the clock, in a row above the board."""

from PySide6.QtCore import QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from qtmines.base.i18n import _
from qtmines.core.game import Status
from qtmines.gui.session.board_model import ActiveBoard
from qtmines.gui.style import frames, seven_segments, tiles
from qtmines.gui.style.theme import Theme, blend
from qtmines.wording import terms

TICK_MS = 100
UNKNOWN = "–"
_SMALL = 0.62  # The size of the hundredths, beside the seconds.
_MOODS = {Status.WON: "won", Status.LOST: "lost"}


class Header(QWidget):
    def __init__(self, active: ActiveBoard, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._active = active
        self._pressing = self._hides_time = False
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

    def set_pressing(self, pressing: bool) -> None:
        self._pressing = pressing
        self._show_face()

    def hide_time(self, hides: bool) -> None:
        """The time still shows once the game is over."""
        if hides != self._hides_time:
            self._hides_time = hides
            self._show_state()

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
        if self._hides_time or not model.clock_running:
            self.ticker.stop()
        elif not self.ticker.isActive():
            self.ticker.start()
        self._show_time()
        self._show_face()

    def _show_time(self) -> None:
        model = self._active.model
        self.clock.ink = "muted" if model.status is Status.LOST else "text"
        if (ms := model.clock_ms) is None or (self._hides_time and not model.status.is_over):
            self.clock.show_value("", None)
        else:
            text = terms.hundredths(ms)
            self.clock.show_value(text[:-1] if model.clock_running else text, ms // 1000)
            self.clock.small_digits = text[-2:] if model.shows_hundredths else ""

    def _show_face(self) -> None:
        model = self._active.model
        mood = _MOODS.get(model.status, "tense" if self._pressing else "ready")
        self.face.show_mood("paused" if model.paused else mood)


ALIGN = Qt.AlignmentFlag


class Readout(QLabel):
    """A number beside its picture, or as seven-segment digits. It shrinks to fit its room."""

    def __init__(self, parent: QWidget, theme: Theme, picture: str, at_right: bool) -> None:
        super().__init__(parent)
        self.theme, self._picture, self._at_right = theme, picture, at_right
        self.ink = "text"
        self.digits = ""  # What the seven-segment form shows.
        self.small_digits = ""  # After those, as a fraction.
        self._icon: tuple[object, QPixmap] | None = None

    def show_value(self, text: str, whole: int | None) -> None:
        self.digits = "---" if whole is None else f"{whole:03}"
        self.small_digits = ""
        self.setText(text)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.theme.bevelled:
                self._paint_segments(painter)
            elif self.text():
                self._paint_text(painter)

    def _paint_segments(self, painter: QPainter) -> None:
        theme, count = self.theme, len(self.digits) + _SMALL * len(self.small_digits)
        height = round(self.height() * 0.72)
        margin, rim = (self.height() - height) // 2, max(height // 23, 1)
        width = round(height * 0.6)
        width = min(width, int((self.width() - margin - 2 * rim) / count))
        total = round(width * count)
        left = self.width() - margin - total if self._at_right else margin
        window = QRect(left, margin, total, height)
        frames.paint_bevel(painter, theme, window.adjusted(-rim, -rim, rim, rim), rim, raised=False)
        ground, lit = theme.colour("display"), theme.colour("digits")
        painter.fillRect(window, ground)
        x, bottom = float(left), margin + height
        for digits, scale in ((self.digits, 1.0), (self.small_digits, _SMALL)):
            for digit in digits:
                area = QRectF(x, bottom - height * scale, width * scale, height * scale)
                seven_segments.paint_digit(painter, digit, area, lit, blend(ground, lit, 0.15))
                x += width * scale

    def _paint_text(self, painter: QPainter) -> None:
        side = round(self.height() * 0.56)
        font = QFont(self.font())
        font.setBold(True)
        font.setPixelSize(max(round(self.height() * 0.44), 11))
        # Measured with zeros, so that the size holds still while the digits run.
        needed = QFontMetrics(font).horizontalAdvance("0" * len(self.text()))
        room = self.rect()
        if needed + side <= room.width():
            left = room.width() - side if self._at_right else 0
            painter.drawPixmap(left, (room.height() - side) // 2, self._icon_at(side))
            room.adjust(0 if self._at_right else side, 0, -side if self._at_right else 0, 0)
        elif needed > room.width():
            font.setPixelSize(max(font.pixelSize() * room.width() // needed, 1))
        painter.setFont(font)
        painter.setPen(self.theme.colour(self.ink))
        edge = ALIGN.AlignRight if self._at_right else ALIGN.AlignLeft
        painter.drawText(room, edge | ALIGN.AlignVCenter, self.text())

    def _icon_at(self, side: int) -> QPixmap:
        key = self.theme, side, self.devicePixelRatioF()
        if self._icon is None or self._icon[0] != key:
            self._icon = key, tiles.pixmap(self.theme, self._picture, side, key[2])
        return self._icon[1]


class Face(QAbstractButton):
    """Starts a new game, and shows how this one is going."""

    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent)
        self._theme = theme
        self.mood = "ready"
        self._pictures: dict[tuple[str, bool, int, float], QPixmap] = {}
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def restyle(self, theme: Theme) -> None:
        self._theme = theme
        self._pictures.clear()
        self.update()

    def show_mood(self, mood: str) -> None:
        if mood != self.mood:
            self.mood = mood
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        key = self.mood, self.isDown(), self.width(), self.devicePixelRatioF()
        if key not in self._pictures:
            self._pictures = {k: v for k, v in self._pictures.items() if k[2:] == key[2:]}
            self._pictures[key] = self._draw()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._pictures[key])
            if self.hasFocus():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(self._theme.colour("accent"), 2))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 4, 4)

    def _draw(self) -> QPixmap:
        theme, side, ratio = self._theme, self.width(), self.devicePixelRatioF()
        drawn = QPixmap(self.size() * ratio)
        drawn.setDevicePixelRatio(ratio)
        drawn.fill(Qt.GlobalColor.transparent)
        with QPainter(drawn) as painter:
            inset = side * (0.1 if self.isDown() else 0.04)
            if theme.bevelled:
                margin, depth = round(side * 0.09), max(side // 16, 1)
                key = self.rect().adjusted(margin, margin, -margin, -margin)
                painter.fillRect(key, theme.colour("covered-edge"))
                key.adjust(1, 1, -1, -1)
                painter.fillRect(key, theme.colour("covered"))
                frames.paint_bevel(painter, theme, key, depth, raised=not self.isDown())
                inset = side * 0.21
            area = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
            theme.draw(painter, f"face-{self.mood}", area)
        return drawn
