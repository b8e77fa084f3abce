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
PORTABLE_PYTHON = "python=3.11"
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


def _fetch_portable_python(folder: Path) -> bool:
    shutil.rmtree(folder, ignore_errors=True)
    command = ["micromamba", "create", "-qy", "--prefix", str(folder)]
    command += ["--override-channels", "--channel=conda-forge", PORTABLE_PYTHON, "pip"]
    try:
        subprocess.run(command, stdin=subprocess.DEVNULL, check=True, timeout=FETCH_PATIENCE_S)
    except (OSError, subprocess.SubprocessError):
        shutil.rmtree(folder, ignore_errors=True)
        return False
    return True


def _install(
    python: Path, folder: Path, groups: tuple[str, ...], optional: str | None = None
) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    named = project["dependency-groups"]
    needs = project["project"]["dependencies"] + [name for g in groups for name in named[g]]
    extras = named[optional] if optional else []

    # Asking pip takes a second even when all is there, so remember what it was asked for.
    stamp, pins = folder / "installed.txt", PINS.read_text("utf-8")
    noted = stamp.read_text("utf-8") if stamp.exists() else ""
    if not noted.startswith(pins):
        noted = pins
    missing = {*needs, *extras} - {*noted.splitlines()}
    if not missing:
        return
    print(f"Installing {', '.join(sorted(missing))} in {folder}", file=sys.stderr)
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--root-user-action=ignore", "--only-binary=:all:", "--constraint", str(PINS)]
    run(*pip, *needs)
    if extras and subprocess.call([*pip, *extras]):
        print(f"Going on without {', '.join(extras)}.", file=sys.stderr)
    stamp.write_text(noted + "".join(f"{name}\n" for name in missing), "utf-8")
