"""Games to store, and disks that refuse them."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from qtmines.core.board import Board
from qtmines.core.dealing import Dice, random_board
from qtmines.core.game import Game
from qtmines.core.record import Action, Move, Point, Record
from qtmines.core.rules import LEVELS, Level, Mode, Rules
from tests.shared import ROOT

SAMPLES = Path(__file__).parent / "samples"
NOON = 1_700_049_600  # A Wednesday, in every time zone but the farthest.
DAY = 86_400
NOBODY = 65534

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and modes")


def finished(seed, won=True, ms=10_000, level=Level.BEGINNER, mode=Mode.CLASSIC, **details):
    """A game on the board of this seed, won or else lost at the second move."""
    rules = Rules(*LEVELS.get(level, level), mode)
    board = random_board(rules, 0, Dice(seed))
    game = Game(Record(rules, board, **{"started_at": NOON + seed, **details}))
    game.play(Move(0, Action.OPEN, 0))
    for cell in range(rules.grid.size):
        if (cell in board.mines) != won and game.targets(Action.OPEN, cell):
            game.play(Move(ms, Action.OPEN, cell))
    game.record.path += [Point(0, 32, 32), Point(ms, 100, -5)]
    return game.record


def under_way(**details):
    record = Record(Rules(3, 3, 2), Board.from_rows(["*..", "...", "..*"]), **details)
    record.moves += [Move(0, Action.OPEN, 1), Move(700, Action.FLAG, 0)]
    record.path += [Point(0, 96, 32), Point(650, 30, 31)]
    return record


def spawn(function, *args):
    """Run a function of `tests.storage.processes` in a process of its own."""
    code = f"from tests.storage.processes import {function}; {function}(*{args!r})"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, text=True, **pipes)


@contextmanager
def full_disk(room=0):
    """No file may grow past `room` bytes: a write that crosses the line is cut short."""
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def open_home(monkeypatch):
    """A home that `read_only` can still enter, which pytest's private folders are not."""
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("QTMINES_HOME", folder)
        yield Path(folder)


@contextmanager
def read_only(folder):
    paths = [folder, *folder.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    user = os.geteuid()
    os.seteuid(user or NOBODY)  # Modes do not bind root.
    try:
        yield
    finally:
        os.seteuid(user)
        for path in paths:
            path.chmod(0o755)
