"""Play, test and build qtmines on a machine that has only Python 3.11 or later.

usage: python3 scripts/dev.py TASK

  play [ARGS]   start the game; with no display, the console game
  test [ARGS]   run the tests on every core; ARGS go to pytest
  lint          check style, types, imports and translations
  build         make dist/qtmines and dist/folder
  release       build, and put the downloads in dist/release
  windows       on Linux, as root: make the Windows downloads under Wine
  windows test [ARGS]   run the tests under Wine
  run NAME ...  run NAME.py from any folder of scripts/, such as a benchmark
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (the one place that an older Python reaches)
    sys.exit("qtmines needs Python 3.11 or later.")

import dev_system
from dev_python import PYINSTALLER, ROOT, bundle_python, python_with, run


def play(args: list[str]) -> int:
    sys.path.insert(0, str(ROOT))
    from qtmines.cli.parser import commands

    displays = dev_system.displays()
    python = sys.executable  # Commands need no Qt, and so nothing installed.
    if args[:1] == ["menu-entry"]:
        python = str(python_with())  # The entry starts the Python that added it.
    elif not ({*args[:1]} & {*commands(), "--help", "-h", "--version"}):
        if displays or "--self-test" in args:
            dev_system.require_qt(*displays[:1])
            python = str(python_with())
        else:
            print("There is no display, so this is the console game.", file=sys.stderr)
            args = ["console", *args]
    signal.signal(signal.SIGINT, lambda number, frame: None)  # Ctrl+C is the game's to answer.
    variables = {**os.environ, "PYTHONPATH": str(ROOT)}
    return subprocess.call([python, "-P", "-m", "qtmines", *args], env=variables)


def test(args: list[str]) -> int:
    dev_system.require_qt()
    python = python_with("test", optional="peers")
    return subprocess.call([python, "-m", "pytest", "--numprocesses=auto", *args], cwd=ROOT)


def lint() -> int:
    python = python_with("test", "lint")
    tools = python.parent
    checks: list[list[str | Path]] = [
        [tools / "ruff", "check"],
        [tools / "ruff", "format", "--check"],
        [tools / "lint-imports"],
        [python, "scripts/translations.py", "check"],
    ]
    for system in ("linux", "win32", "darwin"):
        checks.append([tools / "mypy", f"--platform={system}", f"--cache-dir=.mypy_cache/{system}"])
    failed = [check for check in checks if subprocess.call(check, cwd=ROOT)]
    for check in failed:
        print("Failed:", *check, file=sys.stderr)
    return 1 if failed else 0


def build() -> int:
    dev_system.require_qt("x11", "wayland", programs=["as", "ld", "objcopy", "objdump", "strip"])
    run(bundle_python(), *PYINSTALLER)
    return 0


def release() -> int:
    build()
    return script("release", [])


def script(name: str, args: list[str]) -> int:
    folder = ROOT / "scripts"
    sources = {path: path.read_text("utf-8") for path in folder.rglob("*.py")}
    found = {path.stem: path for path, text in sources.items() if "\nif __name__ ==" in text}
    if name not in found:
        sys.exit(f"There is no script named {name}. There are: {', '.join(sorted(found))}")
    module = ".".join(found[name].relative_to(folder).with_suffix("").parts)
    python = python_with("test", optional="peers")
    variables = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, (ROOT, folder)))}
    return subprocess.call([python, "-P", "-m", module, *args], env=variables)


def main() -> int:
    match sys.argv[1:]:
        case ["play", *args]:
            return play(args)
        case ["test", *args]:
            return test(args)
        case ["lint"]:
            return lint()
        case ["build"]:
            return build()
        case ["release"]:
            return release()
        case ["windows", *args]:
            return script("under_wine", args)
        case ["run", name, *args]:
            return script(name, args)
        case ["--help" | "-h"]:
            print(__doc__)
            return 0
    print(__doc__, file=sys.stderr)
    return 2


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
