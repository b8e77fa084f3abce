"""A replay's part of the panel while its pace is on show: the split, buttons and figures."""

from collections.abc import Mapping, Sequence
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAction, QFontMetricsF, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolTip, QVBoxLayout, QWidget

from qtmines.base.i18n import _
from qtmines.gui.panel.buttons import ButtonRows, PanelButton
from qtmines.gui.replay.jobs import GameStudy, Rival
from qtmines.gui.replay.model import ReplayModel
from qtmines.gui.replay.pace_model import rival_name
from qtmines.gui.style.theme import Theme, blend
from qtmines.gui.style.widgets import ThemedWidget, growth, scaled
from qtmines.solver.coach.pace.efficient_line import MOST_CELLS
from qtmines.solver.coach.pace.findings import TimeSplit
from qtmines.wording import pace as words
from qtmines.wording.figures import Row, running_rows

_GAP, _BAR, _UNDER_BAR = 14, 7, 3  # Beside text of the usual size.
_REMARK_ENDS = ")", "\N{FULLWIDTH RIGHT PARENTHESIS}"


class SplitBar(QWidget):
    """Reading, moving and clicking as parts of one bar, each named under it."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme, self._split = theme, TimeSplit()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, round((_BAR + _UNDER_BAR) * growth(self)) + self.fontMetrics().height())

    def show_split(self, split: TimeSplit) -> None:
        self._split = split
        self.setAccessibleName(words.split_line(split))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (total := sum(self._split)):
            return
        accent, card, text = map(self.theme.colour, ("accent", "card", "text"))
        colours = accent, blend(accent, card, 0.55), blend(text, card, 0.35)
        parts = words.split_parts(self._split)
        labels = [f"{name} {words.tenths(ms)}" for name, ms in parts]
        needed = (
            sum(map(self.fontMetrics().horizontalAdvance, labels)) + 2 * self.fontMetrics().height()
        )
        shrink, left, text_left = min(1, self.width() / needed), 0.0, 0.0
        font = scaled(self.font(), shrink)
        widths = list(map(QFontMetricsF(font).horizontalAdvance, labels))
        space, grown = (self.width() - sum(widths)) / 2, growth(self)
        baseline = (_BAR + _UNDER_BAR) * grown + QFontMetricsF(font).ascent()
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(text)
            for ms, label, colour, advance in zip(
                self._split, labels, colours, widths, strict=True
            ):
                width = (self.width() - 4) * ms / total
                painter.fillRect(QRectF(left, 0, width, _BAR * grown), colour)
                painter.drawText(QPointF(text_left, baseline), label)
                left, text_left = left + width + 2, text_left + advance + space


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
                # Not aligned in the box: a script from another font would stand lower, and be cut.
                baseline = box.top() + metrics.ascent()
                painter.drawText(box.left(), baseline, name)
                painter.setPen(self.theme.colour("text"))
                left = box.right() + 1 - metrics.horizontalAdvance(row.value)
                painter.drawText(left, baseline, row.value)

    def _boxes(self, room: int) -> list[QRect]:
        """If there is room for only one column, short rows come first, two to a line."""
        metrics, height = self.fontMetrics(), self.fontMetrics().height()
        gap = round(_GAP * growth(self))
        widths = [metrics.horizontalAdvance(f"{row.name}  {row.value}") for row in self._final]
        columns = max((room + gap) // (max(widths, default=0) + gap), 1)
        step = (room + gap) // columns
        half = step // 2
        short = [
            at
            for at, row in enumerate(self._final)
            # Left and right clicks stay together, although one may have fewer digits.
            if not row.value.endswith(_REMARK_ENDS) and columns == 1 and widths[at] + gap <= half
        ]
        lines = [short[first : first + 2] for first in range(0, len(short), 2)]
        lines += [[at] for at in range(len(widths)) if at not in short]
        boxes, in_a_column = {}, ceil(len(lines) / columns)
        for number, line in enumerate(lines):
            column, down = divmod(number, in_a_column)
            width = step // len(line)
            for across, at in enumerate(line):
                left = column * step + across * width
                boxes[at] = QRect(left, down * (height + 1), width - gap, height)
        return [boxes[at] for at in range(len(widths))]


class PaceTools(ThemedWidget):
    file_wanted = Signal()  # A replay to compare with.

    def __init__(self, model: ReplayModel, actions: Mapping[str, QAction], theme: Theme) -> None:
        super().__init__()
        self._model = model
        self.split, self.figures, self._rows = SplitBar(theme), FigureTable(theme), ButtonRows()
        self._buttons = [PanelButton(self._rows, theme) for _button in range(4)]
        self.fewer, self.line, self.compare, self.beside = self._buttons
        self.compare.drops_down = True
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self.compare.setMenu(self._menu)
        self.fewer.clicked.connect(model.next_shortcut)
        self.line.clicked.connect(actions["efficient-line"].trigger)
        self.beside.clicked.connect(actions["side-by-side"].trigger)
        column = QVBoxLayout(self)
        column.setContentsMargins(2, 2, 2, 0)
        column.setSpacing(8)
        column.addWidget(self.split)
        column.addWidget(self.figures)
        column.addStretch(1)  # The buttons stay under the pointer, whatever the cards say.
        column.addWidget(self._rows)
        policy = self.sizePolicy()
        policy.setVerticalStretch(1)
        self.setSizePolicy(policy)
        model.pace.changed.connect(self._follow_study)
        model.state_changed.connect(self._follow_replay)
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        self.split.theme = self.figures.theme = theme
        labels = _("Fewer clicks"), _("Efficient line"), _("Compare"), _("Side by side")
        for button, label in zip(self._buttons, labels, strict=True):
            button.theme = theme
            button.present(label)
        self._rows.set_groups(self._buttons[:2], self._buttons[2:])
        self.figures.setAccessibleName(_("Figures so far"))
        self._follow_study()
        self.update()

    def _fill_menu(self) -> None:
        pace = self._model.pace
        self._menu.clear()
        for rival in dict.fromkeys([*Rival, pace.rival]):
            action = self._menu.addAction(rival_name(rival).replace("&", "&&"))
            action.setCheckable(True)
            action.setChecked(rival == pace.rival)
            action.triggered.connect(lambda _on, rival=rival: pace.compare(rival))
        self._menu.addAction(_("A replay file…"), self.file_wanted.emit)

    def _follow_study(self) -> None:
        pace = self._model.pace
        self.fewer.setEnabled(bool(pace.shortcuts))
        self.line.setEnabled(self._model.grid.size <= MOST_CELLS)
        self.beside.setEnabled(pace.other is not None)
        if pace.study:
            self.split.show_split(pace.study.pace.split)
            moves = len(self._model.record.moves)
            self.figures.make_room(self._rows_at(pace.study, moves))
        if not (pace.shown and pace.study):
            self.hide()
        elif self.parent():  # Until the panel takes it, showing it would open a window.
            self.show()
        self._follow_replay()

    def _follow_replay(self) -> None:
        model = self._model
        for figures in (self.split, self.figures):  # A mark's explanation needs their room.
            figures.setHidden(model.mark is not None)
        if model.pace.shown and model.pace.study:
            self.figures.show_rows(
                self._rows_at(model.pace.study, model.moves_played, model.clock_ms)
            )

    def _rows_at(self, study: GameStudy, moves: int, ms: int | None = None) -> list[Row]:
        """Return the table's rows. They are the same at every moment, so that nothing jumps."""
        return running_rows(study.figures.at(moves, ms))
