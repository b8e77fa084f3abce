"""Paints the frame of the board, and the ground of a card: rounded, or the classic way."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygon
from PySide6.QtWidgets import QWidget

from qtmines.gui.style.theme import Theme


def paint_frame(
    painter: QPainter, theme: Theme, whole: QRect, header: QRect, board: QRect, border: int
) -> None:
    if theme.bevelled:
        depth = max(border // 3, 2)
        painter.fillRect(whole, theme.colour("board"))
        paint_bevel(painter, theme, whole, depth, raised=True)
        for inset in (header, board):
            around = inset.adjusted(-depth, -depth, depth, depth)
            paint_bevel(painter, theme, around, depth, raised=False)
    else:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour("line"), 1))
        painter.setBrush(theme.colour("board"))
        radius = border * 1.3
        painter.drawRoundedRect(QRectF(whole).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def paint_bevel(painter: QPainter, theme: Theme, area: QRect, depth: int, raised: bool) -> None:
    """Paint a rim just inside `area`, lit from the top left."""
    light, dark = theme.colour("covered-light"), theme.colour("covered-edge")
    outer = area.adjusted(0, 0, 1, 1)  # QRect's corners are a pixel short.
    inner = outer.adjusted(depth, depth, -depth, -depth)
    painter.setPen(Qt.PenStyle.NoPen)
    for colour, corner in (
        (light if raised else dark, QRect.topLeft),
        (dark if raised else light, QRect.bottomRight),
    ):
        painter.setBrush(colour)
        outside = [outer.bottomLeft(), corner(outer), outer.topRight()]
        inside = [inner.topRight(), corner(inner), inner.bottomLeft()]
        painter.drawPolygon(QPolygon(outside + inside))


def paint_box(widget: QWidget, painter: QPainter, theme: Theme, fill: QColor, pen: QPen) -> None:
    inset = pen.widthF() / 2
    radius = 0 if theme.bevelled else 0.6 * widget.fontMetrics().height()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen)
    painter.setBrush(fill)
    area = QRectF(widget.rect()).adjusted(inset, inset, -inset, -inset)
    painter.drawRoundedRect(area, radius, radius)
