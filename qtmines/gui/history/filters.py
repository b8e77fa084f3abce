"""The row of choices that says which games every page of the statistics is about."""

from datetime import date, timedelta
from enum import Enum, auto
from typing import NamedTuple, cast

from PySide6.QtCore import QDate, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDateEdit, QHBoxLayout, QLabel, QSpinBox, QWidget

from qtmines.base.i18n import _, ngettext
from qtmines.core.rules import LEVELS, MAX_SIDE, Mode
from qtmines.gui.history.widgets import Chooser
from qtmines.storage.history.entry import Selection, Shape, day_start
from qtmines.wording import finished_games, terms

_USUAL_BBBV = 100, 200


class _Period(Enum):
    ALL = auto()
    BETWEEN = auto()


# Or so many days up to today, or a year.
_When = _Period | timedelta | int


class FilterChoices(NamedTuple):
    board: Shape | None
    mode: Mode | None
    period: _When
    flags: bool | None
    by_bbbv: bool
    days: list[QDate]
    bbbvs: list[int]


class Filters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._board = Chooser[Shape | None](_("Board"))
        self._mode = Chooser[Mode | None](_("Mode"))
        self._period = Chooser[_When](_("Period"))
        self._flags = Chooser[bool | None](_("Flags"))
        self._by_bbbv = Chooser[bool](_("3BV"))
        self._mode.offer([(_("All modes"), None), *((terms.mode_name(m), m) for m in Mode)])
        styles = [(finished_games.style_name(used), used) for used in (True, False)]
        self._flags.offer([(_("With or without flags"), None), *styles])
        self._by_bbbv.offer([(_("Any 3BV"), False), (_("3BV between"), True)])
        self.offer([], range(0))
        today = QDate.currentDate()
        self._days = _day(_("First day"), today.addMonths(-1)), _day(_("Last day"), today)
        least, most = _USUAL_BBBV
        self._bbbvs = _count(_("Least 3BV"), least), _count(_("Most 3BV"), most)
        self._day_range, self._bbbv_range = _pair(*self._days), _pair(*self._bbbvs)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for chooser, limits in (
            (self._board, None),
            (self._mode, None),
            (self._period, self._day_range),
            (self._flags, None),
            (self._by_bbbv, self._bbbv_range),
        ):
            chooser.currentIndexChanged.connect(self._follow)
            for control in filter(None, (chooser, limits)):
                row.addWidget(control)
        row.addStretch()
        for edited in (
            *(d.dateChanged for d in self._days),
            *(b.valueChanged for b in self._bbbvs),
        ):
            edited.connect(self._follow)

    def offer(self, played: list[Shape], years: range) -> None:
        shapes = dict.fromkeys([*LEVELS.values(), *sorted(played)])
        self._board.offer([(_("All boards"), None), *((terms.size_name(*s), s) for s in shapes)])
        latest = (
            (ngettext("Last {count} day", "Last {count} days", days).format(count=days), days)
            for days in (7, 30)
        )
        self._period.offer(
            [
                (_("All time"), _Period.ALL),
                (_("Today"), timedelta(1)),
                *((name, timedelta(days)) for name, days in latest),
                *((str(year), year) for year in years),
                (_("Dates between"), _Period.BETWEEN),
            ]
        )

    def choices(self) -> FilterChoices:
        return FilterChoices(
            self._board.value(),
            self._mode.value(),
            self._period.value(),
            self._flags.value(),
            self._by_bbbv.value(),
            [box.date() for box in self._days],
            [box.value() for box in self._bbbvs],
        )

    def restore(self, choices: FilterChoices) -> None:
        board, period = choices.board, choices.period
        years = range(period, period + 1) if isinstance(period, int) else range(0)
        self.offer([board] if board else [], years)  # The history has not said yet what it holds.
        self._board.choose(board)
        self._mode.choose(choices.mode)
        self._period.choose(period)
        self._flags.choose(choices.flags)
        self._by_bbbv.choose(choices.by_bbbv)
        for day_box, day in zip(self._days, choices.days, strict=True):
            day_box.setDate(day)
        for box, bbbv in zip(self._bbbvs, choices.bbbvs, strict=True):
            box.setValue(bbbv)

    def selection(self) -> Selection:
        """A range holds both of its ends, in whichever order they were given."""
        since = until = bbbv = None
        if days := self._first_and_last_day():
            since, until = day_start(min(days)), day_start(max(days) + timedelta(1))
        if self._by_bbbv.value():
            least, most = sorted(box.value() for box in self._bbbvs)
            bbbv = range(least, most + 1)
        scope = Selection(self._board.value(), self._mode.value())
        return scope._replace(since=since, until=until, bbbv=bbbv, used_flags=self._flags.value())

    def _first_and_last_day(self) -> list[date]:
        match when := self._period.value():
            case timedelta():
                return [date.today() + timedelta(1) - when, date.today()]
            case int():
                return [date(when, 1, 1), date(when, 12, 31)]
            case _Period.BETWEEN:
                return [cast(date, box.date().toPython()) for box in self._days]
        return []

    def _follow(self) -> None:
        self._day_range.setVisible(self._period.value() is _Period.BETWEEN)
        self._bbbv_range.setVisible(self._by_bbbv.value())
        self.changed.emit()


class _DayBox(QDateEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt drops a year that is typed over the whole date, since its first digit is no date."""
        selected = self.lineEdit().selectedText()
        if event.text() == "-" and selected:
            return  # A full section has led on to the next already.
        if event.text().isdigit() and selected == self.text():
            self.setCurrentSection(QDateEdit.Section.YearSection)
            self.setSelectedSection(QDateEdit.Section.YearSection)
        super().keyPressEvent(event)


def _day(name: str, day: QDate) -> QDateEdit:
    box = _DayBox(day)
    box.setCalendarPopup(True)
    box.setDisplayFormat("yyyy-MM-dd")
    box.setDateRange(QDate(1970, 1, 1), QDate(2984, 1, 1))
    box.setKeyboardTracking(False)
    box.setAccessibleName(name)
    return box


def _count(name: str, value: int) -> QSpinBox:
    box = QSpinBox(minimum=1, maximum=MAX_SIDE**2, value=value)
    box.setAccessibleName(name)
    return box


def _pair(first: QWidget, last: QWidget) -> QWidget:
    holder = QWidget()
    row = QHBoxLayout(holder)
    row.setContentsMargins(0, 0, 6, 0)
    for part in (first, QLabel("–"), last):
        row.addWidget(part)
    holder.hide()
    return holder
