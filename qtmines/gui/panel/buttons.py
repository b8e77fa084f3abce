"""The panel's buttons, and rows of them that wrap."""

from collections.abc import Sequence
from enum import Enum, auto

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from qtmines.core.milestones import Milestone
from qtmines.gui.style.badges import paint_picture
from qtmines.gui.style.theme import Theme, blend
from qtmines.gui.style.widgets import fitted, scaled

_WRAPPED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
_NOTE_SCALE = 0.84


class ButtonKind(Enum):
    PLAIN = auto()
    MAIN = auto()  # Filled with the accent colour.
    ICON = auto()  # Its text is only for a tooltip and a screen reader.
    ROW = auto()  # A line of a list: flat, and aligned left.
    TILE = auto()  # A large button of a list, with a note under its label.


class PanelButton(QPushButton):
    """Painted here, so that it follows the theme, and wraps a long label instead of cutting it."""

    def __init__(self, parent: QWidget, theme: Theme, kind: ButtonKind = ButtonKind.PLAIN) -> None:
        super().__init__(parent)
        self.theme, self.kind = theme, kind
        self.label = self.aside = self.note = ""
        self.shorter_notes: Sequence[str] = ()  # The first that fits stands for a long note.
        self.picture: str | Milestone = ""
        self.drops_down = self.is_switch = False
        self._widens_for_note = True
        self._hint: QSize | None = None  # Layouts ask for it hundreds of times.
        self.setAutoDefault(True)  # So that Enter presses it.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the board.
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def present(
        self, label: str, picture: str | Milestone = "", aside: str = "", note: str = ""
    ) -> None:
        """`aside` is shown at the right end of a ROW or a TILE, and `note` under the label."""
        self.label, self.picture, self.aside, self.note = label, picture, aside, note
        self._hint = None
        self.setText(label.replace("&", "&&"))
        self.setAccessibleName(f"{label}: {aside}" if aside else label)
        self.setAccessibleDescription(note)
        self.update()

    def widen_for_note(self, widens: bool) -> None:
        """If it does not, a long note is set smaller, and cut before it is too small to read."""
        self._widens_for_note, self._hint = widens, None

    def note_shown(self) -> tuple[str, QFont]:
        room, font = self._note_room(), scaled(self.font(), _NOTE_SCALE)
        notes, measure = [self.note, *self.shorter_notes], QFontMetrics(font).horizontalAdvance
        note = next((each for each in notes if 0.88 * measure(each) <= room), notes[-1])
        font = fitted(font, note, room, 0.75)
        return QFontMetrics(font).elidedText(note, Qt.TextElideMode.ElideRight, room), font

    def _note_room(self) -> int:
        return self.width() - round(0.55 * self._line) + 1 - self._margins()[0]

    @property
    def _picture_side(self) -> int:
        return round((1.9 if self.kind is ButtonKind.TILE else 1.2) * self._line)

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
        lines = 3.1 if self.kind is ButtonKind.TILE else 2.5 if self.note else 1.9
        height = round(lines * self._line)
        if self.kind is ButtonKind.ICON:
            return QSize(height, height)
        width = QFontMetrics(self._font()).horizontalAdvance(self.label) + 2
        if self.note and self._widens_for_note:
            note = QFontMetrics(scaled(self.font(), _NOTE_SCALE)).horizontalAdvance(self.note)
            if self.kind is ButtonKind.PLAIN:  # Its row must not wrap. It runs under any arrow.
                note = min(note - self._line * self.drops_down, 6 * self._line)
            width = max(width, note + 2)
        return QSize(width + sum(self._margins()), height)

    def height_for(self, width: int) -> int:
        hint = self.sizeHint()
        if width >= hint.width() or self.kind is ButtonKind.ICON or self.note:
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
        font.setBold(self.kind in (ButtonKind.MAIN, ButtonKind.TILE))
        return font

    def _margins(self) -> tuple[int, int]:
        """Return the room left and right of the label."""
        line = self._line
        aside = self.fontMetrics().horizontalAdvance(self.aside) + line // 2 if self.aside else 0
        padding = round(0.55 * line)
        picture = (self._picture_side + round(0.35 * line)) * bool(self.picture)
        return padding + picture, padding + aside + line * (self.drops_down + 2 * self.is_switch)

    @property
    def _tile_gap(self) -> int:
        """The rows of a list touch, so a TILE leaves room below itself."""
        return self._line // 3 if self.kind is ButtonKind.TILE else 0

    def _paint_back(self, painter: QPainter) -> None:
        colour, flat = self.theme.colour, self.kind is ButtonKind.ROW
        lit = (
            0.22
            if self.isDown() or (self.isChecked() and not self.is_switch)
            else 0.1 * self.underMouse()
        )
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
        if self.kind is ButtonKind.TILE:
            area.setBottom(area.bottom() - self._tile_gap)
        painter.drawRoundedRect(area, radius, radius)

    def _paint_face(self, painter: QPainter) -> None:
        ink = self.theme.colour("on-colour" if self.kind is ButtonKind.MAIN else "text")
        side, line, (left, right) = self._picture_side, self._line, self._margins()
        middle = (self.height() - self._tile_gap) / 2
        is_centred = self.kind not in (ButtonKind.ROW, ButtonKind.TILE) and not self.drops_down
        shift = max(self.width() - self.sizeHint().width(), 0) // 2 * is_centred
        if self.picture:
            is_alone = self.kind is ButtonKind.ICON
            x = (self.width() - side) // 2 if is_alone else shift + round(0.55 * line)
            area = QRectF(x, int(middle - side / 2), side, side)
            paint_picture(painter, self.theme, self.picture, area)
        if self.kind is ButtonKind.ICON:
            return
        room = self.rect().adjusted(shift + left, 0, -right, 0)
        painter.setPen(ink)
        painter.setFont(self._font())
        if self.note:
            room = QRect(left, round(middle) - line, self.width() - left - right, line)
            self._paint_two_lines(painter, room, is_centred)
        else:
            painter.drawText(room, _WRAPPED, self.label)
        if self.aside:
            painter.setFont(scaled(self.font(), _NOTE_SCALE if self.note else 1))
            painter.setPen(self.theme.colour("muted"))
            room.setRight(self.width() - line // 2)
            flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(room, flags, self.aside)
        if self.drops_down:
            height = room.center().y() + 1 if self.note else middle
            self._paint_arrow(painter, QPointF(self.width() - 0.9 * line, height), ink)
        if self.is_switch:
            self._paint_switch(
                painter, QRectF(self.width() - 2.3 * line, middle - line / 2, 1.8 * line, line)
            )

    def _paint_two_lines(self, painter: QPainter, top: QRect, is_centred: bool) -> None:
        across = Qt.AlignmentFlag.AlignHCenter if is_centred else Qt.AlignmentFlag.AlignLeft
        flags = across | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
        painter.setFont(fitted(painter.font(), self.label, top.width()))
        painter.drawText(top, flags, self.label)
        below = top.translated(0, top.height())
        below.setWidth(self._note_room())
        note, font = self.note_shown()
        painter.setFont(font)
        painter.setPen(self.theme.colour("muted"))
        painter.drawText(below, flags, note)

    def _paint_switch(self, painter: QPainter, track: QRectF) -> None:
        colour, is_on, radius = self.theme.colour, self.isChecked(), track.height() / 2
        painter.setPen(QPen(colour("accent" if is_on else "muted"), 1))
        painter.setBrush(colour("accent" if is_on else "card"))
        painter.drawRoundedRect(track, radius, radius)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour("on-colour" if is_on else "muted"))
        x = track.right() - radius if is_on else track.left() + radius
        painter.drawEllipse(QPointF(x, track.center().y()), 0.65 * radius, 0.65 * radius)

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
        alone = any(
            button.kind in (ButtonKind.MAIN, ButtonKind.ROW, ButtonKind.TILE) for button in row
        )
        return not alone and self._spare(row, width) >= 0

    def rows(self, groups: Sequence[Sequence[PanelButton]], width: int) -> list[list[PanelButton]]:
        rows: list[list[PanelButton]] = []
        all_fit = self._fit([button for group in groups for button in group], width)
        for group in groups:
            if (
                any(button.kind is ButtonKind.MAIN for button in group)
                and self._spare(group, width) >= 0
            ):
                rows.append(list(group))
                continue
            if not group:
                continue
            may_share = group is groups[-1] or all_fit
            fresh = not (rows and may_share and self._fit([*rows[-1], *group], width))
            for button in group:
                if fresh or not self._fit([*rows[-1], button], width):
                    rows.append([])
                rows[-1].append(button)
                fresh = False
        return rows

    def _places(self, width: int) -> list[tuple[PanelButton, QRect]]:
        places, top = [], 0
        for row in self.rows(self._groups, width):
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
