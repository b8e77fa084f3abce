"""The milestones: one of them told in full, above the badges of all."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QDateTime, QLocale, QRectF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from qtmines.base.i18n import _, pgettext
from qtmines.core.milestones import MILESTONES, Milestone
from qtmines.gui.panel.buttons import PanelButton
from qtmines.gui.style.badges import Picture, paint_badge
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.widgets import Label
from qtmines.gui.today.widgets import Box, Pick
from qtmines.play.goals import next_goal
from qtmines.wording import goals

_COLUMNS = 10


class BadgeButton(Pick):
    def __init__(self, parent: QWidget, theme: Theme, milestone: Milestone) -> None:
        super().__init__(parent, theme)
        self.milestone, self.reached = milestone, False
        self.setMinimumWidth(self.fontMetrics().height())

    def paint_face(self, painter: QPainter, square: QRectF) -> None:
        paint_badge(painter, self.theme, self.milestone, square, self.reached)


class Goals(Box):
    goal_chosen = Signal(object)  # The Milestone to try for.

    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent, theme)
        font = self.font()
        self._reached: Mapping[Milestone, int] = {}
        self._picked: Milestone | None = None
        self._shown = MILESTONES[0]
        self._badge = Picture(round(3.4 * self.line))
        self.standing, self.count = Label(font, 0.88), Label(font, 0.88, wraps=False)
        self.title, self.task = Label(font, 1.1, bold=True), Label(font, 0.92)
        self.play = PanelButton(self, theme)
        self.play.present(pgettext("a board", "Play"))
        self.play.clicked.connect(lambda: self.goal_chosen.emit(self._shown))
        self.badges = [BadgeButton(self, theme, milestone) for milestone in MILESTONES]
        self._lay_out()

    def present(self, reached: Mapping[Milestone, int]) -> None:
        self._reached, colour = reached, self.theme.colour
        shown = self._picked or next_goal(reached) or MILESTONES[-1]
        self._shown = shown
        self._badge.present(self.theme, shown)
        self.standing.present(self._standing(shown), colour("muted"))
        self.count.present(goals.count(len(reached)), colour("muted"))
        self.title.present(goals.title(shown), colour("text"))
        self.task.present(goals.task(shown), colour("text"))
        self.play.setAccessibleDescription(self._in_full(shown))
        for badge in self.badges:
            is_shown = badge.milestone == shown
            badge.reached = badge.milestone in reached
            badge.describe(self._in_full(badge.milestone))
            badge.setChecked(is_shown)
            policy = Qt.FocusPolicy.StrongFocus if is_shown else Qt.FocusPolicy.ClickFocus
            badge.setFocusPolicy(policy)

    def _standing(self, milestone: Milestone) -> str:
        if milestone in self._reached:
            day = QDateTime.fromSecsSinceEpoch(self._reached[milestone]).date()
            pattern = pgettext("Qt's pattern for a date", "MMMM d, yyyy")
            return _("Reached on {date}").format(date=QLocale().toString(day, pattern))
        return _("Next goal") if milestone == next_goal(self._reached) else _("Still to reach")

    def _in_full(self, milestone: Milestone) -> str:
        return "\n".join([goals.title(milestone), self._standing(milestone), goals.task(milestone)])

    def _pick(self, milestone: Milestone) -> None:
        self._picked = milestone
        self.present(self._reached)

    def _lay_out(self) -> None:
        top, words, heading, grid = QHBoxLayout(), QVBoxLayout(), QHBoxLayout(), QGridLayout()
        self.column.addLayout(top)
        self.column.addLayout(heading)
        self.column.addLayout(grid, 1)
        top.setSpacing(round(0.6 * self.line))
        top.addWidget(self._badge)
        top.addLayout(words, 1)
        top.addWidget(self.play)
        self.play.setFixedWidth(max(self.play.sizeHint().width(), 4 * self.line))
        words.setSpacing(1)
        for label in (self.standing, self.title, self.task):
            words.addWidget(label)
        # As high as the longest task, so that the badges hold still while the player browses.
        self.task.setMinimumHeight(3 * self.task.fontMetrics().lineSpacing())
        self.task.setAlignment(Qt.AlignmentFlag.AlignTop)
        name = Label(self.font(), bold=True)
        heading.addWidget(name, 1)
        heading.addWidget(self.count)
        name.present(_("Milestones"), self.theme.colour("text"))
        grid.setSpacing(0)
        for index, badge in enumerate(self.badges):
            grid.addWidget(badge, *divmod(index, _COLUMNS))
            badge.clicked.connect(partial(self._pick, badge.milestone))
            badge.entered.connect(self.play.setFocus)
