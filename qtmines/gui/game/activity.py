"""Starting games. It is the one activity that is loaded before the first paint."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject

from qtmines.base.i18n import _
from qtmines.core.assistance import Help
from qtmines.core.board import Deal
from qtmines.core.game import Game, Status
from qtmines.core.record import Record
from qtmines.gui.game.archiver import GameArchiver
from qtmines.gui.game.extras import GameExtras
from qtmines.gui.game.guide import Guide
from qtmines.gui.game.model import GameModel
from qtmines.gui.game.result import ResultPresenter
from qtmines.gui.session.notice import Choice, Question
from qtmines.gui.session.session import Session
from qtmines.gui.workers.worker import Job
from qtmines.play import standing
from qtmines.play.dailies import Daily, DailyTries
from qtmines.wording import terms

if TYPE_CHECKING:
    from qtmines.wording.explanation import Explanation


class GameActivity(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        model, steps = session.game, session.steps
        assert isinstance(model, GameModel)
        self._session, self._preferences, self._model = session, session.preferences, model
        self._current, self._archiver = model.current, GameArchiver(model, session)
        self._dailies = DailyTries(self._current, self._archiver.autosave, session.report)
        self._just_resumed = False
        steps.new_game, steps.restart, steps.play_on = self.new_game, self.restart, self.play_on
        steps.play_deal, steps.play_daily = self.play_deal, self.play_daily
        steps.change_rules, steps.quit_warning = self.change_rules, self._archiver.quit_warning
        steps.try_rules = self.try_rules
        self._guide = Guide(model, session)
        model.current.ended.connect(self._guide.finish)
        result = ResultPresenter(model, self._archiver, session)
        GameExtras(model, session, self._guide, self.resume_or_begin)
        model.began.connect(self._adopt_click_options)
        model.state_changed.connect(self._follow_pause)
        session.active.board_reset.connect(self._announce_board)
        self._current.hinted.connect(self._count_hint)
        session.adviser.hint_shown.connect(self._note_hint)
        session.adviser.odds_shown.connect(self._note_odds)
        self._preferences.changed.connect(self._adopt_click_options)
        self._preferences.language_changed.connect(model.retranslate)
        self._preferences.changed.connect(result.refresh)

    def resume_or_begin(self, key: str = "") -> None:
        """Go on with the saved game that has this key, or with the latest."""
        self._guide.start_if_new()
        if self._archiver.autosave.resume((lambda record: record.key == key) if key else None):
            self._just_resumed = True
            self._session.back_to_game()
        else:
            self.new_game()

    def new_game(self, seed: int | None = None) -> None:
        self._begin(standing.random_game(self._guide.next_rules, seed))

    def restart(self) -> None:
        if self._current.record.board is not None:
            self._begin(standing.restarted(self._current.game))

    def change_rules(self, **fields: Any) -> None:
        self._give_up_game(partial(self._begin_under, fields))

    def try_rules(self, **fields: Any) -> None:
        if self._could_be_lost:
            self._archiver.autosave.put_aside()
        self._begin_under(fields)

    def play_deal(self, deal: Deal) -> None:
        record = standing.shared_game(deal, self._preferences.settings.rules)
        if self._just_resumed:  # The player came for this board, and the other game can wait.
            self._archiver.autosave.put_aside()
            self._begin(record)
        else:
            self._give_up_game(partial(self._begin, record))

    def play_daily(self, daily: Daily, day: str) -> None:
        """Go on with the try at the board of an ISO date, or else begin one."""
        if self._dailies.go_on(daily, day):
            self._session.back_to_game()
            return

        def begin(deal: Deal) -> None:
            self._begin(self._dailies.new_try(daily, day, deal, self._preferences.settings.rules))

        job = Job(
            partial(daily.deal, day),
            done=begin,
            failed=lambda error: self._session.report(str(error)),
        )
        self._session.coach.ask("daily", job)

    def play_on(self, replay: Game, count: int) -> None:
        game = standing.played_on(replay, count)
        take_over = partial(self._take_over, game, game.record.time_ms)
        if game.record.daily:  # The game under way waits.
            take_over()
        else:
            self._give_up_game(take_over)

    def _begin_under(self, fields: dict[str, Any]) -> None:
        self._guide.end()
        self._preferences.change_rules(**fields)
        self.new_game()

    def _begin(self, record: Record) -> None:
        self._take_over(Game(record))

    def _take_over(self, game: Game, clock_ms: int = 0) -> None:
        self._current.begin(game, clock_ms)
        self._session.back_to_game()

    @property
    def _could_be_lost(self) -> bool:
        """A daily board could not, because it always waits."""
        return self._current.status is Status.PLAYING and not self._current.record.daily

    def _give_up_game(self, then: Callable[[], None]) -> None:
        if self._could_be_lost:
            text = _("A game is under way. Give it up and start another?")
            yes = Choice(_("Start another"), then, main=True)
            self._session.asked.emit(
                Question(_("Give up this game?"), text, yes, _("Keep playing"))
            )
        else:
            then()

    def _follow_pause(self) -> None:
        self._just_resumed &= self._model.paused

    def _announce_board(self) -> None:
        model = self._model
        if self._session.at_game and model.status is Status.READY and not model.paused:
            board = terms.size_name(*model.record.rules.shape)
            self._session.announced.emit(_("New game: {board}").format(board=board))

    def _note_hint(self, hint: Explanation) -> None:
        if self._session.at_game:
            self._current.note_hint(hint)

    def _count_hint(self, record: Record) -> None:
        self._session.disk.run(partial(self._session.archive.count_hint, record))

    def _note_odds(self) -> None:
        if self._session.at_game:
            self._current.note_help(Help.ODDS)

    def _adopt_click_options(self) -> None:
        self._current.adopt_click_options(self._preferences.settings.rules)
        self._current.auto_flag = self._preferences.settings.auto_flag
