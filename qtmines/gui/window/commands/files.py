"""Opening, saving, copying and pasting."""

from qtmines.core.i18n import _
from qtmines.gui.models.key_bindings import Command
from qtmines.gui.window.commands.context import Context, Entry


def entries(context: Context) -> list[Entry]:
    return [
        Command(
            "open", lambda: _("&Open…"), lambda: context.files.choose_file(), "Ctrl+O", "game/2"
        ),
        Command(
            "save",
            lambda: _("&Save as…"),
            lambda: context.files.choose_target(),
            "Ctrl+S",
            "game/2",
        ),
        Command(
            "copy",
            lambda: _("&Copy board code"),
            lambda: context.files.copy_code(),
            "Ctrl+C",
            "edit/2",
        ),
        Command(
            "paste",
            lambda: _("&Paste board code"),
            lambda: context.files.paste(),
            "Ctrl+V",
            "edit/2",
        ),
    ]
