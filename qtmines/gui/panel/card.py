"""A notice, drawn."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from qtmines.base.i18n import _
from qtmines.gui.panel.buttons import ButtonKind, ButtonRows, PanelButton
from qtmines.gui.session.notice import Notice, Tone
from qtmines.gui.style import tiles
from qtmines.gui.style.theme import Theme, blend
from qtmines.gui.style.widgets import Label


class Card(QWidget):
    chosen = Signal()  # A button was used, and may be about to vanish with the focus.
    details_toggled = Signal(bool)

    def __init__(self, theme: Theme, font: QFont) -> None:
        super().__init__()
        self.setFont(font)
        self._theme = theme
        self.notice = Notice()
        self.title, self.text = Label(font, 1.3, bold=True), Label(font)
        self.figure, self.beside_figure = Label(font, 1.7, bold=True, wraps=False), Label(font)
        self.task, self.footnote = Label(font, 1.15, bold=True), Label(font, 0.92)
        self.buttons: list[PanelButton] = []
        self._picture = QLabel()
        self._choices, self._details_row = ButtonRows(), ButtonRows()
        self.details = PanelButton(self._details_row, theme, ButtonKind.ROW)
        self.details.drops_down = True
        self.details.setCheckable(True)
        self.details.clicked.connect(self.details_toggled)
        self.details.toggled.connect(self._show_figures)
        self.figures: list[tuple[Label, Label]] = []
        self._table = QGridLayout()
        self._lay_out()

    def present(self, notice: Notice, theme: Theme) -> None:
        self.notice, self._theme = notice, theme
        for label, text, colour in (
            (self.title, notice.title, notice.tone),
            (self.task, notice.task, "text"),
            (self.text, notice.text, "text"),
            (self.figure, notice.highlight[0], "text"),
            (self.beside_figure, notice.highlight[1], "muted"),
            (self.footnote, notice.footnote, "muted"),
        ):
            label.present(text, theme.colour(colour))
        self._picture.setVisible(bool(notice.picture))
        if notice.picture:
            side, ratio = round(1.6 * self.fontMetrics().height()), self.devicePixelRatioF()
            self._picture.setPixmap(tiles.pixmap(theme, notice.picture, side, ratio))
        self._column.removeWidget(self._choices)
        self._column.insertWidget(1 if notice.paged else 4, self._choices)
        self._show_choices()
        self._show_figures()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, tone = self._theme.colour, self.notice.tone
        radius = 0 if self._theme.bevelled else 0.6 * self.fontMetrics().height()
        outline = blend(colour("line"), colour(tone), 0 if tone is Tone.PLAIN else 0.6)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(outline, 1))
            painter.setBrush(colour("card"))
            area = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(area, radius, radius)

    def _lay_out(self) -> None:
        line = self.fontMetrics().height()
        padding = round(0.7 * line)
        column, heading, highlight = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        self._column = column
        column.setContentsMargins(padding, padding - 2, padding, padding)
        column.setSpacing(round(0.45 * line))
        heading.addWidget(self._picture)
        heading.addWidget(self.title, 1)
        highlight.addWidget(self.figure)
        highlight.addWidget(self.beside_figure, 1)
        self.beside_figure.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._table.setVerticalSpacing(2)
        self._table.setColumnStretch(0, 1)
        column.addLayout(heading)
        column.addWidget(self.task)
        column.addWidget(self.text)
        column.addLayout(highlight)
        column.addWidget(self._choices)
        column.addWidget(self.footnote)
        column.addWidget(self._details_row)
        column.addLayout(self._table)

    def _show_figures(self) -> None:
        self.details.theme = self._theme
        self.details.present(_("Details"))
        self._details_row.set_groups([self.details])
        self._details_row.setVisible(bool(self.notice.figures))
        figures = self.notice.figures if self.details.isChecked() else ()
        while len(self.figures) < len(figures):
            name, value = Label(self.font()), Label(self.font(), bold=True, wraps=False)
            self._table.addWidget(name, len(self.figures), 0)
            self._table.addWidget(value, len(self.figures), 1, Qt.AlignmentFlag.AlignRight)
            self.figures.append((name, value))
        for row, labels in enumerate(self.figures):
            *texts, tip = figures[row] if row < len(figures) else ("", "", "")
            for label, text, colour in zip(labels, texts, ("muted", "text"), strict=True):
                label.present(text, self._theme.colour(colour))
                label.setToolTip(tip)
        spoken = (f"{name}: {value}" for name, value, _tip in figures)
        self.details.setAccessibleDescription(". ".join(spoken))

    def _show_choices(self) -> None:
        choices = self.notice.choices
        while len(self.buttons) < len(choices):
            button = PanelButton(self._choices, self._theme)
            button.clicked.connect(self._choose)
            self.buttons.append(button)
        for button, choice in zip(self.buttons, choices, strict=False):
            button.theme, button.kind = (
                self._theme,
                ButtonKind.MAIN if choice.main else ButtonKind.PLAIN,
            )
            button.present(choice.label)
            button.setEnabled(choice.enabled)
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(choices))
        self._choices.setVisible(bool(choices))
        self._choices.set_groups(self.buttons[: len(choices)])

    def _choose(self) -> None:
        pairs = zip(self.buttons, self.notice.choices, strict=False)
        choice = next(choice for button, choice in pairs if button is self.sender())
        if not self.notice.paged:
            self.chosen.emit()
        choice.choose()
