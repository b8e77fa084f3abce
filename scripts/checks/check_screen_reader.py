"""Play by keyboard while listening over real AT-SPI, as a screen reader does.

usage: PYTHONPATH=scripts /usr/bin/python3 -m checks.check_screen_reader [COMMAND...]
The command is dist/qtmines unless one is given.

It needs the system's Python, for Debian's python3-pyatspi.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from desktop.session_bus import session_bus
from desktop.virtual_desktop import Desktop, desktop, running, wait_for
from dev_python import ROOT

MINES = [(0, 0), (3, 0), (3, 2)]  # Rows and columns, on a board of 4x4.
STEPS = [  # A key, and what must then be heard.
    ("Up", "Row 1, column 1: covered"),
    ("Right", "Row 1, column 2: covered"),
    ("End", "Row 1, column 4: covered"),
    ("space", "9 cells opened"),
    ("Home", "Row 1, column 1: covered"),
    ("n", "right: 1; below right: 1; below: covered"),
    ("h", "row 1, column "),
    ("f", "2 mines left"),
    ("s", "2 mines left. "),
    ("Down", "Row 2, column 1: covered"),
    ("space", ": 1"),
    ("Down", "Row 3, column 1: covered"),
    ("space", ": 1"),
]


class Listener:
    def __init__(self) -> None:
        import pyatspi  # Only now: it joins the session's bus as it is imported.
        from gi.repository import GLib

        self._registry, self._loop = pyatspi.Registry, GLib.MainContext.default()
        self.heard: list[str] = []
        kinds = "object:state-changed:focused", "object:property-change"
        self._registry.registerEventListener(self._hear, *kinds)

    def _hear(self, event: Any) -> None:
        if event.type.endswith("accessible-description"):
            self.heard.append(event.source.description)
        elif event.detail1 or event.type.endswith("accessible-name"):
            self.heard.append(event.source.name)

    def expect(self, words: str) -> None:
        def said() -> list[str]:
            while self._loop.iteration(False):
                pass
            return [text for text in self.heard if words in text]

        print(f"Heard: {wait_for(f'“{words}”', said)[0]!r}")
        self.heard.clear()

    def cells(self) -> list[Any]:
        found, pending = [], list(self._registry.getDesktop(0))
        while pending:
            part = pending.pop()
            pending += part
            if part.name.startswith("Row "):
                found.append(part)
        return sorted(found, key=lambda cell: cell.name)


def impression(cell: Any) -> str:
    """All that a screen reader can learn of a cell, but its place."""
    action = cell.queryAction()
    actions = [action.getName(index) for index in range(action.nActions)]
    states = sorted(state.value_nick for state in cell.getState().getStates())
    states = [state for state in states if state != "focused"]
    facts = cell.name.split(": ")[1], cell.description, cell.getRoleName(), cell.getAttributes()
    return repr((*facts, states, actions))


def play(listener: Listener, screen: Desktop) -> None:
    listener.expect("Row 1, column 1: covered")
    screen.send("key", "Down")  # The first cell's description has just carried the welcome.
    listener.expect("Row 2, column 1: covered")
    impressions = [impression(cell) for cell in listener.cells()]
    if len(impressions) != 16 or len(set(impressions)) != 1:
        sys.exit(f"The covered cells are not 16 alike: {impressions}")
    for key, words in STEPS:
        screen.send("key", key)
        listener.expect(words)
    (last,) = (cell for cell in listener.cells() if cell.name == "Row 4, column 2: covered")
    last.queryAction().doAction(0)
    screen.send("key", "Down", "End", "space")
    listener.expect("You won!")


def main() -> None:
    command = sys.argv[1:] or [str(ROOT / "dist" / "qtmines")]
    with tempfile.TemporaryDirectory() as scratch, desktop(folder := Path(scratch)) as screen:
        os.environ.update(DISPLAY=screen.display, HOME=scratch, XDG_RUNTIME_DIR=scratch)
        os.environ.update(QTMINES_HOME=scratch, LANGUAGE="en", GSETTINGS_BACKEND="memory")
        places = [number for row, column in MINES for number in (column, row)]
        (board := folder / "board.mbf").write_bytes(bytes([4, 4, 0, len(MINES), *places]))
        with session_bus():
            # What a screen reader does as it starts, and what Qt waits for.
            switch = ["--dest=org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties.Set"]
            value = ["string:org.a11y.Status", "string:ScreenReaderEnabled", "variant:boolean:true"]
            subprocess.run(["dbus-send", "--print-reply=literal", *switch, *value], check=True)
            listener = Listener()
            with running([*command, str(board)]):
                play(listener, screen)
    print("A game was won by ear.")


if __name__ == "__main__":
    main()
