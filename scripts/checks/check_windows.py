"""Under Wine: install the Windows game, play it with real input, upgrade it and uninstall it.

Run it as root, after `dev.py windows`.
"""

import argparse
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from checks import playing
from checks.playing import AWKWARD_NAME, LEFT_SIDE, RIGHT_SIDE, WALL, expect
from desktop import debian_root
from desktop.virtual_desktop import PATIENCE_S, Desktop, running, wait_for
from qtmines import __version__
from release import windows
from release.release import RELEASE
from windows import stand_ins
from windows.prepare import prepared_wine
from windows.wine import DRIVE_C, SOURCE, SYSTEM, Wine, inside

USER = DRIVE_C / "users" / "root"
DOWNLOADS = USER / AWKWARD_NAME
INSTALLED, DATA = USER / "AppData/Local/Programs/qtmines", USER / "AppData/Local/qtmines"
SHORTCUT = USER / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/qtmines.lnk"
ENTRY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\qtmines"
CLASSES = r"HKCU\Software\Classes"
OLDER_VERSION, DROPPED_FILE = "1.0.0", "_internal/dropped-since.txt"


@dataclass
class WindowsCopy(playing.Copy):
    """It stores its games where it would for a player."""

    wine: Wine
    windowed: Path = INSTALLED / "qtmines.exe"
    console: Path = INSTALLED / "qtmines-console.exe"
    home: Path = DATA

    def command(self, *args: str) -> list[str]:
        return self.wine.command(self.console, *args, folder=self.home)

    def window_command(self, screen: Desktop, *args: str) -> list[str]:
        return self.wine.command(self.windowed, *args, folder=self.home)


def run(wine: Wine, *words: str | Path) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(
        wine.command(*words), stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE_S * 2
    )


def registry(wine: Wine, key: str, *options: str) -> str:
    done = run(wine, "reg", "query", key, *options)
    return "" if done.returncode else done.stdout.decode(errors="replace")


def registry_value(wine: Wine, key: str, name: str = "") -> str:
    listing = registry(wine, key, *(["/v", name] if name else ["/ve"]))
    return listing.partition("REG_SZ")[2].strip()


def expect_installed(wine: Wine, version: str) -> None:
    expect("version", registry_value(wine, ENTRY, "DisplayVersion"), version)
    expect("Start menu entry", SHORTCUT.exists(), True)
    expect("stand-ins for Wine", stand_ins.found_in(INSTALLED), [])


def older_installer() -> Path:
    """Pack the last build as an older version, with a file that the newer one lacks."""
    extra = SOURCE / "dist" / "folder" / "qtmines" / DROPPED_FILE
    extra.touch()
    try:
        script = windows.installer_script(SOURCE, "amd64", OLDER_VERSION, compress=False)
        debian_root.run(SYSTEM, "makensis", *windows.NSIS_OPTIONS, inside(script))
    finally:
        extra.unlink()
    return SOURCE / windows.SETUP


def install_by_its_window(wine: Wine, setup: Path) -> None:
    """Press Enter on each page. The last one starts the game."""
    with running(wine.command(setup)) as installer:

        def has_ended() -> bool:
            if wine.screen.active_title().startswith("qtmines Setup"):
                wine.screen.send("key", "Return", "sleep", 2)
            return installer.poll() is not None

        wait_for("the installer to end", has_ended)
        expect("installer's exit status", installer.returncode, 0)
    wait_for("the game that it starts", lambda: playing.visible_board(wine.screen))
    wine.screen.send("key", "ctrl+q")
    playing.wait_for_no_board(wine.screen)


def open_by_file_type(copy: WindowsCopy) -> None:
    """Wine ignores one user's file types, so follow the registry as Windows would."""
    kind = registry_value(copy.wine, rf"{CLASSES}\.mbf")
    command = registry_value(copy.wine, rf"{CLASSES}\{kind}\shell\open\command")
    playing.write_wall(DOWNLOADS)
    words = [DOWNLOADS / WALL if word == "%1" else word for word in command.split('"')[1::2]]
    with running(copy.wine.command(*words)) as process:
        game = playing.Window(copy, copy.wine.screen, process)
        game.finish(game.board(), LEFT_SIDE, RIGHT_SIDE)
        game.quit()
    playing.wait_for_no_board(copy.wine.screen)


def finish_the_saved_game(copy: WindowsCopy) -> None:
    """Only the wall is won by these two clicks."""
    screen = copy.wine.screen
    with playing.window(copy, screen) as game:
        wait_for("the window", lambda: "qtmines" in screen.active_title())
        screen.send("sleep", 2, "key", "ctrl+p")  # A game comes back paused.
        game.finish(game.board(), LEFT_SIDE, RIGHT_SIDE)
        game.quit()
    playing.wait_for_no_board(screen)
    last = copy.games()[-1]
    expect("resumed game", (last["result"], last["mines"]), ("won", len(playing.MINES)))


