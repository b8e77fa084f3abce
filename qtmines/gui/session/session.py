"""All that the activities of one window share, and the steps from one to another."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Qt, Signal, SignalInstance

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.gui.session.adviser import Adviser
from qtmines.gui.session.board_model import ActiveBoard, BoardModel
from qtmines.gui.session.notice import Choice, Notice
from qtmines.gui.session.preferences import Preferences
from qtmines.gui.session.progress import ProgressReader
from qtmines.gui.workers.disk_thread import DiskThread
from qtmines.gui.workers.worker import Job, Worker
from qtmines.play.current_game import CurrentGame

if TYPE_CHECKING:
    from PySide6.QtCore import QMimeData

    from qtmines.core.board import Deal
    from qtmines.core.game import Game
    from qtmines.core.lesson import Lesson
    from qtmines.core.position import Position
    from qtmines.core.record import Record
    from qtmines.gui.session.commands import KeyBindings
    from qtmines.gui.style.widgets import ThemedWidget
    from qtmines.play.archive import Archive
    from qtmines.play.dailies import Daily
    from qtmines.play.progress import Progress
    from qtmines.solver.coach.pace.across_games import Moment
    from qtmines.solver.coach.pace.drills import Drill
    from qtmines.solver.coach.review import Judgement
    from qtmines.storage.history.store import History

T = TypeVar("T")


class Steps:
    """What one activity may ask of another. Each is set by the activity that does it."""

    # game
    new_game: Callable[[], None]
    restart: Callable[[], None]
    change_rules: Callable[..., None]  # Takes fields of Rules, and starts a game under them.
    try_rules: Callable[..., None]  # The same, but a game under way waits.
    play_deal: Callable[[Deal], None]
    play_daily: Callable[[Daily, str], None]  # With its ISO date.
    play_on: Callable[[Game, int], None]  # From a replay, after so many moves.
    result_line: Callable[[], str]  # Of the game just finished, to share.
    quit_warning: Callable[[], str]  # What quitting now would lose, if anything.
    # files
    open_path: Callable[[Path], None]
    open_data: Callable[[QMimeData], None]
    choose_picture: Callable[[], None]
    # editor
    analyse: Callable[[Position, str], None]  # With a title for the window.
    analyse_picture: Callable[[Path | bytes], None]
    # replay
    watch: Callable[[Record, str], None]  # With a title for the window.
    watch_moments: Callable[[Sequence[tuple[Record, Moment]]], None]
    review: Callable[[Judgement | None], None]  # The game just finished, at any fatal move.
    # history
    import_replays: Callable[[Sequence[Path]], None]
    # practice
    take_lesson: Callable[[Lesson], None]
    drill: Callable[[Sequence[Drill]], None]


class Session(QObject):
    alerted = Signal(str)  # A fault to show the player.
    alert_outdated = Signal(str)
    announced = Signal(str)  # For a screen reader alone.
    asked = Signal(object)  # Question
    command_wanted = Signal(str)  # By its name.
    history_changed = Signal()
    practice_changed = Signal()  # A puzzle was solved or missed.
    page_changed = Signal()
    launched = Signal()  # The board is painted, so what reads the disk may begin.
    closed = Signal()
    _reported = Signal(str)

    def __init__(self, make_game: Callable[[CurrentGame, Worker], BoardModel]) -> None:
        super().__init__()
        # Queued, because faults come from any thread, and before there is a window to show them.
        self._reported.connect(self.alerted, Qt.ConnectionType.QueuedConnection)
        self.preferences, self.steps = Preferences(self.report), Steps()
        # Two processes, so that a click never waits behind a hint or a review.
        self.referee, self.coach, self.disk = Worker(), Worker(), DiskThread()
        self.current = CurrentGame()
        self.game = make_game(self.current, self.referee)  # It waits behind all else, paused.
        self.active = ActiveBoard(self.game)
        self.adviser = Adviser(self.active, self.coach)
        self._refusal = ""
        self.bar: ThemedWidget | None = None
        self.tools: ThemedWidget | None = None
        self.page: ThemedWidget | None = None  # Fills the window, in place of the board.
        self.progress = ProgressReader(self._read_progress, self.current, self.disk, self.coach)
        self.history_changed.connect(self.progress.reload)
        self.practice_changed.connect(lambda: self.progress.reload_practice(self.report))
        self.preferences.language_changed.connect(self._retranslate)
        self.active.board_reset.connect(self._close_page_for_game)
        self.active.advice_changed.connect(self._close_page_for_advice)
        self.alerted.connect(self.close_page)
        self.current.began.connect(self.drop_refusal)

    @property
    def model(self) -> BoardModel:
        return self.active.model

    @property
    def at_game(self) -> bool:
        return self.model is self.game

    @property
    def idle(self) -> bool:
        return self.referee.idle and self.coach.idle and self.disk.idle

    @cached_property
    def keys(self) -> KeyBindings:
        from qtmines.gui.session.commands import KeyBindings

        return KeyBindings(lambda: self.preferences.settings.keys)

    @cached_property
    def archive(self) -> Archive:
        from qtmines.play.archive import Archive  # The history would lengthen every launch.

        return Archive(self.report)

    @property
    def history(self) -> History:
        return self.archive.history

    def report(self, message: str) -> None:
        self._reported.emit(message)

    def refuse(self, message: str) -> None:
        """Say why a request failed. Unlike a lasting fault, it goes with the next try or game."""
        self.drop_refusal()
        self._refusal = message
        self.report(message)

    def drop_refusal(self) -> None:
        self.alert_outdated.emit(self._refusal)

    def run(self, command: str) -> None:
        self.command_wanted.emit(command)

    def close(self) -> None:
        self.model.leave()
        self.disk.close()
        self.closed.emit()
        self.referee.close()
        self.coach.close()

    def show(
        self, model: BoardModel, bar: ThemedWidget | None = None, tools: ThemedWidget | None = None
    ) -> None:
        """Put a model on the board, with a bar to go under it and tools for the panel.

        The window takes those two over, and deletes them when others come.
        """
        self.coach.cancel("daily")
        self.bar, self.tools = bar, tools
        self.active.show(model)
        self.close_page()

    def show_page(self, page: ThemedWidget) -> None:
        """Fill the window with a page, until the board or the panel has something new to show."""
        self.back_to_game()
        self.game.set_paused(True)
        self.cover_board(page)

    def cover_board(self, page: ThemedWidget) -> None:
        """The same, but the model stays: the page is another view of it."""
        self.adviser.dismiss()
        self.page = page
        self.page_changed.emit()

    def close_page(self) -> None:
        if self.page:
            self.coach.cancel("daily")
            self.page = None
            self.page_changed.emit()

    def back_to_game(self) -> None:
        self.show(self.game)

    def way_back(self) -> Choice:
        return Choice(_("Back to game"), self.back_to_game)

    def pause_until(self, closed: SignalInstance) -> None:
        """Pause the game behind a dialog, unless that would take a hint or the odds away."""
        game, record = self.game, self.current.record

        def go_on() -> None:
            if self.at_game and self.current.record is record:
                game.set_paused(False)

        if game.clock_running and not (game.odds or self.adviser.whole_explanation):
            game.set_paused(True)
            closed.connect(go_on)
        elif not self.at_game and self.model.clock_running:
            self.model.set_paused(True)  # A puzzle against the clock.

    def read(self, work: Callable[[], T], show: Callable[[T], object], quick: bool = False) -> None:
        """Read a file or a picture in place of any other: in the worker, unless it is quick."""

        def done(opened: T) -> None:
            self.adviser.dismiss()
            show(opened)

        def failed(error: UserError) -> None:
            self.adviser.dismiss()
            self.refuse(str(error))

        self.coach.cancel("open")
        self.drop_refusal()  # It would seem to be about this one.
        if not quick:
            self.adviser.show_message(Notice(text=_("Reading…")))
            self.coach.ask("open", Job(work, done, failed))
            return
        try:
            opened = work()
        except UserError as error:
            failed(error)
        else:
            done(opened)

    def _read_progress(self) -> Progress:
        from qtmines.play.progress import read_progress

        return read_progress(self.current.record.rules, self.history, self.report)

    def _close_page_for_game(self) -> None:
        if self.at_game:
            self.close_page()

    def _close_page_for_advice(self) -> None:
        if self.model.advice:
            self.close_page()

    def _retranslate(self) -> None:
        self.model.retranslate()
        self.adviser.retranslate()
