"""How to play, with the player's own keys; the version; and the licences."""

import platform
from html import escape

from PySide6.QtCore import QSize, Qt, QUrl, qVersion
from PySide6.QtGui import QFontDatabase, QTextDocument
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLabel,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from qtmines import __version__
from qtmines.base.assets import resource
from qtmines.base.i18n import _
from qtmines.core.game import Look
from qtmines.gui.session.commands import KeyBindings, describe_keys
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.tiles import Accent, Tile, TileSet
from qtmines.gui.style.widgets import SLIM_SCROLL_BAR, dialog_buttons, plain_label

SIZE, TILE_SIDE = QSize(620, 640), 28


class ReadingDialog(QDialog):
    """A page of text to scroll through."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName(title)
        self.page.verticalScrollBar().setStyleSheet(SLIM_SCROLL_BAR)
        self.page.document().setDocumentMargin(14)
        buttons = dialog_buttons(self)
        layout = QVBoxLayout(self)
        layout.addWidget(self.page)
        layout.addWidget(buttons)
        self.resize(SIZE.boundedTo(self.screen().availableSize() * 0.9))


class HelpDialog(ReadingDialog):
    def __init__(self, parent: QWidget, theme: Theme, bindings: KeyBindings) -> None:
        super().__init__(parent, _("How to play"))
        self._tiles = TileSet(theme, round(TILE_SIDE * self.devicePixelRatioF()))
        keys = bindings.keys()
        aim = _(
            "Open every cell that hides no mine. A number tells how many of the eight cells "
            "around it are mines. Your first click is always safe. "
            "New to the game? The course in the Learn menu starts from nothing."
        )
        mouse = [
            (_("Left click"), _("Opens a cell.")),
            (_("Right click"), _("Places or removes a flag.")),
            (
                _("Click a number"),
                _(
                    "Chords: opens the cells around it, once it has as many flags as it shows. "
                    "So do both buttons together, the middle button and Shift+click."
                ),
            ),
            (_("Ctrl+wheel"), _("Zooms.")),
        ]
        covered = Look.COVERED
        signs = [
            (Tile(2, accent=Accent.NUMBER), _("A number that the hint rests on.")),
            (Tile(covered, accent=Accent.SAFE), _("Certain to be safe.")),
            (Tile(covered, accent=Accent.MINE), _("Certain to be a mine.")),
            (Tile(covered, hatched=True), _("A cell that the hint speaks of.")),
            (Tile(covered, accent=Accent.GUESS), _("A guess.")),
            (Tile(covered, accent=Accent.SUPPOSED_MINE), _("A mine that a proof only supposes.")),
            (Tile(covered, accent=Accent.SUPPOSED_SAFE), _("Safe, if what is supposed holds.")),
            (Tile(2, accent=Accent.BROKEN), _("A number that the supposition would break.")),
            (Tile(3, reduced=1), _("A number, with how many mines it still needs.")),
            (Tile(covered, accent=Accent.START), _("The place to start.")),
            (Tile(covered, accent=Accent.PENCIL_SAFE), _("Your own pencil mark: safe.")),
            (Tile(covered, accent=Accent.PENCIL_MINE), _("Your own pencil mark: a mine.")),
            (Tile(Look.WRONG_FLAG), _("A wrong flag.")),
            (Tile(covered, odds=25), _("The chance of a mine, in percent.")),
        ]
        key_rows = [
            (describe_keys(keys[name]), command.plain_title)
            for name, command in bindings.commands.items()
            if keys[name]
        ]
        # Orca takes the page for a label, and reads only its name.
        self.page.setAccessibleName(" ".join([aim, *(f"{name}: {text}" for name, text in mouse)]))
        self.page.setHtml(
            f"<p>{escape(aim)}</p>"
            + _section(_("Mouse"), [(_bold(name), text) for name, text in mouse])
            + _section(_("Hints and odds"), [(self._picture(tile), text) for tile, text in signs])
            + f"<p>{escape(_('A game with a hint, the odds or undo is kept, but not ranked.'))}</p>"
            + _section(_("Keys"), [(_bold(name), text) for name, text in key_rows])
        )

    def _picture(self, tile: Tile) -> str:
        name = f"tile:{len(self._tiles)}"
        kind = QTextDocument.ResourceType.ImageResource
        self.page.document().addResource(kind, QUrl(name), self._tiles[tile])
        return f'<img src="{name}" width="{TILE_SIDE}" height="{TILE_SIDE}">'


def _bold(text: str) -> str:
    return f"<b><nobr>{escape(text)}</nobr></b>"


def _section(title: str, rows: list[tuple[str, str]]) -> str:
    cells = "".join(
        f'<tr><td>{markup}</td><td valign="middle">{escape(text)}</td></tr>'
        for markup, text in rows
    )
    return f'<h3>{escape(title)}</h3><table cellpadding="3">{cells}</table>'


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
        width = dialog.page.fontMetrics().horizontalAdvance("m" * 92)  # Its lines are broken at 80.
        dialog.resize(min(width, self.screen().availableSize().width()), dialog.height())
        dialog.page.setPlainText(licence_texts())
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
