"""The calendar: a month of days, each with a ring of the boards solved or begun."""

from datetime import date

from PySide6.QtCore import QLocale, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from qtmines.base.i18n import _
from qtmines.gui.panel.buttons import ButtonKind, PanelButton
from qtmines.gui.session.dates import day_name, month_name
from qtmines.gui.style.badges import colour_of
from qtmines.gui.style.theme import Theme, blend
from qtmines.gui.style.widgets import Label, fitted, scaled
from qtmines.gui.today.widgets import Box, Pick
from qtmines.play.calendar import ONE_DAY, Calendar
from qtmines.play.dailies import Daily
from qtmines.wording import today as words

_WEEKS = 6
_FLAME = QColor("#ff9f1c")
_CENTRED = Qt.AlignmentFlag.AlignCenter
_ARROW_DAYS: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Up: -7,
    Qt.Key.Key_Down: 7,
}


def _solved_pen(colour: QColor, side: float, late: bool) -> QPen:
    style = Qt.PenStyle.DotLine if late else Qt.PenStyle.SolidLine
    return QPen(colour, (0.07 if late else 0.11) * side, style, Qt.PenCapStyle.FlatCap)


def _paint_pause(painter: QPainter, area: QRectF, colour: QColor) -> None:
    bar = 0.38 * area.width()
    for left in (area.left(), area.right() - bar):
        painter.fillRect(QRectF(left, area.top(), bar, area.height()), colour)


