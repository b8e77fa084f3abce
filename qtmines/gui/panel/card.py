"""A notice, drawn."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from qtmines.base.i18n import _
from qtmines.gui.panel.buttons import ButtonKind, ButtonRows, PanelButton
from qtmines.gui.session.notice import Notice, Tone
from qtmines.gui.style.badges import Picture
from qtmines.gui.style.frames import paint_box
from qtmines.gui.style.theme import Theme, blend
from qtmines.gui.style.widgets import Label


class Meter(QWidget):
    """A bar that fills, under a few words."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.shown: tuple[float, str] | None = None

    def present(self, shown: tuple[float, str] | None) -> None:
        self.shown, line = shown, self.fontMetrics().height()
        self.setVisible(shown is not None)
        if shown:
            self.setFixedHeight(round(1.7 * line) if shown[1] else line // 4)
            self.setAccessibleName(shown[1])
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        (share, text), colour = self.shown or (0, ""), self.theme.colour
        thickness = min(self.height(), round(0.45 * self.fontMetrics().height()))
        bar = QRectF(0, self.height() - thickness, self.width(), thickness)
        radius = 0 if self.theme.bevelled else thickness / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("text"))
            # By its baseline, because a line of Chinese is taller and would touch the bar.
            painter.drawText(0, self.fontMetrics().ascent(), text)
            painter.setPen(Qt.PenStyle.NoPen)
            for strength, width in ((0.2, bar.width()), (1, share * bar.width())):
                bar.setWidth(width)
                painter.setBrush(blend(colour("card"), colour("accent"), strength))
                painter.drawRoundedRect(bar, radius, radius)


class Card(QWidget):
    chosen = Signal()  # A button was used, and may be about to vanish with the focus.
    details_toggled = Signal(bool)

    def __init__(self, theme: Theme, font: QFont) -> None:
        super().__init__()
        self.setFont(font)
        self._theme = theme
        self.notice = Notice()
        self.title, self.text = Label(font, 1.2, bold=True), Label(font)
        self.figure, self.beside_figure = Label(font, 1.7, bold=True, wraps=False), Label(font)
        self.task, self.footnote = Label(font, 1.1, bold=True), Label(font, 0.92)
        self.buttons: list[PanelButton] = []
        self._picture = Picture(round(1.7 * self.fontMetrics().height()))
        self.meter = Meter(theme)
        self.awards: list[tuple[Picture, Label]] = []
        self._award_rows = QGridLayout()
        self._choices, self._details_row = ButtonRows(), ButtonRows()
        self.details = PanelButton(self._details_row, theme, ButtonKind.ROW)
        self.details.drops_down = True
        self.details.setCheckable(True)
        self.details.clicked.connect(self.details_toggled)
        self.details.toggled.connect(self._show_figures)
        self.figures: list[tuple[Label, Label]] = []
        self._table = QVBoxLayout()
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
        self._picture.present(theme, notice.picture)
        self._column.removeWidget(self._choices)
        self._column.insertWidget(1 if notice.paged else 6, self._choices)
        self.meter.theme = theme
        self.show_meter(notice)
        self._show_awards()
        self._show_choices()
        self._show_figures()
        self.update()

    def show_meter(self, notice: Notice) -> None:
        """Take a notice that differs only in its meter, which is quicker than `present`."""
        self.notice = notice
        self.meter.present(notice.meter)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, tone = self._theme.colour, self.notice.tone
        outline = blend(colour("line"), colour(tone), 0 if tone is Tone.PLAIN else 0.6)
        with QPainter(self) as painter:
            paint_box(self, painter, self._theme, colour("card"), QPen(outline, 1))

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
        self._table.setSpacing(2)
        column.addLayout(heading)
        column.addWidget(self.task)
        column.addWidget(self.text)
        column.addLayout(highlight)
        column.addWidget(self.meter)
        column.addLayout(self._award_rows)
        self._award_rows.setColumnStretch(1, 1)
        self._award_rows.setVerticalSpacing(line // 5)
        column.addWidget(self._choices)
        column.addWidget(self.footnote)
        column.addWidget(self._details_row)
        column.addLayout(self._table)

    def _show_awards(self) -> None:
        awards = self.notice.awards
        while len(self.awards) < len(awards):
            row = Picture(round(1.6 * self.fontMetrics().height())), Label(self.font())
            for column, widget in enumerate(row):
                self._award_rows.addWidget(widget, len(self.awards), column)
            self.awards.append(row)
        for index, (picture, label) in enumerate(self.awards):
            shown, text = awards[index] if index < len(awards) else ("", "")
            picture.present(self._theme, shown)
            label.present(text, self._theme.colour("text"))

    def _show_figures(self) -> None:
        self.details.theme = self._theme
        self.details.present(_("Details"))
        self._details_row.set_groups([self.details])
        self._details_row.setVisible(bool(self.notice.figures))
        figures = self.notice.figures if self.details.isChecked() else ()
        while len(self.figures) < len(figures):
            name, value = Label(self.font()), Label(self.font(), bold=True, wraps=False)
            self._table.addLayout(line := QHBoxLayout())  # One long value narrows no other name.
            line.addWidget(name, 1)
            line.addWidget(value)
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
