"""A replay and another run on two boards, which are always equally far through their 3BV."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QFont, QFontMetrics, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QVBoxLayout, QWidget

from qtmines.base.i18n import _
from qtmines.core.record import Point, Record
from qtmines.gui.board.board_frame import BoardFrame
from qtmines.gui.board.overlay import Overlay
from qtmines.gui.panel.buttons import PanelButton
from qtmines.gui.replay.bar import ReplayBar
from qtmines.gui.replay.model import TRAIL_MS, PlaybackModel, ReplayModel
from qtmines.gui.replay.pace_model import rival_name
from qtmines.gui.session.board_model import ActiveBoard
from qtmines.gui.session.notice import SEPARATOR
from qtmines.gui.session.preferences import Preferences
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.widgets import Label, ThemedWidget, panel_font, scaled
from qtmines.solver.coach.pace.runs import Run
from qtmines.wording import terms

_USUAL_SIDE, _GAP = 24, 10
_PAGE_LINES = QSize(50, 40)  # Text grows in eighths, as far as the page keeps so many lines.


class RunModel(PlaybackModel):
    """Shows a record at the time that `moment` gives, whenever the replay moves."""

    def __init__(self, record: Record, replay: ReplayModel, moment: Callable[[], int]) -> None:
        super().__init__(record)
        self._moment, self._ms = moment, 0
        replay.state_changed.connect(self._follow)
        self._follow()

    @property
    def clock_ms(self) -> int:
        return self._ms

    def trail(self) -> Sequence[Point]:
        return () if self.status.is_over else self._playback.trail(self._ms, TRAIL_MS)

    def _follow(self) -> None:
        self._ms = self._moment()
        self._show_after(self._playback.count_at(self._ms))


class RunBoard(QWidget):
    """A board to look at, under its name."""

    def __init__(self, model: RunModel, theme: Theme) -> None:
        super().__init__()
        self.model, self._active = model, ActiveBoard(model)
        model.setParent(self)
        self.name, self.frame = Label(panel_font(), bold=True), BoardFrame(self._active, theme)
        self.name.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._overlay = Overlay(self.frame.view, self._active)
        self.frame.header.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for part in self.frame.findChildren(QWidget):
            part.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.name.setParent(self)
        self.frame.setParent(self)

    def present(self, name: str, theme: Theme) -> None:
        time = terms.seconds(self.model.record.time_ms)
        self.name.present(SEPARATOR.join([name, time]), theme.colour("text"))
        self.frame.restyle(theme)

    def size_for(self, side: int) -> QSize:
        return self.frame.size_for(self.model.grid, side) + self._for_name()

    def side_in(self, room: QSize) -> int:
        return self.frame.side_for(self.model.grid, room - self._for_name())

    def set_text_scale(self, scale: float) -> None:
        self.name.setFont(scaled(panel_font(), scale, bold=True))
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        """The name stays just above the board, however much room there is."""
        side, line = self.side_in(self.size()), self._for_name().height()
        height = self.size_for(side).height() if side else self.height()
        top = (self.height() - height) // 2
        self.name.setGeometry(0, top, self.width(), line)
        self.frame.setGeometry(0, top + line, self.width(), height - line)

    def _for_name(self) -> QSize:
        return QSize(0, self.name.fontMetrics().height() + _GAP)


class SideBySidePage(ThemedWidget):
    """It fills the window, since few screens have room for a second expert board beside it."""

    def __init__(
        self,
        replay: ReplayModel,
        runs: tuple[Run, Run],
        actions: Mapping[str, QAction],
        preferences: Preferences,
    ) -> None:
        super().__init__()
        own, other = runs

        def as_far() -> int:
            reached = other.ms_at(own.share_at(replay.clock_ms))
            return other.record.time_ms if reached is None else reached

        theme, self._replay = preferences.theme, replay
        self._side = preferences.settings.cell_size or _USUAL_SIDE
        self.boards = (
            RunBoard(RunModel(own.record, replay, lambda: replay.clock_ms), theme),
            RunBoard(RunModel(other.record, replay, as_far), theme),
        )
        self.bar, self.back = ReplayBar(replay, actions, theme), PanelButton(self, theme)
        self.bar.pace.hide()
        self.back.clicked.connect(actions["side-by-side"].trigger)
        self._pair = QHBoxLayout()
        column = QVBoxLayout(self)
        column.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        column.setContentsMargins(_GAP, 0, _GAP, _GAP)
        column.addLayout(self._pair, 1)
        column.addWidget(self.bar)
        self._pair.setSpacing(_GAP)
        for board in self.boards:
            self._pair.addWidget(board, 1)
        self.bar.buttons_row.insertWidget(0, self.back)
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        self.setWindowTitle(_("Side by side"))
        names = self._replay.title, rival_name(self._replay.pace.rival)
        for board, name in zip(self.boards, names, strict=True):
            board.present(name, theme)
        self.bar.restyle(theme)
        self.back.theme = theme
        self.back.present(_("Back to the replay"))

    def sizeHint(self) -> QSize:
        first, second = (board.size_for(self._side) for board in self.boards)
        one = first.expandedTo(second)
        return QSize(2 * one.width() + _GAP, one.height()) + self._around_boards()

    def showEvent(self, event: QShowEvent) -> None:
        self.bar.timeline.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """One board goes above the other if that leaves their cells larger."""
        self._grow_text()
        room, ways = self.size() - self._around_boards(), QBoxLayout.Direction
        halves = {
            ways.LeftToRight: QSize((room.width() - _GAP) // 2, room.height()),
            ways.TopToBottom: QSize(room.width(), (room.height() - _GAP) // 2),
        }
        self._pair.setDirection(
            max(halves, key=lambda way: min(board.side_in(halves[way]) for board in self.boards))
        )

    def _grow_text(self) -> None:
        usual = _PAGE_LINES * QFontMetrics(panel_font()).height()
        times = min(self.width() / usual.width(), self.height() / usual.height())
        scale = max(int(8 * times) / 8, 1)
        self.bar.setFont(panel_font(scale) if scale > 1 else QFont())
        for board in self.boards:
            board.set_text_scale(scale)

    def _around_boards(self) -> QSize:
        return QSize(2 * _GAP, self.bar.sizeHint().height() + 2 * _GAP)
