"""Small widgets that several windows use."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel


def plain_label(bold: bool = False, scale: float = 1) -> QLabel:
    """Return a wrapping label that never takes its text for markup."""
    label = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
    label.setMinimumWidth(1)  # A long path must not widen the column.
    font = QFont(label.font())
    font.setBold(bold)
    font.setPointSizeF(font.pointSizeF() * scale)
    label.setFont(font)
    return label


def dialog_buttons(dialog: QDialog, accepts: bool = False) -> QDialogButtonBox:
    """Return Close, or OK and Cancel, in the platform's order."""
    kinds = QDialogButtonBox.StandardButton
    box = QDialogButtonBox(kinds.Ok | kinds.Cancel if accepts else kinds.Close)
    for button in box.buttons():
        button.setIcon(QIcon())  # Qt's stock icons do not follow our themes.
    box.accepted.connect(dialog.accept)
    box.rejected.connect(dialog.reject)
    return box