def open_two_windows_and_kill_one(copy: WindowsCopy) -> None:
    screen = copy.wine.screen
    with playing.window(copy, screen, WALL) as first:
        first.begin()
        (first_game,) = copy.saved_games()
        screen.send("getactivewindow", "windowminimize")
        playing.wait_for_no_board(screen)
        with playing.window(copy, screen) as second:
            second.begin()  # This fails if it took the first window's game.
            second.quit()
        first.process.kill()
    for path in {*copy.saved_games()} - {first_game}:  # Or the more recent would be resumed.
        path.unlink()
    finish_the_saved_game(copy)


def upgrade_under_a_running_game(copy: WindowsCopy, setup: Path) -> None:
    with playing.window(copy, copy.wine.screen, WALL) as game:
        game.begin()
        expect("installer's exit status", run(copy.wine, setup, "/S").returncode, 0)
        expect("exit status of the game that was closed", game.process.wait(PATIENCE_S), 0)
    expect_installed(copy.wine, __version__)
    expect("file of the older version", (INSTALLED / DROPPED_FILE).exists(), False)
    finish_the_saved_game(copy)


def refuse_under_a_console_game(copy: WindowsCopy, setup: Path) -> None:
    """It has no window to close, so the installer must give up and leave everything."""
    files = sorted(INSTALLED.rglob("*"))
    command = copy.command("console", "--level=beginner")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as console:
        assert console.stdout
        console.stdout.readline()
        status = run(copy.wine, setup, "/S").returncode
        console.communicate(b"q\n")
    expect("installer's exit status", status, 2)
    expect("files after a refused upgrade", sorted(INSTALLED.rglob("*")), files)


def uninstall(wine: Wine) -> None:
    run(wine, INSTALLED / "uninstall.exe", "/S")  # It goes on in a copy of itself.
    wait_for("the uninstaller", lambda: not registry(wine, ENTRY))


def play_the_other_downloads(wine: Wine) -> None:
    shutil.unpack_archive(DOWNLOADS / f"{windows.NAME}.zip", DOWNLOADS)
    expect("stand-ins for Wine", stand_ins.found_in(DOWNLOADS), [])
    console = DOWNLOADS / "qtmines" / "qtmines-console.exe"
    copy = WindowsCopy(wine, DOWNLOADS / f"{windows.NAME}.exe", console)
    copy.output("--self-test")
    copy.output("autoplay", "--games=20", "--jobs=2")
    playing.win_and_lose(copy, wine.screen)


def check_all(wine: Wine, older: Path) -> None:
    copy, setup = WindowsCopy(wine), DOWNLOADS / f"{windows.NAME}-setup.exe"
    run(wine, "reg", "add", rf"{CLASSES}\.avf", "/ve", "/d", "another.program", "/f")
    install_by_its_window(wine, older)
    expect_installed(wine, OLDER_VERSION)
    print("The older installer installed the game and started it.", flush=True)
    upgrade_under_a_running_game(copy, setup)
    refuse_under_a_console_game(copy, setup)
    print("The upgrade closed a running game, and the new version resumed it.", flush=True)
    playing.win_and_lose(copy, wine.screen)
    playing.get_a_hint_and_read_a_screenshot(copy, wine.screen)
    open_by_file_type(copy)
    print("It won, lost, gave a hint, read a screenshot and opened a file by type.", flush=True)
    open_two_windows_and_kill_one(copy)
    print("Two windows kept their own games, and a killed one's was resumed.", flush=True)

    stored = {path: path.read_bytes() for path in DATA.rglob("*") if path.is_file()}
    uninstall(wine)
    expect("files left", [path for path in (INSTALLED, SHORTCUT) if path.exists()], [])
    expect("file types left", "qtmines" in registry(wine, CLASSES, "/s"), False)
    expect("other program's type", registry_value(wine, rf"{CLASSES}\.avf"), "another.program")
    expect("games kept", all(path.read_bytes() == data for path, data in stored.items()), True)
    print("The uninstaller left the player's games, and nothing else.", flush=True)
    play_the_other_downloads(wine)
    print("The zip passed its self-test, and the single file won and lost.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--older", type=Path, help=f"a real installer of {OLDER_VERSION}")
    older = parser.parse_args().older
    if not (RELEASE / f"{windows.NAME}-setup.exe").exists():
        sys.exit("There are no Windows downloads yet. Run: python3 scripts/dev.py windows")
    with prepared_wine() as wine:
        if (INSTALLED / "uninstall.exe").exists():  # From a run that failed.
            uninstall(wine)
        for folder in (DATA, DOWNLOADS):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
        for path in RELEASE.glob(f"{windows.NAME}*"):
            shutil.copy(path, DOWNLOADS)
        shutil.copy(older or older_installer(), DOWNLOADS / "older.exe")
        try:
            check_all(wine, DOWNLOADS / "older.exe")
        except SystemExit:
            playing.screenshot(wine.screen).save(DOWNLOADS / "failed.png")
            print(f"The screen is in {DOWNLOADS / 'failed.png'}", file=sys.stderr)
            raise


if __name__ == "__main__":
    main()
