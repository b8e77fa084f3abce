"""Reviewing a game, and moving through its replay."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from qtmines.base.i18n import _
from qtmines.gui.context import Context
from qtmines.gui.session.commands import Command, Entry

if TYPE_CHECKING:
    from qtmines.gui.replay.activity import ReplayActivity
    from qtmines.gui.replay.model import ReplayModel


def entries(context: Context) -> list[Entry]:
    @cache
    def replays() -> ReplayActivity:
        from qtmines.gui.replay.activity import ReplayActivity

        return ReplayActivity(context)

    session = context.session
    session.steps.watch = lambda record, title: replays().watch(record, title)
    session.steps.watch_moments = lambda moments: replays().watch_moments(moments)
    session.steps.review = lambda judgement: replays().review(judgement)

    def shown() -> ReplayModel | None:
        return replays().shown if replays.cache_info().currsize else None  # Without loading it.

    def game_is_over() -> bool:
        return session.at_game and session.game.status.is_over

    def has_pace() -> bool:
        return replay.pace.available if (replay := shown()) else game_is_over()

    def in_replay(
        name: str, title: Callable[[], str], act: Callable[[ReplayModel], object], keys: str
    ) -> Command:
        return Command(
            name,
            title,
            lambda: (replay := shown()) and act(replay),
            keys,
            enabled=lambda: shown() is not None,
            repeats=name.startswith("step"),
        )

    return [
        Command(
            "review",
            lambda: _("&Review this game"),
            lambda: replays().review(),
            "R",
            "review",
            enabled=game_is_over,
        ),
        Command(
            "pace",
            lambda: _("Where the &time went"),
            lambda: replays().toggle_pace(),
            "T",
            "review",
            enabled=has_pace,
        ),
        in_replay(
            "efficient-line",
            lambda: _("Efficient line"),
            lambda replay: replays().watch_line(replay),
            "",
        ),
        in_replay(
            "side-by-side",
            lambda: _("Side by side"),
            lambda replay: replays().toggle_side_by_side(replay),
            "",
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
