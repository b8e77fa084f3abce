"""What `dev.py windows` does: with no arguments, build; with `test [ARGS]`, run the tests."""

import sys

from desktop import debian_root
from dev_python import PYINSTALLER
from release import release, windows
from windows import stand_ins
from windows.prepare import copy_source, prepared_wine
from windows.wine import SOURCE, SYSTEM, Wine, inside


def build(wine: Wine) -> int:
    if status := wine.python(*PYINSTALLER):
        return status
    if strays := stand_ins.found_in(SOURCE / "dist"):  # The single file holds the same files.
        sys.exit(f"A stand-in for Wine got into the bundle: {', '.join(map(str, strays))}")
    # This Wine runs no 32-bit program, and an installer is one unless it is told otherwise.
    script = windows.installer_script(SOURCE, processor="amd64")
    debian_root.run(SYSTEM, "makensis", *windows.NSIS_OPTIONS, inside(script))
    with release.replacing("windows"):
        windows.collect(SOURCE, release.RELEASE)
    return 0


def main() -> int:
    if sys.argv[1:2] not in ([], ["test"]):
        sys.exit("usage: python3 scripts/dev.py windows [test [ARGS]]")
    with prepared_wine() as wine:
        copy_source()
        return wine.python("-m", "pytest", *sys.argv[2:]) if sys.argv[1:] else build(wine)


if __name__ == "__main__":
    sys.exit(main())
