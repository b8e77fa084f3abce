"""The fewest-click line on a replay's board. It makes a click whenever the player does."""

from collections.abc import Callable, Sequence

from qtmines.base.i18n import _, ngettext
from qtmines.core.game import Intent
from qtmines.core.grid import Cell
from qtmines.core.metrics import RunningFigures
from qtmines.core.record import Point, Record
from qtmines.gui.models.notice import Choice, Notice
from qtmines.gui.models.playback_model import PlaybackModel
from qtmines.gui.models.replay_model import ReplayModel
from qtmines.gui.workers.pace_jobs import FewestClicks
from qtmines.gui.workers.worker import Worker

_TRAIL_CLICKS = 3


class FewestClicksModel(PlaybackModel):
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

    def position(self) -> None:
        return None

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        """It is only for watching."""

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
        self.tell(Notice(_("Fewest clicks"), text.format(count=clicks), choices=[back]))


def _score(sentence: str, figures: RunningFigures, count: int, record: Record) -> str:
    now, end = figures.at(count), figures.at(len(record.moves))
    return sentence.format(
        click=now.clicks, clicks=end.clicks, solved=now.solved_bbbv, bbbv=now.bbbv
    )
