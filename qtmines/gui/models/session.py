"""All that one window is doing, and the steps from one activity to another."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, Signal, SignalInstance

from qtmines.base.i18n import _
from qtmines.core.board import Deal
from qtmines.core.game import Game, Status
from qtmines.core.record import Record
from qtmines.gui.models.adviser import Adviser
from qtmines.gui.models.board_model import ActiveBoard, BoardModel
from qtmines.gui.models.game_archiver import GameArchiver
from qtmines.gui.models.game_model import GameModel
from qtmines.gui.models.notice import Choice
from qtmines.gui.models.preferences import Preferences
from qtmines.gui.models.result_presenter import ResultPresenter
from qtmines.gui.workers.disk_thread import DiskThread
from qtmines.gui.workers.worker import Job, Worker
from qtmines.play import standing
from qtmines.play.dailies import Daily

if TYPE_CHECKING:
    from qtmines.gui.models.key_bindings import KeyBindings
    from qtmines.solver.coach.review import Judgement
    from qtmines.storage.practice import Practice


class Session(QObject):
    alerted = Signal(str)  # A fault to show the player.
    asked = Signal(object)  # What to call if the player agrees to give up the game under way.
    _reported = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        # Queued, because faults come from any thread, and before there is a window to show them.
        self._reported.connect(self.alerted, Qt.ConnectionType.QueuedConnection)
        self.preferences = Preferences(self.report)
        # Two processes, so that a click never waits behind a hint or a review.
        self.referee, self.coach, self.disk = Worker(), Worker(), DiskThread()
        self.game = GameModel(self.referee)
        self.active = ActiveBoard(self.game)
        self.archiver = GameArchiver(self.game, self.coach, self.disk, self.report)
        self.adviser = Adviser(self.active, self.coach)
        self.result_presenter = ResultPresenter(self.game, self.archiver)
        self._just_resumed = False
        self.result_presenter.new_game_wanted.connect(self.new_game)
        self.result_presenter.review_wanted.connect(self.review)
        self.result_presenter.rules_wanted.connect(lambda fields: self.change_rules(**fields))
        self.game.state_changed.connect(self._follow_pause)
        self.preferences.changed.connect(self._adopt_click_options)
        self.preferences.language_changed.connect(self._retell)

    @property
    def at_game(self) -> bool:
        return self.active.model is self.game

    @property
    def idle(self) -> bool:
        return self.referee.idle and self.coach.idle and self.disk.idle

    @cached_property
    def keys(self) -> KeyBindings:
        from qtmines.gui.models.key_bindings import KeyBindings

        return KeyBindings(lambda: self.preferences.settings.keys)

    @cached_property
    def practice(self) -> Practice:
        from qtmines.storage.practice import Practice

        return Practice(self.report)

    def report(self, message: str) -> None:
        self._reported.emit(message)

    def close(self) -> None:
        self.active.model.leave()
        self.disk.close()
        self.archiver.close()
        self.referee.close()
        self.coach.close()

    def resume_or_begin(self) -> None:
        if self.archiver.autosave.resume():
            self._just_resumed = True
            self._adopt_click_options()
            self.back_to_game()
        else:
            self.new_game()

    def new_game(self, seed: int | None = None) -> None:
        self._begin(standing.random_game(self.preferences.settings.rules, seed))

    def press_face(self) -> None:
        """Start a new game, but never over one that is waiting behind a replay or a puzzle."""
        if self.at_game or self.game.status is not Status.PLAYING:
            self.new_game()
        else:
            self.back_to_game()

    def restart(self) -> None:
        if self.game.record.board is not None:
            self._begin(standing.restarted(self.game.game))

    def change_rules(self, **fields: Any) -> None:
        def change() -> None:
            self.preferences.change_rules(**fields)
            self.new_game()

        self._give_up_game(change)

    def play_deal(self, deal: Deal) -> None:
        record = standing.shared_game(deal, self.preferences.settings.rules)
        if self._just_resumed:  # The player came for this board, and the other game can wait.
            self.archiver.autosave.put_aside()
            self._begin(record)
        else:
            self._give_up_game(partial(self._begin, record))

    def play_daily(self, daily: Daily) -> None:
        day = standing.today()

        def begin(deal: Deal) -> None:
            settings = self.preferences.settings
            begun_before = settings.dailies_begun.get(daily) == day
            self.preferences.change(dailies_begun=settings.dailies_begun | {daily: day})
            self._begin(standing.daily_game(deal, settings.rules, day, begun_before))

        job = Job(
            partial(daily.deal, day),
            done=lambda deal: self._give_up_game(partial(begin, deal)),
            failed=lambda error: self.report(str(error)),
        )
        self.coach.ask("daily", job)

    def show(self, model: BoardModel) -> None:
        """Put a replay, a study or a puzzle on the board. The game waits behind it, paused."""
        self.coach.cancel("daily")
        self.active.show(model)

    def pause_until(self, closed: SignalInstance) -> None:
        """Pause the game behind a dialog, unless that would take advice off the board."""
        game, record = self.game, self.game.record

        def go_on() -> None:
            if self.at_game and game.record is record:
                game.set_paused(False)

        if game.clock_running and not game.advice:
            game.set_paused(True)
            closed.connect(go_on)

    def back_to_game(self) -> None:
        self.show(self.game)

    def way_back(self) -> Choice:
        return Choice(_("Back to game"), self.back_to_game)

    def review(self, judgement: Judgement | None = None) -> None:
        """Watch the game just finished: from its start, or at its fatal move."""
        if self.game.status.is_over:
            self.watch(self.game.record, judgement)

    def watch(self, record: Record, judgement: Judgement | None = None, name: str = "") -> None:
        from qtmines.gui.models.replay_model import ReplayModel

        if record.board == self.game.record.board:
            self.game.current.note_seen()
        replay = ReplayModel(record, self.coach, self._play_on, self.way_back())
        replay.file_name = name
        self.show(replay)
        replay.begin(judgement.mark if judgement else None)

    def _begin(self, record: Record) -> None:
        self._take_over(Game(record))

    def _take_over(self, game: Game, clock_ms: int = 0) -> None:
        self.game.current.begin(game, clock_ms)
        self._adopt_click_options()
        self.back_to_game()

    def _play_on(self, replay: Game, count: int) -> None:
        game = standing.played_on(replay, count)
        self._give_up_game(partial(self._take_over, game, game.record.time_ms))

    def _give_up_game(self, then: Callable[[], None]) -> None:
        if self.game.status is Status.PLAYING:
            self.asked.emit(then)
        else:
            then()

    def _follow_pause(self) -> None:
        self._just_resumed &= self.game.paused

    def _adopt_click_options(self) -> None:
        self.game.current.adopt_click_options(self.preferences.settings.rules)
        self.game.current.auto_flag = self.preferences.settings.auto_flag

    def _retell(self) -> None:
        self.result_presenter.refresh()
        self.active.model.retell()
        self.adviser.retell()
