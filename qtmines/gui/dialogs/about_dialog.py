"""The version, and the licences of all that is bundled."""

import platform

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QGridLayout, QLabel, QWidget

from qtmines import __version__
from qtmines.base.assets import resource
from qtmines.base.i18n import _
from qtmines.gui.dialogs.help_dialog import ReadingDialog
from qtmines.gui.style.small_widgets import dialog_buttons, plain_label

ICON_SIDE = 72


def licence_texts() -> str:
    """Return the summary of notices, and then every text that it names."""
    paths = sorted(resource("notices").rglob("*.txt"), key=lambda p: (p.name != "NOTICES.txt", p))
    return "\n\n".join(
        f"======== {path.name} ========\n\n{path.read_text('utf-8', 'replace')}" for path in paths
    )


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("About qtmines"))
        icon, name, text = QLabel(), plain_label(bold=True, scale=1.5), plain_label()
        icon.setPixmap(QApplication.windowIcon().pixmap(ICON_SIDE))
        name.setText(f"qtmines {__version__}")
        parts = _("Made with Python {python}, and with Qt {qt} and PySide6 under the LGPL 3.")
        paragraphs = [
            _("Minesweeper that explains its hints and tells you why you lost."),
            parts.format(python=platform.python_version(), qt=qVersion()),
            _("Languages other than English are machine-translated."),
        ]
        text.setText("\n\n".join(paragraphs))
        text.setFixedWidth(340)
        buttons = dialog_buttons(self)
        self.licences = buttons.addButton(_("&Licences"), QDialogButtonBox.ButtonRole.ActionRole)
        self.licences.clicked.connect(self._show_licences)
        layout = QGridLayout(self)
        layout.setSizeConstraint(QGridLayout.SizeConstraint.SetFixedSize)
        layout.setSpacing(14)
        layout.addWidget(icon, 0, 0, 2, 1, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(name, 0, 1)
        layout.addWidget(text, 1, 1)
        layout.addWidget(buttons, 2, 0, 1, 2)

    def _show_licences(self) -> None:
        dialog = ReadingDialog(self, _("Licences"))
        dialog.page.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        dialog.page.setPlainText(licence_texts())
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
