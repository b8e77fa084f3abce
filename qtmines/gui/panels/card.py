"""A notice, drawn."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from qtmines.gui.models.notice import Notice
from qtmines.gui.style.small_widgets import plain_label
from qtmines.gui.style.theme import Theme

PADDING, RADIUS = 10, 8


def set_colour(label: QLabel, colour: QColor) -> None:
    palette = label.palette()
    palette.setColor(QPalette.ColorRole.WindowText, colour)
    label.setPalette(palette)


class Card(QWidget):
    chosen = Signal()  # A button was used, and may be about to vanish with the focus.

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.notice = Notice()
        self.title, self.text = plain_label(bold=True, scale=1.3), plain_label()
        self.footnote = plain_label(scale=0.92)
        self.buttons: list[QPushButton] = []
        self._figures: list[tuple[QLabel, QLabel]] = []
        self._table, self._choices = QGridLayout(), QGridLayout()
        self._table.setVerticalSpacing(1)
        self._table.setColumnStretch(0, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(PADDING + 2, PADDING, PADDING + 2, PADDING + 2)
        column.setSpacing(6)
        column.addWidget(self.title)
        column.addWidget(self.text)
        column.addLayout(self._table)
        column.addWidget(self.footnote)
        column.addLayout(self._choices)

    def present(self, notice: Notice, theme: Theme) -> None:
        self.notice, self._theme = notice, theme
        for label, text, colour in (
            (self.title, notice.title, notice.tone),
            (self.text, notice.text, "text"),
            (self.footnote, notice.footnote, "muted"),
        ):
            label.setText(text)
            label.setVisible(bool(text))
            set_colour(label, theme.colour(colour))
        self._show_figures()
        self._show_choices()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self._theme.colour(self.notice.tone), 1.5))
            painter.setBrush(self._theme.colour("card"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), RADIUS, RADIUS)

    def _show_figures(self) -> None:
        figures = self.notice.figures
        while len(self._figures) < len(figures):
            name, value = plain_label(), plain_label(bold=True)
            value.setWordWrap(False)
            value.setMinimumWidth(0)
            self._table.addWidget(name, len(self._figures), 0)
            self._table.addWidget(value, len(self._figures), 1, Qt.AlignmentFlag.AlignRight)
            self._figures.append((name, value))
        for row, labels in enumerate(self._figures):
            texts = figures[row] if row < len(figures) else ("", "")
            for label, text, colour in zip(labels, texts, ("muted", "text"), strict=True):
                label.setText(text)
                label.setVisible(bool(text))
                set_colour(label, self._theme.colour(colour))

    def _show_choices(self) -> None:
        choices = self.notice.choices
        while len(self.buttons) < len(choices):
            button = QPushButton(self)
            button.setAutoDefault(True)  # So that Enter presses it.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(self._choose)
            self.buttons.append(button)
        for index, button in enumerate(self.buttons):
            self._choices.removeWidget(button)
            button.setText(choices[index].label.replace("&", "&&") if index < len(choices) else "")
            button.setVisible(index < len(choices))
        # Two to a row where both fit, which depends on the language.
        half = (self.width() - 2 * PADDING - 10) // 2
        row, waiting = 0, self.buttons[: len(choices)]
        while waiting:
            pair = len(waiting) > 1 and all(one.sizeHint().width() <= half for one in waiting[:2])
            for column in range(2 if pair else 1):
                self._choices.addWidget(waiting.pop(0), row, column, 1, 1 if pair else 2)
            row += 1

    def _choose(self) -> None:
        pairs = zip(self.buttons, self.notice.choices, strict=False)
        choice = next(choice for button, choice in pairs if button is self.sender())
        self.chosen.emit()
        choice.choose()
