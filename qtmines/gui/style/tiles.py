"""The picture of a cell, drawn once for each look and size and then only copied."""

from enum import StrEnum
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPixmap

from qtmines.core.game import Look
from qtmines.gui.style.theme import Theme, blend, ink_for


class Accent(StrEnum):
    """What a hint draws on a cell. Each has a shape of its own as well as a colour."""

    NUMBER = "hint-number"
    SAFE = "hint-safe"
    MINE = "hint-mine"
    KNOWN_MINE = "hint-known-mine"
    GUESS = "hint-guess"
    WRONG_FLAG = "cross"
    START = "start"


class Tile(NamedTuple):
    look: int
    pressed: bool = False
    accent: Accent | None = None
    hatched: bool = False
    odds: int | None = None  # In whole percent.
    cursor: bool = False


_BADGES = (Accent.SAFE, Accent.MINE, Accent.GUESS)  # These fill a tile.
_PICTURES: dict[int, tuple[str, ...]] = {
    0: ("open",),
    **{number: ("open", f"number-{number}") for number in range(1, 9)},
    Look.COVERED: ("covered",),
    Look.FLAG: ("covered", "flag"),
    Look.QUESTION: ("covered", "question"),
    Look.MINE: ("open", "mine"),
    Look.EXPLODED: ("blast", "exploded"),
    Look.WRONG_FLAG: ("covered", "flag", "cross"),
}


def odds_colour(theme: Theme, percent: int) -> QColor:
    # The root spreads out the low odds, between which a player chooses.
    return blend(theme.colour("odds-low"), theme.colour("odds-high"), (percent / 100) ** 0.75)


def icon(theme: Theme, picture: str, side: int, ratio: float) -> QIcon:
    return QIcon(pixmap(theme, picture, side, ratio))


def pixmap(theme: Theme, picture: str, side: int, ratio: float) -> QPixmap:
    """Draw a picture `side` logical pixels square, for a screen of this pixel ratio."""
    pixels = round(side * ratio)
    drawn = QPixmap(pixels, pixels)
    drawn.fill(Qt.GlobalColor.transparent)
    with QPainter(drawn) as painter:
        theme.draw(painter, picture, QRectF(drawn.rect()))
    drawn.setDevicePixelRatio(ratio)
    return drawn


class TileSet(dict[Tile, QPixmap]):
    """The tiles of one theme at one size in device pixels, each drawn when first looked up."""

    def __init__(self, theme: Theme, pixels: int) -> None:
        super().__init__()
        self.theme, self.pixels = theme, pixels

    def draw_ahead(self) -> None:
        """Draw the tiles of a plain game, so that no click waits for one."""
        for tile in (*map(Tile, _PICTURES), Tile(Look.COVERED, pressed=True)):
            self[tile]

    def __missing__(self, tile: Tile) -> QPixmap:
        drawn = self[tile] = QPixmap(self.pixels, self.pixels)
        drawn.fill(self.theme.colour("board"))
        area = QRectF(drawn.rect())
        with QPainter(drawn) as painter:
            for picture in ("pressed",) if tile.pressed else _PICTURES[tile.look]:
                self.theme.draw(painter, picture, area)
            if tile.odds is not None and not tile.pressed:
                self._draw_odds(painter, area, tile.odds, flagged=tile.look == Look.FLAG)
            if not tile.pressed:
                self._draw_advice(painter, area, tile)
            if tile.cursor:
                self.theme.draw(painter, "cursor", area)
        return drawn

    def _draw_advice(self, painter: QPainter, area: QRectF, tile: Tile) -> None:
        if tile.hatched:
            self.theme.draw(painter, "hint-area", area)
        if tile.accent in _BADGES and (tile.hatched or tile.look == Look.FLAG):
            side = area.width()  # A smaller badge, so that the hatching or the flag shows too.
            area = QRectF(side * 0.38, side * 0.38, side * 0.6, side * 0.6)
        if tile.accent:
            self.theme.draw(painter, tile.accent, area)

    def _draw_odds(self, painter: QPainter, area: QRectF, percent: int, flagged: bool) -> None:
        if flagged and percent == 100:
            return  # A flag that is certainly right says it all.
        tint = odds_colour(self.theme, percent)
        ink = ink_for(tint)
        self.theme.draw(painter, "tint", area, tint=tint.name())
        if flagged:
            side = area.width()
            corner = QRectF(side * 0.25, 0, side * 0.55, side * 0.55)
            self.theme.draw(painter, "flag", corner, flag=ink.name(), pole=ink.name())
            area = area.adjusted(0, side * 0.38, 0, 0)
        font = QFont()
        font.setBold(True)
        font.setPixelSize(max(6, round(self.pixels * (0.38 if percent == 100 else 0.44))))
        painter.setFont(font)
        painter.setPen(ink)
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, str(percent))
