"""The screenshot beside its reading, with the selected cell marked in it."""

from itertools import pairwise, starmap
from math import floor

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QDialog, QSizePolicy, QVBoxLayout, QWidget

from qtmines.base.i18n import _
from qtmines.core.grid import Cell
from qtmines.core.position import Edge
from qtmines.gui.editor.jobs import Screenshot
from qtmines.gui.editor.model import EditorModel
from qtmines.gui.panel.buttons import ButtonKind, ButtonRows, PanelButton
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.widgets import ThemedWidget

_LOWEST = 5  # In line heights.
_LARGE_CELL = 48  # Pixels, if the screen has room.
_MOST_FRAMES = 60  # More would hide the picture.


class _Picture(QWidget):
    """The whole picture, dimmed outside the part that was read."""

    clicked = Signal()

    def __init__(self, model: EditorModel, shot: Screenshot, theme: Theme) -> None:
        super().__init__()
        assert shot.reading
        assert shot.board
        self._model, self._grid, self.theme = model, shot.reading.grid, theme
        self._whole, self._board = image_of(*shot.whole), image_of(*shot.board)
        left, top, right, bottom = shot.reading.box
        self._size, self._box = QSizeF(*shot.size), QRectF(left, top, right - left, bottom - top)
        model.selection_changed.connect(self.update)
        model.advice_changed.connect(self.update)

    @property
    def large_size(self) -> QSizeF:
        return self._size * (_LARGE_CELL * self._grid.width / self._box.width())

    def sizeHint(self) -> QSize:
        """It asks for little and takes what is left, so that no part is scrolled out of sight."""
        return QSize(self.width(), _LOWEST * self.fontMetrics().height())

    def fit_to(self, width: int) -> None:
        height = round(width * self._size.height() / self._size.width())
        self.setMaximumHeight(max(height, self.sizeHint().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        model, board = self._model, self.board_area()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self._whole_area(), self._whole)
            painter.fillRect(self._whole_area(), QColor(0, 0, 0, 90))
            painter.drawImage(board, self._board)
            self._draw_edges(painter, board)
            for cell in model.markup.unsure if len(model.markup.unsure) <= _MOST_FRAMES else ():
                draw_frame(painter, self._area_of(cell, board), self.theme.colour("danger"), True)
            if self._grid.at(*model.grid.place(model.selected)) is not None:  # It may have grown.
                self._draw_selected(painter, board)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        board = self.board_area()
        spot = event.position() - board.topLeft()
        row = floor(spot.y() * self._grid.height / board.height())
        column = floor(spot.x() * self._grid.width / board.width())
        if (cell := self._model.grid.at(row, column)) is not None:
            self._model.select(cell)
        self.clicked.emit()

    def board_area(self) -> QRectF:
        whole = self._whole_area()
        scale = whole.width() / self._size.width()
        return QRectF(whole.topLeft() + self._box.topLeft() * scale, self._box.size() * scale)

    def _whole_area(self) -> QRectF:
        return fitted(self._size, QRectF(self.rect()).adjusted(3, 3, -3, -3))

    def _area_of(self, cell: Cell, board: QRectF) -> QRectF:
        row, column = self._model.grid.place(cell)
        width, height = board.width() / self._grid.width, board.height() / self._grid.height
        return QRectF(board.left() + column * width, board.top() + row * height, width, height)

    def _draw_edges(self, painter: QPainter, board: QRectF) -> None:
        """A cut edge is dashed, as on the board. The one that is asked about stands out."""
        corners = board.topLeft(), board.topRight(), board.bottomRight(), board.bottomLeft()
        for edge, line in zip(Edge, starmap(QLineF, pairwise((*corners, corners[0]))), strict=True):
            is_cut, width = edge in self._model.markup.cut, 4 if edge is self._model.question else 2
            colour = self.theme.colour("danger" if is_cut else "good")
            painter.setPen(QPen(QColor("white"), width + 2))
            painter.drawLine(line)
            painter.setPen(
                QPen(colour, width, Qt.PenStyle.DashLine if is_cut else Qt.PenStyle.SolidLine)
            )
            painter.drawLine(line)

    def _draw_selected(self, painter: QPainter, board: QRectF) -> None:
        """Frame the selected cell, enlarged if it is too small to read."""
        area, side = self._area_of(self._model.selected, board), 2 * self.fontMetrics().height()
        if area.width() < 0.6 * side:
            centre, room = area.center(), QRectF(self.rect()).adjusted(2, 2, -2, -2)
            before, after = board.left() - room.left(), room.right() - board.right()
            if max(before, after) > side + 4:  # Beside the board, it hides none of it.
                draw_frame(painter, area, self.theme.colour("accent"))
                away = side / 2 + 6
                centre.setX(board.left() - away if before > after else board.right() + away)
            area = QRectF(0, 0, side, side)
            area.moveLeft(max(min(centre.x() - side / 2, room.right() - side), room.left()))
            area.moveTop(max(min(centre.y() - side / 2, room.bottom() - side), room.top()))
            source = self._area_of(self._model.selected, QRectF(self._board.rect()))
            painter.drawImage(area, self._board, source)
        draw_frame(painter, area, self.theme.colour("accent"))


class _LargeView(QDialog):
    """The picture in a window of its own, which can stay open while cells are corrected."""

    def __init__(self, parent: QWidget, model: EditorModel, picture: _Picture) -> None:
        super().__init__(parent)
        self._model, self.picture = model, picture
        self.setWindowTitle(_("Your picture"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        QVBoxLayout(self).addWidget(picture)
        room = (QSizeF(self.screen().availableSize()) * 0.8).boundedTo(picture.large_size)
        self.resize(fitted(picture.large_size, QRectF(QPointF(), room)).size().toSize())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._model.typed(self._model.selected, event.text()):
            super().keyPressEvent(event)


class PictureView(ThemedWidget):
    def __init__(self, model: EditorModel, shot: Screenshot, theme: Theme) -> None:
        super().__init__()
        self.picture, self._row = _Picture(model, shot, theme), ButtonRows()
        self._model, self._shot = model, shot
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.MinimumExpanding)
        policy.setVerticalStretch(1)
        self.setSizePolicy(policy)
        self.picture.setSizePolicy(policy)
        self.picture.setCursor(Qt.CursorShape.PointingHandCursor)
        self.picture.clicked.connect(self._enlarge)
        self._adjust = PanelButton(self._row, theme, ButtonKind.ROW)
        self._adjust.clicked.connect(model.box_wanted)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self._row)
        column.addWidget(self.picture)
        column.addStretch()
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        self.picture.theme = self._adjust.theme = theme
        self.picture.setAccessibleName(_("Your picture"))
        self._adjust.present(_("Your picture"), aside=_("Wrong area?"))
        self._row.set_groups([self._adjust])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.picture.fit_to(self.width())

    def _enlarge(self) -> None:
        large = self.findChild(_LargeView)
        if large is None:
            picture = _Picture(self._model, self._shot, self.picture.theme)
            large = _LargeView(self, self._model, picture)
        large.show()
        large.activateWindow()


def image_of(width: int, height: int, rgb: bytes) -> QImage:
    return QImage(rgb, width, height, 3 * width, QImage.Format.Format_RGB888).copy()


def fitted(size: QSizeF, room: QRectF) -> QRectF:
    """Return the largest area of this shape in the middle of the room."""
    area = QRectF(room.topLeft(), size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    area.moveCenter(room.center())
    return area


def draw_frame(painter: QPainter, area: QRectF, colour: QColor, dashed: bool = False) -> None:
    """Outline an area over white, so that it shows on any picture."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor("white"), 4))
    painter.drawRect(area)
    painter.setPen(QPen(colour, 2, Qt.PenStyle.DotLine if dashed else Qt.PenStyle.SolidLine))
    painter.drawRect(area)
