"""What is drawn over the cells: the pause cover, a replay's pointer and brief animations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from qtmines.base.i18n import _
from qtmines.core.game import Look, Status
from qtmines.core.grid import Cell
from qtmines.core.record import PATH_UNIT
from qtmines.gui.board.board_view import BoardView
from qtmines.gui.session.board_model import ActiveBoard
from qtmines.gui.style.widgets import panel_font

if TYPE_CHECKING:
    from qtmines.gui.board.effects import Effect
    from qtmines.gui.board.sketch_layer import SketchLayer

POINTER_SIZE = QSizeF(24, 24)
FRAME_MS = 25
SMALLEST_OPENING = 9  # More than a chord opens by itself.


class Overlay(QWidget):
    def __init__(self, view: BoardView, active: ActiveBoard) -> None:
        super().__init__(view.viewport())
        self._view, self._active = view, active
        self.animated = True
        self.effects: list[Effect] = []
        self._frames = QTimer(self, interval=FRAME_MS)
        self._frames.timeout.connect(self._next_frame)
        self._sketch: SketchLayer | None = None  # Made when first needed.
        self._trail: list[QPointF] = []
        self._drawn = QRect()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        view.moved.connect(self._redraw)
        view.about_to_paint.connect(self._animate_loss)
        active.board_reset.connect(self.settle)
        active.celebrated.connect(self._celebrate)
        active.played.connect(self._animate)
        active.start_pointed.connect(self._point_to_start)
        active.state_changed.connect(self._redraw)
        active.advice_changed.connect(self._follow_sketch)
        self._follow_sketch()

    @property
    def animating(self) -> bool:
        return self._frames.isActive()

    def settle(self) -> None:
        """End any animation: the player has moved on."""
        self._frames.stop()
        self.effects = []
        self._redraw()

    def _celebrate(self) -> None:
        """Mark a feat, with the picture that the model's notice has for it."""
        if self.animated:
            from qtmines.gui.board.effects import Confetti

            notice = self._active.model.notice
            self.effects = [each for each in self.effects if not isinstance(each, Confetti)]
            self._begin(Confetti(self._view, (notice and notice.picture) or "best"))

    def _animate(self, source: Cell, changed: set[Cell]) -> None:
        status, view = self._active.model.status, self._view
        if not self.animated or not (status.is_over or len(changed) >= SMALLEST_OPENING):
            return
        from qtmines.gui.board.effects import Confetti, Wave, Win

        cells = [button.cell for button in view.cells.buttons]
        if status is Status.WON and self._active.model.animates_win:
            self._begin(Win(view, source, cells))
            if not any(isinstance(each, Confetti) for each in self.effects):
                self._begin(Confetti(view))
        elif not status.is_over:
            self._begin(Wave(view, source, changed.intersection(cells)))

    def _animate_loss(self) -> None:
        """Cover the mines before the loss is first painted, or they would flash."""
        model = self._active.model
        if self.animated and model.status is Status.LOST:
            from qtmines.gui.board.effects import Spread

            looks = {button.cell: model.look(button.cell) for button in self._view.cells.buttons}
            fatal = next((cell for cell, look in looks.items() if look == Look.EXPLODED), None)
            if fatal is not None:
                mines = [cell for cell, look in looks.items() if look == Look.MINE]
                self.effects = []
                self._begin(Spread(self._view, fatal, mines))

    def _point_to_start(self) -> None:
        from qtmines.gui.board.effects import Pulse

        if (start := self._active.model.start) is not None:
            self._view.reveal(start, margin=3)
            self.effects = []
            self._begin(Pulse(self._view, start, moving=self.animated))

    def _begin(self, effect: Effect) -> None:
        self.effects.append(effect)
        self._frames.start()
        self._redraw()

    def _next_frame(self) -> None:
        self.effects = [effect for effect in self.effects if effect.advance()]
        if not self.effects:
            self._frames.stop()
        self._redraw()

    def _follow_sketch(self) -> None:
        model = self._active.model
        if self._sketch is None and (model.markup.sketch or model.markup.cut):
            from qtmines.gui.board.sketch_layer import SketchLayer

            self._sketch = SketchLayer(self._view, self._active)
            self._sketch.stackUnder(self)
        if self._sketch:
            self._sketch.follow()

    def _redraw(self) -> None:
        view, model = self._view, self._active.model
        scale, origin = view.side / PATH_UNIT, QPointF(view.origin)
        self._trail = [origin + QPointF(point.x, point.y) * scale for point in model.trail()]
        area = view.viewport().rect() if model.paused else QRect()
        for effect in self.effects:
            area |= effect.area()
        for point in self._trail:
            area |= QRect(point.toPoint(), point.toPoint()).adjusted(-4, -4, 24, 24)
        before, self._drawn = self._drawn, area
        if not area.isEmpty() and self.isHidden():
            self.show()
        if area or before:
            # The cells under whatever this covers are repainted with it, so cover little.
            self.setGeometry(area)
            self.update()
        if area.isEmpty():
            self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-self.pos())
            if self._active.model.paused:
                self._paint_pause(painter)
            for effect in self.effects:
                painter.save()
                effect.paint(painter)
                painter.restore()
            if self._trail:
                self._paint_pointer(painter)

    def _paint_pointer(self, painter: QPainter) -> None:
        theme = self._view.theme
        colour = theme.colour("accent")
        for index in range(1, len(self._trail)):
            colour.setAlphaF(index / len(self._trail))
            painter.setPen(QPen(colour, 2.5, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(self._trail[index - 1], self._trail[index])
        theme.draw(painter, "pointer", QRectF(self._trail[-1] - QPointF(2, 2), POINTER_SIZE))

    def _paint_pause(self, painter: QPainter) -> None:
        theme = self._view.theme
        board = QRectF(self._view.board_rect() & self.geometry())
        veil = theme.colour("window")
        veil.setAlphaF(0.86)
        painter.fillRect(board, veil)
        title = panel_font(max(self._view.side / 48, 1))
        small = QFont(title)
        title.setPointSizeF(title.pointSizeF() * (1.8 if board.height() > 200 else 1.2))
        title.setBold(True)
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        lines = (title, _("Paused")), (small, _("Click the board to go on"))
        heights = [
            QFontMetricsF(font).boundingRect(board, flags, text).height() + 4
            for font, text in lines
        ]
        icon = max(min(72, (board.height() - sum(heights)) * 0.6), 0)
        top = board.center().y() - (icon + sum(heights)) / 2
        theme.draw(painter, "pause", QRectF(board.center().x() - icon / 2, top, icon, icon))
        board.setTop(top + icon)
        painter.setPen(theme.colour("text"))
        for (font, text), height in zip(lines, heights, strict=True):
            painter.setFont(font)
            painter.drawText(board, flags, text)
            board.setTop(board.top() + height)
