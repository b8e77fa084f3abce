"""Starting, pausing and taking back a game, and choosing its level and mode."""

import sys
from functools import partial

from qtmines.base.i18n import _
from qtmines.core.game import Status
from qtmines.core.rules import LEVELS, Grade, Level, Mode
from qtmines.gui.context import Context
from qtmines.gui.session.commands import Command, Entry, Option, Submenu
from qtmines.gui.session.session import Session


def entries(context: Context) -> list[Entry]:
    session, game, current = context.session, context.session.game, context.session.current
    redo_keys = "Ctrl+Y; Ctrl+Shift+Z" if sys.platform == "win32" else "Ctrl+Shift+Z; Ctrl+Y"
    return [
        Command("new", lambda: _("&New"), partial(_new_game, session), "F2; Ctrl+N", "play"),
        Command(
            "restart",
            lambda: _("&Restart this board"),
            session.steps.restart,
            "Ctrl+R",
            "play",
            enabled=lambda: session.at_game and current.record.board is not None,
        ),
        Command(
            "pause",
            lambda: _("&Pause"),
            lambda: game.set_paused(not game.paused),
            "Ctrl+P; Pause",
            "play",
            enabled=lambda: session.at_game and current.can_pause,
            checked=lambda: session.at_game and game.paused,
        ),
        Command(
            "undo",
            lambda: _("&Undo"),
            lambda: session.model.undo(),
            "Ctrl+Z",
            "undo",
            enabled=lambda: session.model.can_undo,
            repeats=True,
        ),
        Command(
            "redo",
            lambda: _("R&edo"),
            lambda: session.model.redo(),
            redo_keys,
            "undo",
            enabled=lambda: session.model.can_redo,
            repeats=True,
        ),
        *_levels(context),
        Submenu("mode", lambda: _("&Mode"), partial(_modes, session), "mode"),
    ]


def _new_game(session: Session) -> None:
    """Start a new game, but never over one that is waiting behind a replay or a puzzle."""
    if (session.at_game and not session.page) or session.game.status is not Status.PLAYING:
        session.steps.new_game()
    else:
        session.back_to_game()


def _ask_for_size(context: Context) -> None:
    from qtmines.gui.game.custom_dialog import CustomDialog

    def accept() -> None:
        width, height, mines = dialog.shape
        session.preferences.change(custom=dialog.shape)
        session.steps.change_rules(width=width, height=height, mines=mines)

    session = context.session
    dialog = CustomDialog(context.window, session.preferences.settings.custom)
    dialog.accepted.connect(accept)
    context.dialogs.open(dialog)


def _levels(context: Context) -> list[Command]:
    session = context.session

    def choose(level: Level) -> None:
        width, height, mines = LEVELS[level]
        session.steps.change_rules(width=width, height=height, mines=mines)

    def in_force(level: Level | None) -> bool:
        return session.current.record.rules.level is level

    titles = {
        Level.BEGINNER: lambda: _("&Beginner"),
        Level.INTERMEDIATE: lambda: _("&Intermediate"),
        Level.EXPERT: lambda: _("&Expert"),
        None: lambda: _("&Custom…"),
    }
    return [
        Command(
            level.value if level else "custom",
            title,
            partial(choose, level) if level else partial(_ask_for_size, context),
            f"Ctrl+{number}",
            "level",
            checked=partial(in_force, level),
            exclusive=True,
        )
        for number, (level, title) in enumerate(titles.items(), 1)
    ]


def _modes(session: Session) -> list[Option]:
    rules, change = session.current.record.rules, session.steps.change_rules
    modes = {
        Mode.CLASSIC: _("&Classic: mines at random, so you may have to guess"),
        Mode.FAIR: _("&Fair: a guess that you are forced to make is safe"),
        Mode.NO_GUESS: _("&No guessing: logic clears the whole board"),
    }
    grades = {
        None: _("&Any"),
        Grade.EASY: _("&Easy: one number at a time"),
        Grade.MEDIUM: _("&Medium: two numbers together"),
        Grade.HARD: _("&Hard: chains or the mine count"),
        Grade.FIENDISH: _("F&iendish: chains, again and again"),
    }
    return [
        *(
            Option(text, partial(change, mode=mode), mode is rules.mode)
            for mode, text in modes.items()
        ),
        Option(),
        Option(_("Grade of no-guess boards")),
        *(
            Option(text, partial(change, mode=Mode.NO_GUESS, grade=grade), grade is rules.grade)
            for grade, text in grades.items()
        ),
    ]
