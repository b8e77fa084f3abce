"""A picture of a position with a hint's marks and sentence, ready to post as an answer."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QFontMetrics, QImage, QPainter

from qtmines.core.game import Look
from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.gui.board.step_panels import WRAPPED, step_panels
from qtmines.gui.style.board_picture import board_image
from qtmines.gui.style.marks import Marks
from qtmines.gui.style.theme import Theme
from qtmines.screenshots.stamp import stamped
from qtmines.wording.explanation import Explanation

_CELL, _SMALLEST_CELL = 32, 16  # Pixels.
_LONGEST_SIDE = 2400  # Cells shrink to keep the board within this, as far as they can.
_MARGIN = 16
_NARROWEST_TEXT = 360
_TEXT_PIXELS = 16


def board_picture(
    theme: Theme,
    position: Position,
    explanation: Explanation | None = None,
    odds: Mapping[Cell, float] | None = None,
    look: Callable[[Cell], int] | None = None,
) -> QImage:
    """Draw the whole board. `look` can show more than a position does, such as a game's end."""
    grid = position.grid
    look = look or (lambda cell: Look.FLAG if cell in position.flags else position.numbers[cell])
    marks = Marks(grid, look, explanation, odds or {})
    text = "\n".join(filter(None, [explanation.text if explanation else "", marks.key]))
    side = max(_SMALLEST_CELL, min(_CELL, _LONGEST_SIDE // max(grid.width, grid.height)))
    board = QRect(0, _MARGIN, grid.width * side, grid.height * side)
    font = QFont()
    font.setPixelSize(_TEXT_PIXELS)
    width = max(board.width(), _NARROWEST_TEXT if text else 0)
    panels = QImage()
    if explanation and len(explanation.steps) > 1:
        panels = step_panels(theme, grid, look, explanation.steps, font, width)
    width = -(-max(width, panels.width()) // 4) * 4  # So that Qt pads no row of pixels.
    board.moveLeft(_MARGIN + (width - board.width()) // 2)
    words = QRect(_MARGIN, board.height() + 2 * _MARGIN, width, 0)
    if text:
        words.setHeight(QFontMetrics(font).boundingRect(words, WRAPPED, text).height() + _MARGIN)

    below = words.top() + words.height()
    picture = QImage(width + 2 * _MARGIN, below + panels.height(), QImage.Format.Format_RGB888)
    picture.fill(theme.colour("window"))
    with QPainter(picture) as painter:
        painter.fillRect(board.adjusted(-2, -2, 2, 2), theme.colour("line"))
        painter.drawImage(board, board_image(theme, grid, look, side, explanation, odds))
        painter.setFont(font)
        painter.setPen(theme.colour("text"))
        painter.drawText(words, WRAPPED, text)
        painter.drawImage(_MARGIN, below, panels)
    box = board.left(), board.top(), board.left() + board.width(), board.top() + board.height()
    pixels = stamped(bytes(picture.constBits()), position, box)
    return QImage(pixels, picture.width(), picture.height(), picture.format()).copy()
