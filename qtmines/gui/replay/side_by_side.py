"""Another run on a second board beside a replay, always as far through its own board."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from qtmines.base.i18n import _
from qtmines.core.record import Point
from qtmines.gui.board.board_frame import BoardFrame
from qtmines.gui.board.geometry import MIN_SIDE
from qtmines.gui.board.overlay import Overlay
from qtmines.gui.replay.model import TRAIL_MS, PlaybackModel, ReplayModel
from qtmines.gui.replay.pace_model import rival_name
from qtmines.gui.session.board_model import ActiveBoard
from qtmines.gui.session.preferences import Preferences
from qtmines.gui.style.widgets import plain_label
from qtmines.solver.coach.pace.runs import Run
from qtmines.wording import pace as words
from qtmines.wording import terms

_LARGEST_SIDE = 32
_LEAST_WIDTH = 340
_AROUND_BOARD = QSize(40, 140)  # The margins, the text and the title bar.


class OtherRunModel(PlaybackModel):
    def __init__(self, replay: ReplayModel, own: Run, other: Run) -> None:
        super().__init__(other.record)
        self._replay, self._own, self.other = replay, own, other
        self._ms = 0
        replay.state_changed.connect(self._follow)
        self._follow()

    @property
    def clock_ms(self) -> int:
        return self._ms

    def trail(self) -> Sequence[Point]:
        return () if self.status.is_over else self._playback.trail(self._ms, TRAIL_MS)

    def standing(self) -> str:
        ms = self._replay.shown_ms
        return _("{share} solved. The game on the main board: {lead}.").format(
            share=terms.percent(self.other.share_at(self._ms)),
            lead=words.lead(self._own.behind_ms(self.other, ms)),
        )

    def _follow(self) -> None:
        reached = self.other.ms_at(self._own.share_at(self._replay.shown_ms))
        self._ms = self.record.time_ms if reached is None else reached
        self._show_after(self._playback.count_at(self._ms))


class SideBySideDialog(QDialog):
    """It leaves the replay usable. It closes with it, or when another run is chosen."""

    def __init__(
        self, board: QWidget, preferences: Preferences, replay: ReplayModel, model: OtherRunModel
    ) -> None:
        super().__init__(board.window())
        self._board, self._preferences, self._pace = board, preferences, replay.pace
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # The keys stay with it.
        self.model = model
        model.setParent(self)
        self._active = ActiveBoard(model)
        self.frame = BoardFrame(self._active, preferences.theme)
        self._overlay = Overlay(self.frame.view, self._active)
        self.standing = plain_label(bold=True)
        column = QVBoxLayout(self)
        column.addWidget(self.frame, 1)
        column.addWidget(self.standing)
        self.setMinimumWidth(_LEAST_WIDTH)
        self.finished.connect(self.deleteLater)
        replay.left.connect(self.reject)
        replay.pace.changed.connect(self._follow)
        model.state_changed.connect(self._follow)
        preferences.restyled.connect(self._restyle)
        self._restyle()
        self._place(model)
        self.show()

    def _follow(self) -> None:
        if self._pace.other is not self.model.other:
            self.reject()
        self.standing.setText(self.model.standing())

    def _restyle(self) -> None:
        self.frame.restyle(self._preferences.theme)
        self.setWindowTitle(rival_name(self._pace.rival))
        self._follow()

    def _place(self, model: OtherRunModel) -> None:
        """Stand on the roomier side of the main window, or over its panel if neither will do."""
        board = self._board
        screen, main = board.screen().availableGeometry(), board.window().frameGeometry()
        left, right = main.left() - screen.left(), screen.right() - main.right()
        room = QSize(max(left, right), screen.height()) - _AROUND_BOARD
        side = self.frame.side_for(model.grid, room)
        if not side:
            room.setWidth(screen.right() - board.mapToGlobal(board.rect().topRight()).x() - 30)
            side = self.frame.side_for(model.grid, room)
        side = min(max(side, MIN_SIDE), _LARGEST_SIDE)
        size = self.frame.size_for(model.grid, side) + _AROUND_BOARD - QSize(16, 70)
        size = size.expandedTo(QSize(_LEAST_WIDTH, 0)).boundedTo(screen.size() * 0.9)
        area = QRect(QPoint(main.right() + 6, main.top()), size)
        if left > right and left >= size.width():
            area.moveRight(main.left() - 6)
        elif right < size.width():
            area.moveBottomRight(screen.bottomRight() - QPoint(6, 30))
        self.resize(size)
        self.move(area.topLeft())
