"""Paints the digits of the Classic theme's counters."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

WIDTH, HEIGHT = 13, 23  # Of one digit with its margin, in the units of the shapes below.
_SEGMENTS = {
    "a": ((1.7, 1), (11.3, 1), (8.5, 3.8), (4.5, 3.8)),
    "b": ((12, 1.7), (12, 10), (11, 11), (9.2, 9.2), (9.2, 4.5)),
    "c": ((12, 21.3), (12, 13), (11, 12), (9.2, 13.8), (9.2, 18.5)),
    "d": ((1.7, 22), (11.3, 22), (8.5, 19.2), (4.5, 19.2)),
    "e": ((1, 21.3), (1, 13), (2, 12), (3.8, 13.8), (3.8, 18.5)),
    "f": ((1, 1.7), (1, 10), (2, 11), (3.8, 9.2), (3.8, 4.5)),
    "g": ((2.7, 11.5), (4.2, 10), (8.8, 10), (10.3, 11.5), (8.8, 13), (4.2, 13)),
}
_LIT = {
    "0": "abcdef",
    "1": "bc",
    "2": "abdeg",
    "3": "abcdg",
    "4": "bcfg",
    "5": "acdfg",
    "6": "acdefg",
    "7": "abc",
    "8": "abcdefg",
    "9": "abcdfg",
    "-": "g",
}


def paint_digit(painter: QPainter, digit: str, area: QRectF, lit: QColor, unlit: QColor) -> None:
    """Paint 0 to 9 or a minus sign."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    gap = area.width() * 0.06  # Keeps neighbouring digits apart.
    area = area.adjusted(gap, gap, -gap, -gap)
    painter.translate(area.topLeft())
    painter.scale(area.width() / WIDTH, area.height() / HEIGHT)
    for name, corners in _SEGMENTS.items():
        painter.setBrush(lit if name in _LIT[digit] else unlit)
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
    painter.restore()
