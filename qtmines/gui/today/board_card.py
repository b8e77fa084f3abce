"""One of the day's four boards: its picture, its name and how it stands."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from qtmines.base.i18n import _, pgettext
from qtmines.core.board import Board
from qtmines.core.rules import LEVELS
from qtmines.gui.style.badges import colour_of
from qtmines.gui.style.frames import paint_box
from qtmines.gui.style.theme import Theme, blend
from qtmines.gui.style.widgets import fitted, scaled
from qtmines.play.calendar import DailyState, Stage
from qtmines.play.dailies import Daily
from qtmines.wording import terms
from qtmines.wording import today as words

_CENTRED = Qt.AlignmentFlag.AlignCenter
# A small solved board for each. It shows as covered, half open or solved, as the real one stands.
_PICTURES = {
    Daily.BEGINNER: ("..*", "...", ".*."),
    Daily.INTERMEDIATE: ("..*.", "....", "...*", ".*.."),
    Daily.EXPERT: ("..*...", "....*.", "..*..*", "*....."),
    Daily.FIENDISH: ("..*.*.", "...*.*", ".**..*", "*..*.."),
}


class BoardCard(QPushButton):
    def __init__(self, parent: QWidget, theme: Theme, daily: Daily) -> None:
        super().__init__(parent)
        self._theme, self.daily = theme, daily
        self.state, self._is_next = DailyState(), False
        self._name = words.daily_name(daily.kind)
        self._action = self._note = ""
        self.setAutoDefault(True)  # So that Enter presses it.
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def present(self, state: DailyState, is_next: bool, is_past: bool, dealing: bool) -> None:
        self.state, self._is_next = state, is_next
        time = terms.seconds(state.time_ms)
        how = [_("late")] * state.late + [_("with help")] * state.assisted
        self._action, self._note = {
            Stage.NEW: (_("Play late") if is_past else pgettext("a board", "Play"), ""),
            Stage.LOST: (_("Try again"), _("Not solved yet")),
            Stage.WAITING: (_("Go on"), _("Paused at {time}").format(time=time)),
            Stage.SOLVED: (time, ", ".join([_("Solved"), *how])),
        }[state.stage]
        if dealing:
            self._action = _("Dealing…")
        self._note = self._note or words.shape_name(*LEVELS[self.daily.level])
        self.setAccessibleName(f"{self._name}: {self._note}. {self._action}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(9, 8) * self.fontMetrics().height()

    def minimumSizeHint(self) -> QSize:
        return QSize(7, 8) * self.fontMetrics().height()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, line = self._theme, self.fontMetrics().height()
        own, solved = colour_of(theme, self.daily.kind), self.state.stage is Stage.SOLVED
        lit = 0.1 * solved + (0.12 if self.isDown() else 0.05 * self.underMouse())
        edge = QPen(own if solved or self.underMouse() else theme.colour("line"), 1)
        if self.hasFocus():
            edge = QPen(theme.colour("text"), 2)
        inside = QRectF(self.rect()).adjusted(0.6 * line, 0.7 * line, -0.6 * line, -0.6 * line)
        action = QRectF(inside.left(), inside.bottom() - 1.7 * line, inside.width(), 1.7 * line)
        note = QRectF(inside.left(), action.top() - 1.3 * line, inside.width(), line)
        name = QRectF(inside.left(), note.top() - 1.3 * line, inside.width(), 1.3 * line)
        inside.setBottom(name.top() - 0.3 * line)
        with QPainter(self) as painter:
            paint_box(self, painter, theme, blend(theme.colour("card"), own, lit), edge)
            self._paint_board(painter, inside)
            painter.setPen(theme.colour("text"))
            self._write(painter, name, self._name, 1.1, bold=True)
            painter.setPen(theme.colour("muted"))
            self._write(painter, note, self._note, 0.88)
            if solved:
                painter.setPen(own)
                self._write(painter, action, f"✓ {self._action}", 1.25, bold=True)
            else:
                self._paint_action(painter, action)

    def _paint_action(self, painter: QPainter, area: QRectF) -> None:
        theme, own = self._theme, colour_of(self._theme, self.daily.kind)
        radius = 0 if theme.bevelled else area.height() / 2
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(own if self._is_next else blend(theme.colour("card"), own, 0.13))
        painter.drawRoundedRect(area, radius, radius)
        painter.setPen(theme.colour("on-colour") if self._is_next else own)
        self._write(painter, area.adjusted(4, 0, -4, 0), self._action, 1, bold=True)

    def _write(
        self, painter: QPainter, area: QRectF, text: str, scale: float, bold: bool = False
    ) -> None:
        painter.setFont(fitted(scaled(self.font(), scale, bold), text, area.width()))
        painter.drawText(area, _CENTRED | Qt.TextFlag.TextDontClip, text)

    def _paint_board(self, painter: QPainter, room: QRectF) -> None:
        theme, board, stage = self._theme, Board.from_rows(_PICTURES[self.daily]), self.state.stage
        own, grid = colour_of(theme, self.daily.kind), board.grid
        side = int(min(room.height() / grid.height, room.width() / grid.width))
        left = round(room.center().x() - side * grid.width / 2)
        top = round(room.center().y() - side * grid.height / 2)
        shares = {"covered": 0.5, "covered-edge": 0.75, "open": 0 if stage is Stage.SOLVED else 0.1}
        tinted = {name: blend(theme.colour("open"), own, by).name() for name, by in shares.items()}
        for cell in range(grid.size):
            row, column = grid.place(cell)
            is_known = stage is Stage.SOLVED or (stage is not Stage.NEW and row + column < 3)
            pictures = ["covered"]
            if is_known and cell in board.mines:
                pictures.append("flag")
            elif is_known:
                pictures = ["open"] + [f"number-{board.numbers[cell]}"] * bool(board.numbers[cell])
            area = QRectF(left + column * side, top + row * side, side, side)
            for picture in pictures:
                theme.draw(painter, picture, area, **tinted)
