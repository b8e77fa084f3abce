"""What a model draws across the cells and leaves there: a replay's sketch, and cut edges."""

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen, QPixmap, QRegion
from PySide6.QtWidgets import QWidget

from qtmines.core.grid import Cell
from qtmines.gui.board.board_view import BoardView
from qtmines.gui.session.board_model import ActiveBoard, Sketch
from qtmines.gui.style.theme import SLOW

SLOW_INK = "#1c2433"


class SketchLayer(QWidget):
    def __init__(self, view: BoardView, active: ActiveBoard) -> None:
        super().__init__(view.viewport())
        self._view, self._active = view, active
        self._drawn_for: object = None
        self._drawn: QPixmap | None = None  # The pointer above it moves at every frame.
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        view.moved.connect(self.follow)

    def follow(self) -> None:
        view, model = self._view, self._active.model
        room = view.viewport().rect()
        drawn = model.markup.sketch, model.markup.cut, self._lettered()
        wanted = drawn, view.board_rect(), room, view.theme
        if wanted != self._drawn_for:
            self._drawn_for, self._drawn = wanted, None
            self.setGeometry(room)
            self.setVisible(bool(model.markup.sketch or model.markup.cut))
            self.update()

    def _lettered(self) -> frozenset[Cell]:
        advice = self._active.model.advice
        return frozenset(advice.explanation.letters if advice and advice.explanation else ())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._drawn is None:
            self._drawn = QPixmap(self.size() * self.devicePixelRatioF())
            self._drawn.setDevicePixelRatio(self.devicePixelRatioF())
            self._drawn.fill(Qt.GlobalColor.transparent)
            with QPainter(self._drawn) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                if sketch := self._active.model.markup.sketch:
                    self._paint_frame(painter, sketch)
                    self._paint_signs(painter, sketch)
                    self._paint_spots(painter, sketch)
                self._paint_cut(painter)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._drawn)

    def _paint_frame(self, painter: QPainter, sketch: Sketch) -> None:
        view, bounds = self._view, QRect()
        for cell in sketch.frame:
            bounds |= view.rect_of(cell)
        if sketch.frame:
            clear = QRegion(self.rect())  # The line runs over the cells around, and their letters.
            for cell in self._lettered():
                clear -= QRegion(view.rect_of(cell))
            painter.setClipRegion(clear)
            painter.setPen(QPen(QColor(SLOW), max(view.side / 10, 2)))
            frame, pen = self._on_board(bounds, painter.pen()), painter.pen()
            for each in (QPen(QColor(SLOW_INK), pen.widthF() + 2), pen):  # Orange alone is faint.
                painter.setPen(each)
                painter.drawRoundedRect(frame, 4, 4)
            painter.setClipping(False)

    def _on_board(self, cells: QRect, pen: QPen) -> QRectF:
        """Return where to draw a line around cells: just outside them, but never off the board."""
        half = pen.widthF() / 2
        board = QRectF(self._view.board_rect()).adjusted(half, half, -half, -half)
        return QRectF(cells).adjusted(-half, -half, half, half) & board

    def _paint_signs(self, painter: QPainter, sketch: Sketch) -> None:
        view = self._view
        size = max(view.side * 0.44, 8)
        for picture, cells, left in (
            ("wasted-click", sketch.crosses, view.side - size),
            ("needless-flag", sketch.rings, 0),
        ):
            for cell in set(cells):
                corner = view.rect_of(cell).topLeft()
                spot = QRectF(corner.x() + left, corner.y() + view.side - size, size, size)
                view.theme.draw(painter, picture, spot)

    def _paint_spots(self, painter: QPainter, sketch: Sketch) -> None:
        view, font = self._view, QFont(self.font())
        font.setBold(True)
        font.setPixelSize(max(round(view.side * 0.38), 10))
        painter.setFont(font)
        room = QRectF(self.rect() & view.board_rect())
        slow = QColor(SLOW), QColor(SLOW_INK)
        tip = view.theme.colour("accent"), view.theme.colour("on-colour")
        tags: list[tuple[QRectF, str, tuple[QColor, QColor]]] = []
        for marks, colours in ((sketch.tips, tip), (sketch.spots, slow)):
            painter.setPen(QPen(colours[0], max(view.side / 10, 2)))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for cell, label in marks:
                ring = self._on_board(view.rect_of(cell), painter.pen())
                if not room.contains(ring.center()):
                    continue
                painter.drawRoundedRect(ring, view.side / 4, view.side / 4)
                tag = QRectF(painter.fontMetrics().boundingRect(label)).adjusted(-4, 0, 4, 0)
                tag.moveCenter(ring.center())
                above = ring.top() - tag.height()
                tag.moveTop(above if above >= room.top() else ring.bottom())
                tag.moveLeft(min(max(tag.left(), room.left()), room.right() - tag.width()))
                if not any(tag.intersects(earlier) for earlier, *_rest in tags):
                    tags.append((tag, label, colours))
        for tag, label, (ground, ink) in tags:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ground)
            painter.drawRoundedRect(tag, 4, 4)
            painter.setPen(ink)
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, label)

    def _paint_cut(self, painter: QPainter) -> None:
        view = self._view
        width = max(view.side / 10, 2)
        board = QRectF(view.board_rect()).adjusted(width / 2, width / 2, -width / 2, -width / 2)
        edges = {
            "top": QLineF(board.topLeft(), board.topRight()),
            "right": QLineF(board.topRight(), board.bottomRight()),
            "bottom": QLineF(board.bottomLeft(), board.bottomRight()),
            "left": QLineF(board.topLeft(), board.bottomLeft()),
        }
        for colour, style in (("window", Qt.PenStyle.SolidLine), ("text", Qt.PenStyle.DashLine)):
            painter.setPen(QPen(view.theme.colour(colour), width, style, Qt.PenCapStyle.FlatCap))
            painter.drawLines([edges[edge] for edge in self._active.model.markup.cut])
