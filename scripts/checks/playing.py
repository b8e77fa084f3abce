"""What every download is put through: games with a real mouse and keyboard, seen from outside."""

import json
import sqlite3
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from desktop.find_board import Board, find_board
from desktop.virtual_desktop import HEIGHT, PATIENCE_S, WIDTH, Desktop, running, wait_for

SIDE = 9
WALL = "wall.mbf"
MINES = [(row, 4) for row in range(SIDE)]  # A wall: one click on each side of it wins.
LEFT_SIDE, RIGHT_SIDE, BESIDE_THE_WALL, A_MINE = (0, 0), (8, 8), (0, 3), (4, 4)
LEFT_SIDE_OPEN = ["0002HHHHH", *["0003HHHHH"] * 7, "0002HHHHH"]
AWKWARD_NAME = "mes téléchargements 扫雷"


class Copy(ABC):
    """A copy of qtmines. It runs in `home`, and stores its games there."""

    home: Path

    @abstractmethod
    def command(self, *args: str) -> list[str]: ...

    @abstractmethod
    def window_command(self, screen: Desktop, *args: str) -> list[str]: ...

    def output(self, *args: str) -> str:
        return subprocess.check_output(
            self.command(*args), stdin=subprocess.DEVNULL, encoding="utf-8", timeout=PATIENCE_S
        )

    def games(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.output("history", "--json").splitlines()]

    def verdicts(self) -> list[str]:
        """Read them directly, because `qtmines history` would judge a loss by itself."""
        address = f"{(self.home / 'history.sqlite').as_uri()}?mode=ro"
        try:
            with closing(sqlite3.connect(address, uri=True)) as history:
                rows = history.execute("SELECT verdict FROM games WHERE verdict IS NOT NULL")
                return [verdict for (verdict,) in rows]
        except sqlite3.OperationalError:  # It is not made yet, or is being written.
            return []

    def saved_games(self) -> list[Path]:
        return [*self.home.glob("saved/*.journal")]


@dataclass(frozen=True)
class Window:
    copy: Copy
    screen: Desktop
    process: subprocess.Popen[bytes]

    def board(self) -> Board:
        def at_rest() -> Board | None:
            expect("exit status before the board was shown", self.process.poll(), None)
            board = visible_board(self.screen)
            time.sleep(0.5)
            return board if board == visible_board(self.screen) else None

        return wait_for("a board", at_rest)

    def click(self, board: Board, *cells: tuple[int, int]) -> None:
        for cell in cells:
            self.screen.click(*board.middle_of(*cell))

    def finish(self, board: Board, *cells: tuple[int, int]) -> None:
        """Click, and wait for the game to be filed. A loss gets its verdict from a worker."""
        before = len(self.copy.verdicts())
        self.click(board, *cells)
        wait_for("the game's verdict", lambda: len(self.copy.verdicts()) > before)

    def begin(self) -> Board:
        """Open one cell, and wait until that is saved."""
        board, before = self.board(), len(self.copy.saved_games())
        self.click(board, BESIDE_THE_WALL)
        wait_for("another saved game", lambda: len(self.copy.saved_games()) > before)
        return board

    def quit(self) -> None:
        self.screen.send("key", "ctrl+q")
        expect("exit status", self.process.wait(PATIENCE_S), 0)
        log = self.copy.home / "logs" / "crash.log"
        expect("crash log", log.read_text("utf-8") if log.exists() else "", "")


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"Wrong {what}: {found!r} instead of {wanted!r}")


def visible_board(screen: Desktop) -> Board | None:
    return find_board(screen.pixels(), WIDTH, SIDE)


def screenshot(screen: Desktop) -> Image.Image:
    return Image.frombytes("RGB", (WIDTH, HEIGHT), screen.pixels().tobytes(), "raw", "BGRX")


def write_wall(folder: Path) -> None:
    places = b"".join(bytes([column, row]) for row, column in MINES)
    (folder / WALL).write_bytes(bytes([SIDE, SIDE, 0, len(MINES)]) + places)


@contextmanager
def window(copy: Copy, screen: Desktop, *args: str) -> Iterator[Window]:
    write_wall(copy.home)
    with running(copy.window_command(screen, *args)) as process:
        yield Window(copy, screen, process)


def wait_for_no_board(screen: Desktop) -> None:
    wait_for("the window to go", lambda: not visible_board(screen))


def win_and_lose(copy: Copy, screen: Desktop) -> None:
    before = len(copy.verdicts())
    for last_click in (RIGHT_SIDE, A_MINE):
        with window(copy, screen, WALL) as game:
            game.finish(game.board(), LEFT_SIDE, last_click)
            game.quit()
        wait_for_no_board(screen)
    results = [(game["result"], game["verdict"], game["assisted"]) for game in copy.games()]
    expect("history", results[before:], [("won", "won", False), ("lost", "mistake", False)])


def get_a_hint_and_read_a_screenshot(copy: Copy, screen: Desktop) -> None:
    with window(copy, screen, WALL) as game:
        board = game.board()
        area = (board.across.start, board.down.start, board.across.stop, board.down.stop)
        game.click(board, LEFT_SIDE)
        screen.send("mousemove", 0, 0, "sleep", 2)  # Until the opening has been drawn.
        before = screenshot(screen)
        screen.send("key", "h")
        wait_for("a hint", lambda: screenshot(screen).crop(area) != before.crop(area))
        game.finish(board, RIGHT_SIDE)
        game.quit()
    wait_for_no_board(screen)
    expect("mark of a hint on the game", copy.games()[-1]["assisted"], True)
    for name in ("screen.png", "screen.jpg"):
        before.save(copy.home / name, quality=90)
        found = json.loads(copy.output("analyse", "--json", f"--mines={len(MINES)}", name))
        expect(f"rows read from {name}", found["rows"], LEFT_SIDE_OPEN)
