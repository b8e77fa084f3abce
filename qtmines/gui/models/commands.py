"""Everything that a menu or a key can do: its title and its keys."""

import re
import sys
from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

from qtmines.core.i18n import _

_MAC, _WINDOWS = sys.platform == "darwin", sys.platform == "win32"


class Command(NamedTuple):
    title: str
    keys: str = ""  # Qt's portable names, separated by "; ". On macOS, Ctrl is Command.


def board_commands() -> dict[str, Command]:
    """Return the commands whose keys work while the board has the focus."""
    return {
        "up": Command(_("Move up"), "Up"),
        "down": Command(_("Move down"), "Down"),
        "left": Command(_("Move left"), "Left"),
        "right": Command(_("Move right"), "Right"),
        "row-start": Command(_("Move to the start of the row"), "Home"),
        "row-end": Command(_("Move to the end of the row"), "End"),
        "page-up": Command(_("Move up a page"), "PgUp"),
        "page-down": Command(_("Move down a page"), "PgDown"),
        "open-cell": Command(_("Open the cell"), "Space; Return; Enter"),
        "flag-cell": Command(_("Flag the cell"), "F"),
        "chord-cell": Command(_("Chord: open around the number"), "C"),
        "go-to-hint": Command(_("Move to the next cell of the hint"), "G"),
        "read-neighbours": Command(_("Read out the neighbours"), "N"),
        "read-status": Command(_("Read out the mines left and the time"), "S"),
    }


def window_commands() -> dict[str, Command]:
    return {
        "new": Command(_("&New"), "F2; Ctrl+N"),
        "restart": Command(_("&Restart this board"), "Ctrl+R"),
        "open": Command(_("&Open…"), "Ctrl+O"),
        "save": Command(_("&Save as…"), "Ctrl+S"),
        "pause": Command(_("&Pause"), "Ctrl+P; Pause"),
        "statistics": Command(_("S&tatistics"), "Ctrl+T"),
        "quit": Command(_("E&xit") if _WINDOWS else _("&Quit"), "Ctrl+Q"),
        "undo": Command(_("&Undo"), "Ctrl+Z"),
        "redo": Command(_("&Redo"), "Ctrl+Y; Ctrl+Shift+Z" if _WINDOWS else "Ctrl+Shift+Z; Ctrl+Y"),
        "copy": Command(_("&Copy board code"), "Ctrl+C"),
        "paste": Command(_("&Paste board code"), "Ctrl+V"),
        "preferences": Command(_("Pre&ferences…"), "Ctrl+,"),
        "beginner": Command(_("&Beginner"), "Ctrl+1"),
        "intermediate": Command(_("&Intermediate"), "Ctrl+2"),
        "expert": Command(_("&Expert"), "Ctrl+3"),
        "custom": Command(_("&Custom…"), "Ctrl+4"),
        "hint": Command(_("&Hint"), "H"),
        "odds": Command(_("Show &odds"), "P"),
        "review": Command(_("&Review this game"), "R"),
        "drills": Command(_("&Drills from my losses")),
        "zoom-in": Command(_("Zoom &in"), "Ctrl++; Ctrl+="),
        "zoom-out": Command(_("Zoom &out"), "Ctrl+-"),
        "zoom-fit": Command(_("Fit to &window"), "Ctrl+0"),
        "flag-mode": Command(_("Flag &mode"), "M"),
        "full-screen": Command(_("&Full screen"), "Ctrl+Meta+F" if _MAC else "F11"),
        "help": Command(_("&How to play"), "Ctrl+?" if _MAC else "F1"),
        "about": Command(_("&About qtmines")),
        "back": Command(_("Close the hint, or go back to the game"), "Esc"),
        "play": Command(_("Play or pause the replay"), "K"),
        "step-back": Command(_("Previous move"), ","),
        "step-on": Command(_("Next move"), "."),
        "mark-back": Command(_("Previous mark"), "J"),
        "mark-on": Command(_("Next mark"), "L"),
    }


def all_commands() -> dict[str, Command]:
    return board_commands() | window_commands()


def key_map(remapped: Mapping[str, str]) -> dict[str, list[QKeySequence]]:
    """Return each command's keys. A key serves one command, and the player's choice comes first."""
    commands = all_commands()
    taken: set[str] = set()
    found: dict[str, list[QKeySequence]] = {}
    for name in sorted(commands, key=lambda name: name not in remapped):
        found[name] = []
        for keys in QKeySequence.listFromString(remapped.get(name, commands[name].keys)):
            text = keys.toString()
            if text and text not in taken:
                taken.add(text)
                found[name].append(keys)
    return found


def describe_keys(keys: list[QKeySequence]) -> str:
    # Return and the keypad's Enter are one key to a player.
    names = [key.toString(QKeySequence.SequenceFormat.NativeText) for key in keys[:2]]
    return " / ".join(names)


def plain_title(command: Command) -> str:
    """Return a title without its menu letter, which Chinese gives in brackets."""
    return re.sub(r"\(&\w\)|&|…", "", command.title)
