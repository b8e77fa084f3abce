"""The column beside the board. Its width is fixed, so nothing said in it moves a cell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QToolButton, QVBoxLayout, QWidget

from qtmines.core.i18n import _
from qtmines.gui.models.board_model import ActiveBoard
from qtmines.gui.models.notice import Choice, Notice, Tone
from qtmines.gui.panels.header import Header
from qtmines.gui.style.theme import Theme

if TYPE_CHECKING:
    from qtmines.gui.panels.card import Card

MIN_WIDTH, WIDTH_IN_LINES = 272, 18
MOST_ALERTS = 3
ALERT, ADVICE, NOTICE = range(3)


class SidePanel(QWidget):
    chosen = Signal()

    def __init__(self, active: ActiveBoard, theme: Theme) -> None:
        super().__init__()
        self._active, self._theme = active, theme
        self._alerts: list[str] = []
        self.cards: dict[int, Card] = {}  # Made when first needed, to keep the launch short.
        self.setFixedWidth(max(MIN_WIDTH, WIDTH_IN_LINES * self.fontMetrics().height()))
        self.header = Header(active, theme, self.width())
        self.flag_switch = QToolButton(self)
        self.flag_switch.hide()
        self.flag_switch.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.flag_switch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.flag_switch.setFixedSize(self.width(), 40)
        sheet = QWidget()
        self._column = QVBoxLayout(sheet)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addStretch()
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(sheet)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.header)
        layout.addWidget(self.scroller, 1)
        layout.addWidget(self.flag_switch)
        active.advice_changed.connect(self._show_cards)
        active.notice_changed.connect(self._show_cards)

    def restyle(self, theme: Theme) -> None:
        self._theme = theme
        self.header.restyle(theme)
        for card in self.cards.values():
            card.present(card.notice, theme)

    def alert(self, message: str) -> None:
        """Show a fault until the player dismisses it. The game goes on meanwhile."""
        if message not in self._alerts:
            self._alerts = [*self._alerts, message][-MOST_ALERTS:]
            self._show_cards()

    def dismiss_alerts(self) -> None:
        self._alerts = []
        self._show_cards()

    def _show_cards(self) -> None:
        model, alert = self._active.model, None
        if self._alerts:
            dismiss = Choice(_("Dismiss"), self.dismiss_alerts)
            alert = Notice(text="\n\n".join(self._alerts), tone=Tone.BAD, choices=[dismiss])
        advice = model.advice.notice if model.advice else None
        for place, notice in ((ALERT, alert), (ADVICE, advice), (NOTICE, model.notice)):
            if notice is not None:
                card = self.cards.get(place) or self._add_card(place)
                if notice != card.notice or card.isHidden():
                    card.present(notice, self._theme)
                    card.show()
                    self.scroller.verticalScrollBar().setValue(0)
            elif place in self.cards:
                self.cards[place].hide()

    def _add_card(self, place: int) -> Card:
        from qtmines.gui.panels.card import Card

        card = Card(self._theme)
        card.resize(self.width(), card.height())
        card.chosen.connect(self.chosen)
        self._column.insertWidget(sum(other < place for other in self.cards), card)
        self.cards[place] = card
        return card
