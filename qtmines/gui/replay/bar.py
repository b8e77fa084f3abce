"""The controls under a replay."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QToolButton, QVBoxLayout

from qtmines.base.i18n import _, pgettext
from qtmines.gui.panel.buttons import PanelButton
from qtmines.gui.replay.model import ReplayModel
from qtmines.gui.replay.pace_graph import PaceGraph
from qtmines.gui.replay.timeline import Timeline
from qtmines.gui.style import tiles
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.widgets import ThemedWidget
from qtmines.wording import terms

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
ICON_SIDE = 26
_BUTTONS = ("mark-back", "step-back", "play", "step-on", "mark-on")  # Commands and pictures.


class ReplayBar(ThemedWidget):
    def __init__(self, model: ReplayModel, actions: Mapping[str, QAction], theme: Theme) -> None:
        super().__init__()
        self.model, self._actions = model, actions
        self._playing: bool | None = None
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
            button.setIconSize(QSize(ICON_SIDE, ICON_SIDE))
            button.setMinimumWidth(ICON_SIDE - 4)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(actions[name].trigger)
        self.speed = QComboBox()
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.speed.addItems([terms.decimal(each).rstrip("0").rstrip(".,") + "×" for each in SPEEDS])
        self.speed.setCurrentIndex(SPEEDS.index(1))
        self.speed.currentIndexChanged.connect(self._set_speed)
        self.buttons_row = QHBoxLayout()
        self._lay_out()
        model.state_changed.connect(self._follow)
        model.marks_changed.connect(self._follow_marks)
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        self.timeline.theme = self.graph.theme = self.pace.theme = theme
        self._playing = None
        self.timeline.setAccessibleName(_("Time in the replay"))
        self.graph.setAccessibleName(_("3BV solved over time"))
        self.speed.setAccessibleName(_("Speed"))
        self.pace.present(pgettext("speed of play", "Pace"))
        for name, button in self.buttons.items():
            self._set_icon(button, name)
            button.setAccessibleName(self._actions[name].iconText())
        for name, described in {**self.buttons, "pace": self.pace}.items():
            action = self._actions[name]
            keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
            described.setToolTip(f"{action.iconText()}  {keys}")
        self._follow_marks()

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

    def _set_icon(self, button: QToolButton, picture: str) -> None:
        ratio = self.devicePixelRatioF()
        button.setIcon(QIcon(tiles.pixmap(self.timeline.theme, picture, ICON_SIDE, ratio)))

    def _set_speed(self, index: int) -> None:
        self.model.speed = SPEEDS[index]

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
            self._set_icon(self.buttons["play"], "pause" if model.playing else "play")
