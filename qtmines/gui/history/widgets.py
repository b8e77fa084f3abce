"""The small widgets that the statistics are laid out with, painted like the board and its panel."""

from collections.abc import Sequence
from functools import cache
from typing import Generic, TypeVar

import shiboken6
from PySide6.QtCore import QPointF, QRect, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDialog,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QTabBar,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from qtmines.base.i18n import _
from qtmines.gui.style.frames import paint_bevel, paint_box
from qtmines.gui.style.theme import LIGHT, Theme, blend, ink_for, load_theme
from qtmines.gui.style.widgets import plain_label, scaled
from qtmines.wording import terms

T = TypeVar("T")
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_LABELLED = CENTRE | Qt.TextFlag.TextShowMnemonic


class ThemedDialog(QDialog):
    """The widgets of this file take their theme from such a window, whenever they paint."""

    theme: Theme | None = None

    def restyle(self, theme: Theme) -> None:
        self.theme = theme
        self.update()


def theme_of(widget: QWidget) -> Theme:
    window = widget.window()
    return (window.theme if isinstance(window, ThemedDialog) else None) or _default_theme()


@cache
def _default_theme() -> Theme:
    return load_theme(LIGHT)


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


def aside(text: str = "", wrap: bool = True) -> QLabel:
    made = label(text, wrap=wrap)
    made.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return made


