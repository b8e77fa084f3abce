"""`qtmines console` on a pseudo-terminal."""

import os
import re
import select
import signal
import subprocess
import time

import pytest

from tests.cli.program import COMMAND, environment

termios = pytest.importorskip("termios")
COLOUR = re.compile(r"\x1b\[[\d;]*m")


class Terminal:
    def __init__(self, *words, **variables):
        self._ours, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        self.process = subprocess.Popen(
            [*COMMAND, "console", *words],
            env=environment(**{"TERM": "xterm", **variables}),
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            # A suite started in the background would pass on an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        os.close(theirs)

    def __enter__(self):
        self.type("", until="Your choice: ")
        return self

    def __exit__(self, *fault):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)

    def interrupt(self):
        """Python misses a signal that comes between its prompt and its read, so wait a little."""
        time.sleep(0.1)
        self.process.send_signal(signal.SIGINT)
        if not select.select([self._ours], [], [], 10)[0]:
            self.process.send_signal(signal.SIGINT)

    def type(self, keys, until="Your move: "):
        os.write(self._ours, keys.encode())
        printed = b""
        while until.encode() not in printed:
            assert select.select([self._ours], [], [], 60)[0], printed
            printed += os.read(self._ours, 65536)
        return printed.decode().replace("\r\n", "\n")


@pytest.mark.parametrize("in_game", [False, True], ids=["menu", "game"])
@pytest.mark.parametrize("key", ["Ctrl+C", "Ctrl+D"])
def test_leaving_by_a_key(key, in_game):
    with Terminal() as terminal:
        if in_game:
            terminal.type("1\n")
        if key == "Ctrl+C":
            terminal.interrupt()
        printed = terminal.type("\x04" if key == "Ctrl+D" else "", until="Goodbye.")
        assert (terminal.process.wait(60), "Traceback" in printed) == (0, False)


def test_an_expert_game_fits_80_columns_and_24_rows():
    with Terminal("--level", "expert", "--seed", "1") as terminal:
        screens = [terminal.type(line) for line in ("1\n", "5 5\n", "h\n", "0 0\n", "?\n")]
    assert COLOUR.search(screens[1])
    assert len(screens[1].splitlines()) <= 24
    assert max(map(len, COLOUR.sub("", "\n".join(screens)).splitlines())) <= 80


@pytest.mark.parametrize("variables", [{"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_colour_can_be_refused(variables):
    with Terminal(**variables) as terminal:
        assert "1 | # # # # # # # # #\n" in terminal.type("1\n")
