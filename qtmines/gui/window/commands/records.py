"""The player's records."""

from qtmines.core.i18n import _
from qtmines.gui.models.key_bindings import Command
from qtmines.gui.window.commands.context import Context, Entry


def entries(context: Context) -> list[Entry]:
    return [
        Command(
            "statistics", lambda: _("S&tatistics"), context.dialogs.statistics, "Ctrl+T", "game/3"
        ),
    ]
