"""The bundle for Linux, Windows and macOS. Make it with: python3 scripts/dev.py build"""

import sys
from pathlib import Path

from PyInstaller.archive.writers import ZlibArchiveWriter
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF

ROOT, DIST, WORK = (Path(CONF[name]) for name in ("specpath", "distpath", "workpath"))
sys.path[:0] = [str(ROOT), str(ROOT / "scripts")]

from bundle import contents, identity, installer_picture  # noqa: E402
from qtmines.base.launcher import FOLDER_PROGRAM  # noqa: E402

analysis = Analysis(
    [str(ROOT / "scripts" / "bundle" / "entry.py")],
    pathex=[str(ROOT)],
    datas=contents.resources(ROOT),
    hiddenimports=[*contents.our_modules(ROOT), "_cffi_backend"],  # miniaudio's C code imports it.
    excludes=contents.unused_modules(),
    optimize=2,
)
scripts = contents.scripts(analysis.scripts)
files = contents.files(analysis.binaries + analysis.datas, WORK)
# UPX slows the start, and virus scanners distrust it.
PLAIN = {"upx": False, "strip": sys.platform == "linux"}


def program(name, modules, *packed, console=False):
    """Return a launcher: with the files packed inside it, or else to stand beside them."""
    options = {"name": name, "console": console, "exclude_binaries": not packed, **PLAIN}
    if sys.platform == "win32":
        options["icon"] = identity.windows_icon(WORK)
        options["version"] = identity.windows_version(WORK, name)
    return EXE(modules, scripts, *packed, **options)


# The folder has the single file's name, so it needs a place of its own.
CONF.update(distpath=str(DIST / "folder"), workpath=str(WORK / "folder"))
(WORK / "folder").mkdir(exist_ok=True)
usual_level = ZlibArchiveWriter._COMPRESSION_LEVEL
ZlibArchiveWriter._COMPRESSION_LEVEL = 0  # It starts sooner, and its archive is compressed anyway.
modules = PYZ(analysis.pure)
ZlibArchiveWriter._COMPRESSION_LEVEL = usual_level
programs = [program("qtmines", modules, console=sys.platform == "linux")]
if sys.platform == "win32":  # There a program has either a terminal or none.
    programs.append(program("qtmines-console", modules, console=True))
    installer_picture.write(WORK)
folder = COLLECT(*programs, files, name="qtmines", **PLAIN)

CONF.update(distpath=str(DIST), workpath=str(WORK))
# With the folder's program inside it, the single file can install itself as that folder.
installable = [(FOLDER_PROGRAM, programs[0].name, "DATA")] if sys.platform == "linux" else []
# On macOS the single file is for the terminal, and the .app for the desktop.
program("qtmines", PYZ(analysis.pure), files + installable, console=sys.platform != "win32")

if sys.platform == "darwin":
    properties = identity.macos_properties()
    BUNDLE(
        folder,
        name="qtmines.app",
        icon=identity.macos_icon(WORK),
        bundle_identifier=properties["CFBundleIdentifier"],
        info_plist=properties,
    )
