"""What the panel shows of a game beside its result: how it stands, and what to do next."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from qtmines.core.game import Status
from qtmines.gui.game.guide import Guide
from qtmines.gui.game.model import GameModel
from qtmines.gui.session.notice import SEPARATOR, Boxes, Extras
from qtmines.gui.session.session import Session
from qtmines.play.dailies import Daily
from qtmines.storage.settings import Settings
from qtmines.wording import results

if TYPE_CHECKING:
    from qtmines.core.clicks import LiveClicks
    from qtmines.gui.game.offers import Offers
    from qtmines.play.progress import Progress

METER_AFTER_MS = 300  # So that no click waits for the panel.


class GameExtras(QObject):
    """The only writer of the game's extras."""

    def __init__(
        self, model: GameModel, session: Session, guide: Guide, resume: Callable[[str], None]
    ) -> None:
        super().__init__(model)
        self._model, self._session, self._guide, self._resume = model, session, guide, resume
        self._asked_for: object = None
        self._status = model.status
        self._later = QTimer(self, singleShot=True, interval=METER_AFTER_MS)
        self._later.timeout.connect(self._refresh)
        for signal in (model.began, model.ruling_changed, model.standing_changed):
            signal.connect(self._refresh)
        model.state_changed.connect(self._follow_move)
        model.click_wasted.connect(self._follow_move)
        session.progress.changed.connect(self._refresh)
        session.preferences.changed.connect(self._refresh)
        session.launched.connect(self._start)

    @property
    def _settings(self) -> Settings:
        return self._session.preferences.settings

    @cached_property
    def _clicks(self) -> LiveClicks:
        from qtmines.core.clicks import LiveClicks

        return LiveClicks()

    @cached_property
    def _offers(self) -> Offers:
        from qtmines.gui.game.offers import Offers  # It would lengthen every launch.

        return Offers(self._model, self._session, self._resume)

    def _refresh(self) -> None:
        model, progress, guide = self._model, self._session.progress.latest, self._guide.follow()
        self._status = model.status
        boxes = Boxes(model.record.rules, self._guide.next_rules, Daily.of(model.record))
        extras = Extras(needs_panel=bool(model.refusal), boxes=boxes, standby=guide)
        if model.status is Status.PLAYING:
            unranked = results.why_unranked(model.record, model.current.first_help)
            counter = self._live_counter() if self._settings.live_counter else ""
            extras = extras._replace(unranked=unranked, counter=counter)
        else:
            extras = extras._replace(between_games=True)
        model.set_extras(self._with_offers(extras, progress) if progress else extras)

    def _with_offers(self, extras: Extras, progress: Progress) -> Extras:
        model, offers, guide = self._model, self._offers, extras.standby
        if model.status.is_over:
            return extras._replace(offers=offers.after_game(progress))
        if model.status is Status.READY:
            has_card = bool(guide) or model.start is not None
            return extras._replace(offers=offers.before_game(progress, brief=has_card))
        standby = guide or offers.standing(progress)
        return extras._replace(standby=standby, offers=offers.in_game(progress, brief=bool(guide)))

    def _follow_move(self) -> None:
        if self._settings.live_counter or self._status is not self._model.status:
            self._refresh()
        elif not (self._later.isActive() or self._settings.compact):
            self._later.start(0 if self._guide.is_on else METER_AFTER_MS)

    def _live_counter(self) -> str:
        from qtmines.wording.figures import live_rows

        rows = live_rows(self._clicks.of(self._model.game), self._model.clock_ms)
        return SEPARATOR.join(f"{row.name} {row.value}".replace(" ", "\xa0") for row in rows)

    def _start(self) -> None:
        self._session.active.board_reset.connect(self._follow_board)
        self._follow_board()

    def _follow_board(self) -> None:
        """Skip the disk for one new game after another."""
        record = self._model.record
        daily = record.daily and record.key  # The one just left may now wait.
        left = self._model.current.left
        waiting = left.record.key if left and left.is_saved else ""
        wanted = self._session.at_game, record.rules, record.seen, daily, waiting
        if wanted != self._asked_for:
            self._asked_for = wanted
            self._session.progress.reload()
