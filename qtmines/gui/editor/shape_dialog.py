"""A position's size, mine total and cut edges."""

from PySide6.QtWidgets import QDialog, QFormLayout, QHBoxLayout, QSpinBox, QWidget

from qtmines.base.i18n import _, pgettext
from qtmines.core.grid import Grid
from qtmines.core.position import Edge, Position
from qtmines.core.rules import MAX_SIDE, most_mines
from qtmines.gui.style.widgets import dialog_buttons, plain_label, tick_box
from qtmines.wording.positions import edge_name


class _TotalBox(QSpinBox):
    """0 stands for an unknown total, and so does an empty box."""

    def __init__(self) -> None:
        super().__init__()
        self.lineEdit().textEdited.connect(self._follow_text)

    def _follow_text(self, text: str) -> None:
        if not text:
            self.setValue(0)
            self.selectAll()


class ShapeDialog(QDialog):
    def __init__(self, parent: QWidget, position: Position) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Size, mines and edges"))
        self.columns, self.rows, self.total = QSpinBox(), QSpinBox(), _TotalBox()
        self.edges = {edge: tick_box(edge_name(edge)) for edge in Edge}
        for box, value in ((self.columns, position.grid.width), (self.rows, position.grid.height)):
            box.setRange(1, MAX_SIDE)
            box.setKeyboardTracking(False)  # Typing "30" must not pass through 3.
            box.setValue(value)
            box.valueChanged.connect(self._follow)
        self.total.setRange(0, MAX_SIDE**2)
        self.total.setSpecialValueText(pgettext("mine total", "Unknown"))
        self.total.setValue(position.mines or 0)
        edges = QHBoxLayout()
        for edge, check in self.edges.items():
            check.setParent(self)
            check.setChecked(edge in position.cut)
            check.toggled.connect(self._follow)
            edges.addWidget(check)
        about_total, about_edges = plain_label(scale=0.92), plain_label(scale=0.92)
        about_total.setText(_("Count flagged mines too: add your flags to the game's counter."))
        about_edges.setText(_("Tick an edge if the real board goes on beyond it."))
        for note in (about_total, about_edges):
            note.setMinimumWidth(edges.sizeHint().width())
        form = QFormLayout(self)
        form.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)
        form.addRow(_("&Width:"), self.columns)
        form.addRow(_("&Height:"), self.rows)
        form.addRow(_("&Mines:"), self.total)
        form.addRow("", about_total)
        form.addRow(_("Cut edges:"), edges)
        form.addRow("", about_edges)
        form.addRow(dialog_buttons(self, accepts=True))
        self._follow()
        if not position.cut:
            self.total.setFocus()
            self.total.selectAll()

    @property
    def shape(self) -> tuple[Grid, int | None, frozenset[Edge]]:
        cut = frozenset(edge for edge, check in self.edges.items() if check.isChecked())
        return Grid(self.columns.value(), self.rows.value()), self.total.value() or None, cut

    def accept(self) -> None:
        for box in (self.columns, self.rows, self.total):
            box.interpretText()
        super().accept()

    def _follow(self) -> None:
        self.rows.setMinimum(1 if most_mines(self.columns.value(), 1) else 2)
        grid, _mines, cut = self.shape
        self.total.setEnabled(not cut)  # The total says nothing about part of a board.
        sides = (MAX_SIDE, MAX_SIDE) if cut else (grid.width, grid.height)
        self.total.setMaximum(most_mines(*sides))
