"""Reviewing a game, and moving through its replay."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from qtmines.base.i18n import _
from qtmines.gui.models.key_bindings import Command
from qtmines.gui.models.session import Session
from qtmines.gui.window.commands.context import Context, Entry

if TYPE_CHECKING:
    from qtmines.gui.models.replay_model import ReplayModel


def entries(context: Context) -> list[Entry]:
    session = context.session

    def in_replay(
        name: str, title: Callable[[], str], act: Callable[[ReplayModel], object], keys: str
    ) -> Command:
        return Command(
            name,
            title,
            lambda: (replay := _replay(session)) and act(replay),
            keys,
            enabled=lambda: _replay(session) is not None,
            repeats=name.startswith("step"),
        )

    session.active.board_reset.connect(partial(_follow_pace_setting, session))
    return [
        Command(
            "review",
            lambda: _("&Review this game"),
            session.review,
            "R",
            "learn/1",
            enabled=partial(_game_is_over, session),
        ),
        Command(
            "pace",
            lambda: _("Where the &time went"),
            partial(_toggle_pace, session),
            "T",
            "learn/1",
            enabled=partial(_has_pace, session),
        ),
        in_replay(
            "fewest-clicks", lambda: _("Fewest clicks"), partial(_fewest_clicks, context), ""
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


def _replay(session: Session) -> ReplayModel | None:
    model = session.active.model
    return cast("ReplayModel", model) if model.bar == "replay_bar" else None


def _game_is_over(session: Session) -> bool:
    return session.at_game and session.game.status.is_over


def _has_pace(session: Session) -> bool:
    replay = _replay(session)
    return replay.pace.available if replay else _game_is_over(session)


def _toggle_pace(session: Session) -> None:
    """From a finished game, go straight to its pace. Later replays open as this one is left."""
    if replay := _replay(session):
        session.preferences.change(pace_open=not replay.pace.shown)
        _follow_pace_setting(session)
    else:
        session.preferences.change(pace_open=True)
        session.review()
        if replay := _replay(session):
            replay.set_playing(False)
            replay.seek(replay.record.time_ms)


def _follow_pace_setting(session: Session) -> None:
    if replay := _replay(session):
        replay.pace.show(session.preferences.settings.pace_open)


def _fewest_clicks(context: Context, replay: ReplayModel) -> None:
    from qtmines.gui.dialogs.fewest_clicks_dialog import FewestClicksDialog

    if dialog := context.window.findChild(FewestClicksDialog):
        dialog.reject()
    elif replay.pace.available:
        FewestClicksDialog(context.window, context.session, replay)
