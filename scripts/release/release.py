"""Put this system's downloads in dist/release. `dev.py release` builds them and runs this."""

import hashlib
import platform
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from bundle import elf
from dev_python import ROOT, run
from qtmines import __version__
from release import deb

DIST = ROOT / "dist"
FOLDER, RELEASE = DIST / "folder" / "qtmines", DIST / "release"
SYSTEM = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]
NAME = f"qtmines-{__version__}-{SYSTEM}-{platform.machine().lower()}"
PROMISED_GLIBC = "2.34"  # By docs/install.md. Qt for Python needs it too.
MOST_BYTES = {"single file": 42_000_000, "archive": 30_000_000}


def for_linux() -> None:
    single, archive = RELEASE / NAME, RELEASE / f"{NAME}.tar.xz"
    shutil.copy(DIST / "qtmines", single)
    with tarfile.open(archive, "w:xz") as tar:
        tar.add(FOLDER, "qtmines", filter=_owned_by_root)
    for kind, path in (("single file", single), ("archive", archive)):
        if path.stat().st_size > MOST_BYTES[kind]:
            sys.exit(f"The {kind} has {path.stat().st_size} bytes, over {MOST_BYTES[kind]}.")
    glibc = elf.oldest_glibc(elf.binaries_in(FOLDER))
    print(f"The downloads need glibc {glibc} or later.")
    if glibc != PROMISED_GLIBC:
        print(f"Warning: docs/install.md says {PROMISED_GLIBC}.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch:
        deb.make(FOLDER, Path(scratch, "tree"), RELEASE)


def for_windows() -> None:
    shutil.copy(DIST / "qtmines.exe", RELEASE / f"{NAME}.exe")
    shutil.make_archive(str(RELEASE / NAME), "zip", FOLDER.parent, FOLDER.name)


def for_macos() -> None:
    # Python's zipfile would lose the links that the signature covers.
    run("ditto", "-c", "-k", "--keepParent", DIST / "qtmines.app", RELEASE / f"{NAME}.zip")


def _owned_by_root(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = "root"
    return member


def main() -> None:
    shutil.rmtree(RELEASE, ignore_errors=True)
    RELEASE.mkdir(parents=True)
    {"linux": for_linux, "windows": for_windows, "macos": for_macos}[SYSTEM]()
    sums = ""
    for path in sorted(RELEASE.iterdir()):
        content = path.read_bytes()
        sums += f"{hashlib.sha256(content).hexdigest()}  {path.name}\n"
        print(f"{len(content) / 1e6:5.1f} MB  {path.relative_to(ROOT)}")
    (RELEASE / "SHA256SUMS").write_bytes(sums.encode())


if __name__ == "__main__":
    main()
