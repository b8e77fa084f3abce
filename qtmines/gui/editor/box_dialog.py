"""Showing the picture reader where the board is, and how many cells it has."""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from qtmines.base.i18n import _
from qtmines.core.grid import Grid
from qtmines.core.rules import LEVELS, MAX_SIDE, Level
from qtmines.gui.editor.jobs import Screenshot
from qtmines.gui.editor.picture_view import draw_frame, fitted, image_of
from qtmines.gui.style.widgets import dialog_buttons, plain_label
from qtmines.screenshots.reading import Box

_SHORTEST_DRAG = 8  # Pixels on the screen.
_ROOM = 10  # Around the picture, so that a drag can start at its very edge.


class _Canvas(QWidget):
    dragged = Signal()

    def __init__(self, shot: Screenshot) -> None:
        super().__init__()
        self._image, self._size = image_of(*shot.whole), QSizeF(*shot.size)
        left, top, right, bottom = shot.reading.box if shot.reading else (0, 0, *shot.size)
        self.box = QRectF(QPointF(left, top), QPointF(right, bottom))  # In the picture's pixels.
        self.grid: Grid | None = None
        self._anchor: QPointF | None = None
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMinimumSize(240, 160)
        self.setAccessibleName(_("Your picture"))

    def sizeHint(self) -> QSize:
        room = QSizeF(self.screen().availableSize()) * 0.7
        return self._size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio).toSize()

    def on_screen(self, point: QPointF) -> QPointF:
        area = self._area()
        return area.topLeft() + point * (area.width() / self._size.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.on_screen(self.box.topLeft()), self.on_screen(self.box.bottomRight()))
        outside, accent = QPainterPath(), self.palette().highlight().color()
        outside.addRect(self._area())
        outside.addRect(box)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self._area(), self._image)
            painter.fillPath(outside, QColor(0, 0, 0, 110))
            if self.grid:
                painter.setPen(QPen(accent, 1))
                for column in range(1, self.grid.width):
                    x = box.left() + column * box.width() / self.grid.width
                    painter.drawLine(QPointF(x, box.top()), QPointF(x, box.bottom()))
                for row in range(1, self.grid.height):
                    y = box.top() + row * box.height() / self.grid.height
                    painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y))
            draw_frame(painter, box, accent)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._anchor = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._anchor is None:
            return
        reach = event.position() - self._anchor
        box = QRectF(
            self._in_picture(self._anchor), self._in_picture(event.position())
        ).normalized()
        if min(abs(reach.x()), abs(reach.y())) >= _SHORTEST_DRAG and not box.isEmpty():
            self.box = box
            self.dragged.emit()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._anchor = None

    def _area(self) -> QRectF:
        return fitted(self._size, QRectF(self.rect()).adjusted(_ROOM, _ROOM, -_ROOM, -_ROOM))

    def _in_picture(self, point: QPointF) -> QPointF:
        area, size = self._area(), self._size
        spot = (point - area.topLeft()) * (size.width() / area.width())
        return QPointF(min(max(spot.x(), 0), size.width()), min(max(spot.y(), 0), size.height()))


class BoxDialog(QDialog):
    def __init__(
        self, parent: QWidget, shot: Screenshot, tried: tuple[Box, tuple[int, int]] | None = None
    ) -> None:
        """`tried` is a box and a size that gave no board, to be mended."""
        super().__init__(parent)
        self.setWindowTitle(_("Mark the board"))
        self.failure, advice = plain_label(bold=True), plain_label()
        self.failure.setText(shot.failure)
        advice.setText(_("Drag a box around the cells, then give the columns and rows."))
        self.canvas, self.columns, self.rows = _Canvas(shot), QSpinBox(), QSpinBox()
        size = LEVELS[Level.BEGINNER][:2]
        if tried:
            (left, top, right, bottom), size = tried
            self.canvas.box = QRectF(QPointF(left, top), QPointF(right, bottom))
        elif shot.reading:
            size = shot.reading.grid.width, shot.reading.grid.height
        column, line = QVBoxLayout(self), QHBoxLayout()
        for text, box, value in zip(
            (_("&Columns:"), _("&Rows:")), (self.columns, self.rows), size, strict=True
        ):
            box.setRange(1, MAX_SIDE)
            box.setValue(value)
            box.valueChanged.connect(self._show_grid)
            label = QLabel(text)
            label.setBuddy(box)
            line.addWidget(label)
            line.addWidget(box)
        buttons = dialog_buttons(self, accepts=True)
        self._ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._ok.setEnabled(False)  # Until there is a box or a size that somebody chose.
        line.addWidget(buttons, 1)
        column.addWidget(self.failure)
        column.addWidget(advice)
        column.addWidget(self.canvas, 1)
        column.addLayout(line)
        self.failure.setVisible(bool(shot.failure))
        self.canvas.dragged.connect(self._show_grid)
        if tried or shot.reading:
            self._show_grid()
        self.resize(self.sizeHint())  # Left alone, Qt keeps a new window rather small.

    @property
    def box(self) -> Box:
        box = self.canvas.box
        return round(box.left()), round(box.top()), round(box.right()), round(box.bottom())

    @property
    def cells(self) -> tuple[int, int]:
        return self.columns.value(), self.rows.value()

    def _show_grid(self) -> None:
        self._ok.setEnabled(True)
        self.canvas.grid = Grid(*self.cells)
        self.canvas.update()
