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

from desktop.virtual_desktop import HEIGHT, PATIENCE_S, WIDTH, Desktop

LEFT, RIGHT = 1, 3
PATCH = 14  # Pixels watched on each side of the pointer.
NO_ANSWER_S, STILL_S = 0.25, 0.4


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
                window, painted = self._await_board(process)
                yield Program(process.pid, window, (painted - start) * 1000)
            finally:
                process.terminate()
        while self.windows():
            time.sleep(0.01)
        time.sleep(0.1)

    def click_ms(self, x: int, y: int, button: int) -> float | None:
        """Return the time from a click to changed pixels under it, or None if none changed.

        The left button is timed from its release, or a pressed look would pass for the result.
        """
        xtest.fake_input(self._x, X.MotionNotify, x=x, y=y)
        if button == LEFT:
            xtest.fake_input(self._x, X.ButtonPress, button)
        self._x.sync()
        time.sleep(0.05)
        patch, before = Area(x - PATCH, y - PATCH, 2 * PATCH, 2 * PATCH), None
        while before != (before := self._pixels(patch)):  # Until any hover effect has settled.
            time.sleep(0.04)
        if button != LEFT:
            xtest.fake_input(self._x, X.ButtonPress, button)
        xtest.fake_input(self._x, X.ButtonRelease, button)
        start = time.perf_counter()
        self._x.flush()
        while time.perf_counter() < start + NO_ANSWER_S:
            if self._pixels(patch) != before:
                return (time.perf_counter() - start) * 1000
            time.sleep(0.0001)
        return None

    def windows(self) -> list[Area]:
        root, found = self._x.screen().root, []
        clients = root.get_full_property(self._x.get_atom("_NET_CLIENT_LIST"), X.AnyPropertyType)
        with suppress(error.XError):  # One may vanish between two requests.
            for number in clients.value if clients else ():
                window = self._x.create_resource_object("window", number)
                if window.get_attributes().map_state == X.IsViewable:
                    size, corner = window.get_geometry(), root.translate_coords(window, 0, 0)
                    found.append(Area(corner.x, corner.y, size.width, size.height))
        return found

    def _await_board(self, process: subprocess.Popen[bytes]) -> tuple[Area, float]:
        """Return the window, and when the place of its board last changed to a pattern."""
        seen, changed = b"", time.perf_counter()
        while process.poll() is None and time.perf_counter() < changed + PATIENCE_S:
            for window in self.windows()[:1]:
                place = Area(window.x + window.width // 4, window.y + window.height // 2, 64, 64)
                if seen != (seen := self._pixels(place)):
                    changed = time.perf_counter()
                elif time.perf_counter() > changed + STILL_S and seen != seen[:4] * 64 * 64:
                    return window, changed
            time.sleep(0.002)
        raise SystemExit(f"{process.args!r} showed no board.")

    def _pixels(self, area: Area) -> bytes:
        first = len(self._screen) - 4 * WIDTH * HEIGHT + 4 * (area.y * WIDTH + area.x)
        starts = range(first, first + 4 * WIDTH * area.height, 4 * WIDTH)
        return b"".join(self._screen[start : start + 4 * area.width] for start in starts)
