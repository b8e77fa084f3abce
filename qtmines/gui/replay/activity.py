"""Putting a replay on the board, with its bar and its tools."""

from functools import partial

from qtmines.base.i18n import _
from qtmines.core.record import Record
from qtmines.gui.context import Context
from qtmines.gui.replay.bar import ReplayBar
from qtmines.gui.replay.fewest_clicks import FewestClicksDialog, FewestClicksReplay
from qtmines.gui.replay.model import ReplayModel
from qtmines.gui.replay.pace_tools import PaceTools
from qtmines.solver.coach.review import Judgement


class ReplayActivity:
    def __init__(self, context: Context) -> None:
        self._session, self._actions, self._view = context.session, context.actions, context.view
        self._preferences = context.session.preferences
        self._line: FewestClicksDialog | None = None

    @property
    def shown(self) -> ReplayModel | None:
        model = self._session.model
        return model if isinstance(model, ReplayModel) else None

    def review(self, judgement: Judgement | None = None) -> None:
        """Watch the game just finished: from its start, or at its fatal move."""
        if self._session.current.status.is_over:
            self.watch(self._session.current.record, judgement=judgement)

    def watch(self, record: Record, title: str = "", judgement: Judgement | None = None) -> None:
        session = self._session
        if record.board == session.current.record.board:
            session.current.note_seen()
        replay = ReplayModel(record, session.coach, session.steps.play_on, session.way_back())
        replay.title = title or _("Replay")
        self._show(replay)
        replay.begin(judgement.mark if judgement else None)

    def toggle_pace(self) -> None:
        """From a finished game, go straight to its pace. Later replays open as this one is left."""
        if replay := self.shown:
            self._preferences.change(pace_open=not replay.pace.shown)
            replay.pace.show(not replay.pace.shown)
            return
        self._preferences.change(pace_open=True)
        self.review()
        if replay := self.shown:
            replay.set_playing(False)
            replay.seek(replay.record.time_ms)

    def toggle_fewest_clicks(self, replay: ReplayModel) -> None:
        if self._line:
            self._line.reject()
        elif replay.pace.available:
            coach = self._session.coach
            self._line = FewestClicksDialog(self._view, self._preferences, coach, replay)
            self._line.alone_wanted.connect(partial(self._watch_line, replay))
            self._line.finished.connect(self._forget_line)

    def _forget_line(self) -> None:
        self._line = None

    def _watch_line(self, replay: ReplayModel, line: Record) -> None:
        back = partial(self.watch, replay.record, replay.title)
        alone = FewestClicksReplay(line, self._session.coach, back)
        self._show(alone)
        alone.set_playing(True)

    def _show(self, replay: ReplayModel) -> None:
        parts = replay, self._actions, self._preferences.theme
        self._session.announced.emit(_("A review has opened. Escape goes back to the game."))
        self._session.show(replay, ReplayBar(*parts), PaceTools(*parts))
        replay.pace.show(self._preferences.settings.pace_open)
