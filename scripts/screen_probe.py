"""Times any X11 program from outside: real clicks go in, and the screen's pixels come out."""

import mmap
import os
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from Xlib import X, display, error
from Xlib.ext import xtest

from virtual_desktop import HEIGHT, PATIENCE_S, WIDTH, Desktop

PATCH = 14  # Pixels watched on each side of the pointer.
NO_ANSWER_S = 0.25


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Program(NamedTuple):
    """One that is running, and has painted its window."""

    session: int
    window: Area
    launch_ms: float

    def memory_mib(self) -> dict[str, float]:
        """Return the RSS and the PSS of all its processes."""
        totals = {"Rss:": 0.0, "Pss:": 0.0}
        for process in self._processes():
            for line in (process / "smaps_rollup").read_text().splitlines():
                name, amount, *_ = line.split()
                if name in totals:
                    totals[name] += int(amount) / 1024
        return {"RSS": totals["Rss:"], "PSS": totals["Pss:"]}

    def processor_ms(self) -> float:
        threads = [path for each in self._processes() for path in each.glob("task/*/schedstat")]
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e6

    def _processes(self) -> Iterator[Path]:
        for path in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                after_name = (path / "stat").read_bytes().rpartition(b")")[2].split()
                if int(after_name[3]) == self.session:
                    yield path


class Probe:
    def __init__(self, desktop: Desktop) -> None:
        self._name, self._x = desktop.display, display.Display(desktop.display)
        with desktop.screen.open("rb") as file:
            self._screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    @contextmanager
    def launch(self, command: Sequence[str], variables: Mapping[str, str]) -> Iterator[Program]:
        environment = {**os.environ, **variables, "DISPLAY": self._name}
        quiet, start = subprocess.DEVNULL, time.perf_counter()
        with subprocess.Popen(
            command, env=environment, stdout=quiet, stderr=quiet, start_new_session=True
        ) as process:
            try:
                while not ((window := self._window()) and self._is_painted(window)):
                    if process.poll() is not None or time.perf_counter() > start + PATIENCE_S:
                        raise SystemExit(f"{command[0]} showed no board.")
                    time.sleep(0.002)
                yield Program(process.pid, window, (time.perf_counter() - start) * 1000)
            finally:
                process.terminate()
        while self._window():
            time.sleep(0.01)
        time.sleep(0.1)

    def click_ms(self, x: int, y: int, button: int) -> float | None:
        """Return the time from a click to changed pixels under it, or None if none changed."""
        xtest.fake_input(self._x, X.MotionNotify, x=x, y=y)
        self._x.sync()
        patch, before = Area(x - PATCH, y - PATCH, 2 * PATCH, 2 * PATCH), None
        while before != (before := self._pixels(patch)):  # Until any hover effect has settled.
            time.sleep(0.06)
        xtest.fake_input(self._x, X.ButtonPress, button)
        xtest.fake_input(self._x, X.ButtonRelease, button)
        start = time.perf_counter()
        self._x.flush()
        while time.perf_counter() < start + NO_ANSWER_S:
            if self._pixels(patch) != before:
                return (time.perf_counter() - start) * 1000
            time.sleep(0.0001)
        return None

    def _window(self) -> Area | None:
        root = self._x.screen().root
        clients = root.get_full_property(self._x.get_atom("_NET_CLIENT_LIST"), X.AnyPropertyType)
        with suppress(error.XError):  # It may vanish between two requests.
            for number in clients.value if clients else ():
                window = self._x.create_resource_object("window", number)
                if window.get_attributes().map_state == X.IsViewable:
                    size, corner = window.get_geometry(), root.translate_coords(window, 0, 0)
                    return Area(corner.x, corner.y, size.width, size.height)
        return None

    def _is_painted(self, window: Area) -> bool:
        """Tell whether there is a pattern where each program has its board."""
        x, y = window.x + window.width // 4, window.y + window.height // 2
        return len(set(memoryview(self._pixels(Area(x, y, 64, 64))).cast("I"))) > 1

    def _pixels(self, area: Area) -> bytes:
        first = len(self._screen) - 4 * WIDTH * HEIGHT + 4 * (area.y * WIDTH + area.x)
        starts = range(first, first + 4 * WIDTH * area.height, 4 * WIDTH)
        return b"".join(self._screen[start : start + 4 * area.width] for start in starts)
