"""The fewest-click line, on a second board beside a replay or alone on the main one."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from qtmines.base.errors import UserError
from qtmines.base.i18n import _, ngettext
from qtmines.core.metrics import RunningFigures
from qtmines.core.record import Point, Record
from qtmines.gui.board.board_frame import BoardFrame
from qtmines.gui.board.geometry import MIN_SIDE
from qtmines.gui.board.overlay import Overlay
from qtmines.gui.replay import jobs
from qtmines.gui.replay.jobs import FewestClicks
from qtmines.gui.replay.model import PlaybackModel, ReplayModel
from qtmines.gui.session.board_model import ActiveBoard
from qtmines.gui.session.notice import Choice, Notice
from qtmines.gui.session.preferences import Preferences
from qtmines.gui.style.widgets import plain_label
from qtmines.gui.workers.worker import Job, Worker

_TRAIL_CLICKS = 3


class FewestClicksModel(PlaybackModel):
    """It makes a click whenever the player does."""

    def __init__(self, replay: ReplayModel, found: FewestClicks) -> None:
        super().__init__(found.line)
        self._replay, self._found = replay, found
        moves = replay.record.moves
        self._click_times = [0] + [
            move.ms
            for count, move in enumerate(moves)
            if found.own_figures.at(count + 1).clicks > found.own_figures.at(count).clicks
        ]
        replay.state_changed.connect(self._follow)
        self._follow()

    @property
    def clock_ms(self) -> int:
        """It stops at the player's click with which the line is done."""
        done = self.status.is_over
        return self._click_times[self._playback.count] if done else self._replay.clock_ms

    def trail(self) -> Sequence[Point]:
        count = self._playback.count
        return self.record.path[max(count - _TRAIL_CLICKS, 0) : count]

    def scores(self) -> str:
        """Compare the clicks made and the 3BV solved, so far and in all."""
        found, replay = self._found, self._replay
        line = _("This line: click {click} of {clicks}, 3BV {solved} of {bbbv}")
        own = _("The game: click {click} of {clicks}, 3BV {solved} of {bbbv}")
        return "\n".join(
            (
                _score(line, found.line_figures, self._playback.count, self.record),
                _score(own, found.own_figures, replay.moves_played, replay.record),
            )
        )

    def _follow(self) -> None:
        self._show_after(self._found.own_figures.at(self._replay.moves_played).clicks)


class FewestClicksReplay(ReplayModel):
    """The line alone, on the main board. Nobody played it, so it has no review and no pace."""

    def __init__(self, line: Record, coach: Worker, back: Callable[[], object]) -> None:
        super().__init__(line, coach, lambda _game, _count: None, Choice("", back))
        self.pace.available = False
        self._describe()

    def _describe(self) -> None:
        clicks = len(self.record.moves)
        text = ngettext(
            "This line clears the board in {count} click. It knows where the mines are.",
            "This line clears the board in {count} clicks. It knows where the mines are.",
            clicks,
        )
        back = self._leave._replace(label=_("Back to the replay"))
        self.set_notice(Notice(_("Fewest clicks"), text.format(count=clicks), choices=[back]))


def _score(sentence: str, figures: RunningFigures, count: int, record: Record) -> str:
    now, end = figures.at(count), figures.at(len(record.moves))
    return sentence.format(
        click=now.clicks, clicks=end.clicks, solved=now.solved_bbbv, bbbv=now.bbbv
    )


_TOPIC = "fewest-clicks"
_LARGEST_SIDE = 32
_LEAST_WIDTH = 340
_AROUND_BOARD = QSize(40, 190)  # The margins, the text and the title bar.


class FewestClicksDialog(QDialog):
    """It leaves the replay usable, and closes with it."""

    alone_wanted = Signal(object)  # The line's Record.

    def __init__(
        self, board: QWidget, preferences: Preferences, coach: Worker, replay: ReplayModel
    ) -> None:
        super().__init__(board.window())
        self._board, self._preferences, self._coach, self._replay = (
            board,
            preferences,
            coach,
            replay,
        )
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
        work = partial(jobs.fewest_clicks, replay.record)
        coach.ask(_TOPIC, Job(work, self._found, self._failed, self._waiting))

    def _waiting(self, _done: int, _total: int) -> None:
        self.show()

    def _failed(self, error: UserError) -> None:
        self.scores.setText(str(error))
        self.show()

    def _finish(self) -> None:
        self._coach.cancel(_TOPIC)
        self.deleteLater()

    def _found(self, found: jobs.FewestClicks) -> None:
        model = self.model = FewestClicksModel(self._replay, found)
        model.setParent(self)
        self._active = ActiveBoard(model)
        self.frame = BoardFrame(self._active, self._preferences.theme)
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
        self._preferences.restyled.connect(self._restyle)
        self._restyle()
        self._place(model)
        self.show()

    def _follow(self) -> None:
        if self.model:
            self.scores.setText(self.model.scores())

    def _restyle(self) -> None:
        self.frame.restyle(self._preferences.theme)
        self.setWindowTitle(_("Fewest clicks"))
        self._note.setText(
            _("It keeps step with the game's clicks, and knows where the mines are.")
        )
        self._alone.setText(_("Watch it alone"))
        self._follow()

    def _watch_alone(self) -> None:
        if self.model:
            self.alone_wanted.emit(self.model.record)

    def _place(self, model: FewestClicksModel) -> None:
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
