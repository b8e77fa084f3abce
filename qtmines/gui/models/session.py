"""All that one window is doing, and the steps from one activity to another."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, Signal

from qtmines.core.board import Deal
from qtmines.core.errors import UserError
from qtmines.core.game import Game, Status
from qtmines.core.i18n import _, ngettext
from qtmines.core.position import Position
from qtmines.core.record import Record
from qtmines.core.rules import Level, Mode
from qtmines.gui.models.adviser import Adviser
from qtmines.gui.models.board_model import ActiveBoard
from qtmines.gui.models.game_archiver import GameArchiver
from qtmines.gui.models.game_model import GameModel
from qtmines.gui.models.notice import Choice, Notice, Tone
from qtmines.gui.models.preferences import Preferences
from qtmines.gui.models.result_presenter import ResultPresenter
from qtmines.gui.workers.worker import Worker

if TYPE_CHECKING:
    from qtmines.solver.coach.lessons import Lesson
    from qtmines.solver.coach.review import Judgement
    from qtmines.storage.practice import Practice


class Session(QObject):
    alerted = Signal(str)  # A fault to show the player.
    asked = Signal(object)  # What to call if the player agrees to give up the game under way.
    odds_wanted = Signal()
    _reported = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        # Queued, because faults come from any thread, and before there is a window to show them.
        self._reported.connect(self.alerted, Qt.ConnectionType.QueuedConnection)
        self.preferences = Preferences(self.report)
        # Two processes, so that a click never waits behind a hint or a review.
        self.referee, self.coach = Worker(), Worker()
        self.game = GameModel(self.referee)
        self.active = ActiveBoard(self.game)
        self.archiver = GameArchiver(self.game, self.coach, self.report)
        self.adviser = Adviser(self.active, self.coach)
        self.result_presenter = ResultPresenter(self.game, self.archiver)
        self.result_presenter.review_wanted.connect(self.review)
        self.game.refused.connect(self._offer_another_board)
        self.preferences.changed.connect(self._adopt_click_options)
        self.preferences.restyled.connect(self.result_presenter.refresh)

    @property
    def at_game(self) -> bool:
        return self.active.model is self.game

    @cached_property
    def practice(self) -> Practice:
        from qtmines.storage.practice import Practice

        return Practice(self.report)

    def report(self, message: str) -> None:
        self._reported.emit(message)

    def close(self) -> None:
        self.active.model.leave()
        self.archiver.close()
        self.referee.close()
        self.coach.close()

    def resume_or_begin(self) -> None:
        if self.archiver.resume():
            self._adopt_click_options()
        else:
            self.new_game()

    def new_game(self, seed: int | None = None) -> None:
        self._begin(Record.undealt(self.preferences.settings.rules, seed))

    def press_face(self) -> None:
        """Start a new game, but never over one that is waiting behind a replay or a puzzle."""
        if self.at_game or self.game.status is not Status.PLAYING:
            self.new_game()
        else:
            self.back_to_game()

    def restart(self) -> None:
        if self.game.record.board is not None:
            record = Record.of_deal(self.game.game.deal(), self.preferences.settings.rules)
            self._begin(replace(record, daily=self.game.record.daily))

    def change_rules(self, **fields: Any) -> None:
        def change() -> None:
            self.preferences.change_rules(**fields)
            self.new_game()

        self._give_up_game(change)

    def play_deal(self, deal: Deal) -> None:
        record = Record.of_deal(deal, self.preferences.settings.rules)
        self._give_up_game(partial(self._begin, record))

    def play_daily(self, level: Level) -> None:
        from datetime import date

        from qtmines.solver.deal.daily import daily_deal

        def begin() -> None:
            today, settings = date.today(), self.preferences.settings
            record = Record.of_deal(daily_deal(today, level), settings.rules)
            record.daily = today.isoformat()
            record.seen = settings.dailies_begun.get(level) == record.daily
            self.preferences.change(dailies_begun=settings.dailies_begun | {level: record.daily})
            self._begin(record)

        self._give_up_game(begin)

    def back_to_game(self) -> None:
        self.active.show(self.game)

    def review(self, judgement: Judgement | None = None) -> None:
        """Watch the game just finished: from its start, or at its fatal move."""
        if self.game.status.is_over:
            self.watch(self.game.record, judgement)

    def watch(self, record: Record, judgement: Judgement | None = None) -> None:
        from qtmines.gui.models.replay_model import ReplayModel

        if record.board == self.game.record.board:
            self.game.note_seen()
        replay = ReplayModel(record, self.coach, self._play_on, self._way_back())
        self.active.show(replay)
        replay.begin(judgement.mark if judgement else None)

    def study(self, position: Position) -> None:
        from qtmines.gui.models.study_model import StudyModel

        help_on_offer = [Choice(_("Hint"), self.adviser.hint), Choice(_("Odds"), self._ask_odds)]
        self.active.show(StudyModel(position, [*help_on_offer, self._way_back()]))

    def take_lesson(self, lesson: Lesson) -> None:
        from qtmines.gui.models.practice_model import CourseModel

        self.active.show(CourseModel(self.practice, lesson, self._way_back()))

    def drill(self) -> None:
        from qtmines.gui.models.practice_model import DrillModel

        if puzzle := self.practice.next_drill():
            self.active.show(DrillModel(self.practice, puzzle, self._way_back()))
        else:
            text = _("A game that you lose by a mistake or a needless guess becomes a drill.")
            self.adviser.say(Notice(_("No drills yet"), text))

    def _ask_odds(self) -> None:
        self.odds_wanted.emit()

    def _way_back(self) -> Choice:
        return Choice(_("Back to game"), self.back_to_game)

    def _begin(self, record: Record, clock_ms: int = 0) -> None:
        self.game.begin(record, clock_ms)
        self._adopt_click_options()
        self.back_to_game()

    def _play_on(self, game: Game, clock_ms: int) -> None:
        self._give_up_game(partial(self._begin, game.record, clock_ms))

    def _give_up_game(self, then: Callable[[], None]) -> None:
        if self.game.status is Status.PLAYING:
            self.asked.emit(then)
        else:
            then()

    def _adopt_click_options(self) -> None:
        self.game.adopt_click_options(self.preferences.settings.rules)

    def _offer_another_board(self, error: UserError) -> None:
        from qtmines.solver.deal.generate import NoBoardFound

        if not isinstance(error, NoBoardFound):
            self.report(str(error))
            return
        choices = [Choice(_("Classic board"), partial(self.change_rules, mode=Mode.CLASSIC))]
        if fewer := error.fewer_mines:
            rules = self.game.record.rules
            label = ngettext("Use {count} mine", "Use {count} mines", fewer).format(count=fewer)
            change = partial(self.change_rules, width=rules.width, height=rules.height, mines=fewer)
            choices.insert(0, Choice(label, change))
        self.game.tell(Notice(_("No board found"), str(error), Tone.BAD, choices=choices))
