"""Hints and the odds."""

from qtmines.core.i18n import _
from qtmines.gui.models.key_bindings import Command
from qtmines.gui.window.commands.context import Context, Entry


def entries(context: Context) -> list[Entry]:
    adviser, active = context.session.adviser, context.session.active
    return [
        Command(
            "hint",
            lambda: _("&Hint"),
            adviser.hint,
            "H",
            "learn/1",
            enabled=lambda: not (active.model.status.is_over or active.model.paused),
        ),
        Command(
            "odds",
            lambda: _("Show &odds"),
            adviser.toggle_odds,
            "P",
            "learn/1",
            checked=lambda: adviser.shows_odds,
        ),
    ]
