"""The editor's bar under the board: a button for each value that a cell can have."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton

from qtmines.base.i18n import _, pgettext
from qtmines.core.game import Look
from qtmines.core.position import COVERED
from qtmines.gui.editor.model import EditorModel
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.tiles import Tile, TileSet
from qtmines.gui.style.widgets import Label, ThemedWidget
from qtmines.play.draft import FLAG
from qtmines.wording import terms

_LOOKS = {**{number: number for number in range(9)}, COVERED: Look.COVERED, FLAG: Look.FLAG}
_SMALLEST, _LARGEST = 1.4, 2.4  # A button's side, in line heights.


class CellPalette(ThemedWidget):
    def __init__(self, model: EditorModel, theme: Theme) -> None:
        super().__init__()
        self._model, self._theme = model, theme
        self.caption = Label(self.font(), wraps=False)
        self.caption.setParent(self)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.buttons: dict[int, QToolButton] = {}
        for value in _LOOKS:
            button = self.buttons[value] = QToolButton(self, autoRaise=True)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Each has a key, on the board.
            button.clicked.connect(partial(model.enter, value))
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        model.selection_changed.connect(self._name_cell)
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        self._theme = theme
        for value, button in self.buttons.items():
            name = terms.look_name(_LOOKS[value])
            keys = {COVERED: pgettext("key", "Delete"), FLAG: _("right click")}.get(
                value, str(value)
            )
            button.setAccessibleName(name)
            button.setToolTip(name if name == keys else f"{name} ({keys})")
        self._name_cell()
        self._place()

    def heightForWidth(self, width: int) -> int:
        side, columns = self._measures(width)
        return self._caption_height() + side * -(-len(self.buttons) // columns)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _caption_height(self) -> int:
        return round(1.4 * self.fontMetrics().height())

    def _measures(self, width: int) -> tuple[int, int]:
        """Return a button's side, and how many go in a row."""
        line, count = self.fontMetrics().height(), len(self.buttons)
        side = min(max(width // count, round(_SMALLEST * line)), round(_LARGEST * line))
        return side, min(max(width // side, 1), count)

    def _place(self) -> None:
        side, columns = self._measures(self.width())
        left, top = (self.width() - side * columns) // 2, self._caption_height()
        self.caption.setFont(self.font())  # It grows with the window.
        self.caption.setGeometry(0, 0, self.width(), top)
        inner, ratio = side - 6, self.devicePixelRatioF()
        tiles = TileSet(self._theme, round(inner * ratio))
        for index, (value, button) in enumerate(self.buttons.items()):
            row, column = divmod(index, columns)
            button.setGeometry(left + column * side, top + row * side, side, side)
            button.setIcon(QIcon(tiles[Tile(_LOOKS[value])]))
            button.setIconSize(QSize(inner, inner))

    def _name_cell(self) -> None:
        row, column = self._model.grid.label(self._model.selected)
        text = _("Set row {row}, column {column} to:").format(row=row, column=column)
        self.caption.present(text, self._theme.colour("muted"))
