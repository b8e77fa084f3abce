"""The picture of a cell, drawn once for each look and size and then only copied."""

from enum import StrEnum
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from qtmines.core.game import Look
from qtmines.gui.style import tile_labels
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.tile_labels import part


class Accent(StrEnum):
    """What a hint draws on a cell. Each has a shape of its own as well as a colour."""

    NUMBER = "hint-number"
    SAFE = "hint-safe"
    MINE = "hint-mine"
    KNOWN_MINE = "hint-known-mine"
    GUESS = "hint-guess"
    WRONG_FLAG = "cross"
    START = "start"
    SUPPOSED_MINE = "supposed-mine"
    SUPPOSED_SAFE = "supposed-safe"
    BROKEN = "hint-broken"
    UNSURE = "unsure"
    CONFLICT = "conflict"
    PENCIL_MINE = "pencil-mine"
    PENCIL_SAFE = "pencil-safe"


class Tile(NamedTuple):
    look: int
    pressed: bool = False
    accent: Accent | None = None
    hatched: bool = False
    odds: int | None = None  # In whole percent.
    cursor: bool = False
    letter: str = ""
    reduced: int | None = None
    warning: Accent | None = None  # UNSURE or CONFLICT.
    dim: bool = False


SMALL_TILE = 22  # Device pixels; below it, what is in a cell is drawn larger.
_DIMMED = 0.3
_BADGES = (  # These fill a tile.
    *(Accent.SAFE, Accent.MINE, Accent.GUESS),
    *(Accent.SUPPOSED_MINE, Accent.SUPPOSED_SAFE),
)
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
        self._pictures: dict[str, QPixmap] = {}

    def picture(self, name: str) -> QPixmap:
        """Return a picture of a tile's size, with nothing behind it."""
        if name not in self._pictures:
            self._pictures[name] = pixmap(self.theme, name, self.pixels, 1)
        return self._pictures[name]

    def draw_ahead(self) -> None:
        """Draw the tiles of a plain game, so that no click waits for one."""
        for tile in (*map(Tile, _PICTURES), Tile(Look.COVERED, pressed=True)):
            self[tile]

    def __missing__(self, tile: Tile) -> QPixmap:
        drawn = self[tile] = QPixmap(self.pixels, self.pixels)
        drawn.fill(self.theme.colour("board"))
        area = self._area()
        with QPainter(drawn) as painter:
            if tile.pressed:
                self.theme.draw(painter, "pressed", area)
            else:
                self._draw_look(painter, area, tile)
                self._draw_odds(painter, area, tile)
                self._draw_advice(painter, area, tile)
            if tile.cursor:
                self.theme.draw(painter, "cursor", area)
            if tile.warning:
                inside_cursor = part(area, 0.06, 0.06, 0.88, 0.88)
                self.theme.draw(painter, tile.warning, inside_cursor if tile.cursor else area)
            if not tile.pressed:
                self._draw_tags(painter, area, tile)
        return drawn

    def _area(self) -> QRectF:
        """Return where to draw a picture so that the gap between tiles is of whole pixels."""
        if self.theme.bevelled or self.theme.own_pictures:
            return QRectF(0, 0, self.pixels, self.pixels)
        gap = max(round(self.pixels * 0.065), 1)
        side = (self.pixels - gap) / 0.92  # The stock pictures leave 4% free all round.
        corner = gap // 2 - 0.04 * side
        return QRectF(corner, corner, side, side)

    def _draw_look(self, painter: QPainter, area: QRectF, tile: Tile) -> None:
        # A review stops just before a wrong flag is set, and its sentence speaks of the flag.
        unset = tile.accent is Accent.WRONG_FLAG and tile.look == Look.COVERED
        ground, *contents = _PICTURES[Look.FLAG if unset else tile.look]
        self.theme.draw(painter, ground, area)
        if tile.reduced is not None:
            area = part(area, 0.02, 0.02, 0.88, 0.88)
        elif tile.accent in (Accent.NUMBER, Accent.BROKEN):
            area = part(area, 0.08, 0.08, 0.84, 0.84) if self.theme.bevelled else area
        elif tile.letter and not tile.accent:
            small = area.width() < tile_labels.SMALL_FOR_LETTERS
            place = (0.45, 0.38, 0.68, 0.68) if small else (0.27, 0.23, 0.78, 0.78)
            area = part(area, *place)  # Out from under the letter's tag.
        elif self.pixels < SMALL_TILE and not (self.theme.bevelled or self.theme.own_pictures):
            area = part(area, -0.07, -0.07, 1.14, 1.14)
        painter.setOpacity(_DIMMED if tile.dim else 1)
        for picture in contents:
            self.theme.draw(painter, picture, area)
        painter.setOpacity(1)

    def _draw_advice(self, painter: QPainter, area: QRectF, tile: Tile) -> None:
        if tile.hatched:
            self.theme.draw(painter, "hint-area", area)
        if tile.accent:
            beside = tile.hatched or tile.look == Look.FLAG or tile.look < Look.COVERED
            small = beside and tile.accent in _BADGES
            self.theme.draw(painter, tile.accent, _corner(area) if small else area)

    def _draw_tags(self, painter: QPainter, area: QRectF, tile: Tile) -> None:
        """These lie in the corners, where a frame would hide them, so they are drawn last."""
        if tile.letter:
            # Half a tick beside a letter is clutter. The cell's colour still says it.
            covers = tile.accent is Accent.SAFE and area.width() < tile_labels.SMALL_FOR_LETTERS
            alone = tile.look == Look.COVERED and (covers or not tile.accent)
            crowded = bool(tile.accent) and not alone
            tile_labels.paint_letter(painter, self.theme, area, tile.letter, alone, crowded)
        if tile.reduced is not None:
            tile_labels.paint_reduced(painter, self.theme, area, tile.reduced)

    def _draw_odds(self, painter: QPainter, area: QRectF, tile: Tile) -> None:
        flagged = tile.look == Look.FLAG
        if tile.odds == 0:
            self.theme.draw(painter, "odds-safe", _corner(area) if flagged else area)
        elif tile.odds == 100:
            if not flagged:  # A flag that is certainly right says it all.
                self.theme.draw(painter, "odds-mine", area)
        elif tile.odds is not None:
            tile_labels.paint_odds(painter, self.theme, area, tile.odds, flagged)


def _corner(area: QRectF) -> QRectF:
    """Return the place of a smaller badge, which lets what is under it show too."""
    return part(area, 0.38, 0.38, 0.6, 0.6)
