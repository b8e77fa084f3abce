"""The controls under a replay."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QVBoxLayout

from qtmines.base.i18n import _, pgettext
from qtmines.gui.panel.buttons import PanelButton
from qtmines.gui.replay.model import ReplayModel
from qtmines.gui.replay.pace_graph import PaceGraph
from qtmines.gui.replay.speed_button import SpeedButton
from qtmines.gui.replay.timeline import Timeline
from qtmines.gui.style import tiles
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.widgets import ThemedWidget, growth

ICON_SIDE = 26
_BUTTONS = ("mark-back", "step-back", "play", "step-on", "mark-on")  # Commands and pictures.


class ReplayBar(ThemedWidget):
    def __init__(self, model: ReplayModel, actions: Mapping[str, QAction], theme: Theme) -> None:
        super().__init__()
        self.model, self._actions = model, actions
        self._playing = False
        self.graph = PaceGraph(theme, model.pace, model.record.time_ms)
        self.graph.moment_chosen.connect(model.seek)
        self.timeline = Timeline(theme)
        self.timeline.setMaximum(model.record.time_ms)
        self.timeline.valueChanged.connect(model.seek)
        self.timeline.mark_chosen.connect(model.show_mark)
        self.pace = PanelButton(self, theme)
        self.pace.setCheckable(True)
        self.pace.setEnabled(model.pace.available)
        self.pace.clicked.connect(actions["pace"].trigger)
        self.buttons = {name: QToolButton(autoRaise=True) for name in _BUTTONS}
        for name, button in self.buttons.items():
            button.setMinimumWidth(ICON_SIDE - 4)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(actions[name].trigger)
        self.speed = SpeedButton(self, theme, model)
        self.buttons_row = QHBoxLayout()
        self._lay_out()
        model.state_changed.connect(self._follow)
        model.marks_changed.connect(self._follow_marks)
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        self.timeline.theme = self.graph.theme = self.pace.theme = self.speed.theme = theme
        self._draw_icons()
        self.timeline.setAccessibleName(_("Time in the replay"))
        self.graph.setAccessibleName(_("3BV solved over time"))
        self.speed.show_speed()
        self.pace.present(pgettext("speed of play", "Pace"))
        for name, button in self.buttons.items():
            button.setAccessibleName(self._actions[name].iconText())
        for name, described in {**self.buttons, "pace": self.pace}.items():
            action = self._actions[name]
            keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
            described.setToolTip(f"{action.iconText()}  {keys}")
        self._follow_marks()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._draw_icons()

    def _lay_out(self) -> None:
        """The graph comes last, so that the button that opens it stays under the pointer."""
        column, row = QVBoxLayout(self), self.buttons_row
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addLayout(row)
        column.addWidget(self.timeline)
        column.addWidget(self.graph)
        row.addWidget(self.pace)
        row.addStretch()
        for button in self.buttons.values():
            row.addWidget(button)
        row.addStretch()
        row.addWidget(self.speed)

    def _draw_icons(self) -> None:
        side, ratio = round(ICON_SIDE * growth(self)), self.devicePixelRatioF()
        for name, button in self.buttons.items():
            picture = "pause" if name == "play" and self._playing else name
            button.setIconSize(QSize(side, side))
            button.setIcon(QIcon(tiles.pixmap(self.timeline.theme, picture, side, ratio)))

    def _follow_marks(self) -> None:
        pace = self.model.pace
        self.timeline.marks = self.model.marks
        self.graph.setVisible(pace.shown)
        self.pace.setChecked(pace.shown)
        self._follow()

    def _follow(self) -> None:
        model = self.model
        with QSignalBlocker(self.timeline):
            self.timeline.setValue(model.clock_ms)
        self.graph.ms = model.shown_ms
        self.timeline.update()
        self.graph.update()
        if not model.playing:
            self.graph.setAccessibleDescription(", ".join(self.graph.legend()))
        self.buttons["mark-back"].setEnabled(model.neighbouring_mark(-1) is not None)
        self.buttons["mark-on"].setEnabled(model.neighbouring_mark(1) is not None)
        if model.playing != self._playing:
            self._playing = model.playing
            self._draw_icons()
