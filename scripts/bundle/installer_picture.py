"""The picture beside the first and last pages of the Windows installer."""

from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from qtmines.base.assets import resource
from qtmines.gui.style.theme import LIGHT, load_theme

WIDTH, HEIGHT = 328, 628  # Twice what NSIS shows at 100%, so that it is sharp at 200%.
ROWS = ("0001#", "0112#", "01F##", "123##", "#####")
_PICTURES = {"#": ["covered"], "F": ["covered", "flag"], "0": ["open"]}


def write(folder: Path) -> Path:
    theme, image = load_theme(LIGHT), QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB888)
    image.fill(theme.colour("board"))
    margin, icon = 14, 192
    side = (WIDTH - 2 * margin) / len(ROWS[0])
    top = HEIGHT - margin - side * len(ROWS)
    with QPainter(image) as painter:
        place = QRectF((WIDTH - icon) / 2, (top - icon) / 2, icon, icon)
        QSvgRenderer(str(resource("icons", "qtmines.svg"))).render(painter, place)
        for row, signs in enumerate(ROWS):
            for column, sign in enumerate(signs):
                area = QRectF(margin + column * side, top + row * side, side, side)
                for picture in _PICTURES.get(sign, ["open", f"number-{sign}"]):
                    theme.draw(painter, picture, area)
    path = folder / "installer.bmp"
    image.save(str(path))
    return path
