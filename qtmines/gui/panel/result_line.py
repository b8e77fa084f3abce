"""The one line under a compact board. A click on it opens the panel, or closes it again."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

from qtmines.base.i18n import _
from qtmines.gui.panel.model import PanelModel
from qtmines.gui.session.notice import SEPARATOR, Tone
from qtmines.gui.style.theme import Theme

PADDING = 5


def fitted(text: str, metrics: QFontMetrics, width: int) -> str:
    """Leave off whole parts from the end, and only then cut a word."""
    while SEPARATOR in text and metrics.horizontalAdvance(text) > width:
        text = text.rpartition(SEPARATOR)[0]
    return metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)


class ResultLine(QPushButton):
    def __init__(self, parent: QWidget, model: PanelModel, theme: Theme) -> None:
        super().__init__(parent)
        self._model = model
        self.setAutoDefault(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(model.toggle_open)
        model.changed.connect(self._follow)
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        self._theme = theme
        self._follow()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        text, tone = self._model.line
        side, font = self.height() - PADDING, QFont(self.font())
        font.setBold(tone is not Tone.PLAIN)
        room = self.rect().adjusted(PADDING, 0, -side - PADDING, 0)
        if QFontMetrics(font).horizontalAdvance(text) > room.width():
            font.setPointSizeF(font.pointSizeF() * 0.88)
        text = fitted(text, QFontMetrics(font), room.width())
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(self._theme.colour("text" if tone is Tone.PLAIN else tone))
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)
            self._theme.draw(painter, "more", QRectF(room.right() + 2, PADDING // 2, side, side))
            if self.hasFocus():
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _follow(self) -> None:
        text = "\n".join(filter(None, (self._model.line[0], _("Show or hide the panel"))))
        if text != self.toolTip():
            self.setToolTip(text)
            self.setAccessibleName(text)
            self.update()
