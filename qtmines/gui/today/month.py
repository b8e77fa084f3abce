"""The calendar: a month of days, each with a ring of the boards solved or begun."""

from datetime import date

from PySide6.QtCore import QDate, QLocale, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from qtmines.base.i18n import _, pgettext
from qtmines.gui.panel.buttons import ButtonKind, PanelButton
from qtmines.gui.style.badges import colour_of
from qtmines.gui.style.theme import Theme, blend
from qtmines.gui.style.widgets import Label, scaled
from qtmines.gui.today.widgets import Box, Pick
from qtmines.play.calendar import ONE_DAY, Calendar
from qtmines.play.dailies import Daily
from qtmines.wording import today as words

_WEEKS = 6
_FLAME = QColor("#ff9f1c")
_CENTRED = Qt.AlignmentFlag.AlignCenter


def _spell(day: date, pattern: str) -> str:
    return QLocale().toString(QDate(day.year, day.month, day.day), pattern)


def day_name(day: date) -> str:
    return _spell(day, pgettext("Qt's pattern for a day", "dddd, MMMM d"))


def month_name(day: date) -> str:
    return _spell(day, pgettext("Qt's pattern for a month", "MMMM yyyy"))


class DayButton(Pick):
    day: date
    _calendar: Calendar

    def present(self, calendar: Calendar, day: date) -> None:
        self._calendar, self.day = calendar, day
        solved, text = len(calendar.solved(day)), _("{day}: {count} of 4 solved")
        if solved and day not in calendar.days_kept:
            text = _("{day}: {count} of 4 solved, late")
        waiting = [
            _("{board} is half played").format(board=words.daily_name(daily.kind))
            for daily in calendar.waiting(day)
        ]
        self.describe("\n".join([text.format(day=day_name(day), count=solved), *waiting]))
        self.setEnabled(day <= calendar.today)

    def paint_face(self, painter: QPainter, square: QRectF) -> None:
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
                pen = QPen(colour_of(theme, daily.kind), (0.07 if late else 0.11) * side)
                pen.setStyle(Qt.PenStyle.DotLine if late else Qt.PenStyle.SolidLine)
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            painter.setPen(pen)
            painter.drawArc(ring, (86 - 90 * quarter) * 16, -82 * 16)
            if daily in waiting:
                own = colour_of(theme, daily.kind)
                painter.setPen(QPen(own, 0.11 * side, c=Qt.PenCapStyle.FlatCap))
                painter.drawArc(ring, (86 - 90 * quarter) * 16, -41 * 16)
        for across in (0.435, 0.515) if waiting else ():  # A sign for "paused", under the number.
            bar = QRectF(across * side, 0.7 * side, 0.05 * side, 0.15 * side)
            painter.fillRect(bar.translated(square.topLeft()), theme.colour("text"))
        ink = theme.colour("accent" if day == calendar.today and not solved else "text")
        painter.setPen(ink if self.isEnabled() else blend(ink, theme.colour("card"), 0.6))
        painter.setFont(scaled(self.font(), 0.88, bold=day == calendar.today))
        painter.drawText(square, _CENTRED, str(day.day))


class Month(Box):
    day_chosen = Signal(object)  # A date.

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
            button.present(calendar, day)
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
