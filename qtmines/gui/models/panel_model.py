"""What the panel shows just now, and the one line that stands for it in a compact window."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum, auto
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from qtmines.base.i18n import _
from qtmines.core.game import Status
from qtmines.gui.models.install_offer import InstallOffer
from qtmines.gui.models.notice import SEPARATOR, Choice, Notice, Offer, Tone
from qtmines.gui.models.session import Session
from qtmines.gui.models.suggestions import Suggestions
from qtmines.wording import results

if TYPE_CHECKING:
    from qtmines.core.clicks import LiveClicks

MOST_ALERTS = 3


class Place(IntEnum):
    """The cards, from the top."""

    ALERT = auto()
    ADVICE = auto()
    NOTICE = auto()
    WELCOME = auto()
    INSTALL = auto()


class PanelModel(QObject):
    changed = Signal()

    def __init__(self, session: Session, suggestions: Suggestions) -> None:
        super().__init__()
        self._session, self._suggestions = session, suggestions
        self.install_offer = InstallOffer(session.preferences, session.disk)
        self.install_offer.changed.connect(self.refresh)
        self.cards: dict[Place, Notice] = {}
        self.signs: Sequence[str] = ()  # Small lines under the controls.
        self.offers: Sequence[Offer] = ()
        self.is_needed = False  # Whether even a compact window must show the panel.
        self._alerts: list[str] = []
        self._odds_key = ""
        self._opened = False  # By a click on the line, until the next game.
        self._status = session.game.status
        active = session.active
        for signal in (active.advice_changed, active.notice_changed, suggestions.changed):
            signal.connect(self.refresh)
        active.board_reset.connect(self.refresh)
        active.state_changed.connect(self._follow_status)
        session.game.click_wasted.connect(self._follow_status)
        session.game.standing_changed.connect(self.refresh)
        session.game.began.connect(self._begin_afresh)
        session.preferences.changed.connect(self.refresh)
        session.alerted.connect(self._alert)
        self.refresh()

    @property
    def details_open(self) -> bool:
        return self._session.preferences.settings.details_open

    @property
    def line(self) -> tuple[str, Tone]:
        notice = self.cards.get(Place.NOTICE)
        if notice and self._session.at_game:
            return notice.summary or notice.title or notice.text, notice.tone
        game = self._session.game
        unranked = (
            self._session.at_game and game.status is Status.PLAYING and not game.record.rankable
        )
        if not unranked:
            return SEPARATOR.join(self.signs), Tone.PLAIN
        counter = self.signs[-1:] if self._session.preferences.settings.live_counter else ()
        short = self._odds_key or _("Not ranked")  # The reason would not fit.
        return SEPARATOR.join([short, *counter]), Tone.PLAIN

    def set_details_open(self, is_open: bool) -> None:
        self._session.preferences.change(details_open=is_open)

    def set_odds_key(self, text: str) -> None:
        self._odds_key = text
        self.refresh()

    def toggle_open(self) -> None:
        self._opened = not self.is_needed
        if not self._opened:
            self._session.adviser.dismiss()
            self._session.back_to_game()
            self._alerts = []
        self.refresh()

    def dismiss_alerts(self) -> None:
        self._alerts, self._opened = [], False
        self.refresh()

    def refresh(self) -> None:
        before = self.cards, self.signs, self.offers, self.is_needed
        session = self._session
        between_games = session.at_game and session.game.status is not Status.PLAYING
        self.cards, self.signs = self._cards(), self._signs()
        install = self.install_offer
        if (between_games or install.accepted) and (notice := install.notice):
            self.cards[Place.INSTALL] = notice
        self.offers = self._offers() if between_games else ()
        self.is_needed = bool(
            self._opened
            or self.cards.keys() & {Place.ALERT, Place.ADVICE}
            or (install.accepted and Place.INSTALL in self.cards)
            or not session.at_game
            or session.game.refusal
        )
        if before != (self.cards, self.signs, self.offers, self.is_needed):
            self.changed.emit()
        if Place.INSTALL in self.cards and (
            self.is_needed or not session.preferences.settings.compact
        ):
            install.note_shown()

    def _cards(self) -> dict[Place, Notice]:
        model, cards = self._session.active.model, {}
        if self._alerts:
            dismiss = Choice(_("Dismiss"), self.dismiss_alerts)
            cards[Place.ALERT] = Notice("", "\n\n".join(self._alerts), Tone.BAD, choices=[dismiss])
        if model.advice:
            cards[Place.ADVICE] = model.advice.notice
        if model.notice:
            cards[Place.NOTICE] = model.notice
        if self._session.at_game and not cards and (welcome := self._suggestions.welcome()):
            cards[Place.WELCOME] = welcome
        return cards

    def _offers(self) -> Sequence[Offer]:
        """Whoever keeps the figures open is a speed player, and may want to see more."""
        suggestions = self._suggestions
        wants_pace = self.details_open and self._session.game.status.is_over
        return [*([suggestions.pace_offer()] if wants_pace else []), *suggestions.offers]

    def _signs(self) -> list[str]:
        session, signs = self._session, [self._odds_key]
        if session.at_game and session.game.status is Status.PLAYING:
            signs.append(results.why_unranked(session.game.record, session.game.current.first_help))
            if session.preferences.settings.live_counter:
                signs.append(self._live_counter())
        return [sign for sign in signs if sign]

    @cached_property
    def _clicks(self) -> LiveClicks:
        from qtmines.core.clicks import LiveClicks

        return LiveClicks()

    def _live_counter(self) -> str:
        from qtmines.wording.figures import live_rows

        game = self._session.game
        rows = live_rows(self._clicks.of(game.game), game.clock_ms)
        return SEPARATOR.join(f"{row.name} {row.value}".replace(" ", "\xa0") for row in rows)

    def _follow_status(self) -> None:
        counts = self._session.preferences.settings.live_counter
        if counts or self._status is not self._session.game.status:
            self._status = self._session.game.status
            self.refresh()

    def _begin_afresh(self) -> None:
        self._opened = False

    def _alert(self, message: str) -> None:
        """Show a fault until the player dismisses it. The game goes on meanwhile."""
        if message not in self._alerts:
            self._alerts = [*self._alerts, message][-MOST_ALERTS:]
            self.refresh()
