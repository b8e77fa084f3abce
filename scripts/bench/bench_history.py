"""How storage scales: ratios between a large and a small case, interleaved in one run.

Run as `python3 scripts/dev.py run bench_history`. The exit status is 1 if a target is missed.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import product
from pathlib import Path
from sqlite3 import Connection

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from qtmines.core.dealing import Dice, random_board
from qtmines.core.game import Game
from qtmines.core.record import Action, Move, Point, Record
from qtmines.core.rules import LEVELS, Level, Mode, Rules
from qtmines.gui.history.statistics_window import StatisticsWindow
from qtmines.gui.workers.disk_thread import DiskThread
from qtmines.gui.workers.worker import Worker
from qtmines.storage.history.entry import EVERY_GAME, Order
from qtmines.storage.history.games import Packed, insert, pack
from qtmines.storage.history.store import History
from qtmines.storage.saved_game import SavedGame

MANY, FEW = 100_000, 1_000
ROUNDS = 300
FIVE_YEARS = 5 * 365 * 86_400
Trial = Callable[[], Callable[[], object]]
"""Makes ready, and returns what is to be timed."""


def played(level: Level, seed: int) -> Record:
    """Return a game with a click every 0.3 s and a pointer's path. A third are lost."""
    chance, rules = random.Random(seed), Rules(*LEVELS[level])
    board = random_board(rules, 0, Dice(seed))
    game = Game(Record(rules, board, started_at=int(time.time())))
    fatal = max(board.mines) if seed % 3 == 0 else None
    for cell in range(rules.grid.size):
        if (cell not in board.mines or cell == fatal) and game.targets(Action.OPEN, cell):
            game.play(Move(300 * len(game.record.moves), Action.OPEN, cell))
    for ms in range(0, game.record.time_ms, 100):
        game.record.path.append(Point(ms, ms // 50 + chance.randrange(9), chance.randrange(64)))
    return game.record


@cache
def samples() -> list[Packed]:
    return [pack(played(level, seed)) for level in Level for seed in range(10)]


def stocked(home: Path, games: int, only: Level | None = None) -> History:
    """Return a history of five years. It is filled in one transaction, from 30 real games."""
    chance, now = random.Random(games), int(time.time())

    choices = [each for each in samples() if not only or each.entry.shape == LEVELS[only]]

    def fill(db: Connection) -> None:
        for number in range(games):
            entry, packed_record = chance.choice(choices)
            played_at = now - FIVE_YEARS * (games - number) // games
            pace = chance.uniform(0.5, 2)
            entry = entry._replace(
                key=chance.randbytes(8).hex(),
                layout=chance.randbytes(8),
                played_at=played_at,
                mode=chance.choice(list(Mode)),
                time_ms=round(entry.time_ms * pace),
                bbbv_per_second=3 / pace,
                efficiency=chance.random(),
            )
            insert(db, entry, packed_record)

    os.environ["QTMINES_HOME"] = str(home)
    history = History(sys.exit)
    history.database.write(fill)
    return history


def compare(name: str, trials: Sequence[Trial], rounds: int, target: float | None = None) -> bool:
    """Print both cases' median times and their median ratio, and tell if it meets the target."""
    times: list[list[float]] = [[], []]
    cpu_times: list[list[float]] = [[], []]
    for turn in range(rounds):
        for case in (0, 1) if turn % 2 else (1, 0):
            work = trials[case]()
            start, cpu_start = time.perf_counter(), time.process_time()
            work()
            times[case].append(time.perf_counter() - start)
            cpu_times[case].append(time.process_time() - cpu_start)
    small, large = (statistics.median(each) * 1000 for each in times)
    goal = f" (target {target})" if target else ""
    ratio = statistics.median(large / small for small, large in zip(*times, strict=True))
    cpu_small, cpu_large = map(statistics.median, cpu_times)
    cpu = f"; {cpu_large / cpu_small:.2f} in CPU time" if cpu_small else ""  # Coarse on Windows.
    print(f"{name}: {small:.3f} and {large:.3f} ms, ratio {ratio:.2f}{goal}{cpu}")
    return not target or ratio <= target


def adding(histories: Sequence[History], level: Level) -> Trial:
    """Add a game to each of these in turn."""
    games = [played(level, 100 + number) for number in range(len(histories))]
    work = (partial(history.add, game) for history, game in zip(histories, games, strict=True))
    return lambda: next(work)


def slowest_sort(history: History) -> float:
    times = []
    for order, descending in product(Order, (False, True)):
        start = time.process_time()
        history.keys(EVERY_GAME, order, descending)
        times.append(time.process_time() - start)
    return max(times)


def opening(history: History) -> Trial:
    disk, coach = DiskThread(), Worker()

    def ready() -> Callable[[], object]:
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return show

    def show() -> StatisticsWindow:
        window = StatisticsWindow(history, disk, coach)
        window.show()
        while not disk.idle:
            disk.wait()
            QApplication.processEvents()
        window.grab()
        window.deleteLater()
        return window

    return ready


def saving(moves: int) -> Trial:
    saved, record = SavedGame(sys.exit), played(Level.EXPERT, 1)
    record = replace(record, moves=[Move(0, Action.FLAG, 0)] * moves, path=[Point(0, 0, 0)] * moves)

    def ready() -> Callable[[], object]:
        time.sleep(0.005)  # The writer is asleep again, as between two clicks.
        record.moves.append(Move(0, Action.FLAG, 0))
        return partial(saved.save, record, 0)

    saved.save(record, 0)
    saved.flush()
    return ready


def main() -> int:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")  # About size hints.
    application = QApplication([])
    application.setStyle("Fusion")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        few, many = (stocked(Path(folder, str(size)), size) for size in (FEW, MANY))
        met = [compare(f"open, {FEW} and {MANY} games", [opening(few), opening(many)], 21, 3)]
        alike = (stocked(Path(folder, f"{n} alike"), n, Level.BEGINNER) for n in (FEW, MANY))
        met.append(compare("open, all on one board", list(map(opening, alike)), 21, 3))
        for level in (Level.BEGINNER, Level.EXPERT):
            empty = [stocked(Path(folder, f"{level}{turn}"), 0) for turn in range(ROUNDS)]
            trials = [adding(empty, level), adding([many] * ROUNDS, level)]
            met.append(compare(f"add {level}, 0 and {MANY} games", trials, ROUNDS, 1.1))
        compare("save, 10 and 100000 moves", [saving(10), saving(100_000)], ROUNDS)
        print(f"slowest sort of {MANY} games: {slowest_sort(many) * 1000:.0f} ms of CPU time")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
