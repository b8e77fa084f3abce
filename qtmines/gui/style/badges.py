"""The badge of a milestone, and the colour that stands for each level."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from qtmines.core.milestones import Feat, Milestone
from qtmines.core.rules import Grade, Level
from qtmines.gui.style.theme import Theme, blend

# The colours of the numbers, because every theme keeps those apart and readable.
_COLOURS: dict[Level | Grade | None, str] = {
    Level.BEGINNER: "number-2",
    Level.INTERMEDIATE: "number-1",
    Level.EXPERT: "number-4",
    Grade.EASY: "number-2",
    Grade.MEDIUM: "number-1",
    Grade.HARD: "number-4",
    Grade.FIENDISH: "number-3",
}
_GOLD, _ON_GOLD = QColor("#ffc93c"), QColor("#5c3d00")


def colour_of(theme: Theme, kind: Level | Grade) -> QColor:
    return theme.colour(_COLOURS[kind])


def paint_badge(
    painter: QPainter, theme: Theme, milestone: Milestone, area: QRectF, reached: bool = True
) -> None:
    """One that is not reached yet is only an outline."""
    feat, side = milestone.feat, area.width()
    kind = {Feat.GRADE: milestone.grade, Feat.LEVEL: milestone.level, Feat.TIME: milestone.level}
    fill, ink = _GOLD, _ON_GOLD
    if name := _COLOURS.get(kind.get(feat)):
        fill, ink = theme.colour(name), theme.colour("on-colour")
    rim = blend(fill, QColor("black"), 0.22)
    if not reached:
        fill, rim = theme.colour("card"), blend(theme.colour("card"), fill, 0.4)
        ink = blend(theme.colour("card"), theme.colour("muted"), 0.7)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(rim, side * 0.06, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(fill)
    if feat is Feat.TIME:
        _paint_stopwatch(painter, area, ink, str(milestone.seconds))
    else:
        turns = (math.pi * (corner / 3 + 0.5) for corner in range(6))
        corners = [QPointF(math.cos(turn), math.sin(turn)) * side * 0.47 for turn in turns]
        painter.drawPolygon([area.center() + corner for corner in corners])
        picture, inset = "badge-" + feat.name.lower().replace("_", "-"), side * 0.1
        theme.draw(painter, picture, area.adjusted(inset, inset, -inset, -inset), tint=ink.name())
    painter.restore()


def paint_picture(painter: QPainter, theme: Theme, picture: str | Milestone, area: QRectF) -> None:
    if isinstance(picture, Milestone):
        paint_badge(painter, theme, picture, area)
    else:
        theme.draw(painter, picture, area)


class Picture(QWidget):
    """A picture of the theme or a badge. `present` hides it while it has none."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self.setFixedSize(side, side)
        self._shown: tuple[Theme, str | Milestone] | None = None

    def present(self, theme: Theme, picture: str | Milestone) -> None:
        self._shown = (theme, picture) if picture else None
        self.setVisible(bool(picture))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown:
            with QPainter(self) as painter:
                paint_picture(painter, *self._shown, QRectF(self.rect()))


def _paint_stopwatch(painter: QPainter, area: QRectF, ink: QColor, text: str) -> None:
    side = area.width()
    dial = area.adjusted(0.1 * side, 0.16 * side, -0.1 * side, -0.04 * side)
    top = QPointF(area.center().x(), area.top() + 0.05 * side)
    painter.drawLine(top - QPointF(0.09 * side, 0), top + QPointF(0.09 * side, 0))
    painter.drawLine(top, QPointF(top.x(), dial.top()))
    painter.drawEllipse(dial)
    font = QFont(painter.font())
    font.setBold(True)
    font.setPixelSize(max(round(side * (0.36 if len(text) < 3 else 0.29)), 1))
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(dial, Qt.AlignmentFlag.AlignCenter, text)
