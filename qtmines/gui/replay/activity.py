"""Putting a replay on the board, with its bar and its tools."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from qtmines.base.i18n import _
from qtmines.core.metrics import Figures
from qtmines.core.record import Record
from qtmines.formats import table
from qtmines.gui.context import Context
from qtmines.gui.replay import jobs
from qtmines.gui.replay.bar import ReplayBar
from qtmines.gui.replay.efficient_line import EfficientLineReplay
from qtmines.gui.replay.marks import ReplayMark
from qtmines.gui.replay.model import ReplayModel
from qtmines.gui.replay.pace_tools import PaceTools
from qtmines.gui.replay.side_by_side import SideBySidePage
from qtmines.gui.session.dialogs import file_dialog, offer_kinds
from qtmines.gui.workers.worker import Job
from qtmines.solver.coach.pace.across_games import Moment
from qtmines.solver.coach.pace.drills import shortcut_drill
from qtmines.solver.coach.pace.findings import Click
from qtmines.solver.coach.review import Judgement


class ReplayActivity:
    def __init__(self, context: Context) -> None:
        self._session, self._actions, self._view = context.session, context.actions, context.view
        self._preferences = context.session.preferences
        self._covered: tuple[ReplayModel, ReplayMark, int] | None = None  # With the replay's clock.
        self._session.page_changed.connect(self._uncover_mark)

    @property
    def shown(self) -> ReplayModel | None:
        model = self._session.model
        return model if isinstance(model, ReplayModel) else None

    def review(self, judgement: Judgement | None = None) -> None:
        """Watch the game just finished: from its start, or at its fatal move."""
        if self._session.current.status.is_over:
            self.watch(self._session.current.record, judgement=judgement)

    def watch(
        self,
        record: Record,
        title: str = "",
        judgement: Judgement | None = None,
        pace: bool = False,
    ) -> None:
        session = self._session
        if record.board == session.current.record.board:
            session.current.note_seen()
        replay = ReplayModel(record, session.coach, session.steps.play_on, session.way_back())
        replay.title = title or _("Replay")
        replay.drill_wanted.connect(self._drill_shortcuts)
        replay.pace.refused.connect(session.refuse)
        self._show(replay, pace)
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

    def watch_moments(self, moments: Sequence[tuple[Record, Moment]]) -> None:
        """Show the first, with a way on to the others in turn."""
        (record, moment), *others = moments
        self.watch(record, pace=True)
        if replay := self.shown:
            show_next = partial(self.watch_moments, [*others, moments[0]]) if others else None
            replay.show_moment(moment, show_next)

    def watch_line(self, replay: ReplayModel) -> None:
        def show(found: tuple[list[Click] | None, Figures]) -> None:
            line, own = found
            if line is None:
                session.refuse(_("The position is too complex to work out in full."))
            elif self.shown is replay:
                back = partial(self._return_to, replay)
                alone = EfficientLineReplay(line, replay.record, own, session.coach, back)
                self._show(alone)
                alone.set_playing(True)

        session = self._session
        if replay.pace.available:
            replay.set_playing(False)
            work = partial(jobs.line_and_own, replay.record)
            session.coach.ask("line", Job(work, show, lambda error: session.report(str(error))))

    def toggle_side_by_side(self, replay: ReplayModel) -> None:
        pace = replay.pace
        if self._session.page:
            self._session.close_page()
        elif pace.study and pace.other:
            self._covered = (replay, replay.mark, replay.shown_ms) if replay.mark else None
            replay.seek(replay.shown_ms)  # The page has no room to explain a mark.
            runs = pace.study.run, pace.other
            self._session.cover_board(
                SideBySidePage(replay, runs, self._actions, self._preferences)
            )

    def _uncover_mark(self) -> None:
        """Explain the mark again after the page of two runs, unless the replay has moved on."""
        if self._covered and not self._session.page:
            (replay, mark, ms), self._covered = self._covered, None
            if self.shown is replay and replay.clock_ms == ms and not replay.advice:
                replay.show_mark(mark)

    def _return_to(self, replay: ReplayModel) -> None:
        self._show(replay, replay.pace.shown)
        replay.resume()

    def _drill_shortcuts(self) -> None:
        if replay := self.shown:
            drills = [shortcut_drill(replay.record, one) for one in replay.pace.shortcuts]
            self._session.steps.drill(drills)

    def _choose_rival(self, replay: ReplayModel) -> None:
        dialog = file_dialog(self._view.window(), self._preferences, _("Compare"))
        offer_kinds(dialog, {_("Replays"): table.REPLAYS})
        dialog.setFileMode(dialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: replay.pace.compare(Path(name)))
        dialog.fileSelected.connect(self._session.drop_refusal)
        dialog.open()

    def _show(self, replay: ReplayModel, pace: bool = False) -> None:
        parts = replay, self._actions, self._preferences.theme
        tools = PaceTools(*parts)
        tools.file_wanted.connect(partial(self._choose_rival, replay))
        self._session.announced.emit(_("A review has opened. Escape goes back to the game."))
        # The window is resized once, and the replay before cancels its study as it leaves.
        replay.pace.make_room(pace or self._preferences.settings.pace_open)
        self._session.show(replay, ReplayBar(*parts), tools)
        replay.pace.start()
