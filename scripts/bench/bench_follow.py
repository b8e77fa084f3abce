"""Plays expert games of Tatham's Mines and KMines by nothing but the hints of a following window.

It needs Debian's sgt-puzzles, kmines, xvfb, openbox and xdotool. Our window runs in this process,
so that its hints can be taken as cells. It sees the other game only through the screen.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from Xlib import X, display
from Xlib.ext import xtest

from desktop.session_bus import session_bus
from desktop.virtual_desktop import QUIET, WIDTH, Desktop, desktop, running
from qtmines.core.grid import Cell
from qtmines.gui import app
from qtmines.gui.editor.follow import Follower, State
from qtmines.gui.editor.model import EditorModel
from qtmines.gui.request import Request
from qtmines.gui.window.main_window import MainWindow

# Each program's command, and its key for a new game.
PROGRAMS = {"sgt-mines": (["sgt-mines", "30x16n99"], "n"), "kmines": (["kmines"], "ctrl+n")}
MINES, FIRST_CELL = 99, 8 * 30 + 15
MOST_MS, MOST_SHARE = 300, 0.02
PRESS_S, REST_S, PATIENCE_S = 0.06, 10, 30


def run_until(condition: Callable[[], object], seconds: float = PATIENCE_S) -> bool:
    loop, deadline = QEventLoop(), time.monotonic() + seconds

    def check() -> None:
        if condition() or time.monotonic() > deadline:
            loop.quit()

    timer = QTimer(interval=4)
    timer.timeout.connect(check)
    timer.start()
    loop.exec()
    while not condition() and time.monotonic() < deadline:  # The loop's last event undid it.
        loop.exec()
    return bool(condition())


def rest(seconds: float) -> None:
    """Unlike `run_until`, this costs no processor time."""
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


class Player:
    def __init__(self, screen: Desktop, window: MainWindow, follower: Follower) -> None:
        self._x, self._window, self._follower = display.Display(screen.display), window, follower
        self._screen = screen
        self.wall_ms: list[float] = []
        self.processor_ms: list[float] = []
        self.totals_given = self.questions = 0

    @property
    def editor(self) -> EditorModel:
        model = self._window.session.model
        assert isinstance(model, EditorModel)
        return model

    @property
    def has_lost(self) -> bool:
        return bool(self.editor.reading and self.editor.reading.loss)

    def used_s(self) -> float:
        """Return the processor time of the window and of its worker."""
        worker = self._window.session.coach.process
        threads = Path(f"/proc/{worker.pid}").glob("task/*/schedstat") if worker else ()
        return time.process_time() + sum(int(t.read_text().split()[0]) for t in threads) / 1e9

    def is_ready(self) -> bool:
        return self._follower.state is State.WATCHING and self._window.session.coach.idle

    def play(self) -> str:
        """Play one game, and say how it ended."""
        if not run_until(lambda: self.is_ready() and not self.editor.draft.has_numbers):
            return "not found"
        if not self._open(FIRST_CELL):
            return "stuck"
        on_a_tick = False
        while len((position := self.editor.draft.position).covered()) > MINES:
            if position.mines is None:  # As a player would, with one click.
                self.totals_given += 1
                self.editor.reshape(position.grid, MINES, position.cut)
                run_until(self.is_ready)
            while self.editor.question is not None:  # A wrong yes would show as a loss on a tick.
                self.questions += 1
                self.editor.answer(True)
                run_until(self.is_ready)
            advice = self._window.session.adviser.whole_explanation
            if not advice or not (advice.safe or advice.guess):
                break
            on_a_tick = bool(advice.safe)
            if not self._open(min(advice.safe or advice.guess)) or self.has_lost:
                break
        else:
            return "won"
        rest(1)
        title = self._screen.active_title()  # KMines ends a game with a dialog over the board.
        if title.startswith("High Scores"):
            return "won"
        if self.has_lost or title.startswith("Reset"):
            return "LOST ON A TICK" if on_a_tick else "lost on a guess"
        return "stuck"

    def share_at_rest(self) -> float:
        """The pointer stays over the board, which costs most."""
        rest(5)  # KMines' explosion goes on for 3 s.
        run_until(self.is_ready)
        before = self.used_s()
        rest(REST_S)
        return (self.used_s() - before) / REST_S

    def _open(self, cell: Cell) -> bool:
        board, grid = self._follower.board, self.editor.grid
        row, column = grid.place(cell)
        x = board.x() + int((column + 0.5) * board.width() / grid.width)
        y = board.y() + int((row + 0.5) * board.height() / grid.height)
        xtest.fake_input(self._x, X.MotionNotify, x=x, y=y)
        xtest.fake_input(self._x, X.ButtonPress, 1)
        self._x.sync()
        used_s = self.used_s()
        rest(PRESS_S)
        xtest.fake_input(self._x, X.ButtonRelease, 1)
        self._x.sync()
        start = time.perf_counter()

        def has_answered() -> bool:
            editor = self.editor
            return bool(
                editor.analysis
                and (self.has_lost or cell not in editor.draft.position.sure_covered())
            )

        run_until(lambda: has_answered() or self._follower.state is not State.WATCHING)
        if not has_answered():
            return False
        self._window.repaint()
        self.wall_ms.append((time.perf_counter() - start) * 1000)
        self.processor_ms.append((self.used_s() - used_s) * 1000)
        return run_until(self.is_ready)


def spread(values: list[float]) -> str:
    high = statistics.quantiles(values, n=20, method="inclusive")[-1]
    return f"median {statistics.median(values):.0f}, 95% {high:.0f}, worst {max(values):.0f}"


def measure(screen: Desktop, home: Path, name: str, games: int) -> bool:
    command, new_game = PROGRAMS[name]
    variables = {**os.environ, "HOME": str(home), "PATH": f"{os.environ['PATH']}:/usr/games"}
    with running(command, env=variables, **QUIET):
        found = "search", "--sync", "--onlyvisible", "--class", name
        screen.send(*found, "sleep", 2, "windowmove", 0, 0, "windowsize", 860, 500, "sleep", 2)
        window = app.open_window(app.make_session(), Request(seed=1))
        run_until(lambda: window.launched)
        window.setGeometry(0, 600, WIDTH, 290)
        window.session.run("follow")
        follower = window.findChild(Follower)
        assert follower
        player, endings = Player(screen, window, follower), Counter[str]()
        run_until(player.is_ready)
        shares = []
        for _game in range(games):
            endings[player.play()] += 1
            screen.send("key", "Escape")  # Closes any dialog.
            shares.append(player.share_at_rest())
            rest(1)
            screen.send("key", new_game)
        window.quit_now()
    print(f"{name}: {dict(endings)}")
    print(f"  Totals that had to be given: {player.totals_given}; questions: {player.questions}")
    if len(player.wall_ms) < 2:
        return False
    print(f"  Move to hint, ms, {len(player.wall_ms)} moves: {spread(player.wall_ms)}")
    print(f"  Processor time of a move, ms: {spread(player.processor_ms)}")
    print("  At rest, of a core:", ", ".join(f"{share:.2%}" for share in shares), flush=True)
    is_quick = statistics.median(player.wall_ms) <= MOST_MS and max(shares) < MOST_SHARE
    return is_quick and endings.keys() <= {"won", "lost on a guess"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--only", choices=PROGRAMS)
    args = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as name,
        desktop(home := Path(name)) as screen,
        session_bus(),
    ):
        (home / ".config").mkdir(exist_ok=True)
        (home / ".config" / "kminesrc").write_text("[KgDifficulty]\nLevel=Hard\n")
        os.environ.update(DISPLAY=screen.display, QT_QPA_PLATFORM="xcb", XDG_SESSION_TYPE="x11")
        os.environ.update(QTMINES_HOME=str(home / "ours"), GSETTINGS_BACKEND="memory")
        app.make_application()
        met = [
            measure(screen, home, each, args.games)
            for each in PROGRAMS
            if args.only in (None, each)
        ]
        print("Every target was met." if all(met) else "A target was missed.", flush=True)
    os._exit(not all(met))  # Qt would miss its display.


if __name__ == "__main__":
    main()
