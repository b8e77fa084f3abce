"""What pip cannot bring on Linux: Qt's system libraries, a font, and a few programs."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

# Each library with its Debian package, by the kind of display that needs it.
LIBRARIES = {
    "any": {
        "libEGL.so.1": "libegl1",
        "libGL.so.1": "libgl1",
        "libX11.so.6": "libx11-6",
        "libdbus-1.so.3": "libdbus-1-3",
        "libfontconfig.so.1": "libfontconfig1",
        "libfreetype.so.6": "libfreetype6",
        "libglib-2.0.so.0": "libglib2.0-0",
        "libgthread-2.0.so.0": "libglib2.0-0",
        "libxkbcommon.so.0": "libxkbcommon0",
    },
    "x11": {
        "libX11-xcb.so.1": "libx11-xcb1",
        "libxcb-cursor.so.0": "libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4",
        "libxcb-image.so.0": "libxcb-image0",
        "libxcb-keysyms.so.1": "libxcb-keysyms1",
        "libxcb-randr.so.0": "libxcb-randr0",
        "libxcb-render-util.so.0": "libxcb-render-util0",
        "libxcb-render.so.0": "libxcb-render0",
        "libxcb-shape.so.0": "libxcb-shape0",
        "libxcb-shm.so.0": "libxcb-shm0",
        "libxcb-sync.so.1": "libxcb-sync1",
        "libxcb-util.so.1": "libxcb-util1",
        "libxcb-xfixes.so.0": "libxcb-xfixes0",
        "libxcb-xkb.so.1": "libxcb-xkb1",
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    },
    "wayland": {
        "libwayland-client.so.0": "libwayland-client0",
        "libwayland-cursor.so.0": "libwayland-cursor0",
    },
}
PROGRAMS = {
    "Xvfb": "xvfb",
    "appstreamcli": "appstream",
    "as": "binutils",
    "debootstrap": "debootstrap",
    "desktop-file-validate": "desktop-file-utils",
    "dpkg-deb": "dpkg",
    "ld": "binutils",
    "lintian": "lintian",
    "objcopy": "binutils",
    "objdump": "binutils",
    "openbox": "openbox",
    "strip": "binutils",
    "update-mime-database": "shared-mime-info",
    "weston": "weston",
    "xdotool": "xdotool",
}
FONT_FOLDERS = ["/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"]
FONT_PACKAGE = "fonts-dejavu-core"


def displays() -> list[str]:
    """Return the kinds of display that a window could open on, in Qt's order."""
    if sys.platform in ("win32", "darwin"):
        return ["any"]
    variables = {"wayland": "WAYLAND_DISPLAY", "x11": "DISPLAY", "any": "QT_QPA_PLATFORM"}
    return [kind for kind, name in variables.items() if os.environ.get(name)]


def require_qt(*kinds: str, programs: Iterable[str] = ()) -> None:
    """Make sure that Qt can draw off screen, and on these kinds of display."""
    libraries = {name: deb for kind in ("any", *kinds) for name, deb in LIBRARIES[kind].items()}
    require(libraries=libraries, programs=programs, font=True)


def require(
    *, libraries: dict[str, str] | None = None, programs: Iterable[str] = (), font: bool = False
) -> None:
    """Install what is missing, or stop and say how to."""
    if sys.platform != "linux":
        return
    # Each Debian package with the capability that RPM systems find the same thing by.
    missing = {deb: f"{name}()(64bit)" for name, deb in (libraries or {}).items() if _lacks(name)}
    missing |= {PROGRAMS[name]: f"/usr/bin/{name}" for name in programs if not shutil.which(name)}
    if font and not _has_font():
        missing[FONT_PACKAGE] = "font(dejavusans)"
    if not missing:
        return
    if shutil.which("apt-get"):
        install(sorted(missing))
    elif manager := next(filter(shutil.which, ("dnf", "zypper")), None):
        _ask_for(f"sudo {manager} install {shlex.join(missing.values())}")
    else:
        sys.exit(f"Install your system's packages for these, and try again: {', '.join(missing)}")


def install(packages: list[str]) -> None:
    """Install Debian packages as root. Anyone else is given the command."""
    command = ["apt-get", "install", "--no-install-recommends", *packages]
    if not is_root():
        _ask_for(f"sudo apt-get update && sudo {shlex.join(command)}")
    print(f"Installing {', '.join(packages)}", file=sys.stderr)
    variables = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    subprocess.call(["apt-get", "-qq", "update"])  # One dead source need not stop us.
    if subprocess.call([*command, "-qq"], env=variables, stdin=subprocess.DEVNULL):
        sys.exit(f"Failed: {shlex.join(command)}")


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _ask_for(command: str) -> None:
    sys.exit(f"Some system packages are missing. Run this, and try again:\n\n  {command}\n")


def _lacks(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return True
    return False


def _has_font() -> bool:
    if shutil.which("fc-list"):
        return bool(subprocess.run(["fc-list"], capture_output=True).stdout)
    folders = (Path(folder).expanduser() for folder in FONT_FOLDERS)
    return any(any(folder.rglob("*.[ot]t[fc]")) for folder in folders)
