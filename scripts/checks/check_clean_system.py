"""Play each Linux download in a new Debian 12 and 13 that have only a desktop's base libraries.

Run it as root, after `dev.py release`. It fetches Debian with debootstrap, and plays as nobody.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import dev_system
from checks import playing
from checks.check_bundle import LinuxCopy, install_upgrade_and_uninstall
from checks.playing import AWKWARD_NAME, expect
from desktop import debian_root
from desktop.virtual_desktop import desktop, headless_weston, running, wait_for
from dev_python import ROOT

RELEASE = ROOT / "dist" / "release"
DESKTOP_BASE = [
    *("libegl1", "libgl1", "libx11-6", "libx11-xcb1", "libxcb1", "xkb-data"),
    *("libwayland-client0", "libwayland-cursor0", "libdbus-1-3", "libglib2.0-0"),
    *("libfontconfig1", "libfreetype6", "fonts-dejavu-core"),
]
FORBIDDEN = ("python*", "libpython*", "libQt*", "libxcb-cursor*", "libxkbcommon*")


def new_home(root: Path) -> Path:
    home = Path(tempfile.mkdtemp(prefix=AWKWARD_NAME, dir=root / "home"))
    home.chmod(0o777)
    return home


def unpack_downloads(root: Path) -> dict[str, Path]:
    folder = new_home(root)
    (archive,) = RELEASE.glob("*.tar.xz")
    with tarfile.open(archive) as tar:
        tar.extractall(folder)
    single = shutil.copy(RELEASE / archive.name.removesuffix(".tar.xz"), folder)
    return {"single file": Path(single), "archive": folder / "qtmines" / "qtmines"}


def check_commands(copy: LinuxCopy) -> None:
    expect("boards dealt", len(copy.output("generate", "--count=2", "--json").splitlines()), 2)
    copy.output("autoplay", "--games=20", "--jobs=2")
    entry = copy.home / ".local/share/applications/qtmines.desktop"
    copy.output("menu-entry", "add")
    expect("menu entry", f'Exec="{copy.inside(copy.program)}" %f' in entry.read_text("utf-8"), True)
    copy.output("menu-entry", "remove")
    expect("menu entry left", entry.exists(), False)


def check_window(name: str, program: Path, root: Path) -> None:
    LinuxCopy(program, new_home(root), root).output("--self-test")
    for wayland in (False, True):
        with desktop(new_home(root), wayland=wayland) as screen:
            playing.win_and_lose(LinuxCopy(program, new_home(root), root), screen)
    copy = LinuxCopy(program, new_home(root), root)
    log = copy.home / "protocol.log"
    with headless_weston(new_home(root)) as socket, log.open("wb") as file:
        command = copy.command(**copy.wayland(socket), WAYLAND_DEBUG="client")
        with running(command, stderr=file):
            shown = re.compile(rb"wl_surface.\d+\.attach\(wl_buffer.*wl_surface.\d+\.enter", re.S)
            wait_for("a window on headless Weston", lambda: shown.search(log.read_bytes()))
    print(f"The {name} won and lost under X11 and Wayland, and drew on headless Weston.")


def check_all(root: Path) -> None:
    programs = unpack_downloads(root)
    for name, program in programs.items():
        check_commands(LinuxCopy(program, new_home(root), root))
        print(f"The {name} ran commands with no desktop library at all.")

    debian_root.install(root, DESKTOP_BASE)
    found = [path for pattern in FORBIDDEN for path in root.glob(f"usr/[bl]i[nb]/**/{pattern}")]
    expect("files in the clean system", found, [])
    for name, program in programs.items():
        check_window(name, program, root)
        with desktop(new_home(root)) as screen:
            install_upgrade_and_uninstall(LinuxCopy(program, new_home(root), root), screen)
        print(f"The {name} installed itself, replaced a running copy and uninstalled.")

    (package,) = RELEASE.glob("*.deb")
    shutil.copy(package, root / "tmp")
    debian_root.run(root, "dpkg", "--install", f"/tmp/{package.name}")  # Fails if it needs more.
    check_window("package", root / "usr/bin/qtmines", root)
    debian_root.run(root, "dpkg", "--purge", "qtmines")
    expect("files left by the package", [*root.glob("usr/**/*qtmines*")], [])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--debian", type=int, choices=debian_root.RELEASES, help="only this one")
    chosen = parser.parse_args().debian
    if not dev_system.is_root():
        sys.exit("Making and entering another system needs root.")
    if not (RELEASE / "SHA256SUMS").exists():
        sys.exit("There are no downloads yet. Run: python3 scripts/dev.py release")
    dev_system.require(programs=["Xvfb", "openbox", "weston", "xdotool"])
    subprocess.run(["sha256sum", "--check", "--quiet", "SHA256SUMS"], cwd=RELEASE, check=True)
    for version in [chosen] if chosen else debian_root.RELEASES:
        print(f"Debian {version}", flush=True)
        with tempfile.TemporaryDirectory() as root:
            debian_root.create(Path(root), version)
            check_all(Path(root))


if __name__ == "__main__":
    main()
