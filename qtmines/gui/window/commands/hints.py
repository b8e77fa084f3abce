"""Hints, the steps of a proof, and the odds."""

from qtmines.base.i18n import _
from qtmines.gui.models.key_bindings import Command
from qtmines.gui.window.commands.context import Context, Entry


def entries(context: Context) -> list[Entry]:
    adviser, active = context.session.adviser, context.session.active
    pager = adviser.pager

    def can_hint() -> bool:
        return not (active.model.status.is_over or active.model.paused)

    return [
        Command("hint", lambda: _("&Hint"), adviser.hint, "H", "learn/1", enabled=can_hint),
        Command(
            "small-hint",
            lambda: _("&Small hint"),
            adviser.small_hint,
            "Shift+H",
            "learn/1",
            enabled=can_hint,
        ),
        Command(
            "next-step",
            lambda: _("&Next step"),
            pager.go_on,
            "W; ]",
            "learn/1",
            enabled=lambda: pager.can_go_on,
        ),
        Command(
            "previous-step",
            lambda: _("Pre&vious step"),
            pager.go_back,
            "B; [",
            "learn/1",
            enabled=lambda: pager.can_go_back,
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