class Legend(QWidget):
    """What the marks on a day mean. A screen reader has that from the day's own name."""

    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent)
        self._theme = theme
        self.names = _("Solved"), _("Late"), _("Half played")
        self.setFixedHeight(round(0.9 * self.fontMetrics().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        high, ink = self.height(), self._theme.colour("muted")
        mark, count = 1.1 * high, len(self.names)
        room = self.width() - count * mark
        font = fitted(scaled(self.font(), 0.8), "".join(self.names), room - high)
        widths = [QFontMetricsF(font).horizontalAdvance(name) for name in self.names]
        gap = min((room - sum(widths)) / (count - 1), high)
        left = (room - sum(widths) - gap * (count - 1)) / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            for name, width in zip(self.names, widths, strict=True):
                self._paint_mark(painter, QRectF(left, 0, high, high), name)
                painter.setPen(ink)
                place = QRectF(left + mark, 0, width, high)
                painter.drawText(place, _CENTRED | Qt.TextFlag.TextDontClip, name)
                left += mark + width + gap

    def _paint_mark(self, painter: QPainter, square: QRectF, name: str) -> None:
        (_solved, late, half_played), side = self.names, square.width()
        if name == half_played:
            area = square.adjusted(0.3 * side, 0.25 * side, -0.3 * side, -0.25 * side)
            _paint_pause(painter, area, self._theme.colour("text"))
        else:
            own = colour_of(self._theme, Daily.BEGINNER.kind)
            painter.setPen(_solved_pen(own, 1.6 * side, name == late))
            quarter = QRectF(square.left() - 0.5 * side, 0.2 * side, 1.3 * side, 1.3 * side)
            painter.drawArc(quarter, 90 * 16, -90 * 16)


class DayButton(Pick):
    stepped_to = Signal(object)  # A date.
    day: date
    _calendar: Calendar
    _is_of_month: bool

    def present(self, calendar: Calendar, day: date, is_of_month: bool) -> None:
        self._calendar, self.day, self._is_of_month = calendar, day, is_of_month
        solved, text = len(calendar.solved(day)), _("{day}: {count} of 4 solved")
        if solved and day not in calendar.days_kept:
            text = _("{day}: {count} of 4 solved, late")
        waiting = [words.half_played(daily.kind) for daily in calendar.waiting(day)]
        self.describe("\n".join([text.format(day=day_name(day), count=solved), *waiting]))
        self.setEnabled(day <= calendar.today)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Step by dates. Qt would step by buttons, which get other days as the month turns."""
        if (days := _ARROW_DAYS.get(event.key())) is None:
            super().keyPressEvent(event)
        elif (day := self.day + days * ONE_DAY) <= self._calendar.today:
            self.stepped_to.emit(day)

    def paint_face(self, painter: QPainter, square: QRectF) -> None:
        painter.setOpacity(1 if self._is_of_month else 0.45)
        theme, calendar, day = self.theme, self._calendar, self.day
        solved, waiting, side = calendar.solved(day), calendar.waiting(day), square.width()
        ring = square.adjusted(0.04 * side, 0.04 * side, -0.04 * side, -0.04 * side)
        if day in calendar.days_kept:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(blend(theme.colour("card"), _FLAME, 0.24))
            painter.drawEllipse(ring)
        for quarter, daily in enumerate(Daily if solved or waiting else ()):
            pen = QPen(blend(theme.colour("card"), theme.colour("muted"), 0.25), 0.05 * side)
            if daily in solved:
                late = calendar.state(day, daily).late
                pen = _solved_pen(colour_of(theme, daily.kind), side, late)
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            painter.setPen(pen)
            painter.drawArc(ring, (86 - 90 * quarter) * 16, -82 * 16)
            if daily in waiting:
                painter.setPen(_solved_pen(colour_of(theme, daily.kind), side, late=False))
                painter.drawArc(ring, (86 - 90 * quarter) * 16, -41 * 16)
        if waiting:
            below = QRectF(0.435 * side, 0.7 * side, 0.13 * side, 0.15 * side)
            _paint_pause(painter, below.translated(square.topLeft()), theme.colour("text"))
        ink = theme.colour("accent" if day == calendar.today and not solved else "text")
        painter.setPen(ink if self.isEnabled() else blend(ink, theme.colour("card"), 0.6))
        painter.setFont(scaled(self.font(), 0.88, bold=day == calendar.today))
        painter.drawText(square, _CENTRED, str(day.day))


class Month(Box):
    day_chosen = Signal(object)  # A date.
    entered = Signal()  # Enter was pressed on the chosen day.

    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent, theme)
        self._first_weekday = QLocale.system().firstDayOfWeek().value  # Monday is 1.
        self._title = Label(self.font(), bold=True)
        self._title.setAlignment(_CENTRED)
        self.earlier, self.later = (PanelButton(self, theme, ButtonKind.ICON) for _each in range(2))
        self.earlier.present(_("Previous month"), "back")
        self.later.present(_("Next month"), "forward")
        self.earlier.clicked.connect(lambda: self.day_chosen.emit(self._first - ONE_DAY))
        self.later.clicked.connect(self._choose_next_month)
        self.days = [DayButton(self, theme) for _each in range(7 * _WEEKS)]
        self._lay_out()

    def present(self, calendar: Calendar, chosen: date) -> None:
        self._today, self._first = calendar.today, chosen.replace(day=1)
        self._title.present(month_name(chosen), self.theme.colour("text"))
        if self._next_month() > calendar.today and self.later.hasFocus():
            self.earlier.setFocus()
        self.later.setEnabled(self._next_month() <= calendar.today)
        had_focus = any(button.hasFocus() for button in self.days)
        corner = self._first - (self._first.isoweekday() - self._first_weekday) % 7 * ONE_DAY
        for index, button in enumerate(self.days):
            day = corner + index * ONE_DAY
            button.present(calendar, day, day >= self._first)
            button.setVisible(day < self._next_month())  # On the 1st, yesterday still shows.
            button.setChecked(day == chosen)
            policy = Qt.FocusPolicy.StrongFocus if day == chosen else Qt.FocusPolicy.ClickFocus
            button.setFocusPolicy(policy)
            if had_focus and day == chosen:
                button.setFocus()

    def _next_month(self) -> date:
        return (self._first + 31 * ONE_DAY).replace(day=1)

    def _choose_next_month(self) -> None:
        first = self._next_month()
        self.day_chosen.emit(self._today if first == self._today.replace(day=1) else first)

    def _lay_out(self) -> None:
        heading, grid = QHBoxLayout(), QGridLayout()
        self.column.addLayout(heading)
        self.column.addLayout(grid, 1)
        self.column.addWidget(Legend(self, self.theme))
        for widget, stretch in ((self.earlier, 0), (self._title, 1), (self.later, 0)):
            heading.addWidget(widget, stretch)
        for arrow in (self.earlier, self.later):
            arrow.setFixedSize(arrow.sizeHint() * 0.85)
        grid.setSpacing(0)
        for column in range(7):
            weekday, label = (self._first_weekday + column - 1) % 7 + 1, Label(self.font(), 0.85)
            grid.addWidget(label, 0, column)
            grid.setColumnStretch(column, 1)
            name = QLocale().standaloneDayName(weekday, QLocale.FormatType.ShortFormat)
            label.present(name, self.theme.colour("muted"))
            label.setAlignment(_CENTRED)
        for index, button in enumerate(self.days):
            grid.addWidget(button, 1 + index // 7, index % 7)
            button.clicked.connect(lambda checked, each=button: self.day_chosen.emit(each.day))
            button.stepped_to.connect(self.day_chosen)
            button.entered.connect(self.entered)
