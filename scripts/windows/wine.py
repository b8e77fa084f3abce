"""Running Windows programs under Debian 13's Wine, in a system of its own."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from desktop import debian_root
from desktop.virtual_desktop import QUIET, Desktop, desktop
from qtmines.storage.paths import xdg_folder

# It takes minutes to make and 3 GB to keep, so all checkouts share it.
CACHE = xdg_folder("XDG_CACHE_HOME", ".cache") / "qtmines-wine"
SYSTEM = CACHE / "root"
WORK = SYSTEM / "work"
PYTHON, SOURCE, PREFIX = WORK / "python", WORK / "qtmines", WORK / "prefix"
DRIVE_C = PREFIX / "drive_c"

_WINE, _SERVER = "/usr/lib/wine/wine64", "/usr/lib/wine/wineserver64"
# No .NET, no browser and no Linux menu entries. The other two are explained in stand_ins.py.
_OVERRIDES = "mscoree,mshtml,winemenubuilder.exe=;mscms=n;ucrtbase=n,b"


def inside(path: Path) -> str:
    return debian_root.path_inside(SYSTEM, path)


def windows_path(path: Path) -> str:
    if path.is_relative_to(DRIVE_C):
        return str(PureWindowsPath("C:/", path.relative_to(DRIVE_C)))
    return str(PureWindowsPath("Z:", inside(path)))


@dataclass(frozen=True)
class Wine:
    screen: Desktop

    def command(self, *words: str | Path, folder: Path = WORK, **variables: str) -> list[str]:
        """Return the Linux command that runs a Windows one. A Path becomes a Windows path."""
        arguments = [windows_path(word) if isinstance(word, Path) else word for word in words]
        return [*self._environment(folder, variables), _WINE, *arguments]

    def python(self, *words: str) -> int:
        """Run Windows' Python in the copy of the source, and pass on what it prints."""
        folders = ";".join(map(windows_path, (PYTHON, PYTHON / "Library" / "bin")))
        # Only Python is given its DLL folders: the bundle has to run without them.
        command = self.command(PYTHON / "python.exe", *words, folder=SOURCE, WINEPATH=folders)
        # Python under Wine can write to a pipe, but not to every file or terminal.
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process:
            assert process.stdout
            while printed := os.read(process.stdout.fileno(), 4096):
                os.write(1, printed)
        return process.returncode

    def start(self) -> None:
        """Start Wine's services now, or they would hold the first program's output open."""
        self._server("--persistent")
        subprocess.run(self.command("wineboot"), stdin=subprocess.DEVNULL, check=True, **QUIET)

    def stop(self) -> None:
        """End every program of this Wine prefix."""
        self._server("--kill")
        self._server("--wait")

    def _server(self, option: str) -> None:
        subprocess.run([*self._environment(WORK, {}), _SERVER, option], check=False, **QUIET)

    def _environment(self, folder: Path, variables: dict[str, str]) -> list[str]:
        settings = {
            "PATH": "/usr/bin",
            "HOME": "/root",
            "LANG": "C.UTF-8",
            "DISPLAY": self.screen.display,
            "WINEPREFIX": inside(PREFIX),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _OVERRIDES,
            **variables,
        }
        words = [f"{name}={value}" for name, value in settings.items()]
        return [*debian_root.entering(SYSTEM), "env", "-i", f"--chdir={inside(folder)}", *words]


@contextmanager
def running_wine() -> Iterator[Wine]:
    with tempfile.TemporaryDirectory() as scratch, desktop(Path(scratch)) as screen:
        wine = Wine(screen)
        try:
            wine.start()
            yield wine
        finally:
            wine.stop()
