"""An X11 or a Wayland desktop with no screen, worked through real input events."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
WIDTH, HEIGHT = 1280, 900
PATIENCE_S = 90
QUIET: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
WESTON_SETTINGS = """\
[shell]
background-color=0xff000000
panel-position=none
startup-animation=none
"""


def wait_for(what: str, found: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE_S
    while not (result := found()):
        if time.monotonic() > deadline:
            raise SystemExit(f"Gave up waiting for {what}.")
        time.sleep(0.1)
    return result


@contextmanager
def running(command: list[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@dataclass(frozen=True)
class Desktop:
    display: str
    screen: Path  # Xvfb keeps its pixels at the end of this file.
    wayland_socket: Path | None

    def send(self, *words: object) -> None:
        variables = {**os.environ, "DISPLAY": self.display}
        subprocess.run(["xdotool", *map(str, words)], env=variables, check=True)

    def click(self, x: int, y: int) -> None:
        # Weston follows X's pointer by its steps. Running into two corners aligns the two.
        for place in ((WIDTH - 1, HEIGHT - 1), (0, 0), (x, y)):
            self.send("mousemove", *place, "sleep", 0.1)
        self.send("click", 1, "sleep", 0.2)

    def active_title(self) -> str:
        variables = {**os.environ, "DISPLAY": self.display}
        command = ["xdotool", "getactivewindow", "getwindowname"]
        return subprocess.run(command, env=variables, capture_output=True, text=True).stdout.strip()

    def pixels(self) -> memoryview:
        """Return the screen row by row, each pixel as 0x??RRGGBB."""
        return memoryview(self.screen.read_bytes()[-4 * WIDTH * HEIGHT :]).cast("I")


@contextmanager
def desktop(folder: Path, *, wayland: bool = False) -> Iterator[Desktop]:
    """Start Xvfb with Openbox or with Weston, which turns X's input into Wayland's."""
    with ExitStack() as stack:
        server = ["Xvfb", "-displayfd", "1", "-noreset", "-fbdir", str(folder)]
        server += ["-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
        xvfb = stack.enter_context(
            running(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        )
        assert xvfb.stdout
        display = f":{int(xvfb.stdout.readline())}"
        ready, settings = folder / "ready", folder / "weston.ini"
        if wayland:
            settings.write_text(WESTON_SETTINGS, "utf-8")
            manager = ["weston", "--backend=x11-backend.so", "--use-pixman", "--idle-time=0"]
            manager += [f"--width={WIDTH}", f"--height={HEIGHT}"]
            manager += [f"--socket={ready.name}", f"--config={settings}"]
        else:
            manager = ["openbox", "--startup", f"touch {ready.name}"]
        variables = {"DISPLAY": display, "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
        variables["PATH"] = os.environ["PATH"]
        stack.enter_context(running(manager, env=variables, cwd=folder, **QUIET))
        wait_for(manager[0], ready.exists)
        ready.chmod(0o777)  # The player need not be the user who runs the desktop.
        yield Desktop(display, folder / "Xvfb_screen0", ready if wayland else None)


@contextmanager
def headless_weston(folder: Path) -> Iterator[Path]:
    """Start a compositor that has no X server behind it, and so no input. Yield its socket."""
    socket = folder / "headless"
    command = ["weston", "--backend=headless-backend.so", "--use-pixman", "--no-config"]
    variables = {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), "PATH": os.environ["PATH"]}
    with running([*command, f"--socket={socket.name}"], env=variables, **QUIET):
        wait_for("weston", socket.exists)
        socket.chmod(0o777)
        yield socket
