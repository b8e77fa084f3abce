"""Reviewing a game, and moving through its replay."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from qtmines.core.i18n import _
from qtmines.gui.models.key_bindings import Command
from qtmines.gui.window.commands.context import Context, Entry

if TYPE_CHECKING:
    from qtmines.gui.models.replay_model import ReplayModel


def entries(context: Context) -> list[Entry]:
    session = context.session

    def in_replay(
        name: str, title: Callable[[], str], act: Callable[[ReplayModel], None], keys: str
    ) -> Command:
        return Command(
            name,
            title,
            lambda: act(cast("ReplayModel", session.active.model)),
            keys,
            enabled=lambda: session.active.model.bar == "replay_bar",
            repeats=name.startswith("step"),
        )

    return [
        Command(
            "review",
            lambda: _("&Review this game"),
            session.review,
            "R",
            "learn/1",
            enabled=lambda: session.at_game and session.game.status.is_over,
        ),
        in_replay(
            "play",
            lambda: _("Play or pause the replay"),
            lambda replay: replay.set_playing(not replay.playing),
            "K",
        ),
        in_replay("step-back", lambda: _("Previous move"), lambda replay: replay.step(-1), ","),
        in_replay("step-on", lambda: _("Next move"), lambda replay: replay.step(1), "."),
        in_replay("mark-back", lambda: _("Previous mark"), lambda replay: replay.jump(-1), "J"),
        in_replay("mark-on", lambda: _("Next mark"), lambda replay: replay.jump(1), "L"),
    ]