def empty_out(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        shiboken6.delete(item)  # PySide would leak it.


def _paint_ground(painter: QPainter, widget: QWidget, fill: QColor) -> None:
    """Paint a box that shows the focus, and leave the pen in the colour of text."""
    theme = theme_of(widget)
    edge = QPen(theme.colour("accent"), 2) if widget.hasFocus() else QPen(theme.colour("line"), 1)
    paint_box(widget, painter, theme, fill, edge)
    painter.setPen(theme.colour("text"))


def paint_tile(
    painter: QPainter, theme: Theme, area: QRect, covered: bool, focus: bool = False
) -> None:
    """Paint a cell of any width, and leave the pen in a colour that can be read on it."""
    colour, depth = theme.colour, max(min(area.height() // 14, 3), 1)
    fill = colour("covered" if covered else "open")
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, not theme.bevelled)
    painter.setPen(Qt.PenStyle.NoPen if covered else QPen(colour("line"), 1))
    painter.setBrush(fill)
    if theme.bevelled:
        painter.drawRect(area.adjusted(0, 0, int(covered) - 1, int(covered) - 1))
        if covered:
            paint_bevel(painter, theme, area.adjusted(0, 0, -1, -1), depth, raised=True)
    else:
        face, radius = QRectF(area).adjusted(1.5, 1.5, -1.5, -1.5), min(area.height() / 6, 7)
        if covered:
            painter.setBrush(colour("covered-edge"))
            painter.drawRoundedRect(face, radius, radius)
            painter.setBrush(fill)
        painter.drawRoundedRect(face.adjusted(0, 0, 0, -depth * covered), radius, radius)
    if focus:
        painter.setPen(QPen(ink_for(fill) if covered else colour("accent"), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(area.adjusted(3, 3, -3, -3), 3, 3)
    painter.setPen(ink_for(fill) if covered else colour("text"))


def paint_arrow(painter: QPainter, centre: QPointF, line: int, down: bool = True) -> None:
    """`line` is the height of the text beside it."""
    reach = 0.22 * line
    drop = reach / 2 if down else -reach / 2
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(painter.pen().color(), line / 11, c=Qt.PenCapStyle.RoundCap))
    for across in (-reach, reach):
        painter.drawLine(centre + QPointF(across, -drop), centre + QPointF(0, drop))


def _paint_control(painter: QPainter, control: QWidget, pressed: bool = False) -> None:
    theme = theme_of(control)
    lit = (0.22 if pressed else 0.1 * control.underMouse()) * control.isEnabled()
    fill = blend(theme.colour("card"), theme.colour("accent"), lit)
    _paint_ground(painter, control, fill)
    painter.setOpacity(1 if control.isEnabled() else 0.4)


def _control_size(control: QWidget, texts: Sequence[str], lines_beside: float) -> QSize:
    metrics = control.fontMetrics()
    width = max(map(metrics.horizontalAdvance, texts), default=0)
    return QSize(width + round(lines_beside * metrics.height()), round(1.9 * metrics.height()))


class Button(QPushButton):
    def __init__(self, text: str) -> None:
        super().__init__(text, autoDefault=False)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def sizeHint(self) -> QSize:
        return _control_size(self, [self.text()], 1.6)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _paint_control(painter, self, self.isDown())
            painter.drawText(self.rect(), _LABELLED, self.text())


class TileButton(QPushButton):
    """An open cell with a figure in the colour of the board's `number`."""

    def __init__(self, text: str, number: int) -> None:
        super().__init__(text, autoDefault=False)
        self._colour = f"number-{number}"
        self.setFont(scaled(self.font(), 1.2, bold=True))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = theme_of(self)
        with QPainter(self) as painter:
            paint_tile(painter, theme, self.rect(), False, self.hasFocus() or self.underMouse())
            painter.setPen(theme.colour(self._colour))
            painter.drawText(self.rect(), CENTRE, self.text())


class CoveredTile(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_tile(painter, theme_of(self), self.rect(), covered=True)


class Chooser(QComboBox, Generic[T]):
    """A drop-down list of Python values, which Qt's own item data would convert."""

    def __init__(self, name: str) -> None:
        super().__init__(maxVisibleItems=24)
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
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
            self.updateGeometry()

    def choose(self, value: T) -> None:
        self.setCurrentIndex(self._values.index(value))

    def value(self) -> T:
        return self._values[self.currentIndex()]

    def sizeHint(self) -> QSize:
        return _control_size(self, list(map(self.itemText, range(self.count()))), 2.4)

    def minimumSizeHint(self) -> QSize:
        return _control_size(self, [], 5).boundedTo(self.sizeHint())

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        line = metrics.height()
        room = self.rect().adjusted(round(0.6 * line), 0, -round(1.5 * line), 0)
        with QPainter(self) as painter:
            _paint_control(painter, self)
            text = metrics.elidedText(self.currentText(), Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, LEFT, text)
            paint_arrow(painter, QPointF(self.width() - 0.9 * line, self.height() / 2), line)


class Tabs(QTabWidget):
    """Its tabs are cells, of which the chosen one is open."""

    def __init__(self) -> None:
        super().__init__()
        self.setTabBar(_TileBar())
        self.setDocumentMode(True)
        self.tabBar().setDrawBase(False)
        self.tabBar().setExpanding(True)


class _TileBar(QTabBar):
    def tabSizeHint(self, index: int) -> QSize:
        metrics = QFontMetrics(self._font())
        line = metrics.height()
        return QSize(metrics.horizontalAdvance(self.tabText(index)) + 3 * line, round(2.2 * line))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = theme_of(self)
        with QPainter(self) as painter:
            painter.setFont(self._font())
            for index in range(self.count()):
                area, is_open = self.tabRect(index), index == self.currentIndex()
                paint_tile(painter, theme, area, not is_open, is_open and self.hasFocus())
                if is_open:
                    painter.setPen(theme.colour(f"number-{index + 1}"))
                painter.drawText(area, _LABELLED, self.tabText(index))

    def _font(self) -> QFont:
        return scaled(self.font(), 1.1, bold=True)


class Picture(QWidget):
    """One of the theme's pictures, on an open cell."""

    def __init__(self, name: str, lines: float) -> None:
        super().__init__()
        self.name = name
        side = round(lines * self.fontMetrics().height())
        self.setFixedSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for name in ("open", self.name):
                theme_of(self).draw(painter, name, QRectF(self.rect()))


def emblem() -> QWidget:
    """Return a few cells, to head a page that has little on it."""
    row = QHBoxLayout(cells := QWidget())
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(0)
    for name in ("number-1", "number-2", "flag", "covered"):
        row.addWidget(Picture(name, 3.5))
    return cells


class Placeholder(QWidget):
    """A few words in the middle of a window that has nothing else to show."""

    def __init__(self) -> None:
        super().__init__()
        self._heading, self._text = label(scale=1.6, bold=True, wrap=True), label(wrap=True)
        grid = QGridLayout(self)
        grid.addWidget(emblem(), 1, 1, CENTRE)
        for row, line in enumerate((self._heading, self._text), 2):
            line.setAlignment(CENTRE)
            grid.addWidget(line, row, 1)
        self.retry = Button(_("Try again"))
        self.bring = Button(_("Import replays…"))
        for button in (self.retry, self.bring):  # Only one of them shows at a time.
            grid.addWidget(button, 4, 1, CENTRE)
        grid.setVerticalSpacing(14)
        for column, stretch in enumerate((2, 3, 2)):
            grid.setColumnStretch(column, stretch)
        grid.setRowStretch(0, 2)
        grid.setRowStretch(5, 3)

    def show_text(self, heading: str, text: str) -> None:
        self._heading.setText(heading)
        self._text.setText(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(heading)
        self.setAccessibleDescription(text)


class Panel(QFrame):
    """A titled card. Its content goes into `body`."""

    def __init__(self, title: str, bold: bool = True) -> None:
        super().__init__()
        self._title = label(scale=1.1, bold=True, wrap=True) if bold else aside()
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(14, 10, 14, 10)
        self.heading = QHBoxLayout()
        self.heading.addWidget(self._title, 1)
        self.body.addLayout(self.heading)
        self.set_title(title)

    def set_title(self, title: str) -> None:
        self._title.setText(title)
        self._title.setVisible(bool(title))
        self.setAccessibleName(title)

    def read_out(self, content: str) -> None:
        """Make the panel a stop for Tab, at which a screen reader says its title and this."""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        name = _("{title}: {content}").format(title=self._title.text(), content=content)
        self.setAccessibleName(name)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = theme_of(self)
        with QPainter(self) as painter:
            _paint_ground(painter, self, theme.colour("card"))
            if theme.bevelled and not self.hasFocus():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                paint_bevel(painter, theme, self.rect().adjusted(0, 0, -1, -1), 2, raised=False)


class FigurePanel(Panel):
    """One large figure, in the colour of the board's `number`, and perhaps a line after it."""

    def __init__(self, title: str, number: int) -> None:
        super().__init__(title, bold=False)
        self._figure, self._note = _Figure(number), label(wrap=True)
        row = QHBoxLayout()
        row.setSpacing(12)
        row.addWidget(self._figure)
        row.addWidget(self._note, 1)
        self.body.setSpacing(0)
        self.body.addStretch()
        self.body.addLayout(row)

    def show_figure(self, figure: str, *notes: str) -> None:
        self._figure.setText(figure)
        self._note.setText("\n".join(notes))
        self._note.setVisible(bool(notes))
        self.read_out(". ".join((figure, *notes)))


class _Figure(QLabel):
    def __init__(self, number: int) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setFont(scaled(self.font(), 2.2, bold=True))
        self._colour = f"number-{number}"

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(theme_of(self).colour(self._colour))
            painter.drawText(self.rect(), LEFT, self.text())


class BarsPanel(Panel):
    """Counts out of a whole, each with its name, its bar and its figures."""

    def __init__(self, title: str, when_empty: str, number: int) -> None:
        super().__init__(title)
        self._empty, self._colour = aside(when_empty), f"number-{number}"
        self._grid = QGridLayout()
        self._grid.setColumnStretch(1, 1)
        self._grid.setHorizontalSpacing(12)
        self.body.addWidget(self._empty)
        self.body.addLayout(self._grid)
        self.body.addStretch()

    def show_counts(self, counts: Sequence[tuple[str, int]], whole: int = 0) -> None:
        """Without a `whole`, it is the sum of the counts."""
        empty_out(self._grid)
        total = whole or sum(count for _name, count in counts)
        self._empty.setVisible(not total)
        lines = []
        for row, (name, count) in enumerate(counts if total else ()):
            lines.append(f"{name}: {count} ({terms.percent(count / total)})")
            self._grid.addWidget(label(name), row, 0)
            self._grid.addWidget(_Bar(count / total, self._colour), row, 1)
            self._grid.addWidget(label(str(count), bold=True), row, 2, RIGHT)
            self._grid.addWidget(aside(terms.percent(count / total), wrap=False), row, 3, RIGHT)
        self.read_out("; ".join(lines) or self._empty.text())


class _Bar(QWidget):
    """A row of small cells, of which a share is filled."""

    def __init__(self, share: float, colour: str) -> None:
        super().__init__()
        self._share, self._colour = share, colour

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(4 * line, line)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, step = theme_of(self), self.fontMetrics().height()
        count, side = self.width() // step, step - 3
        filled = max(round(count * self._share), self._share > 0)
        radius = 0 if theme.bevelled else side / 5
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for at in range(count):
                colour = theme.colour(self._colour) if at < filled else ink(self.palette(), 0.12)
                painter.setBrush(colour)
                cell = QRect(at * step, (self.height() - side) // 2, side, side)
                painter.drawRoundedRect(cell, radius, radius)
