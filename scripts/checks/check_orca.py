"""Play by keyboard while the real Orca listens, and check what it says.

usage: python3 scripts/dev.py run check_orca [--orca PROGRAM] [COMMAND...]
The command is dist/qtmines unless one is given.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from desktop.session_bus import session_bus
from desktop.virtual_desktop import QUIET, desktop, running, wait_for
from dev_python import ROOT

BOARD = bytes([4, 4, 0, 3, 0, 0, 0, 3, 2, 3])  # Mines at the top left, and two in the bottom row.
QUIET_S = 1.0
STEPS = [  # Keys, and what must then be said, once and in this order.
    ("End", ["Row 1, column 4: covered"]),
    ("space", ["9 cells opened"]),
    ("c", ["Nothing opened"]),
    ("n", ["below: empty"]),
    ("n", ["below: empty"]),
    ("s", ["3 mines left"]),
    ("ctrl+p", ["Paused"]),
    ("ctrl+p", ["The game goes on"]),
    ("h", ["Hint", "column"]),
    ("Escape Home f", ["flag", "2 mines left"]),
    ("f p", ["Show odds: on"]),
    ("Down", ["chance of a mine"]),
    ("p", ["Show odds: off"]),
    ("Up space", ["You hit a mine", "Needless guess"]),
    ("Tab", ["New game"]),
    ("r", ["A review has opened", "Needless guess"]),
    ("Escape ctrl+z Down space Down space Down Right space End space", ["Your first win!"]),
    ("F1", ["Open every cell that hides no mine"]),
    ("Escape ctrl+t", ["Games played"]),
    ("Tab", ["Win rate"]),
    ("Escape ctrl+d", ["boards"]),
    ("Escape alt+l z", ["Rung 1", "safe cell"]),
]


class Transcript:
    """Orca's log, read from a terminal: into a file it would be written only now and then."""

    def __init__(self, terminal: int) -> None:
        self.said: list[str] = []
        threading.Thread(target=self._read, args=(terminal,), daemon=True).start()

    def _read(self, terminal: int) -> None:
        text = ""
        with suppress(OSError):
            while data := os.read(terminal, 65536):
                text += data.decode(errors="replace")
                while found := re.search(r"SPEECH OUTPUT: '(.*?)' ?(voice=\w+ ?)?\{", text, re.S):
                    self.said.append(" ".join(found[1].split()))
                    text = text[found.end() :]
                text = text[-4000:]

    def expect(self, phrases: list[str]) -> None:
        pattern = re.compile(".*".join(map(re.escape, phrases)))
        try:
            wait_for(f"Orca to say {phrases}", lambda: pattern.search(" | ".join(self.said)))
            time.sleep(QUIET_S)
        finally:
            print("  Orca:", " | ".join(self.said), flush=True)
        if twice := {
            text for text in self.said if phrases[-1] in text and self.said.count(text) > 1
        }:
            sys.exit(f"Said twice: {twice}")
        self.said.clear()


@contextmanager
def orca(program: str) -> Iterator[Transcript]:
    if sys.platform == "win32":
        sys.exit("Orca runs on Linux.")
    ours, theirs = os.openpty()
    transcript = Transcript(ours)
    with running([program, f"--debug-file={os.ttyname(theirs)}"], **QUIET) as process:
        try:
            transcript.expect(["Screen reader on"])
            yield transcript
        finally:
            process.kill()  # It would first say goodbye, to a speech server that is not there.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orca", default="orca")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    args = parser.parse_args()
    command = args.command or [str(ROOT / "dist" / "qtmines")]
    with tempfile.TemporaryDirectory() as scratch, desktop(folder := Path(scratch)) as screen:
        os.environ.update(DISPLAY=screen.display, HOME=scratch, XDG_RUNTIME_DIR=scratch)
        os.environ.update(QTMINES_HOME=scratch, LANGUAGE="en", GSETTINGS_BACKEND="memory")
        os.environ["SPEECHD_CMD"] = "/bin/false"  # The words are enough: start no speech server.
        (board := folder / "board.mbf").write_bytes(BOARD)
        subprocess.run([args.orca, "--version"], check=True)
        screen.send("mousemove", 0, 0)
        with session_bus(), orca(args.orca) as transcript, running([*command, str(board)]):
            transcript.expect(["Row 1, column 1: covered"])
            for keys, phrases in STEPS:
                print(keys)
                screen.send("key", "--delay", 400, *keys.split())
                transcript.expect(phrases)
    print("Orca said all that it should.")


if __name__ == "__main__":
    main()
