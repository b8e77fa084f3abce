"""What stands beside or below the board: the controls, the cards, and what to do next."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QScrollArea, QVBoxLayout, QWidget

from qtmines.gui.panel.buttons import ButtonKind, ButtonRows, PanelButton
from qtmines.gui.panel.controls import Controls
from qtmines.gui.panel.model import PanelModel, Place
from qtmines.gui.session.notice import Notice, Offer
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.widgets import SLIM_SCROLL_BAR, Label, panel_font

if TYPE_CHECKING:
    from qtmines.gui.panel.card import Card

GAP = 8
TWO_COLUMNS_IN_LINES = 36  # From this width, in line heights, the offers stand beside the cards.


class SidePanel(QWidget):
    chosen = Signal()  # A button was used, and may be about to vanish with the focus.

    def __init__(self, model: PanelModel, controls: Controls, theme: Theme) -> None:
        super().__init__()
        self._model, self._theme, self.controls = model, theme, controls
        self.setFont(panel_font())
        self.cards: dict[Place, Card] = {}  # Made when first needed, to keep the launch short.
        self.offers: list[PanelButton] = []
        self.signs = Label(self.font())
        self._tools: QWidget | None = None
        self._shown_offers: Sequence[Offer] = ()
        self._fitting: list[PanelButton] | None = None
        self._offer_rows = ButtonRows(gap=0)
        self._lay_out()
        model.changed.connect(self._follow)
        self._follow()

    def restyle(self, theme: Theme) -> None:
        self._theme = theme
        self._show_offers(self._model.offers)
        self.controls.restyle(theme)
        for card in self.cards.values():
            card.present(card.notice, theme)
        self._follow()

    def set_font(self, font: QFont) -> None:
        if font.pointSizeF() != self.font().pointSizeF():
            for widget in (self, self.signs):
                widget.setFont(font)
            while self.cards:
                card = self.cards.popitem()[1]
                card.hide()
                card.deleteLater()
            self.restyle(self._theme)

    def set_tools(self, tools: QWidget | None) -> None:
        """Show the active model's own widget under or beside the cards. The caller owns it."""
        self._tools = tools
        if tools:
            self._second_column.insertWidget(0, tools)
        self._choose_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.controls.fit(self.width(), below_board=self.width() > 1.15 * self.height())
        self._choose_columns()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._fit_offers()
        return False

    def _fit_offers(self) -> None:
        """Leave out the last offers if that saves scrolling. The first is never left out."""
        buttons, width = self.offers[: len(self._shown_offers)], self.scroller.width()
        above = [self._tools] if self._tools else []
        if self._columns.direction() == QBoxLayout.Direction.TopToBottom:
            above += self.cards.values()
        room = self.scroller.height() - sum(
            part.heightForWidth(width) + GAP for part in above if buttons and not part.isHidden()
        )
        bottoms = accumulate(button.height_for(self._offer_rows.width()) for button in buttons)
        fitting = buttons[: sum(bottom <= room for bottom in bottoms)] or buttons
        if fitting != self._fitting:
            self._fitting = fitting
            for button in self.offers:
                button.setVisible(button in fitting)
            self._offer_rows.set_groups(fitting)

    def _choose_columns(self) -> None:
        has_both = bool(self._model.cards and (self._shown_offers or self._tools))
        wide = has_both and self.width() >= TWO_COLUMNS_IN_LINES * self.fontMetrics().height()
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        self._columns.setDirection(across if wide else down)
        for index, stretch in enumerate((3, 2) if wide else (0, 1)):
            self._columns.setStretch(index, stretch)

    def _lay_out(self) -> None:
        sheet, self._card_column, self._second_column = QWidget(), QVBoxLayout(), QVBoxLayout()
        self._columns = QBoxLayout(QBoxLayout.Direction.TopToBottom, sheet)
        self._columns.addLayout(self._card_column)
        self._columns.addLayout(self._second_column, 1)
        self._second_column.addWidget(self._offer_rows)
        self._second_column.addStretch()
        self._card_column.addStretch()  # Aligning it instead would cut a card whose text wraps.
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(sheet)
        self.scroller.verticalScrollBar().rangeChanged.connect(self._clear_scroll_bar)
        whole = QVBoxLayout(self)
        whole.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        whole.addWidget(self.controls)
        whole.addWidget(self.signs)
        whole.addWidget(self.scroller, 1)
        for layout in (whole, self._columns, self._card_column, self._second_column):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(GAP)
        for part in (sheet, self.scroller):
            part.installEventFilter(self)

    def _clear_scroll_bar(self, least: int, most: int) -> None:
        self._columns.setContentsMargins(0, 0, GAP // 2 * bool(most), 0)
        if most and not self.scroller.verticalScrollBar().styleSheet():
            self.scroller.verticalScrollBar().setStyleSheet(SLIM_SCROLL_BAR)

    def _follow(self) -> None:
        model, focused = self._model, self.window().focusWidget()
        was_here = focused and focused.isVisible() and self.scroller.isAncestorOf(focused)
        if model.boxes != self.controls.boxes:
            self.controls.show_boxes(model.boxes)
        self.signs.present("\n".join(model.signs), self._theme.colour("text"))
        for place in Place:
            self._show_card(place, model.cards.get(place))
        if model.offers != self._shown_offers:
            self._show_offers(model.offers)
        self._choose_columns()
        if focused and was_here and not focused.isVisible():
            self.chosen.emit()  # Qt would leave the focus on whichever button comes next.

    def _show_card(self, place: Place, notice: Notice | None) -> None:
        if notice is None:
            if place in self.cards:
                self.cards[place].hide()
            return
        card = self.cards.get(place) or self._add_card(place)
        card.details.setChecked(self._model.details_open)
        if notice._replace(meter=card.notice.meter) == card.notice and not card.isHidden():
            card.show_meter(notice)
        else:
            card.present(notice, self._theme)
            card.show()
            self.scroller.verticalScrollBar().setValue(0)

    def _add_card(self, place: Place) -> Card:
        from qtmines.gui.panel.card import Card

        card = Card(self._theme, self.font())
        card.chosen.connect(self.chosen)
        card.details_toggled.connect(self._model.set_details_open)
        self._card_column.insertWidget(sum(other < place for other in self.cards), card)
        self.cards[place] = card
        return card

    def _show_offers(self, offers: Sequence[Offer]) -> None:
        self._shown_offers = offers
        while len(self.offers) < len(offers):
            button = PanelButton(self._offer_rows, self._theme, ButtonKind.ROW)
            button.clicked.connect(partial(self._take_offer, len(self.offers)))
            self.offers.append(button)
        for button, offer in zip(self.offers, offers, strict=False):
            button.theme = self._theme
            button.kind = ButtonKind.TILE if offer.note else ButtonKind.ROW
            button.is_switch = offer.is_on is not None
            button.setCheckable(button.is_switch)
            button.setChecked(bool(offer.is_on))
            button.present(offer.label, offer.picture, offer.aside, offer.note)
        self._fitting = None  # Their heights may have changed.
        self._fit_offers()

    def _take_offer(self, index: int) -> None:
        offer = self._shown_offers[index]
        if offer.is_on is None:  # A switch stays, and keeps the focus.
            self.chosen.emit()
        offer.choose()
