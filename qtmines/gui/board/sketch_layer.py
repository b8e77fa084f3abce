"""What a model draws across the cells and leaves there: a replay's sketch, and cut edges."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from qtmines.core.record import PATH_UNIT
from qtmines.gui.board.board_view import BoardView
from qtmines.gui.session.board_model import ActiveBoard, Sketch
from qtmines.gui.style.theme import SLOW

SLOW_INK = "#1c2433"


class SketchLayer(QWidget):
    def __init__(self, view: BoardView, active: ActiveBoard) -> None:
        super().__init__(view.viewport())
        self._view, self._active = view, active
        self._drawn_for: object = None
        self._drawn: QPixmap | None = None  # A long path is too slow to draw at every frame.
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        view.moved.connect(self.follow)

    def follow(self) -> None:
        view, model = self._view, self._active.model
        room = view.viewport().rect()
        wanted = model.markup.sketch, model.markup.cut, view.board_rect(), room, view.theme
        if wanted != self._drawn_for:
            self._drawn_for, self._drawn = wanted, None
            self.setGeometry(room)
            self.setVisible(bool(model.markup.sketch or model.markup.cut))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._drawn is None:
            self._drawn = QPixmap(self.size() * self.devicePixelRatioF())
            self._drawn.setDevicePixelRatio(self.devicePixelRatioF())
            self._drawn.fill(Qt.GlobalColor.transparent)
            with QPainter(self._drawn) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                if sketch := self._active.model.markup.sketch:
                    self._paint_path(painter, sketch)
                    self._paint_signs(painter, sketch)
                    self._paint_spots(painter, sketch)
                self._paint_cut(painter)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._drawn)

    def _paint_path(self, painter: QPainter, sketch: Sketch) -> None:
        view = self._view
        scale, origin = view.side / PATH_UNIT, QPointF(view.origin)
        points = [origin + QPointF(point.x, point.y) * scale for point in sketch.path]
        colour = view.theme.colour("accent")
        colour.setAlphaF(0.55)
        # Qt takes seconds to outline one long line that crosses itself, but not its pieces.
        painter.setPen(QPen(colour, max(view.side / 22, 1), c=Qt.PenCapStyle.FlatCap))
        painter.drawLines(list(map(QLineF, points, points[1:])))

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
        view, glow = self._view, QColor(SLOW)
        glow.setAlphaF(0.22)
        font = QFont(self.font())
        font.setBold(True)
        font.setPixelSize(max(round(view.side * 0.34), 9))
        painter.setFont(font)
        radius, room = view.side * 0.72, QRectF(self.rect())
        tags: list[tuple[QRectF, str]] = []
        for cell, label in sketch.spots:
            middle = QRectF(view.rect_of(cell)).center()
            if not room.contains(middle):
                continue
            painter.setPen(QPen(QColor(SLOW), max(view.side / 13, 1.5)))
            painter.setBrush(glow)
            painter.drawEllipse(middle, radius, radius)
            tag = QRectF(painter.fontMetrics().boundingRect(label)).adjusted(-4, 0, 4, 0)
            above = middle.y() - radius - tag.height() / 2 >= 0
            tag.moveCenter(middle + QPointF(0, -radius if above else radius))
            tag.moveLeft(min(max(tag.left(), 0), room.width() - tag.width()))
            if not any(tag.intersects(earlier) for earlier, _label in tags):
                tags.append((tag, label))
        for tag, label in tags:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(SLOW))
            painter.drawRoundedRect(tag, 4, 4)
            painter.setPen(QColor(SLOW_INK))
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
