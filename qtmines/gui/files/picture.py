"""A picture of a position with a hint's marks and sentence, ready to post as an answer."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QImage, QPainter, QPixmap

from qtmines.base.i18n import _
from qtmines.core.game import Look
from qtmines.core.grid import Cell, Grid
from qtmines.core.position import Edge, Position
from qtmines.gui.style.marks import Marks, marked_cells
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.tiles import Tile, TileSet
from qtmines.screenshots.stamp import stamped
from qtmines.wording.explanation import Explanation

_CELL, _SMALLEST_CELL = 32, 16  # Pixels.
_LONGEST_SIDE = 2400  # Cells shrink to keep the board within this, as far as they can.
_MARGIN = 16
_NARROWEST_TEXT = 360
_TEXT_PIXELS = 16
_WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextWordWrap
_STEP_CELL = 28  # Pixels. Not the board's, or a reader could take the panels for more of it.
_NARROWEST_STEP = 220
_TALLEST = 2000  # Nobody would read more in a post.


def board_picture(
    theme: Theme,
    position: Position,
    explanation: Explanation | None = None,
    odds: Mapping[Cell, float] | None = None,
    look: Callable[[Cell], int] | None = None,
) -> QImage:
    """Draw the whole board. `look` can show more than a position does, such as a game's end."""
    grid = position.grid
    if not look or position.unsure:  # Whoever reads the picture must not rely on a doubtful cell.
        sure = position.with_unsure_covered()
        look = [
            Look.FLAG if cell in sure.flags else n for cell, n in enumerate(sure.numbers)
        ].__getitem__
    marks = Marks(grid, look, explanation, odds or {})
    text = "\n".join(filter(None, [explanation.text if explanation else "", marks.key]))
    side = max(_SMALLEST_CELL, min(_CELL, _LONGEST_SIDE // max(grid.width, grid.height)))
    board = QRect(0, _MARGIN, grid.width * side, grid.height * side)
    font = QFont()
    font.setPixelSize(_TEXT_PIXELS)
    width = max(board.width(), _NARROWEST_TEXT if text else 0)
    panels = QImage()
    if explanation and len(explanation.steps) > 1:
        panels = _step_panels(theme, grid, look, explanation.steps, font, width)
    width = -(-max(width, panels.width()) // 4) * 4  # So that Qt pads no row of pixels.
    board.moveLeft(_MARGIN + (width - board.width()) // 2)
    words = QRect(_MARGIN, board.height() + 2 * _MARGIN, width, 0)
    if text:
        words.setHeight(QFontMetrics(font).boundingRect(words, _WRAPPED, text).height() + _MARGIN)

    below = words.top() + words.height()
    picture = QImage(width + 2 * _MARGIN, below + panels.height(), QImage.Format.Format_RGB888)
    picture.fill(theme.colour("window"))
    with QPainter(picture) as painter:
        painter.fillRect(board.adjusted(-2, -2, 2, 2), theme.colour("line"))
        _draw_cut_edges(painter, TileSet(theme, side)[Tile(Look.COVERED)], board, position.cut)
        painter.drawImage(board, board_image(theme, grid, look, side, explanation, odds))
        painter.setFont(font)
        painter.setPen(theme.colour("text"))
        painter.drawText(words, _WRAPPED, text)
        painter.drawImage(_MARGIN, below, panels)
    box = board.left(), board.top(), board.left() + board.width(), board.top() + board.height()
    pixels = stamped(bytes(picture.constBits()), position, box)
    return QImage(pixels, picture.width(), picture.height(), picture.format()).copy()


def _draw_cut_edges(painter: QPainter, tile: QPixmap, board: QRect, cut: frozenset[Edge]) -> None:
    """Show a slice of covered cells beyond each cut edge, where a frame would claim an end."""
    top, right, bottom, left = (tile.width() * 3 // 8 * (edge in cut) for edge in Edge)
    offset = QPoint(-left % tile.width(), -top % tile.height())
    painter.drawTiledPixmap(board.adjusted(-left, -top, right, bottom), tile, offset)


def board_image(
    theme: Theme,
    grid: Grid,
    look: Callable[[Cell], int],
    side: int,
    explanation: Explanation | None = None,
    odds: Mapping[Cell, float] | None = None,
) -> QImage:
    """Paint the cells alone, as the window would. It needs a QGuiApplication."""
    marks, tiles = Marks(grid, look, explanation, odds or {}), TileSet(theme, side)
    image = QImage(grid.width * side, grid.height * side, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        for cell in range(grid.size):
            row, column = grid.place(cell)
            painter.drawPixmap(column * side, row * side, tiles[marks.tile(cell, look(cell))])
    return image


def _step_panels(
    theme: Theme,
    grid: Grid,
    look: Callable[[Cell], int],
    steps: Sequence[Explanation],
    font: QFont,
    width: int,
) -> QImage:
    """Draw the steps at least `width` wide, or nothing if they take too much room."""
    part = _part_shown(grid, steps)
    text_left = part.width() * _STEP_CELL + _MARGIN
    columns = max(1, width // (text_left + _NARROWEST_STEP + _MARGIN))
    width = max(width, text_left + _NARROWEST_STEP)
    pitch = (width + _MARGIN) // columns
    words = QRect(text_left, 0, pitch - _MARGIN - text_left, 0)
    title = _("Step {number} of {count}")
    texts = [
        f"{title.format(number=number, count=len(steps))}\n{step.text}"
        for number, step in enumerate(steps, 1)
    ]
    heights = [QFontMetrics(font).boundingRect(words, _WRAPPED, text).height() for text in texts]
    words.setHeight(max(part.height() * _STEP_CELL, *heights) + _MARGIN)
    height = -(-len(steps) // columns) * words.height()
    if max(height, text_left) > _TALLEST:
        return QImage()

    image, tiles = QImage(width, height, QImage.Format.Format_RGB32), TileSet(theme, _STEP_CELL)
    image.fill(theme.colour("window"))
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.setPen(theme.colour("text"))
        for index, (step, text) in enumerate(zip(steps, texts, strict=True)):
            painter.resetTransform()
            painter.translate(index % columns * pitch, index // columns * words.height())
            painter.drawText(words, _WRAPPED, text)
            marks = Marks(grid, look, step, {})
            for row in range(part.height()):
                for column in range(part.width()):
                    cell = (part.top() + row) * grid.width + part.left() + column
                    tile = tiles[marks.tile(cell, look(cell))]
                    painter.drawPixmap(column * _STEP_CELL, row * _STEP_CELL, tile)
    return image


def _part_shown(grid: Grid, steps: Sequence[Explanation]) -> QRect:
    """Return the cells that any step marks, and their neighbours. All panels show the same."""
    part = QRect()
    for step in steps:
        for row, column in map(grid.place, marked_cells(step)):
            part |= QRect(column - 1, row - 1, 3, 3)
    return part & QRect(0, 0, grid.width, grid.height)
