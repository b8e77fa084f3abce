"""Play dist/qtmines, copied alone to an empty folder, with a real mouse. Then let it install."""

import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import dev_system
from checks import playing
from checks.playing import AWKWARD_NAME, LEFT_SIDE, WALL, expect
from desktop import debian_root
from desktop.virtual_desktop import Desktop, desktop
from dev_python import ROOT


@dataclass
class LinuxCopy(playing.Copy):
    """On this system, or as an ordinary user in another under `root`."""

    program: Path
    home: Path
    root: Path = Path("/")

    def inside(self, path: Path) -> str:
        return debian_root.path_inside(self.root, path)

    def wayland(self, socket: Path) -> dict[str, str]:
        return {"WAYLAND_DISPLAY": socket.name, "XDG_RUNTIME_DIR": self.inside(socket.parent)}

    def command(self, *args: str, **variables: str) -> list[str]:
        home = self.inside(self.home)
        variables |= {"HOME": home, "QTMINES_HOME": home, "LANG": "C.UTF-8", "PATH": "/usr/bin"}
        settings = [f"{name}={value}" for name, value in variables.items()]
        command = ["env", "-i", f"--chdir={home}", *settings, self.inside(self.program), *args]
        if self.root == Path("/"):
            return command
        return [*debian_root.entering(self.root, debian_root.NOBODY), *command]

    def window_command(self, screen: Desktop, *args: str) -> list[str]:
        if screen.wayland_socket:
            return self.command(*args, **self.wayland(screen.wayland_socket))
        return self.command(*args, DISPLAY=screen.display)


def install_upgrade_and_uninstall(download: LinuxCopy, screen: Desktop) -> None:
    folder = download.home / ".local" / "lib" / "qtmines"
    installed = replace(download, program=download.home / ".local" / "bin" / "qtmines")
    download.output("install")
    with playing.window(installed, screen, WALL) as game:
        board = game.board()
        download.output("install")
        expect("number of copies while the older runs", len([*folder.glob("*-*")]), 2)
        # Judging a loss takes a new worker, which the older copy must still be able to start.
        game.finish(board, LEFT_SIDE, playing.A_MINE)
        game.quit()
    playing.wait_for_no_board(screen)
    download.output("install")
    expect("number of copies", len([*folder.glob("*-*")]), 1)

    away = download.program.rename(download.program.with_name("deleted"))
    installed.output("--self-test")
    away.rename(download.program)
    games = installed.games()
    installed.output("uninstall")
    expect("files left", [*download.home.glob(".local/**/*qtmines*")], [])
    expect("games after uninstalling", download.games(), games)


def main() -> None:
    dev_system.require_qt(programs=["Xvfb", "openbox", "xdotool"])
    with tempfile.TemporaryDirectory() as scratch, desktop(Path(scratch)) as screen:
        alone, home = Path(scratch, AWKWARD_NAME), Path(scratch, "home")
        alone.mkdir()
        home.mkdir()
        copy = LinuxCopy(Path(shutil.copy(ROOT / "dist" / "qtmines", alone)), home)
        playing.win_and_lose(copy, screen)
        playing.get_a_hint_and_read_a_screenshot(copy, screen)
        print("dist/qtmines won, lost, gave a hint and read a screenshot.")
        install_upgrade_and_uninstall(copy, screen)
        print("It installed itself, replaced a running copy and uninstalled.")


if __name__ == "__main__":
    main()
