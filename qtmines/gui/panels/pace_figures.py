"""A replay's figures as it plays, and the bar that splits its time."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from qtmines.gui.style.theme import Theme, blend
from qtmines.solver.coach.pace.findings import Split
from qtmines.wording import pace as words
from qtmines.wording.figures import Row

_GAP, _BAR = 14, 7


class SplitBar(QWidget):
    """Reading, moving and clicking as parts of one bar, each named under it."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme, self._split = theme, Split()
        self.setFixedHeight(_BAR + 3 + self.fontMetrics().height())

    def show_split(self, split: Split) -> None:
        self._split = split
        self.setAccessibleName(words.split_line(split))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (total := sum(self._split)):
            return
        accent, card, text = map(self.theme.colour, ("accent", "card", "text"))
        colours = accent, blend(accent, card, 0.55), blend(text, card, 0.35)
        sides = (
            Qt.AlignmentFlag.AlignLeft,
            Qt.AlignmentFlag.AlignHCenter,
            Qt.AlignmentFlag.AlignRight,
        )
        parts = words.split_parts(self._split)
        labels = [f"{name} {words.tenths(ms)}" for name, ms in parts]
        needed = sum(map(self.fontMetrics().horizontalAdvance, labels)) + 2 * _GAP
        font, left = self.font(), 0.0
        font.setPointSizeF(font.pointSizeF() * min(1, self.width() / needed))
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(text)
            for (_name, ms), label, colour, side in zip(parts, labels, colours, sides, strict=True):
                width = (self.width() - 4) * ms / total
                painter.fillRect(QRectF(left, 0, width, _BAR), colour)
                left += width + 2
                painter.drawText(self.rect(), side | Qt.AlignmentFlag.AlignBottom, label)


class FigureTable(QWidget):
    """Names and values, in as many columns as fit. Painted, since it changes with each frame."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.rows: Sequence[Row] = ()
        self._final: Sequence[Row] = ()
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def make_room(self, final: Sequence[Row]) -> None:
        """Size the columns for the game's last figures, so that none moves as the replay plays."""
        self._final = final
        self.updateGeometry()

    def show_rows(self, rows: Sequence[Row]) -> None:
        if rows != self.rows:
            self.rows = rows
            self.setAccessibleDescription(", ".join(f"{row.name} {row.value}" for row in rows))
            self.update()

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for box in self._boxes(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(0, self.heightForWidth(self.width()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            pairs = zip(self.rows, self._boxes(self.width()), strict=False)
            text = next((row.meaning for row, box in pairs if box.contains(event.pos())), "")
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        with QPainter(self) as painter:
            for row, box in zip(self.rows, self._boxes(self.width()), strict=False):
                room = box.width() - metrics.horizontalAdvance(f" {row.value}")
                name = metrics.elidedText(row.name, Qt.TextElideMode.ElideRight, room)
                painter.setPen(self.theme.colour("muted"))
                painter.drawText(box, Qt.AlignmentFlag.AlignLeft, name)
                painter.setPen(self.theme.colour("text"))
                painter.drawText(box, Qt.AlignmentFlag.AlignRight, row.value)

    def _boxes(self, room: int) -> list[QRect]:
        metrics = self.fontMetrics()
        widths = [metrics.horizontalAdvance(f"{row.name}  {row.value}") for row in self._final]
        columns = max((room + _GAP) // (max(widths, default=0) + _GAP), 1)
        lines, step, height = (
            ceil(len(widths) / columns),
            (room + _GAP) // columns,
            metrics.height(),
        )
        return [
            QRect(at // lines * step, at % lines * (height + 1), step - _GAP, height)
            for at in range(len(widths))
        ]
