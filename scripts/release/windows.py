"""The Windows downloads: the installer, the zip and the single file.

`source` is the checkout that was built: this one on Windows, and a copy of it under Wine.
"""

import os
import shutil
import sys
from pathlib import Path

from bundle.file_types import file_types
from qtmines import __version__
from qtmines.base.i18n import LANGUAGES

NAME = f"qtmines-{__version__}-windows-amd64"
SETUP = Path("build", "installer.exe")
NSIS_OPTIONS = ["-V2", "-WX", "-INPUTCHARSET", "UTF8"]  # -WX: a missing translation is an error.


def makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if program := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return program
    sys.exit("The installer needs NSIS 3.06 or later. Run: winget install NSIS.NSIS")


def installer_script(
    source: Path, processor: str, version: str = __version__, compress: bool = True
) -> Path:
    """Write the script from which makensis makes `source / SETUP`."""
    lines = [
        f"Target {processor}-unicode",
        "SetCompressor /SOLID lzma" if compress else "SetCompress off",
        f"OutFile {SETUP.name}",
        f"!define VERSION {version}",
        r"!define FOLDER ..\dist\folder\qtmines",
        r"!define ICON build\qtmines.ico",
        r"!define PICTURE build\installer.bmp",
        "!macro FOR_EACH_SUFFIX DO",
        *(
            f"!insertmacro ${{DO}} .{suffix} {kind.windows_name}"
            for kind in file_types()
            for suffix in kind.suffixes
        ),
        "!macroend",
    ]
    for code in LANGUAGES:
        names = (f'LangString {k.windows_name} ${{ID}} "{k.titles[code]}"' for k in file_types())
        lines += [f"!macro TYPE_NAMES_{code} ID", *names, "!macroend"]
    lines.append(r"!include /CHARSET=UTF8 ..\scripts\release\installer.nsi")
    script = source / SETUP.with_suffix(".nsi")
    script.write_text("\n".join(lines) + "\n", "utf-8")
    return script


def collect(source: Path, target: Path) -> None:
    shutil.move(source / SETUP, target / f"{NAME}-setup.exe")
    shutil.copy(source / "dist" / "qtmines.exe", target / f"{NAME}.exe")
    shutil.make_archive(str(target / NAME), "zip", source / "dist" / "folder", "qtmines")
