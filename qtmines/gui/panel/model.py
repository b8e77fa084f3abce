"""What the panel shows just now, and the one line that stands for it in a compact window."""

from collections.abc import Sequence
from enum import IntEnum, auto

from PySide6.QtCore import QObject, Signal

from qtmines.base.i18n import _
from qtmines.gui.session.notice import SEPARATOR, Boxes, Choice, Notice, Offer, Tone
from qtmines.gui.session.session import Session

MOST_ALERTS = 3


class Place(IntEnum):
    """The cards, from the top."""

    ALERT = auto()
    PENCIL = auto()
    ADVICE = auto()
    NOTICE = auto()
    RUNNING_ADVICE = auto()
    STANDBY = auto()
    ASIDE = auto()


class PanelModel(QObject):
    changed = Signal()
    aside_seen = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._preferences = session, session.preferences
        self.cards: dict[Place, Notice] = {}
        self.signs: Sequence[str] = ()  # Small lines under the controls.
        self.offers: Sequence[Offer] = ()
        self.boxes: Boxes | None = None
        self.is_needed = False  # Whether even a compact window must show the panel.
        self._alerts: list[str] = []
        self._odds_key = ""
        self._pencil = False
        self._opened = False  # By a click on the line, until the next game.
        self._aside: Notice | None = None
        self._aside_is_urgent = False
        active = session.active
        for signal in (active.advice_changed, active.notice_changed, active.extras_changed):
            signal.connect(self.refresh)
        active.board_reset.connect(self.refresh)
        session.current.began.connect(self._begin_afresh)
        session.preferences.changed.connect(self.refresh)
        session.alerted.connect(self._alert)
        session.alert_outdated.connect(self._drop_alert)
        self.refresh()

    @property
    def details_open(self) -> bool:
        return self._preferences.settings.details_open

    @property
    def line(self) -> tuple[str, Tone]:
        notice = self.cards.get(Place.NOTICE)
        if self._pencil:
            return _("Pencil"), Tone.PLAIN
        if notice and self._session.at_game:
            return notice.summary or notice.title or notice.text, notice.summary_tone or notice.tone
        extras = self._session.model.extras
        if extras.line:
            return extras.line, Tone.PLAIN
        short = _("Not ranked") if extras.unranked else ""  # The reason would not fit.
        return SEPARATOR.join(filter(None, [self._odds_key or short, extras.counter])), Tone.PLAIN

    def set_aside(self, notice: Notice | None, urgent: bool) -> None:
        """Show a card about qtmines itself. Unless it is urgent, it waits for a game to end."""
        self._aside, self._aside_is_urgent = notice, urgent
        self.refresh()

    def set_details_open(self, is_open: bool) -> None:
        self._preferences.change(details_open=is_open)

    def set_odds_key(self, text: str) -> None:
        self._odds_key = text
        self.refresh()

    def set_pencil(self, in_hand: bool) -> None:
        self._pencil = in_hand
        self.refresh()

    def toggle_open(self) -> None:
        self._opened = not self.is_needed
        if not (self._opened or self._session.model.extras.line):
            self._session.adviser.dismiss()
            self._session.back_to_game()
            self._alerts = []
        self.refresh()

    def dismiss_alerts(self) -> None:
        self._alerts, self._opened = [], False
        self.refresh()

    def refresh(self) -> None:
        before = self.cards, self.signs, self.offers, self.boxes, self.is_needed
        extras = self._session.model.extras
        self.cards, self.offers, self.boxes = self._cards(), extras.offers, extras.boxes
        self.signs = [sign for sign in (self._odds_key, extras.unranked, extras.counter) if sign]
        if self._aside and (extras.between_games or self._aside_is_urgent):
            self.cards[Place.ASIDE] = self._aside
        self.is_needed = bool(
            self._opened
            or Place.ALERT in self.cards
            or (Place.ADVICE in self.cards and not extras.line)
            or (self._aside and self._aside_is_urgent)
            or extras.needs_panel
        )
        if before != (self.cards, self.signs, self.offers, self.boxes, self.is_needed):
            self.changed.emit()
        if Place.ASIDE in self.cards and (self.is_needed or not self._preferences.settings.compact):
            self.aside_seen.emit()

    def _cards(self) -> dict[Place, Notice]:
        model, cards = self._session.model, {}
        if self._alerts:
            dismiss = Choice(_("Dismiss"), self.dismiss_alerts)
            cards[Place.ALERT] = Notice("", "\n\n".join(self._alerts), Tone.BAD, choices=[dismiss])
        if self._pencil:
            cards[Place.PENCIL] = self._pencil_card()
        if model.advice:
            place = Place.RUNNING_ADVICE if model.extras.advice_runs else Place.ADVICE
            cards[place] = model.advice.notice
        if model.notice:
            cards[Place.NOTICE] = model.notice
        if model.extras.standby and not cards:
            cards[Place.STANDBY] = model.extras.standby
        return cards

    def _pencil_card(self) -> Notice:
        text = _("Try a case: click to mark a cell as safe, right-click to mark it as a mine.")
        return Notice(
            _("Pencil"),
            text,
            picture="pencil",
            footnote=_("The marks have no effect on the game."),
            choices=[
                Choice(_("Keep the marks"), self._put_pencil_down),
                Choice(_("Clear them"), self._clear_pencil),
            ],
        )

    def _put_pencil_down(self) -> None:
        self._session.run("pencil")

    def _clear_pencil(self) -> None:
        self._session.run("clear-pencil")

    def _begin_afresh(self) -> None:
        self._opened = False
        self.refresh()

    def _alert(self, message: str) -> None:
        """Show a fault until the player dismisses it. The game goes on meanwhile."""
        if message not in self._alerts:
            self._alerts = [*self._alerts, message][-MOST_ALERTS:]
            self.refresh()

    def _drop_alert(self, message: str) -> None:
        if message in self._alerts:
            self._alerts.remove(message)
            self.refresh()
