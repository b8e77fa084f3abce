"""The panel's buttons, and rows of them that wrap."""

from collections.abc import Sequence
from enum import Enum, auto

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from qtmines.gui.style.theme import Theme, blend

_WRAPPED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap


class ButtonKind(Enum):
    PLAIN = auto()
    MAIN = auto()  # Filled with the accent colour.
    ICON = auto()  # Its text is only for a tooltip and a screen reader.
    ROW = auto()  # A line of a list: flat, and aligned left.


class PanelButton(QPushButton):
    """Painted here, so that it follows the theme, and wraps a long label instead of cutting it."""

    def __init__(self, parent: QWidget, theme: Theme, kind: ButtonKind = ButtonKind.PLAIN) -> None:
        super().__init__(parent)
        self.theme, self.kind = theme, kind
        self.label = self.picture = self.aside = ""
        self.drops_down = False
        self._hint: QSize | None = None  # Layouts ask for it hundreds of times.
        self.setAutoDefault(True)  # So that Enter presses it.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the board.
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def present(self, label: str, picture: str = "", aside: str = "") -> None:
        """`aside` is shown at the right end of a ROW."""
        self.label, self.picture, self.aside = label, picture, aside
        self._hint = None
        self.setText(label.replace("&", "&&"))
        self.setAccessibleName(f"{label}: {aside}" if aside else label)
        self.update()

    @property
    def _line(self) -> int:
        return self.fontMetrics().height()

    def sizeHint(self) -> QSize:
        self._hint = self._hint or self._measure()
        return self._hint

    def changeEvent(self, event: QEvent) -> None:
        self._hint = None  # The font may have changed.
        super().changeEvent(event)

    def _measure(self) -> QSize:
        height = round(1.9 * self._line)
        if self.kind is ButtonKind.ICON:
            return QSize(height, height)
        width = QFontMetrics(self._font()).horizontalAdvance(self.label) + 2
        return QSize(width + sum(self._margins()), height)

    def height_for(self, width: int) -> int:
        hint = self.sizeHint()
        if width >= hint.width() or self.kind is ButtonKind.ICON:
            return hint.height()
        room = QRect(0, 0, max(width - sum(self._margins()), 1), 0)
        text = QFontMetrics(self._font()).boundingRect(room, _WRAPPED, self.label)
        return max(hint.height(), text.height() + self._line // 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_back(painter)
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            self._paint_face(painter)

    def _font(self) -> QFont:
        font = QFont(self.font())
        font.setBold(self.kind is ButtonKind.MAIN)
        return font

    def _margins(self) -> tuple[int, int]:
        """Return the room left and right of the label."""
        line = self._line
        aside = self.fontMetrics().horizontalAdvance(self.aside) + line // 2 if self.aside else 0
        padding = round(0.55 * line)
        return padding + round(1.5 * line) * bool(
            self.picture
        ), padding + aside + line * self.drops_down

    def _paint_back(self, painter: QPainter) -> None:
        colour, flat = self.theme.colour, self.kind is ButtonKind.ROW
        lit = 0.22 if self.isDown() or self.isChecked() else 0.1 * self.underMouse()
        lit *= self.isEnabled()
        outline = QPen(colour("accent" if self.isChecked() else "line"), 1)
        if self.kind is ButtonKind.MAIN:
            fill = blend(colour("accent"), colour("text"), lit)
            outline.setColor(fill)
        elif flat:
            fill, outline = colour("accent"), QPen(Qt.PenStyle.NoPen)
            fill.setAlphaF(lit)
        else:
            fill = blend(colour("card"), colour("accent"), lit)
        if self.hasFocus():
            outline = QPen(colour("text"), 2)
        inset, radius = outline.widthF() / 2, 0 if self.theme.bevelled else 0.4 * self._line
        painter.setPen(outline)
        painter.setBrush(fill)
        area = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
        painter.drawRoundedRect(area, radius, radius)

    def _paint_face(self, painter: QPainter) -> None:
        ink = self.theme.colour("on-colour" if self.kind is ButtonKind.MAIN else "text")
        side, middle = round(1.2 * self._line), self.height() / 2
        if self.kind is ButtonKind.ICON:
            area = QRectF((self.width() - side) // 2, int(middle - side / 2), side, side)
            self.theme.draw(painter, self.picture, area)
            return
        left, right = self._margins()
        spare = max(self.width() - self.sizeHint().width(), 0)
        shift = 0 if self.kind is ButtonKind.ROW or self.drops_down else spare // 2
        if self.picture:
            x = shift + left - round(1.5 * self._line)
            self.theme.draw(painter, self.picture, QRectF(x, int(middle - side / 2), side, side))
        painter.setPen(ink)
        painter.setFont(self._font())
        painter.drawText(self.rect().adjusted(shift + left, 0, -right, 0), _WRAPPED, self.label)
        if self.aside:
            painter.setPen(self.theme.colour("muted"))
            flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(self.rect().adjusted(0, 0, -self._line // 2, 0), flags, self.aside)
        if self.drops_down:
            self._paint_arrow(painter, QPointF(self.width() - 0.9 * self._line, middle), ink)

    def _paint_arrow(self, painter: QPainter, centre: QPointF, ink: QColor) -> None:
        reach = 0.22 * self._line
        down = -reach / 2 if self.kind is ButtonKind.ROW and self.isChecked() else reach / 2
        painter.setPen(QPen(ink, self._line / 11, c=Qt.PenCapStyle.RoundCap))
        for across in (-reach, reach):
            painter.drawLine(centre + QPointF(across, -down), centre + QPointF(0, down))


class ButtonRows(QWidget):
    """Fills rows from the left. A ROW button has a row to itself, and so has a MAIN one, unless
    its whole group fits in one."""

    def __init__(self, parent: QWidget | None = None, gap: int = 6) -> None:
        super().__init__(parent)
        self._gap = gap
        self._groups: Sequence[Sequence[PanelButton]] = ()
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_groups(self, *groups: Sequence[PanelButton]) -> None:
        """Show these. Each group starts a row, unless all fit in one. The last may share a row."""
        self._groups = groups
        self.updateGeometry()
        self._place()

    def heightForWidth(self, width: int) -> int:
        return max((rect.bottom() + 1 for _button, rect in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(self.width(), self.heightForWidth(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        for button, rect in self._places(self.width()):
            button.setGeometry(rect)

    def _spare(self, row: Sequence[PanelButton], width: int) -> int:
        return width - sum(button.sizeHint().width() + self._gap for button in row) + self._gap

    def _fit(self, row: Sequence[PanelButton], width: int) -> bool:
        alone = any(button.kind in (ButtonKind.MAIN, ButtonKind.ROW) for button in row)
        return not alone and self._spare(row, width) >= 0

    def _rows(self, width: int) -> list[list[PanelButton]]:
        rows: list[list[PanelButton]] = []
        all_fit = self._fit([button for group in self._groups for button in group], width)
        for group in self._groups:
            if (
                any(button.kind is ButtonKind.MAIN for button in group)
                and self._spare(group, width) >= 0
            ):
                rows.append(list(group))
                continue
            may_share = group is self._groups[-1] or all_fit
            fresh = not (rows and may_share and self._fit([*rows[-1], *group], width))
            for button in group:
                if fresh or not self._fit([*rows[-1], button], width):
                    rows.append([])
                rows[-1].append(button)
                fresh = False
        return rows

    def _places(self, width: int) -> list[tuple[PanelButton, QRect]]:
        places, top = [], 0
        for row in self._rows(width):
            stretching = [button for button in row if button.kind is not ButtonKind.ICON] or row
            share, odd = divmod(self._spare(row, width), len(stretching))
            widths = [
                button.sizeHint().width()
                + share * (button in stretching)
                + odd * (button is stretching[0])
                for button in row
            ]
            height, left = max(map(PanelButton.height_for, row, widths)), 0
            for button, each in zip(row, widths, strict=True):
                places.append((button, QRect(left, top, each, height)))
                left += each + self._gap
            top += height + self._gap
        return places
