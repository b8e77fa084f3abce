"""The screenshot beside its reading, with the selected cell marked in it."""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QDialog, QSizePolicy, QVBoxLayout, QWidget

from qtmines.base.i18n import _
from qtmines.core.grid import Cell, Grid
from qtmines.gui.editor.model import EditorModel
from qtmines.gui.panel.buttons import ButtonKind, ButtonRows, PanelButton
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.widgets import ThemedWidget

_LOWEST, _TALLEST = 3, 16  # In line heights.
_LARGE_CELL = 48  # Pixels, if the screen has room.
_MOST_FRAMES = 60  # More would hide the picture.


class _Picture(QWidget):
    clicked = Signal()

    def __init__(self, model: EditorModel, image: QImage, grid: Grid, theme: Theme) -> None:
        super().__init__()
        self._model, self._image, self._grid, self.theme = model, image, grid, theme
        model.selection_changed.connect(self.update)
        model.advice_changed.connect(self.update)

    def heightForWidth(self, width: int) -> int:
        line, height = self.fontMetrics().height(), width * self._grid.height // self._grid.width
        return min(max(height, _LOWEST * line), _TALLEST * line)

    def sizeHint(self) -> QSize:
        return QSize(self.width(), self.heightForWidth(self.width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        model = self._model
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            board = self._board_area()
            painter.drawImage(board, self._image)
            for cell in model.markup.unsure if len(model.markup.unsure) <= _MOST_FRAMES else ():
                draw_frame(painter, self._area_of(cell, board), self.theme.colour("danger"), True)
            if self._grid.at(*model.grid.place(model.selected)) is not None:  # It may have grown.
                self._draw_selected(painter, board)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        board = self._board_area()
        spot = event.position() - board.topLeft()
        if event.button() == Qt.MouseButton.LeftButton and board.contains(event.position()):
            row = int(spot.y() * self._grid.height / board.height())
            column = int(spot.x() * self._grid.width / board.width())
            if (cell := self._model.grid.at(row, column)) is not None:
                self._model.select(cell)
            self.clicked.emit()

    def _board_area(self) -> QRectF:
        return fitted(QSizeF(self._grid.width, self._grid.height), QRectF(self.rect()))

    def _area_of(self, cell: Cell, board: QRectF) -> QRectF:
        row, column = self._model.grid.place(cell)
        width, height = board.width() / self._grid.width, board.height() / self._grid.height
        return QRectF(board.left() + column * width, board.top() + row * height, width, height)

    def _draw_selected(self, painter: QPainter, board: QRectF) -> None:
        """Frame the selected cell, enlarged if it is too small to read."""
        area, side = self._area_of(self._model.selected, board), 2 * self.fontMetrics().height()
        if area.width() < 0.6 * side:
            centre, room = area.center(), QRectF(self.rect()).adjusted(2, 2, -2, -2)
            area = QRectF(0, 0, side, side)
            area.moveLeft(max(min(centre.x() - side / 2, room.right() - side), room.left()))
            area.moveTop(max(min(centre.y() - side / 2, room.bottom() - side), room.top()))
            source = self._area_of(self._model.selected, QRectF(self._image.rect()))
            painter.drawImage(area, self._image, source)
        draw_frame(painter, area, self.theme.colour("accent"))


class _LargeView(QDialog):
    """The picture in a window of its own, which can stay open while cells are corrected."""

    def __init__(self, parent: QWidget, model: EditorModel, picture: _Picture, grid: Grid) -> None:
        super().__init__(parent)
        self._model, self.picture = model, picture
        self.setWindowTitle(_("Your picture"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        QVBoxLayout(self).addWidget(picture)
        room = (QSizeF(self.screen().availableSize()) * 0.7).boundedTo(
            QSizeF(grid.width, grid.height) * _LARGE_CELL
        )
        self.resize(
            fitted(QSizeF(grid.width, grid.height), QRectF(QPointF(), room)).size().toSize()
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._model.typed(self._model.selected, event.text()):
            super().keyPressEvent(event)


class PictureView(ThemedWidget):
    def __init__(self, model: EditorModel, image: QImage, grid: Grid, theme: Theme) -> None:
        super().__init__()
        self.picture, self._row = _Picture(model, image, grid, theme), ButtonRows()
        self._model, self._image, self._grid = model, image, grid
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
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
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        self.picture.theme = self._adjust.theme = theme
        self.picture.setAccessibleName(_("Your picture"))
        self._adjust.present(_("Your picture"), aside=_("Wrong area?"))
        self._row.set_groups([self._adjust])

    def _enlarge(self) -> None:
        large = self.findChild(_LargeView)
        if large is None:
            picture = _Picture(self._model, self._image, self._grid, self.picture.theme)
            large = _LargeView(self, self._model, picture, self._grid)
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
