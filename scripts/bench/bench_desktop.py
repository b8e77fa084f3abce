"""The built game against GNOME Mines, KMines and Tatham's Mines, in turns on one virtual screen.

It needs `dev.py build` first, and Debian's gnome-mines, kmines, sgt-puzzles, xvfb, openbox
and dbus.
"""

import argparse
import os
import random
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.bench_history import MANY, stocked
from desktop.screen_probe import LEFT, RIGHT, Probe, Program
from desktop.session_bus import session_bus
from desktop.virtual_desktop import Desktop, desktop
from dev_python import ROOT

FOLDER, SINGLE = str(ROOT / "dist/folder/qtmines/qtmines"), str(ROOT / "dist/qtmines")
IDLE_S = 5
Samples = dict[str, list[float]]


def commands(level: str) -> dict[str, list[str]]:
    expert = level == "expert"
    ours = ["--level", level, "--no-click-chord"] if expert else []
    return {
        "KMines": ["kmines"],
        "GNOME Mines": ["gnome-mines", "--big" if expert else "--small"],
        "Tatham's Mines": ["sgt-mines", "30x16n99" if expert else "9x9n10"],
        "qtmines": [FOLDER, *ours],
    }


class Bench:
    def __init__(self, screen: Desktop, folder: Path, rounds: int) -> None:
        self._screen, self._probe, self._folder = screen, Probe(screen), folder
        self._rounds, self._chance = rounds, random.Random(1)

    def launches(self) -> None:
        stocked(self._folder / "stocked", MANY)
        cases = commands("beginner") | {"single file": [SINGLE], f"{MANY} games": [FOLDER]}
        times: Samples = defaultdict(list)
        for name, program in self._in_turns(cases, "Easy"):
            times[name].append(program.launch_ms)
        report("Launch to a painted board, ms", times)

    def play(self) -> None:
        flags: Samples = defaultdict(list)
        opens: Samples = defaultdict(list)
        memory: dict[str, Samples] = {"RSS": defaultdict(list), "PSS": defaultdict(list)}
        huge = {"qtmines 200x200": [FOLDER, "--size", "200x200", "--mines", "8250"]}
        for name, program in self._in_turns(commands("expert") | huge, "Hard"):
            time.sleep(0.5)
            flags[name] += self._clicks(program, RIGHT, 12)
            for kind, mib in program.memory_mib().items():
                memory[kind][name].append(mib)
            opens[name] += self._clicks(program, LEFT, 12)
        report("Right click to changed pixels, ms", flags)
        report("Left click to changed pixels, ms", opens)
        for kind, samples in memory.items():
            report(f"{kind} on expert, MiB", samples)

    def idling(self) -> None:
        with self._probe.launch(commands("expert")["qtmines"], self._home("", "")) as program:
            self._idle(program, "before the first click")
            self._clicks(program, LEFT, 1)
            self._screen.send("key", "ctrl+p")
            self._idle(program, "paused")

    def _idle(self, program: Program, state: str) -> None:
        time.sleep(2)
        before = program.processor_ms()
        time.sleep(IDLE_S)
        print(f"Processor time in {IDLE_S} s {state}: {program.processor_ms() - before:.2f} ms")

    def _in_turns(self, cases: dict[str, list[str]], level: str) -> Iterator[tuple[str, Program]]:
        for turn in range(-1, self._rounds):  # The first round only warms the caches.
            for name in self._chance.sample(list(cases), len(cases)):
                with self._probe.launch(cases[name], self._home(name, level)) as program:
                    if turn >= 0:
                        yield name, program
                    else:
                        time.sleep(1)

    def _home(self, name: str, kmines_level: str) -> dict[str, str]:
        home, ours = self._folder / "home", self._folder / "ours"
        shutil.rmtree(ours, ignore_errors=True)
        (home / ".config").mkdir(parents=True, exist_ok=True)
        (home / ".config" / "kminesrc").write_text(f"[KgDifficulty]\nLevel={kmines_level}\n")
        data = self._folder / "stocked" if name.endswith("games") else ours
        return {"HOME": str(home), "QTMINES_HOME": str(data), "GSETTINGS_BACKEND": "memory"}

    def _clicks(self, program: Program, button: int, most: int) -> list[float]:
        """Click at random until the game is lost, which shows as a dialog or ignored clicks."""
        window, times, ignored = program.window, list[float](), 0
        while len(times) < most and ignored < 3 and len(self._probe.windows()) == 1:
            x = window.x + round(window.width * self._chance.uniform(0.12, 0.62))
            y = window.y + round(window.height * self._chance.uniform(0.35, 0.7))
            ms = self._probe.click_ms(x, y, button)
            ignored = ignored + 1 if ms is None else 0
            times += [] if ms is None else [ms]
            time.sleep(0.1)
        return times


def p99(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[-1]


def report(title: str, samples: Samples) -> None:
    print(title)
    baseline = statistics.median(samples["KMines"])
    for name, values in sorted(samples.items()):
        median = statistics.median(values)
        figures = f"median {median:7.1f}  p99 {p99(values):7.1f}  n {len(values):3}"
        print(f"  {name:16} {figures}  {median / baseline:.2f} times KMines", flush=True)


def main() -> None:
    parts = {"launch": Bench.launches, "play": Bench.play, "idle": Bench.idling}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    os.environ["PATH"] += ":/usr/games"
    with tempfile.TemporaryDirectory() as folder, desktop(Path(folder)) as screen, session_bus():
        bench = Bench(screen, Path(folder), args.rounds)
        for name in [args.only] if args.only else parts:
            parts[name](bench)


if __name__ == "__main__":
    main()
