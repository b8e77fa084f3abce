"""What commands work on, and the submenus that they may add."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QWidget

from qtmines.gui.models.key_bindings import Command
from qtmines.gui.models.session import Session
from qtmines.gui.window.dialog_opener import DialogOpener

if TYPE_CHECKING:
    from qtmines.gui.window.import_export import ImportExport


class Context:
    def __init__(self, window: QWidget, session: Session, dialogs: DialogOpener) -> None:
        self.window, self.session, self.dialogs = window, session, dialogs

    @cached_property
    def files(self) -> ImportExport:
        from qtmines.gui.window.import_export import ImportExport  # It loads every file format.

        return ImportExport(self.window, self.session)


class Option(NamedTuple):
    """A line of a submenu. One with nothing to do is a heading, or with no title a separator."""

    title: str = ""
    choose: Callable[[], object] | None = None
    checked: bool | None = None  # None where it is not one of a set of choices.


class Submenu(NamedTuple):
    """Filled as it opens, so that it is never out of date."""

    name: str
    title: Callable[[], str]
    options: Callable[[], Sequence[Option]]
    menu: str  # As for a Command. "mode/1" with no title fills the menu itself.


Entry = Command | Submenu
