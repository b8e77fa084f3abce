"""Holds the page, makes it afresh to suit the window, and does what is chosen on it."""

from datetime import date

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea

from qtmines.base.i18n import _
from qtmines.core.milestones import Milestone
from qtmines.gui.session.session import Session
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.widgets import SLIM_SCROLL_BAR, ThemedWidget, panel_font
from qtmines.gui.today.page import Page
from qtmines.play.dailies import Daily
from qtmines.play.goals import rules_for
from qtmines.wording import today as words

# In heights of a line of text.
USUAL_SIZE, LARGEST_SIZE, NARROW_WIDTH = QSize(46, 33), QSize(62, 37), 38


class TodayView(ThemedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._progress = session, session.progress
        self.page: Page | None = None
        self._made_for: object = None
        self._day: date | None = None  # None is today, even past midnight.
        self._dealing: Daily | None = None
        self._is_introduced = False
        self._scroller = QScrollArea(self, widgetResizable=True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.verticalScrollBar().setStyleSheet(SLIM_SCROLL_BAR)
        self._scroller.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setWindowTitle(_("Today"))
        self._progress.changed.connect(self._present)
        self._progress.seek_chain()
        self._progress.reload()

    def sizeHint(self) -> QSize:
        return USUAL_SIZE * QFontMetrics(panel_font()).height()

    def restyle(self, theme: Theme) -> None:
        self.setWindowTitle(_("Today"))
        self._made_for = None
        self._present()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._scroller.resize(self.size())
        self._present()

    def focusNextPrevChild(self, forward: bool) -> bool:
        moved = super().focusNextPrevChild(forward)
        if focused := self.focusWidget():
            self._scroller.ensureWidgetVisible(focused)
        return moved

    def _present(self) -> None:
        progress = self._progress.latest
        if not (progress and self.parent()):
            return
        before, page, calendar = self.page, self._suitable_page(), progress.calendar
        day = min(self._day or calendar.today, calendar.today)
        page.present(progress, day, self._dealing)
        if page is not before:
            page.focus_next_board()
        if not self._is_introduced:
            self._is_introduced = True
            solved = words.boards_solved(len(calendar.solved(day)), calendar.is_untried(day))
            lines = _("Today"), solved, page.streak.text(), page.streak_note.text()
            self._session.announced.emit("\n".join(lines))

    def _suitable_page(self) -> Page:
        usual = self.sizeHint()
        times = min(self.width() / usual.width(), self.height() / usual.height())
        font = panel_font(max(int(times * 8) / 8, 1))
        line = QFontMetrics(font).height()
        narrow = self.width() < NARROW_WIDTH * line
        if self.page and self._made_for == (font, narrow):
            return self.page
        self._made_for = font, narrow
        page = self.page = Page(self._session.preferences.theme, font, narrow)
        if not narrow:
            page.setMaximumSize(LARGEST_SIZE * line)
        page.board_chosen.connect(self._play)
        page.left_over_chosen.connect(self._session.steps.play_daily)
        page.command_chosen.connect(self._session.run)
        page.month.day_chosen.connect(self._choose_day)
        page.goals.goal_chosen.connect(self._try_for)
        if old := self._scroller.takeWidget():
            old.deleteLater()
        self._scroller.setWidget(page)
        return page

    def _choose_day(self, day: date) -> None:
        latest = self._progress.latest
        self._day = day if latest and day < latest.calendar.today else None
        self._present()

    def _play(self, daily: Daily) -> None:
        self._dealing = daily
        self._present()
        self._session.steps.play_daily(daily, (self._day or date.today()).isoformat())

    def _try_for(self, goal: Milestone) -> None:
        rules = rules_for(goal, self._session.preferences.settings.rules)
        fields = "width", "height", "mines", "mode", "grade"
        self._session.steps.try_rules(**{name: getattr(rules, name) for name in fields})
