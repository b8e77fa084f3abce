"""Play a win and a loss in dist/qtmines, copied alone to an empty folder, with a real mouse."""

import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import dev_system
from dev_python import ROOT
from virtual_desktop import PATIENCE_S, Desktop, desktop, running, wait_for

SIDE, CELL_PIXELS = 9, 48
MINES = [(row, 4) for row in range(SIDE)]  # A wall: one click on each side of it wins.
WIN, LOSS = [(0, 0), (8, 8)], [(0, 0), (4, 4)]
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

    def command(self, *args: str, **variables: str) -> list[str]:
        home = self.inside(self.home)
        variables |= {"HOME": home, "QTMINES_HOME": home, "LANG": "C.UTF-8", "PATH": "/usr/bin"}
        settings = [f"{name}={value}" for name, value in variables.items()]
        command = ["env", "-i", f"--chdir={home}", "--", *settings, self.inside(self.program), *args]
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
    with _window(copy, screen) as (x, y):
        for row, column in clicks:
            right, down = (column - SIDE // 2) * CELL_PIXELS, (row - SIDE // 2) * CELL_PIXELS
            screen.send("mousemove", x + right, y + down, "sleep", 0.2, "click", 1, "sleep", 0.2)
        # A loss gets its verdict from the worker process.
        wait_for("the game's verdict", lambda: copy.verdicts() != before)


@contextmanager
def _window(copy: Copy, screen: Desktop) -> Iterator[tuple[int, int]]:
    """Open the board, yield its middle on the screen, and quit by the keyboard."""
    if socket := screen.wayland_socket:
        variables = {"WAYLAND_DISPLAY": socket.name, "XDG_RUNTIME_DIR": copy.inside(socket.parent)}
    else:
        variables = {"DISPLAY": screen.display}
    with running(copy.command("wall.mbf", **variables)) as game:

        def middle() -> tuple[int, int] | None:
            expect("exit status before the board was shown", game.poll(), None)
            spans = screen.largest_patch()
            if not spans or any(abs(len(span) - SIDE * CELL_PIXELS) > 12 for span in spans):
                return None
            return spans[0][len(spans[0]) // 2], spans[1][len(spans[1]) // 2]

        yield wait_for("a covered board", middle)
        screen.send("key", "ctrl+q")
        expect("exit status", game.wait(PATIENCE_S), 0)


def main() -> None:
    dev_system.require_qt(programs=["Xvfb", "openbox", "xdotool"])
    with tempfile.TemporaryDirectory() as scratch:
        alone, home = Path(scratch, "mes téléchargements 扫雷"), Path(scratch, "home")
        alone.mkdir()
        home.mkdir()
        copy = Copy(Path(shutil.copy(ROOT / "dist" / "qtmines", alone)), home)
        with desktop(Path(scratch)) as screen:
            play_win_and_loss(copy, screen)
    print("dist/qtmines played a win and a loss.")


if __name__ == "__main__":
    main()
