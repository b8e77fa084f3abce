"""What Windows has and Wine 10 lacks. These go into Wine's system folder, never into a download."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from desktop import debian_root
from dev_python import conda_create
from windows.wine import DRIVE_C, PYTHON, SYSTEM, WORK, inside

SYSTEM32 = DRIVE_C / "windows" / "system32"
ICU = 78
NAMES = ("ucrtbase.dll", "mscms.dll", f"icuuc{ICU}.dll", f"icudt{ICU}.dll", "icuuc.dll")
_COLOUR_FUNCTIONS = (
    "CloseColorProfile",
    "GetColorProfileFromHandle",
    "OpenColorProfileW",
    "WcsCreateIccProfile",
)


def add() -> None:
    for name in NAMES:
        (SYSTEM32 / name).unlink(missing_ok=True)
    # Wine's own C library sets no errno when a lock is held. This one is Microsoft's.
    shutil.copy(PYTHON / "ucrtbase.dll", SYSTEM32)
    with tempfile.TemporaryDirectory(dir=WORK) as scratch:
        _add_colour_profiles(Path(scratch))
        _add_icu(Path(scratch))


def found_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.name.lower() in NAMES]


def _add_colour_profiles(scratch: Path) -> None:
    """Qt dies without WcsCreateIccProfile. Here every function answers "no profile"."""
    source, code = scratch / "fail.s", scratch / "fail.o"
    source.write_text(".globl fail\nfail: xor %eax, %eax\nret\n", "ascii")
    debian_root.run(SYSTEM, "x86_64-w64-mingw32-as", inside(source), "-o", inside(code))
    _link("mscms.dll", dict.fromkeys(_COLOUR_FUNCTIONS, "fail"), scratch, code)


def _add_icu(scratch: Path) -> None:
    """Qt calls Windows' ucnv_open and its like. Other builds of ICU add their version to a name."""
    conda_create(scratch / "icu", "--platform=win-64", "--no-deps", f"icu={ICU}")
    for part in ("uc", "dt"):
        shutil.copy(scratch / "icu" / "Library" / "bin" / f"icu{part}{ICU}.dll", SYSTEM32)
    headers = subprocess.check_output(["objdump", "-p", SYSTEM32 / f"icuuc{ICU}.dll"], text=True)
    functions = re.findall(rf" (ucnv_\w+)_{ICU}$", headers, re.MULTILINE | re.IGNORECASE)
    _link("icuuc.dll", {name: f"icuuc{ICU}.{name}_{ICU}" for name in functions}, scratch)


def _link(name: str, exports: dict[str, str], scratch: Path, *objects: Path) -> None:
    listing = scratch / "exports.def"
    lines = "".join(f"{export} = {target}\n" for export, target in exports.items())
    listing.write_text(f"LIBRARY {name}\nEXPORTS\n{lines}", "ascii")
    paths = map(inside, (SYSTEM32 / name, *objects, listing))
    debian_root.run(SYSTEM, "x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", *paths)
