"""Drawing a player's screenshot, and marks on it."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen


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
