"""The choice of a replay's speed."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from qtmines.base.i18n import _
from qtmines.gui.panel.buttons import PanelButton
from qtmines.gui.replay.model import ReplayModel
from qtmines.gui.style.theme import Theme
from qtmines.wording import terms

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)


def _name(speed: float) -> str:
    return terms.decimal(speed).rstrip("0").rstrip(".,") + "×"


class SpeedButton(PanelButton):
    def __init__(self, parent: QWidget, theme: Theme, model: ReplayModel) -> None:
        super().__init__(parent, theme)
        self._model, self.drops_down = model, True
        self.clicked.connect(self._drop_down)
        self._menu = QMenu(self)

    def show_speed(self) -> None:
        self.present(name := _name(self._model.speed))
        self.setAccessibleName(_("{title}: {content}").format(title=_("Speed"), content=name))

    def showEvent(self, event: QShowEvent) -> None:
        self.show_speed()  # The page of two runs has a button of its own.

    def sizeHint(self) -> QSize:
        """As wide as it gets, so that the buttons beside it stand still."""
        measure = self.fontMetrics().horizontalAdvance
        return super().sizeHint() + QSize(measure(_name(SPEEDS[0])) - measure(self.label), 0)

    def _drop_down(self) -> None:
        self._menu.clear()
        self._menu.setFont(self.font())
        for speed in SPEEDS:
            action = self._menu.addAction(_name(speed), partial(self._choose, speed))
            action.setCheckable(True)
            action.setChecked(speed == self._model.speed)
        self._menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _choose(self, speed: float) -> None:
        self._model.speed = speed
        self.show_speed()
