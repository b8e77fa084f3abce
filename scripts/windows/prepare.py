"""Makes what Wine needs, once: a Debian 13, Windows' Python, the pinned wheels and a prefix."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import dev_system
from desktop import debian_root
from dev_python import BUNDLED_PYTHON, PINS, ROOT, conda_create, pip_install, requirements, run
from qtmines.storage.lock import Lock
from windows import stand_ins
from windows.wine import CACHE, PREFIX, PYTHON, SOURCE, SYSTEM, WORK, Wine, running_wine

PACKAGES = [
    *("wine", "wine64", "nsis", "binutils-mingw-w64-x86-64"),
    *("fonts-wine", "fonts-liberation", "fonts-dejavu-core", "fonts-wqy-microhei"),
    *("libxcursor1", "libxi6", "libxrandr2", "libxrender1", "libxfixes3", "libxcomposite1"),
    "libxinerama1",
]
# pip picks dependencies for the system that it runs on, so it would miss these.
ONLY_ON_WINDOWS = ["colorama", "pefile", "pywin32-ctypes"]


@contextmanager
def prepared_wine() -> Iterator[Wine]:
    if sys.platform != "linux" or not dev_system.is_root():
        sys.exit("Wine runs in a system of its own, which needs Linux and root.")
    if not shutil.which("micromamba"):
        sys.exit("Fetching Windows' Python needs micromamba.")
    dev_system.require(programs=["Xvfb", "objdump", "openbox", "xdotool"])
    CACHE.mkdir(parents=True, exist_ok=True)
    lock = Lock(CACHE / "lock")
    if not lock.acquire():
        sys.exit(f"Another command is using {CACHE}. Try again when it has ended.")
    try:
        wheels = [*requirements("test", "peers", "bundle"), *ONLY_ON_WINDOWS, "pip"]
        _once("Debian 13", "", lambda: debian_root.create(SYSTEM, 13))
        _once("Wine", PACKAGES, lambda: debian_root.install(SYSTEM, PACKAGES))
        _once("Python", [BUNDLED_PYTHON, PINS.read_text("utf-8"), wheels], lambda: _python(wheels))
        _once("the prefix", [PACKAGES, stand_ins.NAMES], _prefix)
        with running_wine() as wine:
            yield wine
    finally:
        lock.release()


def copy_source() -> None:
    """Give Wine this checkout as it is now, and the tests' data if that is beside it."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")
    for path in SOURCE.glob("*"):
        if path.is_file():
            path.unlink()
        elif path.name not in ("build", "dist"):
            shutil.rmtree(path)
    for name in names:
        if (ROOT / name).is_file():
            (SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, SOURCE / name)
    shutil.rmtree(WORK / "shared", ignore_errors=True)
    if (data := ROOT.parent / "shared" / "data").is_dir():
        shutil.copytree(data, WORK / "shared" / "data")


def _once(step: str, inputs: object, make: Callable[[], None]) -> None:
    """Do a step, unless it has been finished with the same inputs."""
    stamp = SYSTEM / f"{step}.done"
    if not (stamp.exists() and stamp.read_text("utf-8") == repr(inputs)):
        print(f"Setting up {step} in {CACHE}", file=sys.stderr)
        stamp.unlink(missing_ok=True)
        make()
        stamp.write_text(repr(inputs), "utf-8")


def _python(wheels: list[str]) -> None:
    conda_create(PYTHON, "--platform=win-64", f"python={BUNDLED_PYTHON}")
    for name in ("lib", "bin"):  # micromamba makes "lib" beside "Lib", and Wine could take either.
        shutil.rmtree(PYTHON / name, ignore_errors=True)
    options = ["--platform=win_amd64", f"--python-version={BUNDLED_PYTHON}", "--upgrade"]
    run(*pip_install(sys.executable), *options, f"--target={PYTHON}/Lib/site-packages", *wheels)


def _prefix() -> None:
    shutil.rmtree(PREFIX, ignore_errors=True)
    with running_wine():  # Wine fills an empty prefix when it starts.
        pass
    stand_ins.add()
    # Off screen, Qt reads its fonts from a folder, and the tests name Windows' own.
    for font in SYSTEM.glob("usr/share/fonts/truetype/*/*.tt[fc]"):
        shutil.copy(font, stand_ins.SYSTEM32.parent / "Fonts")
