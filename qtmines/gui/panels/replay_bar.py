"""The controls under a replay."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QGridLayout, QToolButton, QWidget

from qtmines.core.i18n import _
from qtmines.gui.models.replay_model import ReplayModel
from qtmines.gui.panels.timeline import Timeline
from qtmines.gui.style import tiles
from qtmines.gui.style.theme import Theme
from qtmines.wording import terms

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
ICON_SIDE = 26
_BUTTONS = ("mark-back", "step-back", "play", "step-on", "mark-on")  # Commands and pictures.


class ReplayBar(QWidget):
    def __init__(self, model: ReplayModel, actions: Mapping[str, QAction], theme: Theme) -> None:
        super().__init__()
        self.model, self._actions = model, actions
        self._playing: bool | None = None
        self.timeline = Timeline(theme)
        self.timeline.setMaximum(model.record.time_ms)
        self.timeline.valueChanged.connect(model.seek)
        self.timeline.mark_chosen.connect(model.show_mark)
        self.speed = QComboBox()
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.speed.addItems([terms.decimal(each).rstrip("0").rstrip(".,") + "×" for each in SPEEDS])
        self.speed.setCurrentIndex(SPEEDS.index(1))
        self.speed.currentIndexChanged.connect(self._set_speed)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self.timeline, 0, 0, 1, len(_BUTTONS) + 2)
        self.buttons: dict[str, QToolButton] = {}
        for column, name in enumerate(_BUTTONS, 1):
            button = self.buttons[name] = QToolButton(autoRaise=True)
            button.setIconSize(QSize(ICON_SIDE, ICON_SIDE))
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(actions[name].trigger)
            layout.addWidget(button, 1, column)
        layout.addWidget(self.speed, 1, len(_BUTTONS) + 1, Qt.AlignmentFlag.AlignRight)
        layout.setColumnMinimumWidth(0, self.speed.sizeHint().width())
        layout.setColumnStretch(0, 1)
        layout.setColumnStretch(len(_BUTTONS) + 1, 1)
        model.state_changed.connect(self._follow)
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        self.timeline.theme, self._playing = theme, None
        self.timeline.setAccessibleName(_("Time in the replay"))
        self.speed.setAccessibleName(_("Speed"))
        for name, button in self.buttons.items():
            action = self._actions[name]
            self._set_icon(button, name)
            button.setAccessibleName(action.iconText())
            keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
            button.setToolTip(f"{action.iconText()}  {keys}")
        self._follow()

    def _set_icon(self, button: QToolButton, picture: str) -> None:
        ratio = self.devicePixelRatioF()
        button.setIcon(tiles.icon(self.timeline.theme, picture, ICON_SIDE, ratio))

    def _set_speed(self, index: int) -> None:
        self.model.speed = SPEEDS[index]

    def _follow(self) -> None:
        model = self.model
        with QSignalBlocker(self.timeline):
            self.timeline.setValue(model.clock_ms)
        self.timeline.marks = model.marks
        self.timeline.update()
        self.buttons["mark-back"].setEnabled(model.neighbouring_mark(-1) is not None)
        self.buttons["mark-on"].setEnabled(model.neighbouring_mark(1) is not None)
        if model.playing != self._playing:
            self._playing = model.playing
            self._set_icon(self.buttons["play"], "pause" if model.playing else "play")


make = ReplayBar
