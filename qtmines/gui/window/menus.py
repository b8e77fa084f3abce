"""The menu bar, built from where each command says that it belongs."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar

from qtmines.base.i18n import _

if TYPE_CHECKING:
    from qtmines.gui.session.commands import Entry, Submenu


_TITLES: dict[str, Callable[[], str]] = {
    "game": lambda: _("&Game"),
    "edit": lambda: _("&Edit"),
    "difficulty": lambda: _("&Difficulty"),
    "mode": lambda: _("&Mode"),
    "learn": lambda: _("&Learn"),
    "view": lambda: _("&View"),
    "help": lambda: _("&Help"),
}


class Menus:
    def __init__(self, bar: QMenuBar) -> None:
        self.named = {name: QMenu(bar) for name in _TITLES}
        self._titles = dict(_TITLES)
        for menu in self.named.values():
            bar.addMenu(menu)
        self.retranslate()

    def fill(self, entries: Sequence[Entry], actions: Mapping[str, QAction]) -> None:
        from qtmines.gui.session.commands import Command  # Slow to load.

        previous = ""
        for entry in sorted((each for each in entries if each.menu), key=lambda each: each.menu):
            menu = self.named[entry.menu.split("/")[0]]
            if entry.menu != previous and not menu.isEmpty():
                menu.addSeparator()
            previous = entry.menu
            if isinstance(entry, Command):
                menu.addAction(actions[entry.name])
            else:
                self._add_submenu(menu, entry)
        self.retranslate()

    def retranslate(self) -> None:
        for name, title in self._titles.items():
            self.named[name].setTitle(title())

    def _add_submenu(self, parent: QMenu, submenu: Submenu) -> None:
        menu = parent
        if submenu.title():
            menu = self.named[submenu.name] = QMenu(parent)
            self._titles[submenu.name] = submenu.title
            parent.addMenu(menu)
        menu.addAction("…")  # macOS does not show an empty menu.
        menu.aboutToShow.connect(partial(_fill, menu, submenu))


def _fill(menu: QMenu, submenu: Submenu) -> None:
    menu.clear()
    for old in menu.findChildren(QActionGroup):
        old.deleteLater()
    group = QActionGroup(menu)
    for title, choose, checked in submenu.options():
        if not title:
            menu.addSeparator()
            group = QActionGroup(menu)
            continue
        action = menu.addAction(title)
        action.setEnabled(choose is not None)
        action.triggered.connect(lambda checked=False, choose=choose: choose())
        if checked is not None:
            action.setCheckable(True)
            action.setChecked(checked)
            group.addAction(action)
