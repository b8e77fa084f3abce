"""What each command does."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from qtmines.core.game import Intent
from qtmines.core.rules import LEVELS, MAX_SIDE, Level

if TYPE_CHECKING:
    from qtmines.gui.models.replay_model import ReplayModel
    from qtmines.gui.window.main_window import MainWindow


def handlers(window: MainWindow) -> dict[str, Callable[[], object]]:
    session, cursor, dialogs = window.session, window.cursor_keys, window.dialogs
    game, adviser = session.game, session.adviser

    def choose_level(level: Level) -> None:
        width, height, mines = LEVELS[level]
        session.change_rules(width=width, height=height, mines=mines)

    def in_replay(act: Callable[[ReplayModel], None]) -> Callable[[], None]:
        return lambda: act(window.replay) if window.replay else None

    def back() -> None:
        window.panel.dismiss_alerts()
        if adviser.is_speaking:
            adviser.dismiss()
        elif not session.at_game:
            session.back_to_game()
        elif window.isFullScreen():
            window.toggle_full_screen()

    return {
        "up": partial(cursor.step, -1, 0),
        "down": partial(cursor.step, 1, 0),
        "left": partial(cursor.step, 0, -1),
        "right": partial(cursor.step, 0, 1),
        "row-start": partial(cursor.step, 0, -MAX_SIDE),
        "row-end": partial(cursor.step, 0, MAX_SIDE),
        "page-up": partial(cursor.page, -1),
        "page-down": partial(cursor.page, 1),
        "open-cell": partial(cursor.act, Intent.OPEN),
        "flag-cell": partial(cursor.act, Intent.MARK),
        "chord-cell": partial(cursor.act, Intent.CHORD),
        "go-to-hint": cursor.go_to_advice,
        "read-neighbours": lambda: window.narrator.read_neighbours(cursor.cell),
        "read-status": window.narrator.read_status,
        "new": session.press_face,
        "restart": session.restart,
        "open": lambda: window.import_export.choose_file(),
        "save": lambda: window.import_export.choose_target(),
        "pause": lambda: game.set_paused(not game.paused),
        "statistics": dialogs.statistics,
        "quit": window.close,
        "undo": game.undo,
        "redo": game.redo,
        "copy": lambda: window.import_export.copy_code(),
        "paste": lambda: window.import_export.paste(),
        "preferences": dialogs.preferences,
        **{level.value: partial(choose_level, level) for level in Level},
        "custom": dialogs.custom,
        "hint": adviser.hint,
        "odds": lambda: adviser.set_odds(not adviser.shows_odds),
        "review": session.review,
        "drills": session.drill,
        "zoom-in": partial(cursor.zoom, 1),
        "zoom-out": partial(cursor.zoom, -1),
        "zoom-fit": window.view.zoom_to_fit,
        "flag-mode": window.toggle_flag_mode,
        "full-screen": window.toggle_full_screen,
        "help": dialogs.help,
        "about": dialogs.about,
        "back": back,
        "play": in_replay(lambda replay: replay.set_playing(not replay.playing)),
        "step-back": in_replay(lambda replay: replay.step(-1)),
        "step-on": in_replay(lambda replay: replay.step(1)),
        "mark-back": in_replay(lambda replay: replay.jump(-1)),
        "mark-on": in_replay(lambda replay: replay.jump(1)),
    }
