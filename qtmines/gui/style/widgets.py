"""Small widgets that the activities share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPalette
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QWidget

from qtmines.gui.style.theme import Theme


class ThemedWidget(QWidget):
    def restyle(self, theme: Theme) -> None:
        """Take up another theme or language."""
        raise NotImplementedError


def plain_label(bold: bool = False, scale: float = 1) -> QLabel:
    return Label(QFont(), scale, bold)


def dialog_buttons(dialog: QDialog, accepts: bool = False) -> QDialogButtonBox:
    """Return Close, or OK and Cancel, in the platform's order."""
    kinds = QDialogButtonBox.StandardButton
    box = QDialogButtonBox(kinds.Ok | kinds.Cancel if accepts else kinds.Close)
    for button in box.buttons():
        button.setIcon(QIcon())  # Qt's stock icons do not follow our themes.
    box.accepted.connect(dialog.accept)
    box.rejected.connect(dialog.reject)
    return box


class Label(QLabel):
    """Never takes its text for markup. `present` hides it while it has none."""

    def __init__(self, base: QFont, scale: float = 1, bold: bool = False, wraps: bool = True):
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=wraps)
        self.setMinimumWidth(int(wraps))  # A long path must not widen the column.
        font = QFont(base)
        font.setBold(bold)
        font.setPointSizeF(base.pointSizeF() * scale)
        self.setFont(font)

    def present(self, text: str, colour: QColor) -> None:
        palette = self.palette()
        palette.setColor(QPalette.ColorRole.WindowText, colour)
        self.setPalette(palette)
        self.setText(text)
        self.setVisible(bool(text))
