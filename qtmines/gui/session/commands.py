"""What a command and a submenu are, and which keys run each command."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence


class Command(NamedTuple):
    """Something that a menu, a button or a key can do."""

    name: str  # The settings store remapped keys under it, so it never changes.
    title: Callable[[], str]  # A function, because the language can change.
    run: Callable[[], object]
    keys: str = ""  # Qt's portable names, separated by "; ". On macOS, Ctrl is Command.
    menu: str = ""  # Its group, such as "undo". `window/menus` puts each group in a menu.
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    exclusive: bool = False  # Checked like a radio button, among its part of the menu.
    on_board: bool = False  # Its keys work only while the board has the focus.
    repeats: bool = False  # While its key is held.
    role: QAction.MenuRole = QAction.MenuRole.NoRole  # macOS moves some to its own menu.

    @property
    def plain_title(self) -> str:
        """The title without its menu letter, which Chinese gives in brackets."""
        return re.sub(r"\(&\w\)|&|…", "", self.title())


class KeyBindings:
    def __init__(self, remapped: Callable[[], Mapping[str, str]]) -> None:
        self._remapped = remapped
        self.commands: dict[str, Command] = {}

    def add(self, commands: Iterable[Command]) -> None:
        self.commands.update((command.name, command) for command in commands)

    def keys(self) -> dict[str, list[QKeySequence]]:
        """Return each command's keys. A key serves one command; the player's choice comes first."""
        remapped = self._remapped()
        taken: set[str] = set()
        found: dict[str, list[QKeySequence]] = {}
        for name in sorted(self.commands, key=lambda name: name not in remapped):
            found[name] = []
            for keys in QKeySequence.listFromString(remapped.get(name, self.commands[name].keys)):
                text = keys.toString()
                if text and text not in taken:
                    taken.add(text)
                    found[name].append(keys)
        return found

    def first_key(self, name: str) -> str:
        """Name the key that runs a command, for a sentence. It is empty if there is none."""
        return describe_keys(self.keys().get(name, [])[:1])


def describe_keys(keys: list[QKeySequence]) -> str:
    # Two at most: Return and the keypad's Enter are one key to a player.
    return " / ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in keys[:2])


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
    menu: str  # As for a Command.


Entry = Command | Submenu
