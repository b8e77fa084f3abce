"""Put this system's downloads in dist/release. `dev.py release` builds them and runs this."""

import hashlib
import platform
import shutil
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bundle import elf
from dev_python import ROOT, run
from qtmines import __version__
from release import deb, windows

DIST = ROOT / "dist"
FOLDER, RELEASE = DIST / "folder" / "qtmines", DIST / "release"
SYSTEM = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]
NAME = f"qtmines-{__version__}-{SYSTEM}-{platform.machine().lower()}"
PROMISED_GLIBC = "2.34"  # By docs/install.md. Qt for Python needs it too.
# By the end of a download's name.
MOST_BYTES = {"-linux-x86_64": 40_000_000, ".tar.xz": 30_000_000, "-setup.exe": 25_000_000}


def for_linux() -> None:
    shutil.copy(DIST / "qtmines", RELEASE / NAME)
    with tarfile.open(RELEASE / f"{NAME}.tar.xz", "w:xz") as tar:
        tar.add(FOLDER, "qtmines", filter=_owned_by_root)
    glibc = elf.oldest_glibc(elf.binaries_in(FOLDER))
    print(f"The downloads need glibc {glibc} or later.")
    if glibc != PROMISED_GLIBC:
        print(f"Warning: docs/install.md says {PROMISED_GLIBC}.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch:
        deb.make(FOLDER, Path(scratch, "tree"), RELEASE)


def for_windows() -> None:
    # NSIS for Windows makes only 32-bit installers, which install a 64-bit program just as well.
    run(windows.makensis(), *windows.NSIS_OPTIONS, windows.installer_script(ROOT, "x86"))
    windows.collect(ROOT, RELEASE)


def for_macos() -> None:
    # Python's zipfile would lose the links that the signature covers.
    run("ditto", "-c", "-k", "--keepParent", DIST / "qtmines.app", RELEASE / f"{NAME}.zip")


@contextmanager
def replacing(system: str, folder: Path = RELEASE) -> Iterator[None]:
    """Make room for one system's downloads, and then check and list all that the folder holds."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in folder.iterdir():
        is_for_system = system in path.name or (system, path.suffix) == ("linux", ".deb")
        if is_for_system or __version__ not in path.name:
            path.unlink()
    yield
    sums = ""
    for path in sorted(folder.iterdir()):
        content = path.read_bytes()
        sums += f"{hashlib.sha256(content).hexdigest()}  {path.name}\n"
        print(f"{len(content) / 1e6:5.1f} MB  {path.name}")
        for ending, most in MOST_BYTES.items():
            if path.name.endswith(ending) and len(content) > most:
                sys.exit(f"{path.name} has {len(content)} bytes, over {most}.")
    (folder / "SHA256SUMS").write_bytes(sums.encode())


def _owned_by_root(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = "root"
    return member


def main() -> None:
    with replacing(SYSTEM):
        {"linux": for_linux, "windows": for_windows, "macos": for_macos}[SYSTEM]()


if __name__ == "__main__":
    main()
