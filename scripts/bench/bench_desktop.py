"""The built game against GNOME Mines, KMines and Tatham's Mines, in turns on one virtual screen.

It needs `dev.py build` first, and Debian's gnome-mines, kmines, sgt-puzzles, xvfb, openbox
and dbus. With --against, another build of ours takes its turns too.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.bench_history import MANY, stocked
from desktop.screen_probe import LEFT, RIGHT, Probe, Program
from desktop.session_bus import session_bus
from desktop.virtual_desktop import QUIET, Desktop, desktop
from dev_python import ROOT
from qtmines.gui.workers import worker

IN_DIST = "folder/qtmines/qtmines"
FOLDER, SINGLE = str(ROOT / "dist" / IN_DIST), str(ROOT / "dist" / "qtmines")
OTHER = "other build"
IDLE_S = 5
MEMORY_ROUNDS = 3
Samples = dict[str, list[float]]


def commands(level: str, other: Path | None = None) -> dict[str, list[str]]:
    expert = level == "expert"
    ours = ["--level", level, "--no-click-chord"] if expert else []
    return {
        "KMines": ["kmines"],
        "GNOME Mines": ["gnome-mines", "--big" if expert else "--small"],
        "Tatham's Mines": ["sgt-mines", "30x16n99" if expert else "9x9n10"],
        "qtmines": [FOLDER, *ours],
        **({OTHER: [str(other / IN_DIST), *ours]} if other else {}),
    }


class Bench:
    def __init__(self, screen: Desktop, folder: Path, rounds: int, other: Path | None) -> None:
        self._other = other
        self._screen, self._probe, self._folder = screen, Probe(screen), folder
        self._rounds, self._chance = rounds, random.Random(1)

    def launches(self) -> None:
        stocked(self._folder / "stocked", MANY)
        cases = commands("beginner", self._other)
        cases |= {"single file": [SINGLE], f"{MANY} games": [FOLDER]}
        cases["installed"] = [self._installed()]
        times: Samples = defaultdict(list)
        work: Samples = defaultdict(list)
        for name, program in self._in_turns(cases, "Easy", self._rounds):
            times[name].append(program.launch_ms)
            work[name].append(program.processor_ms())
        report("Launch to a painted board, ms", times)
        report("Processor time of a launch, with what follows the first paint, ms", work)

    def play(self) -> None:
        """The first left click deals and the last one loses, so each is timed apart."""
        flags, firsts, opens, lasts = (defaultdict[str, list[float]](list) for _kind in range(4))
        cases = commands("expert", self._other)
        cases["qtmines 200x200"] = [FOLDER, "--size", "200x200", "--mines", "8250"]
        for name, program in self._in_turns(cases, "Hard", self._rounds):
            time.sleep(0.5)
            flags[name] += self._clicks(program, RIGHT, 12)
            times = self._clicks(program, LEFT, 40)
            firsts[name] += times[:1]
            opens[name] += times[1:-1]
            lasts[name] += times[1:][-1:]
        report("Right click to changed pixels, ms", flags)
        report("The first left click, ms", firsts)
        report("Later left clicks, ms", opens)
        report("The losing click, ms", lasts)

    def memory(self) -> None:
        """RSS counts a library once for each process that maps it. PSS shares it out."""
        found: dict[str, Samples] = defaultdict(lambda: defaultdict(list))

        def measure(name: str, program: Program) -> None:
            for kind, mib in program.memory_mib().items():
                found[kind][name].append(mib)

        for name, program in self._in_turns(commands("expert", self._other), "Hard", MEMORY_ROUNDS):
            self._clicks(program, LEFT, 1)
            if name in ("qtmines", OTHER):
                self._screen.send("key", "h")
            time.sleep(3)
            measure(name, program)
            if name == "qtmines" and "worker gone" not in found["RSS"]:
                time.sleep(worker.IDLE_S)
                measure("worker gone", program)
        for kind, samples in found.items():
            report(f"{kind} of all processes on expert, after a click and our hint, MiB", samples)

    def idling(self) -> None:
        with self._probe.launch(commands("expert")["qtmines"], self._home("", "")) as program:
            self._idle(program, "before the first click")
            self._clicks(program, LEFT, 1)
            self._screen.send("key", "ctrl+p")
            self._idle(program, "paused")

    def _installed(self) -> str:
        home = self._folder / "installed"
        subprocess.run([SINGLE, "install"], env={"HOME": str(home)}, check=True, **QUIET)
        return str(home / ".local" / "bin" / "qtmines")

    def _idle(self, program: Program, state: str) -> None:
        time.sleep(2)
        before = program.processor_ms()
        time.sleep(IDLE_S)
        print(f"Processor time in {IDLE_S} s {state}: {program.processor_ms() - before:.2f} ms")

    def _in_turns(
        self, cases: dict[str, list[str]], level: str, rounds: int
    ) -> Iterator[tuple[str, Program]]:
        for turn in range(-1, rounds):  # The first round only warms the caches.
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
    if len(values) == 1:
        return values[0]
    return statistics.quantiles(values, n=100, method="inclusive")[-1]


def report(title: str, samples: Samples) -> None:
    print(title)
    medians = {name: statistics.median(values) for name, values in samples.items()}
    for name, values in sorted(samples.items()):
        line = f"  {name:16} median {medians[name]:7.1f}  p99 {p99(values):7.1f}  n {len(values):3}"
        for baseline in filter(medians.__contains__, ("KMines", OTHER)):
            line += f"  {medians[name] / medians[baseline]:.2f} times {baseline}"
        print(line, flush=True)


def main() -> None:
    parts = {
        "launch": Bench.launches,
        "play": Bench.play,
        "memory": Bench.memory,
        "idle": Bench.idling,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--against", type=Path, metavar="DIST", help="another build's dist folder")
    args = parser.parse_args()
    os.environ["PATH"] += ":/usr/games"
    with tempfile.TemporaryDirectory() as folder, desktop(Path(folder)) as screen, session_bus():
        bench = Bench(screen, Path(folder), args.rounds, args.against)
        for name in [args.only] if args.only else parts:
            parts[name](bench)


if __name__ == "__main__":
    main()
