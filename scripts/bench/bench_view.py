"""Scrolling, zooming, undoing and clicking, in turns with another checkout on one virtual screen.

Run as `python3 scripts/dev.py run bench_view FOLDER`. The targets are set against 609cb78.
It needs xvfb, openbox and pulseaudio. The exit status is 1 if one is missed.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from desktop.virtual_desktop import desktop, running, wait_for
from dev_python import ROOT

STEPS = Path(__file__).with_name("view_steps.py")
TARGETS = {
    "view": 1 / 3,
    "hurried": 1 / 3,
    "undo": 1 / 5,
    "click": 1.05,
    "sound": 1.05,
    "comforts": 1.1,
}


@contextmanager
def sound_server(folder: Path) -> Iterator[None]:
    """Give the games a PulseAudio of their own, which plays to nothing at the true pace."""
    socket = folder / "sound"
    modules = ["module-null-sink", f"module-native-protocol-unix socket={socket} auth-anonymous=1"]
    command = ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={each}" for each in modules)]
    own = os.environ | {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
    with running(command, env=own, stderr=subprocess.DEVNULL):
        wait_for("pulseaudio", socket.exists)
        os.environ["PULSE_SERVER"] = f"unix:{socket}"
        yield


def run(checkout: Path, task: str, display: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as home:
        variables = {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "QTMINES_HOME": home}
        command = [sys.executable, str(STEPS), task]
        printed = subprocess.check_output(command, cwd=checkout, env=os.environ | variables)
    return dict(json.loads(printed))


def measure(baseline: Path, task: str, rounds: int, display: str) -> bool:
    times: dict[str, dict[Path, list[float]]] = defaultdict(lambda: defaultdict(list))
    for turn in range(rounds):
        for checkout in (baseline, ROOT) if turn % 2 else (ROOT, baseline):
            for step, ms in run(checkout, task, display).items():
                times[step][checkout].append(ms)
    ratios = []
    for step, samples in times.items():
        before, now = (statistics.median(samples[each]) for each in (baseline, ROOT))
        ratios.append(now / before)
        verdict = f"ratio {now / before:.2f} (target {TARGETS[task]:.2f})"
        print(f"{task}, {step}: {before:.2f} and {now:.2f} ms, {verdict}", flush=True)
    return max(ratios) <= TARGETS[task]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="the folder of the other checkout")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--only", choices=TARGETS)
    args = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        desktop(Path(folder)) as screen,
        sound_server(Path(folder)),
    ):
        tasks = [args.only] if args.only else TARGETS
        met = [measure(args.baseline, task, args.rounds, screen.display) for task in tasks]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
