"""What the parts of the page are made of."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QVBoxLayout, QWidget

from qtmines.gui.style.frames import paint_box
from qtmines.gui.style.theme import Theme


class Box(QWidget):
    """A card with a column inside it."""

    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent)
        self.theme, self.line = theme, self.fontMetrics().height()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(*[round(0.7 * self.line)] * 4)
        self.column.setSpacing(round(0.4 * self.line))

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = self.theme.colour
        with QPainter(self) as painter:
            paint_box(self, painter, self.theme, colour("card"), QPen(colour("line"), 1))


class Pick(QAbstractButton):
    """One of a grid of choices. Tab stops at the chosen one, and the arrows move among them."""

    entered = Signal()  # Enter was pressed on it.

    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent)
        self.theme = theme
        self.setCheckable(True)
        self.setAutoExclusive(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        side = round(1.7 * self.fontMetrics().height())
        self.setMinimumSize(side, side)

    def describe(self, text: str) -> None:
        self.setAccessibleName(text)
        self.setToolTip(text)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def paint_face(self, painter: QPainter, square: QRectF) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(self.width(), self.height())
        square = QRectF((self.width() - side) / 2, (self.height() - side) / 2, side, side)
        lit = self.theme.colour("accent")
        lit.setAlphaF(0.2 if self.isChecked() else 0.09 * (self.underMouse() and self.isEnabled()))
        edge = QPen(self.theme.colour("text" if self.hasFocus() else "accent"), 1 + self.hasFocus())
        radius = 0 if self.theme.bevelled else 0.22 * side
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(edge if self.isChecked() or self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(lit)
            painter.drawRoundedRect(square.adjusted(1, 1, -1, -1), radius, radius)
            inset = 0.1 * side
            self.paint_face(painter, square.adjusted(inset, inset, -inset, -inset))
