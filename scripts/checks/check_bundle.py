"""Play a win and a loss in dist/qtmines, copied alone to an empty folder, with a real mouse."""

import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import dev_system
from desktop.virtual_desktop import PATIENCE_S, Desktop, desktop, running, wait_for
from dev_python import ROOT

SIDE = 9
MINES = [(row, 4) for row in range(SIDE)]  # A wall: one click on each side of it wins.
WIN, LOSS = [(0, 0), (8, 8)], [(0, 0), (4, 4)]
AWKWARD_NAME = "mes téléchargements 扫雷"
NOBODY = "65534:65534"
MOUNT_AND_RUN = 'mount --rbind /dev "$0/dev" && mount -t proc proc "$0/proc" && exec "$@"'


@dataclass(frozen=True)
class Copy:
    """A copy of qtmines with a home of its own, on this system or under another root."""

    program: Path
    home: Path
    root: Path = Path("/")

    def inside(self, path: Path) -> str:
        return str("/" / path.relative_to(self.root))

    def wayland(self, socket: Path) -> dict[str, str]:
        return {"WAYLAND_DISPLAY": socket.name, "XDG_RUNTIME_DIR": self.inside(socket.parent)}

    def command(self, *args: str, **variables: str) -> list[str]:
        home = self.inside(self.home)
        variables |= {"HOME": home, "QTMINES_HOME": home, "LANG": "C.UTF-8", "PATH": "/usr/bin"}
        settings = [f"{name}={value}" for name, value in variables.items()]
        command = ["env", "-i", f"--chdir={home}", *settings, self.inside(self.program), *args]
        if self.root == Path("/"):
            return command
        enter = ["chroot", f"--userspec={NOBODY}", str(self.root)]
        return ["unshare", "--mount", "sh", "-c", MOUNT_AND_RUN, str(self.root), *enter, *command]

    def output(self, *args: str) -> str:
        return subprocess.check_output(self.command(*args), encoding="utf-8", timeout=PATIENCE_S)

    def verdicts(self) -> list[str]:
        """Read them directly, because `qtmines history` would judge a loss by itself."""
        address = f"{(self.home / 'history.sqlite').as_uri()}?mode=ro"
        try:
            with closing(sqlite3.connect(address, uri=True)) as history:
                rows = history.execute("SELECT verdict FROM games WHERE verdict IS NOT NULL")
                return [verdict for (verdict,) in rows]
        except sqlite3.OperationalError:  # It is not made yet.
            return []


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"Wrong {what}: {found!r} instead of {wanted!r}")


def play_win_and_loss(copy: Copy, screen: Desktop) -> None:
    places = b"".join(bytes([column, row]) for row, column in MINES)
    (copy.home / "wall.mbf").write_bytes(bytes([SIDE, SIDE, 0, len(MINES)]) + places)
    _play(copy, screen, WIN)
    _play(copy, screen, LOSS)
    games = map(json.loads, copy.output("history", "--json").splitlines())
    results = [(game["result"], game["verdict"]) for game in games]
    expect("history", results, [("won", "won"), ("lost", "mistake")])


def _play(copy: Copy, screen: Desktop, clicks: list[tuple[int, int]]) -> None:
    before = copy.verdicts()
    with _window(copy, screen) as (across, down):
        for row, column in clicks:
            screen.click(_middle(across, column), _middle(down, row))
        # A loss gets its verdict from the worker process.
        wait_for("the game's verdict", lambda: copy.verdicts() != before)


def _middle(board: range, index: int) -> int:
    return board[int((index + 0.5) * len(board) / SIDE)]


@contextmanager
def _window(copy: Copy, screen: Desktop) -> Iterator[tuple[range, range]]:
    """Open the board, yield its columns and rows of pixels, and quit by the keyboard."""
    theme = json.loads((ROOT / "resources/themes/light/theme.json").read_bytes())
    covered = int(theme["colours"]["covered"].removeprefix("#"), 16)
    socket = screen.wayland_socket
    variables = copy.wayland(socket) if socket else {"DISPLAY": screen.display}
    with running(copy.command("wall.mbf", **variables)) as game:

        def board_at_rest() -> tuple[range, range] | None:
            expect("exit status before the board was shown", game.poll(), None)
            board = screen.patch(covered)
            time.sleep(0.3)
            return board if board == screen.patch(covered) else None

        yield wait_for("a covered board", board_at_rest)
        screen.send("key", "ctrl+q")
        expect("exit status", game.wait(PATIENCE_S), 0)
    wait_for("the window to go", lambda: not screen.patch(covered))


def main() -> None:
    dev_system.require_qt(programs=["Xvfb", "openbox", "xdotool"])
    with tempfile.TemporaryDirectory() as scratch:
        alone, home = Path(scratch, AWKWARD_NAME), Path(scratch, "home")
        alone.mkdir()
        home.mkdir()
        copy = Copy(Path(shutil.copy(ROOT / "dist" / "qtmines", alone)), home)
        with desktop(Path(scratch)) as screen:
            play_win_and_loss(copy, screen)
    print("dist/qtmines played a win and a loss.")


if __name__ == "__main__":
    main()
