"""The ways into the position editor."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from qtmines.base.i18n import _
from qtmines.gui.context import Context
from qtmines.gui.session.commands import Command, Entry, Submenu

if TYPE_CHECKING:
    from qtmines.gui.editor.activity import EditorActivity
    from qtmines.gui.editor.follow import Follower


def entries(context: Context) -> list[Entry]:
    @cache
    def editor() -> EditorActivity:
        from qtmines.gui.editor.activity import EditorActivity

        return EditorActivity(context)

    @cache
    def follower() -> Follower:
        from qtmines.gui.editor.follow import Follower

        return Follower(context, editor())

    steps = context.session.steps
    steps.analyse = lambda position, name: editor().from_position(position, name)
    steps.analyse_picture = lambda picture: editor().from_picture(picture)
    return [
        Submenu("editor", lambda: _("&Analyse a position"), lambda: editor().ways_in(), "analyse"),
        Command(
            "follow",
            lambda: _("&Follow a game on the screen"),
            lambda: follower().toggle(),
            "Ctrl+L",
            "analyse",
            checked=lambda: bool(follower.cache_info().currsize) and follower().is_on,
        ),
    ]
