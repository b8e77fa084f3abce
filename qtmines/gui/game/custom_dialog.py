"""Choosing a custom board. Its ranges follow the rules, so it cannot hold an impossible one."""

from PySide6.QtWidgets import (
    QDialog,
    QFormLayout,
    QLabel,
    QSpinBox,
    QWidget,
)

from qtmines.base.i18n import _
from qtmines.core.rules import LEVELS, MAX_SIDE, Level, most_mines
from qtmines.gui.style.widgets import dialog_buttons
from qtmines.wording import terms


class CustomDialog(QDialog):
    def __init__(self, parent: QWidget, shape: tuple[int, int, int]) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Custom board"))
        self.columns, self.rows, self.mines = QSpinBox(), QSpinBox(), QSpinBox()
        self.density = QLabel()
        form = QFormLayout(self)
        form.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)
        labels = _("&Width:"), _("&Height:"), _("&Mines:")
        boxes = self.columns, self.rows, self.mines
        for label, box, value in zip(labels, boxes, shape, strict=True):
            box.setRange(1, MAX_SIDE**2 if box is self.mines else MAX_SIDE)
            box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
            box.setKeyboardTracking(box is self.mines)  # Typing "30" must not pass through 3.
            box.setValue(value)
            form.addRow(label, box)
        form.addRow(_("Density:"), self.density)
        form.addRow(dialog_buttons(self, accepts=True))
        for box in boxes:
            box.valueChanged.connect(self._follow)
        self._follow()

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.columns.value(), self.rows.value(), self.mines.value()

    def accept(self) -> None:
        for box in (self.columns, self.rows, self.mines):
            box.interpretText()
        super().accept()

    def _follow(self) -> None:
        self.rows.setMinimum(1 if most_mines(self.columns.value(), 1) else 2)
        self.mines.setMaximum(most_mines(self.columns.value(), self.rows.value()))
        text = _("{density} (Expert has {expert})\nUp to {most} mines fit.")
        self.density.setText(
            text.format(
                density=_density(*self.shape),
                expert=_density(*LEVELS[Level.EXPERT]),
                most=self.mines.maximum(),
            )
        )


def _density(width: int, height: int, mines: int) -> str:
    return terms.percent(mines / (width * height), 1)
