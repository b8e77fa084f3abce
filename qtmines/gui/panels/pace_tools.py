"""A replay's part of the panel while its pace is on show: the split, the figures and a key."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QVBoxLayout, QWidget

from qtmines.base.i18n import _
from qtmines.gui.models.replay_model import ReplayModel
from qtmines.gui.panels.buttons import ButtonRows, PanelButton
from qtmines.gui.panels.labels import Label
from qtmines.gui.panels.pace_figures import FigureTable, SplitBar
from qtmines.gui.style.theme import Theme
from qtmines.wording.figures import running_rows


class PaceTools(QWidget):
    def __init__(self, model: ReplayModel, actions: Mapping[str, QAction], theme: Theme) -> None:
        super().__init__()
        self._model = model
        self.split, self.figures = SplitBar(theme), FigureTable(theme)
        self._key, self._rows = Label(self.font(), 0.9), ButtonRows()
        self.path, self.fewest = PanelButton(self._rows, theme), PanelButton(self._rows, theme)
        self.path.setCheckable(True)
        self.path.setChecked(model.pace.path_shown)
        self.path.setEnabled(bool(model.record.path))
        self.path.toggled.connect(model.pace.show_path)
        self.fewest.clicked.connect(actions["fewest-clicks"].trigger)
        column = QVBoxLayout(self)
        column.setContentsMargins(2, 2, 2, 0)
        column.setSpacing(8)
        for widget in (self.split, self._rows, self.figures, self._key):
            column.addWidget(widget)
        model.pace.changed.connect(self._follow_study)
        model.state_changed.connect(self._follow_replay)
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        self.split.theme = self.figures.theme = self.path.theme = self.fewest.theme = theme
        self.path.present(_("Pointer path"))
        self.fewest.present(_("Fewest clicks"))
        self._rows.set_groups([self.path, self.fewest])
        self.figures.setAccessibleName(_("Figures so far"))
        key = _("⊗ is a wasted click and ⊖ a needless flag. Click one to see what is quicker.")
        self._key.present(key, theme.colour("muted"))
        self._follow_study()
        self.update()

    def _follow_study(self) -> None:
        pace = self._model.pace
        if pace.study:
            self.split.show_split(pace.study.pace.split)
            moves = len(self._model.record.moves)
            self.figures.make_room(running_rows(pace.study.figures.at(moves)))
        if not (pace.shown and pace.study):
            self.hide()
        elif self.parent():  # Until the panel takes it, showing it would open a window.
            self.show()
        self._follow_replay()

    def _follow_replay(self) -> None:
        model = self._model
        if model.pace.shown and model.pace.study:
            figures = model.pace.study.figures.at(model.moves_played, model.clock_ms)
            self.figures.show_rows(running_rows(figures))


make = PaceTools
