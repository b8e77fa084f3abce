"""Opening, saving, copying and pasting."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from qtmines.base.i18n import _
from qtmines.core.record import Record
from qtmines.gui.context import Context
from qtmines.gui.session.commands import Command, Entry

if TYPE_CHECKING:
    from qtmines.gui.files.activity import FilesActivity


def entries(context: Context) -> list[Entry]:
    @cache
    def files() -> FilesActivity:
        from qtmines.gui.files.activity import FilesActivity

        return FilesActivity(context)

    session, steps = context.session, context.session.steps
    steps.open_path = lambda path: files().open_path(path)
    steps.open_data = lambda data: files().open_data(data)
    steps.choose_picture = lambda: files().choose_file(only_pictures=True)

    def is_in_sight() -> bool:
        return not session.model.paused

    def has_result() -> bool:
        return session.model.status.is_over and isinstance(session.model.document(), Record)

    return [
        Command("open", lambda: _("&Open…"), lambda: files().choose_file(), "Ctrl+O", "open"),
        Command(
            "save",
            lambda: _("&Save as…"),
            lambda: files().exporter.choose_target(),
            "Ctrl+S",
            "save",
        ),
        Command(
            "save-picture",
            lambda: _("Save as pi&cture…"),
            lambda: files().exporter.choose_target(as_picture=True),
            menu="save",
            enabled=is_in_sight,
        ),
        Command(
            "copy",
            lambda: _("&Copy board code"),
            lambda: files().exporter.copy_code(),
            "Ctrl+C",
            "copy",
        ),
        Command(
            "copy-picture",
            lambda: _("Copy as p&icture"),
            lambda: files().exporter.copy_picture(),
            "Ctrl+Shift+C",
            "copy",
            enabled=is_in_sight,
        ),
        Command(
            "copy-text",
            lambda: _("Copy as &text"),
            lambda: files().exporter.copy_text(),
            menu="copy",
            enabled=is_in_sight,
        ),
        Command(
            "copy-result",
            lambda: _("Copy resu&lt"),
            lambda: files().exporter.copy_result(),
            menu="copy",
            enabled=has_result,
        ),
        Command(
            "paste",
            lambda: _("&Paste a screenshot or a board"),
            lambda: files().paste(),
            "Ctrl+V",
            "paste",
        ),
    ]
