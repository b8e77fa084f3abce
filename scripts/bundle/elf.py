"""What a Linux program or library asks of the system."""

import re
import subprocess
from collections.abc import Iterable
from functools import cache
from pathlib import Path


def binaries_in(folder: Path) -> list[Path]:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and not path.is_symlink())
    return [path for path in files if _is_elf(path)]


def needed(path: Path) -> set[str]:
    """Return the names of the libraries that it links to directly."""
    return set(re.findall(r"NEEDED\s+(\S+)", _headers(path)))


def oldest_glibc(paths: Iterable[Path]) -> str:
    """Return the oldest version of glibc that all of these run on."""
    minors = (minor for path in paths for minor in re.findall(r"GLIBC_2\.(\d+)", _headers(path)))
    return f"2.{max(map(int, minors))}"


def _is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


@cache
def _headers(path: Path) -> str:
    return subprocess.check_output(["objdump", "-p", path], encoding="utf-8", errors="replace")
