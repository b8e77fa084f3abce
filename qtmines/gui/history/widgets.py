"""The small widgets that the statistics are laid out with. All colours are the palette's."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import shiboken6
from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from qtmines.base.i18n import _
from qtmines.gui.style.widgets import plain_label
from qtmines.wording import terms

T = TypeVar("T")
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def ink(palette: QPalette, strength: float) -> QColor:
    """Return the text colour, thinned so that the background shows through."""
    colour = palette.color(QPalette.ColorRole.Text)
    colour.setAlphaF(strength)
    return colour


def accent(palette: QPalette) -> QColor:
    # Unlike the highlight, a link's colour has to stand out against the background.
    return palette.color(QPalette.ColorRole.Link)


def label(text: str = "", scale: float = 1, bold: bool = False, wrap: bool = False) -> QLabel:
    made = plain_label(bold, scale)
    made.setText(text)
    made.setForegroundRole(QPalette.ColorRole.Text)
    if not wrap:
        made.setWordWrap(False)
        made.setMinimumWidth(0)
    return made


def empty_out(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        shiboken6.delete(item)  # PySide would leak it.


def list_like(table: QTableView, name: str) -> None:
    """Give a table the look of a list, and let Tab leave it."""
    table.setAccessibleName(name)
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setAlternatingRowColors(True)
    table.setTabKeyNavigation(False)
    table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(round(table.fontMetrics().height() * 1.7))
    table.horizontalHeader().setHighlightSections(False)


class Chooser(QComboBox, Generic[T]):
    """A drop-down list of Python values, which Qt's own item data would convert."""

    def __init__(self, name: str) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setAccessibleName(name)
        self._values: list[T] = []

    def add_to(self, row: QBoxLayout) -> None:
        caption = QLabel(self.accessibleName())
        caption.setBuddy(self)
        row.addWidget(caption)
        row.addWidget(self)
        row.addSpacing(12)

    def offer(self, choices: Sequence[tuple[str, T]]) -> None:
        """Replace the choices without a signal, and keep the current one if it is among them."""
        values = [value for _name, value in choices]
        if values != self._values:
            current = self.value() if self._values else values[0]
            with QSignalBlocker(self):
                self._values = values
                self.clear()
                self.addItems([name for name, _value in choices])
                self.choose(current if current in values else values[0])

    def choose(self, value: T) -> None:
        self.setCurrentIndex(self._values.index(value))

    def value(self) -> T:
        return self._values[self.currentIndex()]


class Placeholder(QWidget):
    """A few words in the middle of a window that has nothing else to show."""

    def __init__(self) -> None:
        super().__init__()
        self._heading, self._text = label(scale=1.6, bold=True, wrap=True), label(wrap=True)
        grid = QGridLayout(self)
        grid.addWidget(_RisingBars(), 1, 1, Qt.AlignmentFlag.AlignCenter)
        for row, line in enumerate((self._heading, self._text), 2):
            line.setForegroundRole(QPalette.ColorRole.WindowText)
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
            grid.addWidget(line, row, 1)
        grid.setVerticalSpacing(14)
        for column, stretch in enumerate((2, 3, 2)):
            grid.setColumnStretch(column, stretch)
        grid.setRowStretch(0, 2)
        grid.setRowStretch(4, 3)

    def show_text(self, heading: str, text: str) -> None:
        self._heading.setText(heading)
        self._text.setText(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(heading)
        self.setAccessibleDescription(text)


class _RisingBars(QWidget):
    HEIGHTS = (26, 44, 34, 64)

    def sizeHint(self) -> QSize:
        return QSize(24 * len(self.HEIGHTS), max(self.HEIGHTS))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink(self.palette(), 0.2))
            for place, height in enumerate(self.HEIGHTS):
                bar = QRectF(24 * place + 3, self.height() - height, 18, height)
                painter.drawRoundedRect(bar, 4, 4)


class Panel(QFrame):
    """A titled panel. Its content goes into `body`."""

    def __init__(self, title: str, bold: bool = True) -> None:
        super().__init__()
        self._title = label(bold=bold, wrap=True)
        self.set_title(title)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(14, 10, 14, 10)
        self.heading = QHBoxLayout()
        self.heading.addWidget(self._title, 1)
        self.body.addLayout(self.heading)

    def set_title(self, title: str) -> None:
        self._title.setText(title)
        self.setAccessibleName(title)

    def read_out(self, content: str) -> None:
        """Make the panel a stop for Tab, at which a screen reader says its title and this."""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        name = _("{title}: {content}").format(title=self._title.text(), content=content)
        self.setAccessibleName(name)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            focus, plain = QPen(accent(self.palette()), 2), QPen(self.palette().mid().color())
            painter.setPen(focus if self.hasFocus() else plain)
            painter.setBrush(self.palette().base())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)


class FigurePanel(Panel):
    """One large number."""

    def __init__(self, title: str) -> None:
        super().__init__(title, bold=False)
        self._figure = label(scale=2, bold=True)
        self.body.setSpacing(0)
        self.body.addStretch()
        self.body.addWidget(self._figure)

    def show_figure(self, figure: str) -> None:
        self._figure.setText(figure)
        self.read_out(figure)


class BarsPanel(Panel):
    """Counts that make up a whole, each with its name, its bar and its figures."""

    def __init__(self, title: str, when_empty: str) -> None:
        super().__init__(title)
        self._empty = label(when_empty, wrap=True)
        self._grid = QGridLayout()
        self._grid.setColumnStretch(1, 1)
        self._grid.setHorizontalSpacing(12)
        self.body.addWidget(self._empty)
        self.body.addLayout(self._grid)
        self.body.addStretch()

    def show_counts(self, counts: Sequence[tuple[str, int]]) -> None:
        empty_out(self._grid)
        total = sum(count for _name, count in counts)
        self._empty.setVisible(not total)
        lines = []
        for row, (name, count) in enumerate(counts if total else ()):
            lines.append(f"{name}: {count} ({terms.percent(count / total)})")
            self._grid.addWidget(label(name), row, 0)
            self._grid.addWidget(_Bar(count / total), row, 1)
            self._grid.addWidget(label(str(count), bold=True), row, 2, RIGHT)
            self._grid.addWidget(label(terms.percent(count / total)), row, 3, RIGHT)
        self.read_out("; ".join(lines) or self._empty.text())


class _Bar(QWidget):
    THICKNESS = 8

    def __init__(self, share: float) -> None:
        super().__init__()
        self._share = share

    def minimumSizeHint(self) -> QSize:
        return QSize(40, self.THICKNESS)

    def paintEvent(self, event: QPaintEvent) -> None:
        thickness, width = self.THICKNESS, self.width()
        top = (self.height() - thickness) / 2
        lengths = [(ink(self.palette(), 0.12), float(width))]
        if self._share:
            lengths.append((accent(self.palette()), max(thickness, width * self._share)))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, length in lengths:
                painter.setBrush(colour)
                bar = QRectF(0, top, length, thickness)
                painter.drawRoundedRect(bar, thickness / 2, thickness / 2)
