"""The way to the Today page."""

from qtmines.base.i18n import _
from qtmines.gui.context import Context
from qtmines.gui.session.commands import Command, Entry


def entries(context: Context) -> list[Entry]:
    def open_page() -> None:
        from qtmines.gui.today.view import TodayView

        if not (context.session.page and context.session.at_game):
            context.session.show_page(TodayView(context.session))

    return [Command("today", lambda: _("To&day"), open_page, "Ctrl+D", "today")]
