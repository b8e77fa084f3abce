"""Opening, saving, copying and pasting, and the ways into the position editor."""

from functools import partial

from qtmines.base.i18n import _
from qtmines.gui.models.key_bindings import Command
from qtmines.gui.window.commands.context import Context, Entry, Option, Submenu


def entries(context: Context) -> list[Entry]:
    active = context.session.active

    def is_in_sight() -> bool:
        return not active.model.paused

    return [
        Command(
            "open", lambda: _("&Open…"), lambda: context.files.choose_file(), "Ctrl+O", "game/2"
        ),
        Command(
            "save",
            lambda: _("&Save as…"),
            lambda: context.files.exporter.choose_target(),
            "Ctrl+S",
            "game/2",
        ),
        Command(
            "save-picture",
            lambda: _("Save as pi&cture…"),
            lambda: context.files.exporter.choose_target(as_picture=True),
            menu="game/2",
            enabled=is_in_sight,
        ),
        Command(
            "copy",
            lambda: _("&Copy board code"),
            lambda: context.files.exporter.copy_code(),
            "Ctrl+C",
            "edit/2",
        ),
        Command(
            "copy-picture",
            lambda: _("Copy as p&icture"),
            lambda: context.files.exporter.copy_picture(),
            "Ctrl+Shift+C",
            "edit/2",
            enabled=is_in_sight,
        ),
        Command(
            "copy-text",
            lambda: _("Copy as &text"),
            lambda: context.files.exporter.copy_text(),
            menu="edit/2",
            enabled=is_in_sight,
        ),
        Command(
            "copy-result",
            lambda: _("Copy resu&lt"),
            lambda: context.files.exporter.copy_result(),
            menu="edit/2",
            enabled=lambda: active.model.status.is_over,
        ),
        Command(
            "paste",
            lambda: _("&Paste a screenshot or a board"),
            lambda: context.files.paste(),
            "Ctrl+V",
            "edit/2",
        ),
        Submenu("editor", lambda: _("&Analyse a position"), partial(_starts, context), "learn/1"),
    ]


def _starts(context: Context) -> list[Option]:
    files, editors = context.files, context.files.editors
    is_open = editors.last is context.session.active.model
    options = [
        Option(_("From the &clipboard"), files.paste),
        Option(_("From a &screenshot…"), partial(files.choose_file, only_pictures=True)),
        Option(_("From this &game"), None if is_open else editors.from_board),
        Option(_("From a &blank board"), editors.from_blank),
    ]
    if go_back := editors.way_to_last():
        options += [Option(), Option(_("Back to the &last one"), go_back)]
    return options
