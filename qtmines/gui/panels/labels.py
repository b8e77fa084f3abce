"""Text in the panel."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QLabel


class Label(QLabel):
    """Never takes its text for markup, and hides while it has none."""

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
