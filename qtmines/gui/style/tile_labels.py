"""Paints what is written on a tile: its odds, its letter, and a number less its known mines."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from qtmines.gui.style.theme import Theme, blend, ink_for

PERCENT_SIGN_FROM = 22  # Device pixels; in a smaller tile only the digits fit.
SMALL_FOR_LETTERS = 26  # In a smaller tile, a letter in the corner could not be read.
_SMALL_LETTER = 11  # The size of its font there.


def odds_colour(theme: Theme, percent: int) -> QColor:
    # The root spreads out the low odds, between which a player chooses.
    return blend(theme.colour("odds-low"), theme.colour("odds-high"), (percent / 100) ** 0.75)


def part(area: QRectF, left: float, top: float, width: float, height: float) -> QRectF:
    """Return a part of a square, given in shares of its side."""
    side = area.width()
    return QRectF(area.x() + left * side, area.y() + top * side, width * side, height * side)


def paint_odds(painter: QPainter, theme: Theme, area: QRectF, percent: int, flagged: bool) -> None:
    """Paint an uncertain chance in figures over a bar of that length, so unlike any clue."""
    tint = odds_colour(theme, percent)
    ink, side = ink_for(tint), area.width()
    theme.draw(painter, "tint", area, tint=tint.name())
    if flagged:
        corner = part(area, 0.25, 0.02, 0.52, 0.52)
        theme.draw(painter, "flag", corner, flag=ink.name(), pole=ink.name())
    else:
        bar = part(area, 0.16, 0.74, 0.68, 0.09).toRect()
        bar.setHeight(max(bar.height(), 1))
        painter.fillRect(bar, blend(tint, ink, 0.2))
        bar.setWidth(max(round(bar.width() * percent / 100), 1))
        painter.fillRect(bar, ink)
    signed = side >= PERCENT_SIGN_FROM
    digits, sign = _font(side * (0.38 if signed else 0.56), bold=signed), _font(side * 0.28, False)
    text, metrics = str(percent), QFontMetricsF(digits)
    width = metrics.horizontalAdvance(text)
    whole = width + signed * QFontMetricsF(sign).horizontalAdvance("%")
    middle = area.y() + side * (0.7 if flagged else 0.43)
    start = QPointF(area.center().x() - whole / 2, middle + metrics.capHeight() / 2)
    painter.setPen(ink)
    painter.setFont(digits)
    painter.drawText(start, text)
    if signed:
        painter.setFont(sign)
        painter.drawText(start + QPointF(width, 0), "%")


def paint_letter(
    painter: QPainter, theme: Theme, area: QRectF, letter: str, alone: bool, crowded: bool
) -> None:
    """Paint it on a square tag: in the middle of a bare covered cell, or else at the top left."""
    tag = part(area, 0.19, 0.17, 0.62, 0.62) if alone else part(area, 0, 0, 0.46, 0.46)
    font_pixels, side = 0.8 * tag.height(), area.width()
    if side < SMALL_FOR_LETTERS and not crowded:  # A larger tag would hide a ringed number.
        font_pixels = min(_SMALL_LETTER + 2 * alone, side * (0.9 if alone else 0.75))
        tag = QRectF(area.x(), area.y(), font_pixels - 2, font_pixels - 1)
        if alone:
            tag = QRectF(0, 0, font_pixels, font_pixels)
            tag.moveCenter(area.center())
    colours = theme.colour("text"), theme.colour("card")
    _paint_tag(painter, tag, letter, colours, 0.2, font_pixels)


def paint_reduced(painter: QPainter, theme: Theme, area: QRectF, number: int) -> None:
    """Paint it on a round tag at the bottom right."""
    tag = part(area, 0.5, 0.5, 0.5, 0.5)
    colours = theme.colour("accent"), theme.colour("on-colour")
    _paint_tag(painter, tag, str(number), colours, 0.5, 0.8 * tag.height())


def _paint_tag(
    painter: QPainter,
    tag: QRectF,
    text: str,
    colours: tuple[QColor, QColor],
    rounding: float,
    font_pixels: float,
) -> None:
    ground, ink = colours
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    is_tight = font_pixels > tag.width()
    if is_tight:  # The letter reaches the edge, where it would run into an outline or the cell.
        ground, ink = ink, ground
    painter.setPen(QPen(ground if is_tight else ink, tag.width() / 20))
    painter.setBrush(ground)
    painter.drawRoundedRect(tag, tag.width() * rounding, tag.width() * rounding)
    painter.setPen(ink)
    painter.setFont(_font(font_pixels / max(len(text) * 0.7, 1), bold=True))
    painter.drawText(tag, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def _font(pixels: float, bold: bool) -> QFont:
    font = QFont()
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setPixelSize(max(6, round(pixels)))
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font
