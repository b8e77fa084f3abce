"""A second board beside a replay, on which the fewest-click line plays."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.gui.board.board_frame import BoardFrame
from qtmines.gui.board.overlay import Overlay
from qtmines.gui.board.viewport_geometry import MIN_SIDE
from qtmines.gui.models.board_model import ActiveBoard
from qtmines.gui.models.fewest_clicks_model import FewestClicksModel, FewestClicksReplay
from qtmines.gui.models.replay_model import ReplayModel
from qtmines.gui.models.session import Session
from qtmines.gui.style.small_widgets import plain_label
from qtmines.gui.workers import pace_jobs
from qtmines.gui.workers.worker import Job

_TOPIC = "fewest-clicks"
_LARGEST_SIDE = 32
_LEAST_WIDTH = 340
_AROUND_BOARD = QSize(40, 190)  # The margins, the text and the title bar.


class FewestClicksDialog(QDialog):
    """It leaves the replay usable, and closes with it."""

    def __init__(self, window: QWidget, session: Session, replay: ReplayModel) -> None:
        super().__init__(window)
        self._window, self._session, self._replay = window, session, replay
        self.setWindowTitle(_("Fewest clicks"))
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # The keys stay with it.
        self.model: FewestClicksModel | None = None
        self.scores, self._note = plain_label(bold=True), plain_label(scale=0.92)
        self.scores.setText(_("Finding the fewest clicks…"))
        self._column = QVBoxLayout(self)
        self._column.addWidget(self.scores)
        self.setMinimumWidth(_LEAST_WIDTH)
        self.finished.connect(self._finish)
        replay.left.connect(self.reject)
        work = partial(pace_jobs.fewest_clicks, replay.record)
        session.coach.ask(_TOPIC, Job(work, self._found, self._failed, self._waiting))

    def _waiting(self, _done: int, _total: int) -> None:
        self.show()

    def _failed(self, error: UserError) -> None:
        self.scores.setText(str(error))
        self.show()

    def _finish(self) -> None:
        self._session.coach.cancel(_TOPIC)
        self.setParent(None)  # So that it is not found again before it is deleted.
        self.deleteLater()

    def _found(self, found: pace_jobs.FewestClicks) -> None:
        model = self.model = FewestClicksModel(self._replay, found)
        model.setParent(self)
        self._active = ActiveBoard(model)
        self.frame = BoardFrame(self._active, self._session.preferences.theme)
        self._overlay = Overlay(self.frame.view, self._active)
        self._alone = QPushButton()
        self._alone.setAutoDefault(False)
        self._alone.clicked.connect(self._watch_alone)
        row = QHBoxLayout()
        row.addWidget(self._note, 1)
        row.addWidget(self._alone)
        self._column.insertWidget(0, self.frame, 1)
        self._column.addLayout(row)
        model.state_changed.connect(self._follow)
        self._session.preferences.restyled.connect(self._restyle)
        self._restyle()
        self._place(model)
        self.show()

    def _follow(self) -> None:
        if self.model:
            self.scores.setText(self.model.scores())

    def _restyle(self) -> None:
        self.frame.restyle(self._session.preferences.theme)
        self.setWindowTitle(_("Fewest clicks"))
        self._note.setText(
            _("It keeps step with the game's clicks, and knows where the mines are.")
        )
        self._alone.setText(_("Watch it alone"))
        self._follow()

    def _watch_alone(self) -> None:
        if self.model:
            session, replay = self._session, self._replay
            back = partial(session.watch, replay.record, name=replay.file_name)
            alone = FewestClicksReplay(self.model.record, session.coach, back)
            session.show(alone)
            alone.set_playing(True)

    def _place(self, model: FewestClicksModel) -> None:
        """Stand on the roomier side of the main window, or over its panel if neither will do."""
        screen, main = self._window.screen().availableGeometry(), self._window.frameGeometry()
        left, right = main.left() - screen.left(), screen.right() - main.right()
        room = QSize(max(left, right), screen.height()) - _AROUND_BOARD
        side = self.frame.side_for(model.grid, room)
        if not side and (board := self._window.findChild(BoardFrame)):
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
