"""The menu bar, built from where each command says that it belongs."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QActionGroup, QFont
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar

from qtmines.base.i18n import _

if TYPE_CHECKING:
    from qtmines.gui.session.commands import Entry, Submenu


_TITLES: dict[str, Callable[[], str]] = {
    "Game": lambda: _("&Game"),
    "Difficulty": lambda: _("&Difficulty"),
    "Learn": lambda: _("&Learn"),
    "View": lambda: _("&View"),
    "Help": lambda: _("&Help"),
    "Files": lambda: _("&Files"),
    "Copy": lambda: _("&Copy and paste"),
    "Zoom": lambda: _("&Zoom"),
    "Board": lambda: _("On the &board"),
}
_BAR = ("Game", "Difficulty", "Learn", "View", "Help")
# What each menu holds: groups of commands in lower case, menus, and "-" for a separator.
_CONTENTS = {
    "Game": "today play - undo - statistics Files Copy - quit",
    "Difficulty": "level - mode",
    "Learn": "practice - review - analyse",
    "View": "Zoom look Board - window - preferences",
    "Help": "hint - about",
    "Files": "open - save",
    "Copy": "copy - paste",
    "Zoom": "zoom",
    "Board": "comforts - pencil - flag-mode",
}


class Menus(QObject):
    def __init__(self, bar: QMenuBar) -> None:
        super().__init__(bar)
        self._bar = bar
        self.named = {name: QMenu(bar) for name in _BAR}
        self._titles = {name: _TITLES[name] for name in _BAR}
        for menu in self.named.values():
            bar.addMenu(menu)
        self.retranslate()

    def fill(self, entries: Sequence[Entry], actions: Mapping[str, QAction]) -> None:
        from qtmines.gui.session.commands import Command  # Slow to load.

        groups: dict[str, list[Entry]] = {}
        for entry in entries:
            groups.setdefault(entry.menu, []).append(entry)
        self.named["level"] = QMenu(self._bar)  # For the panel's box.
        self.named["level"].addActions([actions[entry.name] for entry in groups["level"]])
        for name, contents in _CONTENTS.items():
            menu = self.named[name]
            for part in contents.split():
                if part == "-":
                    menu.addSeparator()
                elif part in _TITLES:
                    self._add_menu(menu, part, _TITLES[part])
                for entry in groups.pop(part, ()):
                    if isinstance(entry, Command):
                        menu.addAction(actions[entry.name])
                    else:
                        self._add_submenu(menu, entry)
        for widget in (self._bar, *self.named.values()):
            widget.installEventFilter(self)
        assert groups.keys() <= {""}, f"no menu holds {groups.keys()}"
        self.retranslate()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The board keeps the focus while a menu is open, and its shortcuts would take the keys."""
        if event.type() == QEvent.Type.ShortcutOverride and QApplication.activePopupWidget():
            event.accept()
            return True
        return False

    def set_font(self, font: QFont) -> None:
        for widget in (self._bar, *self.named.values()):  # A menu does not take its parent's.
            widget.setFont(font)

    def retranslate(self) -> None:
        for name, title in self._titles.items():
            self.named[name].setTitle(title())

    def _add_menu(self, parent: QMenu, name: str, title: Callable[[], str]) -> QMenu:
        menu = self.named[name] = QMenu(parent)
        self._titles[name] = title
        parent.addMenu(menu)
        return menu

    def _add_submenu(self, parent: QMenu, submenu: Submenu) -> None:
        menu = self._add_menu(parent, submenu.name, submenu.title)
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
