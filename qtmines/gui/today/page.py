"""The page itself, for one theme, language and size of text."""

from datetime import date
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from qtmines.base.i18n import _
from qtmines.gui.panel.buttons import ButtonKind, PanelButton
from qtmines.gui.session.dates import day_name, short_day_name
from qtmines.gui.style.badges import Picture
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.widgets import Label
from qtmines.gui.today.board_card import BoardCard
from qtmines.gui.today.goals import Goals
from qtmines.gui.today.month import Month
from qtmines.gui.today.widgets import Box
from qtmines.play.dailies import Daily
from qtmines.play.progress import Progress
from qtmines.wording import course
from qtmines.wording import today as words

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Page(QWidget):
    board_chosen = Signal(object)  # A Daily.
    left_over_chosen = Signal(object, str)  # A Daily, and its ISO date.
    command_chosen = Signal(str)

    def __init__(self, theme: Theme, font: QFont, narrow: bool) -> None:
        super().__init__()
        self.setFont(font)
        self._theme = theme
        self.back = PanelButton(self, theme, ButtonKind.ICON)
        self.back.present(_("Back to game"), "back")
        self.back.setToolTip(self.back.label)
        self.back.clicked.connect(partial(self.command_chosen.emit, "back"))
        self.title, self.subtitle = Label(font, 1.6, bold=True), Label(font, 0.92)
        self.streak, self.streak_note = Label(font, 1.25, bold=True), Label(font, 0.92)
        self._flame = Picture(round(2.6 * self.fontMetrics().height()))
        self.cards = {daily: BoardCard(self, theme, daily) for daily in Daily}
        for daily, card in self.cards.items():
            card.clicked.connect(partial(self.board_chosen.emit, daily))
        self.month, self.goals = Month(self, theme), Goals(self, theme)
        self.month.entered.connect(self.focus_next_board)
        self._next = Daily.BEGINNER
        self._practice = Box(self, theme)
        self._left_over: tuple[date, Daily] | None = None
        self.go_on = PanelButton(self._practice, theme, ButtonKind.ROW)
        self.go_on.clicked.connect(self._choose_left_over)
        self._practice.column.addWidget(self.go_on)
        self.rows: dict[str, PanelButton] = {}
        for command in ("mistakes", "puzzles"):
            row = self.rows[command] = PanelButton(self._practice, theme, ButtonKind.ROW)
            row.clicked.connect(partial(self.command_chosen.emit, command))
            self._practice.column.addWidget(row)
        self._lay_out(narrow)

    def present(self, progress: Progress, day: date, dealing: Daily | None) -> None:
        calendar, colour = progress.calendar, self._theme.colour
        is_past, is_kept = day < calendar.today, calendar.today in calendar.days_kept
        self.title.present(day_name(day) if is_past else _("Today"), colour("text"))
        late = _("A late board does not add to the streak.")
        self.subtitle.present(late if is_past else day_name(day), colour("muted"))
        self.streak.present(
            words.streak_name(calendar.streak, calendar.longest_streak), colour("text")
        )
        note = words.streak_note(calendar.streak, is_kept, calendar.longest_streak)
        self.streak_note.present(note, colour("muted"))
        self._flame.present(self._theme, "streak" if is_kept else "streak-out")
        for daily, card in self.cards.items():
            is_next = daily is calendar.next_board(day)
            card.present(calendar.state(day, daily), is_next, is_past, daily is dealing)
        before, self._next = self._next, calendar.next_board(day) or Daily.BEGINNER
        if self.focusWidget() is self.cards[before]:  # The page opens before the latest is read.
            self.focus_next_board()
        self._share_heading()
        self._show_left_over(calendar.left_over)
        self.month.present(calendar, day)
        self.goals.present(progress.reached)
        due, rating = progress.practice.mistakes_due, progress.practice.rating
        mistakes = course.mistakes_due(due) if due else _("No mistakes are due")
        self.rows["mistakes"].present(mistakes, "drill" if due else "done")
        rung = course.rung_line(progress.practice.rung) if rating else ""
        self.rows["puzzles"].present(_("Puzzles"), "puzzle", rung)

    def focus_next_board(self) -> None:
        self.cards[self._next].setFocus()

    def _share_heading(self) -> None:
        """Each label gets room by its length, and so wraps only if its whole line is too long."""
        for line, labels in self._heading.items():
            for label in labels:
                line.setStretchFactor(label, label.fontMetrics().horizontalAdvance(label.text()))

    def _show_left_over(self, board: tuple[date, Daily] | None) -> None:
        self._left_over = board
        self.go_on.setVisible(board is not None)
        if board:
            day, daily = board
            self.go_on.present(words.half_played(daily.kind), "play", short_day_name(day))

    def _choose_left_over(self) -> None:
        if self._left_over:
            day, daily = self._left_over
            self.left_over_chosen.emit(daily, day.isoformat())

    def _lay_out(self, narrow: bool) -> None:
        gap = round(0.6 * self.fontMetrics().height())
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        whole, heading, cards = QVBoxLayout(self), QHBoxLayout(), QGridLayout()
        below, right = QBoxLayout(down if narrow else across), QVBoxLayout()
        for layout, stretch in ((heading, 0), (cards, 2), (below, 3)):
            whole.addLayout(layout, stretch)
        for layout in (whole, heading, cards, below, right):
            layout.setSpacing(gap)
        whole.setContentsMargins(*[gap + gap // 3] * 4)
        heading.addWidget(self.back)
        self.back.setFixedSize(self.back.sizeHint())
        lines = QVBoxLayout()
        heading.addLayout(lines, 1)
        lines.setSpacing(0)
        pairs = (self.title, self.streak), (self.subtitle, self.streak_note)
        self._heading = {QHBoxLayout(): labels for labels in pairs}
        for line, labels in self._heading.items():
            lines.addLayout(line)
            line.setSpacing(gap)
            for label in labels:
                line.addWidget(label)
        heading.addWidget(self._flame)
        self.streak.setAlignment(_RIGHT)
        self.streak_note.setAlignment(_RIGHT)
        for index, card in enumerate(self.cards.values()):
            row, place = divmod(index, 2 if narrow else len(self.cards))
            cards.addWidget(card, row, place)
            cards.setColumnStretch(place, 1)
        below.addWidget(self.month, 2)
        below.addLayout(right, 3)
        right.addWidget(self.goals, 1)
        right.addWidget(self._practice)
        self._practice.column.setSpacing(0)
        self._practice.column.setContentsMargins(*[gap // 2] * 4)
