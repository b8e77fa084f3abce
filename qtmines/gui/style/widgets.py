"""Small widgets that the activities share."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from qtmines.gui.style.theme import Theme

if TYPE_CHECKING:
    from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox

LEAST_PANEL_PIXELS = 14  # Many desktops have 12, which is lost beside the cells.
# Fusion's own outline all but vanishes in a dark theme.
CLEAR_BOX = "::indicator:unchecked { border: 1px solid palette(text); background: palette(base) }"
# Fusion's own handle is darker than its track in a dark theme, and reads as the track.
SLIM_SCROLL_BAR = """
QScrollBar { width: 8px; background: transparent }
::handle { background: palette(placeholder-text); border-radius: 4px; min-height: 24px }
::add-line, ::sub-line { height: 0 }
::add-page, ::sub-page { background: none }
"""


@cache
def _desktop_font() -> QFont:
    return QApplication.font()


def set_text_size(scale: float) -> None:
    """Set the size of all text, as a multiple of the desktop's."""
    font = scaled(_desktop_font(), scale)
    if font.pointSizeF() != QApplication.font().pointSizeF():
        QApplication.setFont(font)


def panel_font(scale: float = 1) -> QFont:
    """Return the font for what stands beside the board or in its place."""
    pixels = _desktop_font().pointSizeF() * QApplication.primaryScreen().logicalDotsPerInch() / 72
    return scaled(QApplication.font(), scale * max(LEAST_PANEL_PIXELS / pixels, 1))


def growth(widget: QWidget) -> float:
    """Return how far its text has grown past the usual, for its pictures and gaps to follow."""
    return max(widget.font().pointSizeF() * widget.logicalDpiY() / 72 / LEAST_PANEL_PIXELS, 1)


def scaled(font: QFont, scale: float, bold: bool = False) -> QFont:
    font = QFont(font)
    font.setBold(bold)
    font.setPointSizeF(font.pointSizeF() * scale)
    return font


def fitted(font: QFont, text: str, width: float, least: float = 0.4) -> QFont:
    """Return the font, smaller if that is what it takes: a long translation is never cut."""
    needed = QFontMetricsF(font).horizontalAdvance(text)
    return (
        scaled(font, max(0.96 * width / needed, least), font.bold())
        if needed > max(width, 0)
        else font
    )


class ThemedWidget(QWidget):
    def restyle(self, theme: Theme) -> None:
        """Take up another theme or language."""
        raise NotImplementedError


def plain_label(bold: bool = False, scale: float = 1) -> QLabel:
    return Label(QFont(), scale, bold)


def tick_box(text: str) -> QCheckBox:
    from PySide6.QtWidgets import QCheckBox

    box = QCheckBox(text)
    box.setStyleSheet(CLEAR_BOX)
    box.setMinimumHeight(round(1.5 * box.fontMetrics().height()))  # Or an Ö loses its dots.
    return box


def dialog_buttons(dialog: QDialog, accepts: bool = False) -> QDialogButtonBox:
    """Return Close, or OK and Cancel, in the platform's order."""
    from PySide6.QtWidgets import QDialogButtonBox  # PySide builds a class as it is imported.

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
        self.setFont(scaled(base, scale, bold))

    def present(self, text: str, colour: QColor) -> None:
        palette = self.palette()
        palette.setColor(QPalette.ColorRole.WindowText, colour)
        self.setPalette(palette)
        self.setText(text)
        self.setVisible(bool(text))
