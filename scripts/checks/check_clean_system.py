"""Play each download of dist/release in a new Debian 12 that has only a desktop's base libraries.

Run it as root, after `dev.py release`. It fetches Debian with debootstrap, and plays as nobody.
"""

import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import dev_system
from checks.check_bundle import AWKWARD_NAME, Copy, expect, play_win_and_loss
from desktop.virtual_desktop import desktop, headless_weston, running, wait_for
from dev_python import ROOT

RELEASE = ROOT / "dist" / "release"
DESKTOP_BASE = [
    *("libegl1", "libgl1", "libx11-6", "libx11-xcb1", "libxcb1", "xkb-data"),
    *("libwayland-client0", "libwayland-cursor0", "libdbus-1-3", "libglib2.0-0"),
    *("libfontconfig1", "libfreetype6", "fonts-dejavu-core"),
]
FORBIDDEN = ("python*", "libpython*", "libQt*", "libxcb-cursor*", "libxkbcommon*", "libsqlite*")


def new_home(root: Path) -> Path:
    home = Path(tempfile.mkdtemp(prefix=AWKWARD_NAME, dir=root / "home"))
    home.chmod(0o777)
    return home


def inside(root: Path, *command: str) -> None:
    """Run as root, with none of this system's locale."""
    settings = ["PATH=/usr/sbin:/usr/bin:/sbin:/bin", "DEBIAN_FRONTEND=noninteractive"]
    done = subprocess.run(["chroot", root, "env", "-i", *settings, *command], capture_output=True)
    if done.returncode:
        sys.exit(f"Failed: {' '.join(command)}\n{(done.stdout + done.stderr).decode()}")


def unpack_downloads(root: Path) -> dict[str, Path]:
    folder = new_home(root)
    (archive,) = RELEASE.glob("*.tar.xz")
    with tarfile.open(archive) as tar:
        tar.extractall(folder)
    single = shutil.copy(RELEASE / archive.name.removesuffix(".tar.xz"), folder)
    return {"single file": Path(single), "archive": folder / "qtmines" / "qtmines"}


def check_commands(copy: Copy) -> None:
    expect("boards dealt", len(copy.output("generate", "--count=2", "--json").splitlines()), 2)
    copy.output("autoplay", "--games=20", "--jobs=2")
    entry = copy.home / ".local/share/applications/qtmines.desktop"
    copy.output("menu-entry", "add")
    expect("menu entry", f'Exec="{copy.inside(copy.program)}" %f' in entry.read_text("utf-8"), True)
    copy.output("menu-entry", "remove")
    expect("menu entry left", entry.exists(), False)


def check_window(name: str, program: Path, root: Path) -> None:
    Copy(program, new_home(root), root).output("--self-test")
    for wayland in (False, True):
        with desktop(new_home(root), wayland=wayland) as screen:
            play_win_and_loss(Copy(program, new_home(root), root), screen)
    copy = Copy(program, new_home(root), root)
    log = copy.home / "protocol.log"
    with headless_weston(new_home(root)) as socket, log.open("wb") as file:
        command = copy.command(**copy.wayland(socket), WAYLAND_DEBUG="client")
        with running(command, stderr=file):
            shown = re.compile(rb"wl_surface.\d+\.attach\(wl_buffer.*wl_surface.\d+\.enter", re.S)
            wait_for("a window on headless Weston", lambda: shown.search(log.read_bytes()))
    print(f"The {name} won and lost under X11 and Wayland, and drew on headless Weston.")


def check_all(root: Path) -> None:
    # Its mounts are its own, so none is left in the folder if it is interrupted.
    bootstrap = ["unshare", "--mount", "debootstrap", "--variant=minbase", "bookworm", str(root)]
    subprocess.run(bootstrap, check=True, stdout=subprocess.DEVNULL)
    programs = unpack_downloads(root)
    for name, program in programs.items():
        check_commands(Copy(program, new_home(root), root))
        print(f"The {name} ran commands with no desktop library at all.")

    inside(root, "apt-get", "install", "--yes", "--no-install-recommends", *DESKTOP_BASE)
    found = [path for pattern in FORBIDDEN for path in root.glob(f"usr/[bl]i[nb]/**/{pattern}")]
    expect("files in the clean system", found, [])
    for name, program in programs.items():
        check_window(name, program, root)

    (package,) = RELEASE.glob("*.deb")
    shutil.copy(package, root / "tmp")
    inside(root, "dpkg", "--install", f"/tmp/{package.name}")  # Fails if it needs any more.
    check_window("package", root / "usr/bin/qtmines", root)
    inside(root, "dpkg", "--purge", "qtmines")
    expect("files left by the package", [*root.glob("usr/**/*qtmines*")], [])


def main() -> None:
    if not dev_system.is_root():
        sys.exit("Making and entering another system needs root.")
    if not (RELEASE / "SHA256SUMS").exists():
        sys.exit("There are no downloads yet. Run: python3 scripts/dev.py release")
    dev_system.require(programs=["Xvfb", "debootstrap", "openbox", "weston", "xdotool"])
    subprocess.run(["sha256sum", "--check", "--quiet", "SHA256SUMS"], cwd=RELEASE, check=True)
    with tempfile.TemporaryDirectory() as root:
        Path(root).chmod(0o755)
        check_all(Path(root))


if __name__ == "__main__":
    main()
