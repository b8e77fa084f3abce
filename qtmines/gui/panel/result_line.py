"""The line under a compact board, in rows if that is narrow. A click opens or closes the panel."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

from qtmines.base.i18n import _
from qtmines.gui.panel.model import PanelModel
from qtmines.gui.session.notice import SEPARATOR, Tone
from qtmines.gui.style.theme import Theme

PADDING = 5
_FONT_SCALES = (1, 0.88, 0.78)


def in_rows(text: str, metrics: QFontMetrics, widths: Sequence[int]) -> list[str]:
    """Break between parts. The last row gets all that is left."""
    rows: list[str] = []
    for part in text.split(SEPARATOR):
        if rows and (
            len(rows) == len(widths)
            or metrics.horizontalAdvance(rows[-1] + SEPARATOR + part) <= widths[len(rows) - 1]
        ):
            rows[-1] += SEPARATOR + part
        else:
            rows.append(part)
    return rows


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

    def shown(self) -> tuple[list[str], QFont]:
        """Return the rows as they are drawn, in the largest font in which all of them fit."""
        text, tone = self._model.line
        line, font = self.fontMetrics().height(), QFont(self.font())
        font.setBold(tone is not Tone.PLAIN)
        width = self.width() - 2 * PADDING
        widths = [width - line, *[width] * ((self.height() - PADDING) // line - 1)]
        for scale in _FONT_SCALES:
            font.setPointSizeF(self.font().pointSizeF() * scale)
            metrics = QFontMetrics(font)
            whole = in_rows(text, metrics, widths)
            rows = [fitted(row, metrics, room) for row, room in zip(whole, widths, strict=False)]
            if rows == whole:
                break
        return rows, font

    def paintEvent(self, event: QPaintEvent) -> None:
        (rows, font), tone = self.shown(), self._model.line[1]
        line, top = self.fontMetrics().height(), PADDING // 2
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(self._theme.colour("text" if tone is Tone.PLAIN else tone))
            for number, row in enumerate(rows):
                room = QRect(PADDING, top + number * line, self.width(), line)
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, row)
            self._theme.draw(painter, "more", QRectF(self.width() - line - 4, top, line, line))
            if self.hasFocus():
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _follow(self) -> None:
        text = "\n".join(filter(None, (self._model.line[0], _("Show or hide the panel"))))
        if text != self.toolTip():
            self.setToolTip(text)
            self.setAccessibleName(text)
            self.update()
