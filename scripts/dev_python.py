"""Virtual environments with pinned packages, made when first needed."""

import shutil
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

import dev_system

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "scripts" / "pins.txt"
BUNDLED_PYTHON = "3.11"  # Newer ones start the game more slowly: see docs/building.md.
PYINSTALLER = ["-m", "PyInstaller", "--noconfirm", "--log-level=WARN", "build.spec"]
FETCH_PATIENCE_S = 240


def run(*command: str | Path) -> None:
    """Run a command in the checkout, and stop here if it fails."""
    if subprocess.call(command, cwd=ROOT):
        sys.exit(f"Failed: {' '.join(map(str, command))}")


def python_with(*groups: str, optional: str | None = None) -> Path:
    """Return the Python of `.venv`, which has Qt and these groups of pyproject.toml."""
    folder = ROOT / ".venv"
    if sys.platform == "win32":
        python = folder / "Scripts" / "python.exe"
    else:
        python = folder / "bin" / "python"
    # pip comes last, so an environment that has it was finished.
    if not (python.exists() and shutil.which("pip", path=python.parent)):
        if not find_spec("ensurepip"):  # Debian ships it apart.
            dev_system.install([f"python3.{sys.version_info.minor}-venv"])
        run(sys.executable, "-m", "venv", "--clear", folder)
    _install(python, folder, groups, optional)
    return python


def bundle_python() -> Path:
    """Return the Python to bundle.

    A Linux system's own Python needs that system's glibc, and so would the bundle.
    conda-forge's runs on older ones than Qt does.
    """
    if sys.platform != "linux":
        return python_with("bundle")
    folder = ROOT / "build" / "python"
    if (folder / "bin" / "pip").exists() or _fetch_portable_python(folder):
        _install(folder / "bin" / "python", folder, ("bundle",))
        return folder / "bin" / "python"
    print(
        "Warning: micromamba is missing or could not fetch a portable Python. This machine's own\n"
        "is bundled instead, so the result may not start on older systems.",
        file=sys.stderr,
    )
    if sys.base_prefix == "/usr":  # Debian ships Python's shared library apart.
        library = f"libpython3.{sys.version_info.minor}"
        dev_system.require(libraries={f"{library}.so.1.0": library})
    return python_with("bundle")


def conda_create(folder: Path, *words: str) -> None:
    """Make `folder` anew from conda-forge's packages."""
    shutil.rmtree(folder, ignore_errors=True)
    command = ["micromamba", "create", "-qy", "--prefix", str(folder)]
    command += ["--override-channels", "--channel=conda-forge", *words]
    subprocess.run(command, stdin=subprocess.DEVNULL, check=True, timeout=FETCH_PATIENCE_S)


def requirements(*groups: str) -> list[str]:
    """Return the game's dependencies, and these groups of pyproject.toml."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    grouped = [name for group in groups for name in project["dependency-groups"][group]]
    return [*project["project"]["dependencies"], *grouped]


def pip_install(python: str | Path) -> list[str]:
    """Return the start of a command that installs pinned wheels."""
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    return [*pip, "--root-user-action=ignore", "--only-binary=:all:", "--constraint", str(PINS)]


def _fetch_portable_python(folder: Path) -> bool:
    try:
        conda_create(folder, f"python={BUNDLED_PYTHON}", "pip")
    except (OSError, subprocess.SubprocessError):
        shutil.rmtree(folder, ignore_errors=True)
        return False
    return True


def _install(
    python: Path, folder: Path, groups: tuple[str, ...], optional: str | None = None
) -> None:
    needs = requirements(*groups)
    extras = [name for name in requirements(optional) if name not in needs] if optional else []

    # Asking pip takes a second even when all is there, so remember what it was asked for.
    stamp, pins = folder / "installed.txt", PINS.read_text("utf-8")
    noted = stamp.read_text("utf-8") if stamp.exists() else ""
    if not noted.startswith(pins):
        noted = pins
    missing = {*needs, *extras} - {*noted.splitlines()}
    if not missing:
        return
    print(f"Installing {', '.join(sorted(missing))} in {folder}", file=sys.stderr)
    pip = pip_install(python)
    run(*pip, *needs)
    if extras and subprocess.call([*pip, *extras]):
        print(f"Going on without {', '.join(extras)}.", file=sys.stderr)
    stamp.write_text(noted + "".join(f"{name}\n" for name in missing), "utf-8")
