"""The steps of a hint for a picture: each sentence beside the cells that it speaks of."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QImage, QPainter

from qtmines.base.i18n import _
from qtmines.core.grid import Cell, Grid
from qtmines.gui.style.marks import Marks, marked_cells
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.tiles import TileSet
from qtmines.wording.explanation import Explanation

WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextWordWrap
_CELL = 28  # Pixels. Not the board's size, or a reader could take the panels for more of it.
_GAP = 16
_NARROWEST_TEXT = 220
_TALLEST = 2000  # Nobody would read more in a post.


def step_panels(
    theme: Theme,
    grid: Grid,
    look: Callable[[Cell], int],
    steps: Sequence[Explanation],
    font: QFont,
    width: int,
) -> QImage:
    """Draw the steps at least `width` wide, or nothing if they take too much room."""
    part = _part_shown(grid, steps)
    text_left = part.width() * _CELL + _GAP
    columns = max(1, width // (text_left + _NARROWEST_TEXT + _GAP))
    width = max(width, text_left + _NARROWEST_TEXT)
    pitch = (width + _GAP) // columns
    words = QRect(text_left, 0, pitch - _GAP - text_left, 0)
    title = _("Step {number} of {count}")
    texts = [
        f"{title.format(number=number, count=len(steps))}\n{step.text}"
        for number, step in enumerate(steps, 1)
    ]
    heights = [QFontMetrics(font).boundingRect(words, WRAPPED, text).height() for text in texts]
    words.setHeight(max(part.height() * _CELL, *heights) + _GAP)
    height = -(-len(steps) // columns) * words.height()
    if max(height, text_left) > _TALLEST:
        return QImage()

    image, tiles = QImage(width, height, QImage.Format.Format_RGB32), TileSet(theme, _CELL)
    image.fill(theme.colour("window"))
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.setPen(theme.colour("text"))
        for index, (step, text) in enumerate(zip(steps, texts, strict=True)):
            painter.resetTransform()
            painter.translate(index % columns * pitch, index // columns * words.height())
            painter.drawText(words, WRAPPED, text)
            marks = Marks(grid, look, step, {})
            for row in range(part.height()):
                for column in range(part.width()):
                    cell = (part.top() + row) * grid.width + part.left() + column
                    tile = tiles[marks.tile(cell, look(cell))]
                    painter.drawPixmap(column * _CELL, row * _CELL, tile)
    return image


def _part_shown(grid: Grid, steps: Sequence[Explanation]) -> QRect:
    """Return the cells that any step marks, and their neighbours. All panels show the same."""
    part = QRect()
    for step in steps:
        for row, column in map(grid.place, marked_cells(step)):
            part |= QRect(column - 1, row - 1, 3, 3)
    return part & QRect(0, 0, grid.width, grid.height)
